package host

import (
	"cmp"

	"toolgate/bundle"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/script/patch"
)

// Patch reads a text in the apply_patch format, which is an argument or the whole input.
func Patch(m *Mapper, t *Tool) {
	found := false
	patch.AgentChanges(cmp.Or(m.Text(t.Key), Text(m.Input)), func(c patch.Change) bool {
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
func (m *Mapper) Apply(c patch.Change, file, to []paths.Place) {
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
