package omp

import (
	"path"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/host"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/wordlist"
)

func readPaths(shared *host.Mapper, t *host.Tool) {
	m := mapper{shared}
	if argument := m.Text(t.Key); argument != "" {
		m.readList(argument)
	} else {
		unknownShape(shared, t)
	}
}

// readList reads one path or URI, or a list of them.
func (m *mapper) readList(argument string) {
	if strings.HasPrefix(argument, "file://") { // what is decoded may be a list, or have a selector
		argument = m.expand(argument)
	}
	if isURI(argument) {
		m.readURIs(argument)
		return
	}
	if !strings.Contains(argument, ";") && strings.ContainsAny(argument, ":?") && m.exists(m.file(argument)) {
		m.read(argument) // commas and spaces belong to the member, the query or the question
		return
	}
	names := m.split(argument)
	if len(names) == 1 && names[0] == argument {
		m.read(argument)
		return
	}
	for _, name := range names {
		if m.Affords(len(name)) {
			m.readList(name)
		}
	}
}

// readURIs reads an argument that begins with a URI.
// Only an omp that does not know the scheme looks for files after it.
func (m *mapper) readURIs(argument string) {
	if isURL(argument) {
		m.uri(argument, bundle.ReadFile)
		return
	}
	names := m.parts(argument, isSemicolon)
	if len(names) < 2 || slices.ContainsFunc(names, func(name string) bool { return !isURI(name) }) {
		m.uri(argument, bundle.ReadFile)
	}
	for _, name := range names {
		if name != argument && m.Affords(len(name)) && !m.uri(name, bundle.ReadFile) {
			m.Operands(bundle.ReadFile, m.locate(m.file(name))...)
		}
	}
}

// read follows omp through all that it tries for a path.
func (m *mapper) read(spelled string) {
	name := m.file(spelled)
	readings := m.locate(name)
	if !host.Exists(readings) && m.Affords(len(name)) {
		readings = append(readings, m.substitutes(name)...)
	}
	if strings.Contains(spelled[len(name):], "/..") { // what looks like a member may lead elsewhere
		readings = append(readings, m.locate(spelled)...)
	}
	m.Add(bundle.ReadFile, readings...)
}

// substitutes returns what read may open instead of a missing file.
func (m *mapper) substitutes(missing string) (places []paths.Place) {
	places = m.Lookalikes(m.expand(missing))
	// Some kinds of file have selectors of their own: a time in a video, a page, a function.
	folder, base := path.Split(missing)
	if end := strings.IndexAny(base, ":?"); end > 0 && m.exists(folder+base[:end]) {
		m.Operands(bundle.ReadFile, m.locate(folder+base[:end])...)
	}
	return append(places, m.bySuffix(missing)...)
}

func writePath(shared *host.Mapper, t *host.Tool) {
	m := mapper{shared}
	name := unbracket(m.Text(t.Key))
	if name == "" {
		unknownShape(shared, t)
		return
	}
	if isConflict(name) { // it rewrites whichever file an earlier read found the conflict in
		m.Append(op.Operation{Tool: bundle.EditFile})
		return
	}
	if isProcessInput(name) {
		m.typed(m.Text("content"))
	}
	if m.uri(name, t.Virtual) {
		return
	}
	m.writeFile(name)
}

// writeFile reads the path of a file, of an archive's member or of a database's table or row.
func (m *mapper) writeFile(name string) {
	outer, inner, contained := container(name)
	if !contained || strings.Contains(inner, "..") || m.exists(name) {
		m.Add(bundle.WriteFile, m.locate(name)...)
	}
	if !contained {
		return
	}
	database := wordlist.Has(databaseTypes, strings.ToLower(path.Ext(outer)))
	if database && strings.Contains(inner, ":") && strings.TrimSpace(m.Text("content")) == "" {
		m.Add(bundle.DeletePath, m.locate(outer)...) // of a row
	} else {
		m.Add(bundle.WriteFile, m.locate(outer)...)
	}
	if database && !m.exists(outer) { // omp makes an archive that is missing, but no database
		m.Operands(bundle.WriteFile, m.locate(name)...)
	}
}
