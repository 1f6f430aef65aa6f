package omp

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"toolgate/bundle"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/wordlist"
)

func readPaths(m *mapper, r *row) {
	if argument := m.text(r.key); argument != "" {
		m.readList(argument)
	} else {
		unknownShape(m, r)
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
		if m.affords(len(name)) {
			m.readList(name)
		}
	}
}

// readURIs reads an argument that begins with a URI. Only an omp that does not know the scheme looks for files after it.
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
		if name != argument && m.affords(len(name)) && !m.uri(name, bundle.ReadFile) {
			m.operands(bundle.ReadFile, m.locate(m.file(name))...)
		}
	}
}

// read follows omp through all that it tries for a path.
func (m *mapper) read(spelled string) {
	name := m.file(spelled)
	readings := m.locate(name)
	if !exists(readings) && m.affords(len(name)) {
		readings = append(readings, m.substitutes(name)...)
	}
	if strings.Contains(spelled[len(name):], "/..") { // what looks like a member may lead elsewhere
		readings = append(readings, m.locate(spelled)...)
	}
	m.add(bundle.ReadFile, readings...)
}

// substitutes returns what read may open instead of a missing file.
func (m *mapper) substitutes(missing string) (places []paths.Place) {
	expanded := m.expand(missing)
	for _, respell := range respellings {
		if other := respell(expanded); other != expanded {
			if place := m.ws.Locate(m.ws.Cwd, other); place.Exists && !slices.Contains(places, place) {
				places = append(places, place)
			}
		}
	}
	// Some kinds of file have selectors of their own: a time in a video, a page, a function.
	folder, base := path.Split(missing)
	if end := strings.IndexAny(base, ":?"); end > 0 && m.exists(folder+base[:end]) {
		m.operands(bundle.ReadFile, m.locate(folder+base[:end])...)
	}
	return append(places, m.bySuffix(missing)...)
}

// respellings are what omp tries when a file is missing. Most undo how macOS names a screenshot.
var respellings = []func(string) string{
	func(name string) string { return strings.ReplaceAll(name, `\`, "") },
	func(name string) string {
		return strings.ReplaceAll(strings.ReplaceAll(name, " AM.", "\u202fAM."), " PM.", "\u202fPM.")
	},
	func(name string) string { return norm.NFD.String(name) },
	func(name string) string { return strings.ReplaceAll(name, "'", "’") },
	func(name string) string { return norm.NFD.String(strings.ReplaceAll(name, "'", "’")) },
}

func writePath(m *mapper, r *row) {
	name := unbracket(m.text(r.key))
	if name == "" {
		unknownShape(m, r)
		return
	}
	if isConflict(name) { // it rewrites whichever file an earlier read found the conflict in
		m.append(op.Operation{Tool: bundle.EditFile})
		return
	}
	if isProcessInput(name) {
		m.typed(m.text("content"))
	}
	if m.uri(name, r.virtual) {
		return
	}
	m.writeFile(name)
}

// writeFile reads the path of a file, of an archive's member or of a database's table or row.
func (m *mapper) writeFile(name string) {
	outer, inner, contained := container(name)
	if !contained || strings.Contains(inner, "..") || m.exists(name) {
		m.add(bundle.WriteFile, m.locate(name)...)
	}
	if !contained {
		return
	}
	database := wordlist.Has(databaseTypes, strings.ToLower(path.Ext(outer)))
	if database && strings.Contains(inner, ":") && strings.TrimSpace(m.text("content")) == "" {
		m.add(bundle.DeletePath, m.locate(outer)...) // of a row
	} else {
		m.add(bundle.WriteFile, m.locate(outer)...)
	}
	if database && !m.exists(outer) { // omp makes an archive that is missing, but no database
		m.operands(bundle.WriteFile, m.locate(name)...)
	}
}

// move adds both ends of a move. What arrives is also written, as with mv.
func (m *mapper) move(from, to []paths.Place) {
	m.add(bundle.MovePath, from...)
	m.add(bundle.MovePath, to...)
	m.operands(bundle.WriteFile, to...)
}
