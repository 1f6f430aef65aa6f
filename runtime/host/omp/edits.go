package omp

import (
	"path"
	"slices"

	"github.com/valyala/fastjson"

	"toolgate/bundle"
	"toolgate/runtime/host"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
)

// A change is what an edit does to one file.
type change struct {
	path, movedTo           string
	edits, creates, deletes bool
	tagged                  bool // omp can find the file by its name and tag alone
}

// eachChange reads all five edit modes. The call does not say which one is in force, so every reader has its turn.
func eachChange(arguments *fastjson.Value, take func(change) bool) {
	input := host.Text(host.Get(arguments, "input"))
	hashline(input, take)
	applyPatch(input, take)
	sloppy(input, take)
	structured(arguments, take)
}

// DescribeEdit says what an edit does to which files, without their contents. It gives up after some number of changes.
func DescribeEdit(arguments *fastjson.Value, limit int) (changes []string, whole bool) {
	eachChange(arguments, func(c change) bool {
		for verb, does := range map[string]bool{"edit ": c.edits, "create ": c.creates, "delete ": c.deletes} {
			if does {
				changes = append(changes, verb+c.path)
			}
		}
		if c.movedTo != "" {
			changes = append(changes, "move "+c.path+" to "+c.movedTo)
		}
		return len(changes) <= limit
	})
	whole = len(changes) <= limit
	slices.Sort(changes)
	return slices.Compact(changes), whole
}

func editTargets(m *mapper, r *row) {
	found := false
	eachChange(m.Input, func(c change) bool {
		affordable := m.affords(len(c.path) + len(c.movedTo))
		if affordable && c.path != "" {
			m.change(c)
			found = true
		}
		return affordable
	})
	if !found {
		m.append(op.Operation{Tool: r.virtual, UnknownShape: true, Doubt: "the files that this edit changes cannot be read from its input"})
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
