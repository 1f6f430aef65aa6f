package program

var terminals = programs{
	{Name: "tmux", Options: options{{"-L -S -f", Text}, {"-c", Script}, {"-2 -u -V", 0}}, Sub: programs{
		{
			Name:     "new-session ~new new-window ~neww split-window ~splitw respawn-pane respawn-window display-popup popup",
			Operands: operands{Joined},
			Options:  options{{"-s -n -t -x -y -e -F -l -p", Text}, {"-c", Dir}, {"-d -A -P -h -v -k -a -b -E", 0}},
			Example:  "tmux new-session -d 'git push origin topic' => push topic",
		},
		{
			Name: "run-shell ~run pipe-pane ~pipep if-shell ~if", Operands: operands{Script},
			Options: options{{"-t -d", Text}, {"-b -o", 0}}, Example: "tmux run-shell 'git push origin topic' => push topic",
		},
		// What reads the keys may be a shell, or anything else.
		{
			Name: "send-keys ~send", Does: RunUnknown, Operands: operands{Script}, Options: options{{"-t -N", Text}, {"-l -R", 0}},
			Example: "tmux send-keys -t dev 'git push origin topic' Enter => push topic, run_unknown tmux send-keys",
		},
		{Name: "paste-buffer pasteb source-file source set-hook bind-key bind", Does: RunUnknown, Operands: texts},
		{
			Name: "ls list-* lsw lsp lsb has-session has capture-pane capturep display-message display show show-options " +
				"show-option show-window-options show-buffer show-messages info start-server wait-for",
			Operands: texts,
		},
		{
			Name: "attach attach-session a detach detach-client switch-client select-* selectw selectp resize-* rename-* rename " +
				"renamew swap-* move-* movew join-pane break-pane next-* previous-* last-* set set-option setw " +
				"set-window-option set-environment setenv set-buffer delete-buffer clear-history copy-mode refresh-client",
			Operands: texts,
		},
		{Name: "load-buffer loadb", Traits: Stores, Operands: inputs, Options: options{{"-b -t", Text}}},
		{Name: "save-buffer saveb", Operands: operands{Write}, Options: options{{"-b", Text}}},
		{
			Name: "show-environment showenv", Does: Maybe | ReadSecret, Operands: texts,
			Example: "tmux show-environment => read_secret? tmux show-environment",
		},
		{
			Name: "kill-session kill-window kill-pane killw killp kill-server", Does: StopProcess, Says: "closes the terminal",
			Options: options{{"-t", Target}}, Example: "tmux kill-session -t dev => stop_process dev",
		},
	}},

	// The keys that end what tmux types.
	{Name: "enter c-m c-c c-d c-u c-l escape"},
	{
		Name: "screen", Operands: command, Options: options{{"-S -p -t -c -Logfile -r -x", Text}, {"-d -m -D -L -U -A -R", 0}},
		Example: "screen -dmS dev git push origin topic => push topic",
		Modes: programs{
			{Name: "-ls -list -wipe -v", Operands: texts},
			{Name: "-X", Does: RunUnknown, Operands: texts},
			{
				Name: "quit kill", Does: StopProcess, Says: "closes the terminal",
				Example: "screen -S dev -X quit => run_unknown screen, stop_process screen",
			},
		},
	},
	{Name: "zellij", Options: options{{"-s --session", Text}}, Sub: programs{
		{Name: "list-sessions ls attach a setup", Operands: texts},
		{
			Name: "run r", Operands: command, Options: options{{"-n --name -d --direction --cwd", Text}, {"-f -c", 0}},
			Example: "zellij run -- git push origin topic => push topic",
		},
		{
			Name: "kill-session k kill-all-sessions ka delete-session d delete-all-sessions da", Does: StopProcess,
			Says: "closes the terminal", Operands: targets, Example: "zellij kill-session dev => stop_process dev",
		},
	}},
	{Name: "asciinema", Sub: programs{
		{
			Name: "rec", Operands: operands{Write}, Options: options{{"-c --command", Script}},
			Example: "asciinema rec ~/demo.cast => change_outside ~/demo.cast",
		},
		{Name: "play cat"},
		{
			Name: "upload", Does: SendData, Operands: operands{Read | Sent},
			Example: "asciinema upload demo.cast => send_data asciinema upload",
		},
	}},
}
