package program

var macTools = programs{
	{
		Name: "sw_vers vm_stat system_profiler ioreg sample spindump leaks heap vmmap atos symbols mdimport qlmanage dyld_info " +
			"vtool lsappinfo terminal-notifier",
	},
	{Name: "defaults", Syntax: Words, Options: options{{"-currentHost", 0}, {"-host", Text}}, Sub: programs{
		{Name: "read read-type domains find help", Operands: texts},
		{
			Name: "export", Operands: operands{Text, Write},
			Example: "defaults export com.apple.dock ~/dock.plist => change_outside ~/dock.plist",
		},
		{
			Name: "write delete import rename", Does: ChangeSystem, Operands: texts,
			Example: "defaults write com.apple.dock autohide -bool true => change_system defaults write",
		},
	}},
	{
		Name: "launchctl", Does: ChangeSystem, Operands: texts, Example: "launchctl unload job.plist => change_system launchctl",
		Sub: programs{
			{
				Name: "list print print-* blame procinfo hostinfo dumpstate managerpid manageruid managername error plist version " +
					"help",
				Does: Nothing, Operands: texts,
			},
			{Name: "getenv", Does: Nothing, Operands: operands{Named}},
		},
	},
	{
		Name: "security", Does: ChangeSystem, Operands: texts, Example: "security add-trusted-cert ca.pem => change_system security",
		Sub: programs{
			{
				Name: "find-certificate find-identity find-key get-* list-smartcards translocate-* show-keychain-info verify-cert " +
					"dump-trust-settings cms error help",
				Does: Nothing,
			},
			{Name: "list-keychains default-keychain login-keychain", Does: Nothing, Modes: programs{
				{
					Name: "-s", Does: ChangeSystem,
					Example: "security list-keychains -s build.keychain => change_system security list-keychains",
				},
			}},
			{
				Name: "find-generic-password find-internet-password", Does: Nothing, Operands: texts,
				Options: options{{"-a -s -l", Text}},
				Modes: programs{
					{
						Name: "-w -g", Does: ReadSecret | Severe,
						Example: "security find-generic-password -w -s api => read_secret! security find-generic-password",
					},
				},
			},
			{
				Name: "dump-keychain export", Does: ReadSecret | Severe,
				Example: "security dump-keychain => read_secret! security dump-keychain",
			},
			{
				Name: "delete-*", Does: ChangeSecret, Operands: texts,
				Example: "security delete-keychain login.keychain => change_secret security delete-keychain",
			},
		},
	},
	{
		Name: "diskutil", Syntax: Grouped, Does: ChangeSystem, Operands: texts,
		Example: "diskutil unmount disk9 => change_system diskutil",
		Sub: programs{
			{
				Name: "list info information activity listFilesystems verifyVolume verifyDisk listSnapshots listUsers", Does: Nothing,
				Operands: texts,
			},
			{
				Name: "erase* zeroDisk randomDisk secureErase partitionDisk reformat delete*", Traits: Destructive,
				Does: DestroyData | Severe, Says: "erases a disk", Operands: texts,
				Example: "diskutil eraseDisk APFS Empty disk9 => destroy_data! diskutil eraseDisk",
			},
		},
	},
	{Name: "hdiutil", Syntax: Words, Sub: programs{
		{Name: "info imageinfo verify checksum isencrypted help plugins"},
		{Name: "create convert makehybrid compact resize", Does: Builds},
		{
			Name: "attach mount mountvol detach unmount eject burn chpass erasekeys", Does: ChangeSystem,
			Example: "hdiutil attach app.dmg => change_system hdiutil attach",
		},
	}},
	{
		Name: "asr", Does: DestroyData | Severe, Says: "overwrites a disk", Operands: texts,
		Example: "asr restore --erase => destroy_data! asr",
	},
	{Name: "tmutil", Does: ChangeSystem, Operands: texts, Example: "tmutil disable => change_system tmutil", Sub: programs{
		{
			Name: "list* latestbackup destinationinfo isexcluded status compare machinedirectory uniquesize calculatedrift " +
				"verifychecksums version help",
			Does: Nothing, Operands: texts,
		},
		{
			Name: "delete* thinlocalsnapshots", Does: DestroyData, Says: "deletes backups", Operands: texts,
			Example: "tmutil deletelocalsnapshots / => destroy_data tmutil deletelocalsnapshots",
		},
	}},
	{
		Name: "networksetup systemsetup", Syntax: Words, Does: ChangeSystem, Operands: texts,
		Example: "networksetup -setdnsservers Wi-Fi 10.0.0.1 => change_system networksetup",
		Modes: programs{
			{
				Name: "-listVLANs -listBonds -getmedia -getnetworkserviceenabled -getadditionalroutes -getproxyautodiscovery " +
					"-listallnetworkservices -listallhardwareports -listnetworkserviceorder -listlocations " +
					"-listpreferredwirelessnetworks -getinfo -getdnsservers -getsearchdomains -getairportnetwork " +
					"-getairportpower -getwebproxy -getsecurewebproxy -getsocksfirewallproxy -getautoproxyurl " +
					"-getproxybypassdomains -getmacaddress -getcomputername -getcurrentlocation -getMTU -gettimezone " +
					"-getremotelogin -printcommands",
				Does: Nothing | Instead,
			},
		},
	},
	{Name: "scutil", Operands: texts, Modes: programs{
		{Name: "--set --renew start stop", Does: ChangeSystem, Example: "scutil --set HostName box => change_system scutil"},
	}},
	{Name: "dscl", Syntax: Words, Operands: texts, Modes: programs{
		{
			Name: "create delete append merge change passwd -create -delete -append -merge -change -passwd", Does: ChangeSystem,
			Says: "changes the machine's users", Example: "dscl . -delete /Users/ada => change_system dscl",
		},
	}},
	{Name: "dscacheutil", Operands: texts},
	{Name: "pmset", Given: ChangeSystem, Operands: subjects, Example: "pmset sleep 0 => change_system pmset", Modes: programs{
		{Name: "-g", Operands: texts},
	}},
	{
		Name: "csrutil fdesetup profiles", Does: ChangeSystem, Operands: texts, Example: "csrutil disable => change_system csrutil",
		Sub: programs{{Name: "status list show version help", Does: Nothing, Operands: texts}},
	},
	{Name: "spctl", Operands: listed, Modes: programs{
		{
			Name: "--master-disable --master-enable --global-disable --global-enable --add --remove --enable --disable " +
				"--reset-default",
			Does: ChangeSystem, Example: "spctl --master-disable => change_system spctl",
		},
	}},
	{Name: "nvram", Operands: texts, Modes: programs{
		{Name: "*=* -d -c -f", Does: ChangeSystem, Example: "nvram boot-args=-v => change_system nvram"},
	}},
	{
		Name: "softwareupdate", Does: ChangeSystem, Operands: texts,
		Example: "softwareupdate --install --all => change_system softwareupdate",
		Modes:   programs{{Name: "-l --list --history --list-full-installers", Does: Nothing | Instead}},
	},
	{
		Name: "sysadminctl dseditgroup installer kextload kextunload tccutil bless mdutil", Does: ChangeSystem, Operands: texts,
		Example: "sysadminctl -deleteUser ada => change_system sysadminctl",
	},
	{Name: "pkgutil", Operands: texts, Modes: programs{
		{Name: "--forget --learn", Does: ChangeSystem, Example: "pkgutil --forget com.example.app => change_system pkgutil"},
		{
			Name: "--expand --expand-full --flatten", Operands: operands{Read, Write},
			Example: "pkgutil --expand app.pkg ~/app-files => change_outside ~/app-files",
		},
	}},
	{Name: "plutil", Syntax: Words, Operands: inputs, Options: options{{"-extract -type", Text}, {"-o", Write}}, Modes: programs{
		{
			Name: "-convert -insert -replace -remove", Operands: operands{Read | Edit | IfExists},
			Example: "plutil -convert xml1 ~/notes/todo.txt => change_outside ~/notes/todo.txt",
		},
	}},
	{Name: "plistbuddy", Options: options{{"-c", Text}}, Modes: programs{
		{
			Name: "-c=[SADMCIsadmci]*", Operands: operands{Edit},
			Example: "PlistBuddy -c 'Set :Name x' ~/notes/todo.txt => change_outside ~/notes/todo.txt",
		},
	}},
	{Name: "codesign", Operands: listed, Modes: programs{
		{
			Name: "-s --sign --remove-signature", Operands: operands{Edit},
			Options: options{{"-s --sign --entitlements -o --options -i", Text}},
			Example: "codesign -s - ~/notes/todo.txt => change_outside ~/notes/todo.txt",
		},
	}},
	{Name: "log", Operands: texts, Sub: programs{
		{Name: "erase config", Does: ChangeSystem, Example: "log erase => change_system log erase"},
	}},
	{Name: "lipo install_name_tool dsymutil screencapture pkgbuild productbuild", Does: Builds},
	{Name: "mas", Does: ChangeSystem, Operands: texts, Example: "mas install 497799835 => change_system mas", Sub: programs{looks}},
}
