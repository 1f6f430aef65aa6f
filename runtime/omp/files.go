package omp

import (
	"path"
	"strings"

	"golang.org/x/text/unicode/norm"

	"toolgate/bundle"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

func readPaths(m *mapper, r *row) {
	argument := m.text(r.key)
	if argument == "" {
		unknownShape(m, r)
		return
	}
	whole := m.uri(argument, r.virtual)
	for i, name := range m.split(argument) {
		switch {
		case !whole && !m.uri(name, r.virtual):
			m.read(name)
		case whole && i > 0 && !isURI(name): // the rest of a URL, or a file after it
			m.operands(r.virtual, m.locate(m.file(name))...)
		}
	}
}

// read follows omp through all that it tries for a path.
func (m *mapper) read(spelled string) {
	name := m.file(spelled)
	readings := m.locate(name)
	m.add(bundle.ReadFile, readings...)
	if name != spelled && strings.Contains(spelled[len(name):], "/..") {
		m.add(bundle.ReadFile, m.locate(spelled)...)
	}
	if exists(readings) {
		return
	}
	for _, respell := range respellings {
		if other := respell(name); other != name && m.exists(other) {
			m.add(bundle.ReadFile, m.locate(other)...)
		}
	}
	if end := strings.IndexAny(name[strings.LastIndexByte(name, '/')+1:], ":?"); end > 0 { // a view that a later omp knows
		if stem := m.locate(name[:strings.LastIndexByte(name, '/')+1+end]); exists(stem) {
			m.operands(bundle.ReadFile, stem...)
		}
	}
	for _, found := range m.bySuffix(name) {
		m.add(bundle.ReadFile, found)
	}
}

// respellings are what omp tries when a file is missing. Most undo how macOS names a screenshot.
var respellings = []func(string) string{
	func(name string) string { return strings.ReplaceAll(name, `\`, "") },
	func(name string) string { return norm.NFD.String(name) },
	func(name string) string { return strings.ReplaceAll(name, "'", "’") },
	func(name string) string { return norm.NFD.String(strings.ReplaceAll(name, "'", "’")) },
}

func writePath(m *mapper, r *row) {
	spelled := m.text(r.key)
	name := unbracket(spelled)
	if name == "" {
		unknownShape(m, r)
		return
	}
	if m.uri(name, r.virtual) {
		return
	}
	outer, inner, contained := container(name)
	if !contained || strings.Contains(inner, "..") || m.exists(name) {
		m.add(r.virtual, m.locate(name)...)
	}
	if !contained {
		return
	}
	tool := r.virtual
	if program.HasWord(databaseTypes, strings.ToLower(path.Ext(outer))) && strings.Contains(inner, ":") && strings.TrimSpace(m.text("content")) == "" {
		tool = bundle.DeletePath // of a row
	}
	m.add(tool, m.locate(outer)...)
	if !m.exists(outer) { // omp may then make a file of the whole name
		m.operands(r.virtual, m.locate(name)...)
	}
}

// move adds both ends of a move. What arrives is also written, as with mv.
func (m *mapper) move(from, to []paths.Place) {
	m.add(bundle.MovePath, from...)
	m.add(bundle.MovePath, to...)
	m.operands(bundle.WriteFile, to...)
}
