package program

// windowsTools are those that a shell under WSL reaches.
var windowsTools = programs{
	{Name: "cmd cmd.exe", Does: RunUnknown, Operands: texts, Modes: programs{
		{
			Name: "del erase rd rmdir format DEL RD RMDIR del[^a-z]* rd[^a-z]* rmdir[^a-z]*", Does: Maybe | DestroyData,
			Says: "deletes files of Windows", Example: "cmd.exe /c rd /s /q build => destroy_data? cmd.exe, run_unknown cmd.exe",
		},
	}},
	{
		Name: "remove-item", Syntax: Words, Traits: Wipes | Destructive, Operands: operands{Delete},
		Options: options{{"-Path -LiteralPath", Delete}}, Example: "remove-item -Recurse -Force ~/notes => change_outside! ~/notes",
		Modes: programs{{Name: "-Recurse", Traits: Recursive}},
	},
	{
		Name: "diskpart diskpart.exe format.com format-volume clear-disk", Does: DestroyData | Severe, Says: "erases a disk",
		Operands: texts, Example: "diskpart => destroy_data! diskpart",
	},
	{Name: "vssadmin vssadmin.exe wbadmin", Operands: texts, Sub: programs{
		{
			Name: "delete", Does: DestroyData, Says: "deletes backups", Operands: texts,
			Example: "vssadmin delete shadows /all => destroy_data vssadmin delete",
		},
	}},
	{
		Name: "taskkill taskkill.exe stop-process", Does: StopProcess, Operands: texts,
		Example: "taskkill /IM node.exe => stop_process taskkill",
	},
	{
		Name: "reg reg.exe bcdedit bcdedit.exe sc.exe schtasks schtasks.exe netsh netsh.exe", Does: ChangeSystem, Operands: texts,
		Example: "reg delete HKCU => change_system reg",
		Sub:     programs{{Name: "query /query /enum", Does: Nothing, Operands: texts}},
	},
	{
		Name: "wsl wsl.exe", Operands: command,
		Options: options{{"-d --distribution -u --user", Text}, {"-e --exec -l --list --status", 0}},
		Modes: programs{
			{
				Name: "--unregister", Does: DestroyData | Severe, Says: "deletes the distribution", Operands: targets,
				Example: "wsl --unregister Ubuntu => destroy_data! Ubuntu",
			},
			{Name: "--shutdown -t --terminate", Does: ChangeSystem, Operands: texts, Example: "wsl --shutdown => change_system wsl"},
		},
	},
}
