package shell

import (
	"strings"

	"toolgate/runtime/program"
)

// withoutDryRun returns a command's words less the options that make it a dry run.
func (w *walker) withoutDryRun(fields []field) []field {
	if len(fields) == 0 {
		return fields
	}
	name := fields[0].text[strings.LastIndexByte(fields[0].text, '/')+1:]
	for _, mode := range w.programs.Parse(name, texts(fields)).Modes {
		if !mode.Effect.Is(program.DryRun) {
			continue
		}
		for option := range strings.FieldsSeq(mode.Name) {
			option, _, _ = strings.Cut(option, "=")
			fields = withoutOption(fields, option)
		}
	}
	return fields
}

// withoutOption also takes the n out of -nf.
func withoutOption(fields []field, option string) []field {
	kept := []field{fields[0]}
	for _, f := range fields[1:] {
		name, _, _ := strings.Cut(f.text, "=")
		isCluster := strings.HasPrefix(name, "-") && !strings.HasPrefix(name, "--")
		switch {
		case name == option:
			continue
		case isCluster && len(option) == len("-n"):
			f.text = strings.Replace(f.text, option[1:], "", 1)
		}
		kept = append(kept, f)
	}
	return kept
}
