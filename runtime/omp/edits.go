package omp

import (
	"path"

	"toolgate/bundle"
	"toolgate/runtime/paths"
)

// A change is what an edit does to one file.
type change struct {
	path, movedTo           string
	edits, creates, deletes bool
	tagged                  bool // omp can find the file by its name and tag alone
}

// editTargets reads all five edit modes. The call does not say which one is in force, so every reader has its turn.
func editTargets(m *mapper, r *row) {
	input, found := m.text(r.key), false
	take := func(c change) bool {
		affordable := m.affords(len(c.path) + len(c.movedTo))
		if affordable && c.path != "" {
			m.change(c)
			found = true
		}
		return affordable
	}
	hashline(input, take)
	applyPatch(input, take)
	sloppy(input, take)
	structured(m.Input, take)
	if !found {
		m.append(Operation{Tool: r.virtual, Strange: true, Doubt: "the files that this edit changes cannot be read from its input"})
	}
}

func (m *mapper) change(c change) {
	name := unbracket(c.path)
	if m.uri(name, bundle.EditFile) {
		if c.movedTo != "" && !m.uri(c.movedTo, bundle.WriteFile) {
			m.add(bundle.WriteFile, m.locate(unbracket(c.movedTo))...)
		}
		return
	}
	places := m.locate(name)
	switch {
	case c.creates || exists(places):
	case c.tagged:
		places = append(places, m.endingIn(path.Base(name))...)
	default:
		places = append(places, m.bySuffix(name)...)
	}
	if c.creates {
		m.add(bundle.WriteFile, places...)
		m.operands(bundle.EditFile, places...)
	}
	if c.deletes {
		m.add(bundle.DeletePath, places...)
	}
	if c.edits {
		m.add(bundle.EditFile, places...)
	}
	if c.movedTo == "" {
		return
	}
	to := m.destination(unbracket(c.movedTo))
	m.move(places, to)
	if c.edits {
		m.add(bundle.EditFile, to...)
	}
}

func (m *mapper) destination(name string) []paths.Place {
	if scheme, _ := cutScheme(name); scheme != "" {
		m.climbs(name, bundle.MovePath)
		return []paths.Place{remote(name)}
	}
	return m.locate(name)
}
