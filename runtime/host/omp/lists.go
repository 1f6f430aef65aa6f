package omp

import (
	"strings"
	"unicode/utf8"

	"toolgate/runtime/budget"
)

// lists gives the ways in which omp splits one argument into paths, and how many of the parts must exist.
var lists = []struct {
	separates func(rune) bool
	needs     func(existing, parts int) bool
}{
	{isSemicolon, func(int, int) bool { return true }},
	{func(r rune) bool { return r == ',' }, func(existing, _ int) bool { return existing > 0 }},
	{isSpace, func(existing, parts int) bool { return existing == parts }},
	{isSeparator, func(existing, parts int) bool { return existing == parts }},
}

func isSemicolon(r rune) bool { return r == ';' }

func isSeparator(r rune) bool { return r == ';' || r == ',' || isSpace(r) }

// split returns the paths of an argument, which is a list if it is not itself a file.
func (m *mapper) split(argument string) (names []string) {
	if m.Workspace.Budget.Exhausted() || !strings.ContainsFunc(argument, isSeparator) ||
		m.exists(argument) || m.exists(cutSelector(argument)) {
		return []string{argument}
	}
	for _, list := range lists {
		parts := m.parts(argument, list.separates)
		if len(parts) == 0 || parts[0] == argument || !list.needs(m.countExisting(parts), len(parts)) {
			continue
		}
		for _, part := range parts {
			names = append(names, m.split(part)...)
		}
		return names
	}
	return []string{argument}
}

func (m *mapper) countExisting(parts []string) (existing int) {
	for _, part := range parts {
		if m.Workspace.Budget.Exhausted() {
			return len(parts)
		}
		if root, _ := globRoot(strings.ReplaceAll(part, `\`, "/")); isURI(part) || m.exists(m.file(root)) {
			existing++
		}
	}
	return existing
}

// partCost is far less than an input costs, so that the start of too long a list is still judged.
const partCost = 5 * budget.Word

// parts cuts text at separators that are neither in braces nor after a backslash.
func (m *mapper) parts(text string, separates func(rune) bool) (parts []string) {
	keep := func(part string) {
		if part = trimEntry(part); part != "" && m.Workspace.Budget.Spend(partCost+len(part)*budget.Byte) {
			parts = append(parts, part)
		}
	}
	start, depth, escaped := 0, 0, false
	for at, r := range text {
		switch {
		case m.Workspace.Budget.Exhausted():
			return parts
		case escaped || r == '\\':
			escaped = !escaped
		case r == '{':
			depth++
		case r == '}':
			depth = max(0, depth-1)
		case depth == 0 && separates(r):
			keep(text[start:at])
			start = at + utf8.RuneLen(r)
		}
	}
	keep(text[start:])
	return parts
}

// trimEntry drops the space and the double quotes around a path of a list.
func trimEntry(entry string) string {
	return strings.TrimFunc(entry, func(r rune) bool { return r == '"' || isSpace(r) })
}
