package host

import (
	"cmp"

	"github.com/bmatcuk/doublestar/v4"

	"toolgate/bundle"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/script/patch"
)

// File reads the path of a file.
func File(m *Mapper, t *Tool) {
	if name, ok := m.required(t); ok {
		m.Add(t.Virtual, m.Locate(name)...)
	}
}

// FileOrLookalike is File for a tool that opens a file of nearly that name when there is none.
func FileOrLookalike(m *Mapper, t *Tool) {
	name, ok := m.required(t)
	if !ok {
		return
	}
	places := m.Locate(name)
	if !places[0].Exists {
		for _, spelling := range m.spellings(name) {
			places = append(places, m.Lookalikes(spelling)...)
		}
	}
	m.Add(t.Virtual, places...)
}

// Replacement reads an edit of one file. With names the old text; where that is empty, the edit makes the file.
func Replacement(m *Mapper, t *Tool) {
	if name, ok := m.required(t); ok {
		m.Replace(m.Locate(name), m.Text(t.With))
	}
}

// Replace adds an edit that puts something in the place of a text.
func (m *Mapper) Replace(places []paths.Place, old string) {
	creates := old == "" && !Exists(places)
	m.Apply(patch.Change{Edits: !creates, Creates: creates}, places, nil)
}

// Listing reads a search for names, which starts in the folder that With names, or in the fixed folders of its glob.
func Listing(m *Mapper, t *Tool) { m.List(cmp.Or(m.Text(t.With), "."), m.Text(t.Key)) }

// List adds a search for the names that a glob finds below a root.
func (m *Mapper) List(root, glob string) {
	if fixed, _ := doublestar.SplitPattern(glob); fixed != "." {
		root = paths.Join(root, fixed)
	}
	m.Add(bundle.FindPath, m.Locate(root)...)
}

// Search adds a search of file contents from a root, which may be empty.
// What it is aimed at is also opened, as by a read.
func (m *Mapper) Search(pattern, root string, search op.Search) {
	if pattern == "" {
		m.UnknownShape(bundle.Grep)
	} else {
		m.Add(bundle.Grep, paths.Text(pattern))
	}
	search.Roots = m.Locate(cmp.Or(root, "."))
	m.Add(bundle.Grep, search.Roots...)
	m.Operands(bundle.ReadFile, search.Roots...)
	m.Append(op.Operation{Tool: bundle.ReadFile, Operand: true, Search: &search})
}

// Globs returns the argument of a search that holds one glob, if it is given.
func (m *Mapper) Globs(key string) []string {
	if glob := m.Text(key); glob != "" {
		return []string{glob}
	}
	return nil
}
