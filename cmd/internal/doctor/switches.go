package doctor

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"toolgate/cmd/internal/loader"
	"toolgate/runtime/host"
)

// switches finds the settings that switch the gate off in a host.
func (e *exam) switches(h *host.Host) {
	for _, s := range h.Protected.Switches {
		if value := e.user.Getenv(s.Key); s.Files == "" && value != "" && value != "0" && value != "false" {
			e.note(Problem, "unset it", "$%s %s", s.Key, s.Does)
		}
		for _, file := range e.filesOf(h, s.Files) {
			switch {
			case !isOn(&s, file):
			case s.Mild:
				e.note(Warning, "read it before you start "+h.Title+" here", "%s %s", file, s.Does)
			case s.NoList:
				e.note(Problem, "make "+s.Key+" a list", "%s %s", file, s.Does)
			default:
				e.note(Problem, takeOut(s.Fix), "%s %s", file, s.Does)
			}
		}
	}
}

func takeOut(otherFix string) string {
	return strings.TrimSuffix("take that out, or "+otherFix, ", or ")
}

// filesOf returns those of some files that exist.
func (e *exam) filesOf(h *host.Host, names string) (files []string) {
	home := e.user.Home
	usual, moved := h.Protected.UsualDir("~"), h.Protected.ConfigDir(home, e.user.Getenv)
	for name := range strings.FieldsSeq(names) {
		dirs := e.project
		if rest, ok := strings.CutPrefix(name, usual+"/"); ok {
			dirs, name = []string{moved}, rest
		} else if rest, ok := strings.CutPrefix(name, "~/"); ok {
			dirs, name = []string{home}, rest
		} else if filepath.IsAbs(name) {
			dirs = []string{"/"}
		}
		for _, dir := range dirs {
			matches, _ := filepath.Glob(filepath.Join(host.Literal(dir), name)) // the patterns are ours, and well formed
			files = append(files, matches...)
		}
	}
	return files
}

func isOn(s *host.Switch, file string) bool {
	if s.Key == "" {
		entries, err := os.ReadDir(file)
		return len(entries) > 0 || err != nil
	}
	value, ok := readSettings(file).get(s.Key)
	list, isList := value.([]any)
	if s.NoList {
		_, unparsed := value.(rawText)
		return ok && !isList && !unparsed
	}
	return ok && (!isList || len(list) > 0) && strings.Contains(fmt.Sprint(value), s.Holds)
}

// envFiles finds the variables with which the project's files steer a host.
func (e *exam) envFiles(h *host.Host) {
	for _, name := range e.filesOf(h, h.Protected.EnvFiles) {
		file := loader.ReadEnvFile(name)
		set := slices.DeleteFunc(strings.Fields(h.Protected.Variables), func(variable string) bool { return !file.Sets(variable) })
		if len(set) > 0 {
			e.note(Problem, takeOut(""), "%s sets %s, which changes what %s loads or runs", name, strings.Join(set, ", "), h.Title)
		}
	}
}
