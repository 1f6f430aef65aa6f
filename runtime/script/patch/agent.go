package patch

import (
	"strings"
	"unicode"

	"toolgate/bundle"
	"toolgate/runtime/program"
	"toolgate/runtime/script"
)

// A Change is what an edit does to one file.
type Change struct {
	Path, MovedTo           string
	Edits, Creates, Deletes bool
}

// trimBlank trims what JavaScript or Rust does.
func trimBlank(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' })
}

// AgentChanges reads the headers of the apply_patch format, which several agents share, until yield wants no more.
// It is as forgiving as the most forgiving of them.
func AgentChanges(patch string, yield func(Change) bool) {
	var c Change
	for line := range strings.Lines(patch) {
		header, ok := strings.CutPrefix(trimBlank(line), "***")
		if !ok {
			continue
		}
		verb, name, _ := strings.Cut(header, ":")
		switch name = trimBlank(name); bundle.Fold(verb) {
		case "addfile":
			c = Change{Path: name, Creates: true}
		case "deletefile":
			c = Change{Path: name, Deletes: true}
		case "updatefile":
			c = Change{Path: name, Edits: true}
		case "editfile":
			c = Change{Path: trimBlank(strings.TrimSuffix(name, " all")), Edits: true}
			if n := len(c.Path); n >= 2 && c.Path[0] == c.Path[n-1] && strings.ContainsAny(c.Path[:1], `"'`) {
				c.Path = c.Path[1 : n-1]
			}
		case "moveto":
			c = Change{Path: c.Path, MovedTo: name, Edits: true}
		default:
			continue
		}
		if !yield(c) {
			return
		}
	}
}

func agentFiles(text string) (files []script.File) {
	add := func(name string, role program.Role) { files = append(files, script.File{Name: name, Role: role}) }
	AgentChanges(text, func(c Change) bool {
		switch {
		case c.MovedTo != "":
			add(c.Path, program.Move)
			add(c.MovedTo, program.Write|program.Edit)
		case c.Creates:
			add(c.Path, program.Write|program.Edit)
		case c.Deletes:
			add(c.Path, program.Delete)
		default:
			add(c.Path, program.Edit)
		}
		return true
	})
	return files
}
