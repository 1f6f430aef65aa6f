package host

import (
	"cmp"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
)

// A Change is what an edit does to one file.
type Change struct {
	Path, MovedTo           string
	Edits, Creates, Deletes bool
}

// PatchChanges reads the headers of the apply_patch format, which Codex, opencode and omp share, until yield wants no more.
// It is as forgiving as the most forgiving of them. "Edit File" is omp's alone.
func PatchChanges(patch string, yield func(Change) bool) {
	var c Change
	for line := range strings.Lines(patch) {
		header, ok := strings.CutPrefix(TrimBlank(line), "***")
		if !ok {
			continue
		}
		verb, name, _ := strings.Cut(header, ":")
		switch name = TrimBlank(name); bundle.Fold(verb) {
		case "addfile":
			c = Change{Path: name, Creates: true}
		case "deletefile":
			c = Change{Path: name, Deletes: true}
		case "updatefile":
			c = Change{Path: name, Edits: true}
		case "editfile":
			c = Change{Path: Unquote(TrimBlank(strings.TrimSuffix(name, " all"))), Edits: true}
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

// Patch reads a text in the apply_patch format, which is an argument or the whole input.
func Patch(m *Mapper, t *Tool) {
	found := false
	PatchChanges(cmp.Or(m.Text(t.Key), Text(m.Input)), func(c Change) bool {
		affordable := m.Affords(len(c.Path) + len(c.MovedTo))
		if affordable && c.Path != "" {
			var to []paths.Place
			if c.MovedTo != "" {
				to = m.Locate(c.MovedTo)
			}
			m.Apply(c, m.Locate(c.Path), to)
			found = true
		}
		return affordable
	})
	if !found {
		m.UnreadableEdit()
	}
}

// UnreadableEdit notes an edit in which no file was found.
func (m *Mapper) UnreadableEdit() {
	m.Append(op.Operation{Tool: bundle.EditFile, UnknownShape: true, Doubt: "the files that this edit changes cannot be read from its input"})
}

// Apply adds a change, given the readings of its file and of where that moves to, if it does.
func (m *Mapper) Apply(c Change, file, to []paths.Place) {
	if c.Creates {
		m.Add(bundle.WriteFile, file...)
		m.Operands(bundle.EditFile, file...)
	}
	if c.Deletes {
		m.Add(bundle.DeletePath, file...)
	}
	if c.Edits {
		m.Add(bundle.EditFile, file...)
	}
	if to == nil {
		return
	}
	m.Add(bundle.MovePath, file...)
	m.Add(bundle.MovePath, to...)
	m.Operands(bundle.WriteFile, to...) // as with mv
	if c.Edits {
		m.Add(bundle.EditFile, to...)
	}
}
