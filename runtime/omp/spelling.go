package omp

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// affords pays for keeping one more input.
func (m *mapper) affords(size int) bool {
	return m.ws.Budget.Borrow(budget.Command + size*budget.Byte)
}

// locate returns the readings of a path: omp folds .. as text in some places, and leaves it to the kernel in others.
func (m *mapper) locate(name string) []paths.Place {
	name = paths.Join(m.ws.Cwd, m.expand(name))
	kernel := m.ws.Locate("/", name)
	if strings.Contains(name, "..") {
		if asText := m.ws.Locate("/", path.Clean(name)); asText.Path != kernel.Path {
			return []paths.Place{asText, kernel}
		}
	}
	return []paths.Place{kernel}
}

func (m *mapper) exists(name string) bool { return exists(m.locate(name)) }

func exists(readings []paths.Place) bool {
	return slices.ContainsFunc(readings, func(p paths.Place) bool { return p.Exists })
}

// expand undoes the spellings that omp accepts for a plain path.
func (m *mapper) expand(name string) string {
	if rest, ok := strings.CutPrefix(name, ":"); ok && hasAnyPrefix(rest, "/", "./", "../", "~") {
		name = rest
	}
	if rest, ok := strings.CutPrefix(name, "@"); ok && (hasAnyPrefix(rest, "/", "~/") || rest == "~") {
		name = rest
	}
	name = strings.Map(func(r rune) rune {
		if r == '\u00a0' || r >= '\u2000' && r <= '\u200a' || r == '\u202f' || r == '\u205f' || r == '\u3000' {
			return ' '
		}
		return r
	}, name)
	if rest, ok := cutPrefixFold(name, "file://"); ok {
		if name = rest; !strings.HasPrefix(rest, "/") { // a host, which can only be this one
			_, name, _ = strings.Cut(rest, "/")
			name = "/" + name
		}
		if end := strings.IndexAny(name, "?#"); end >= 0 {
			name = name[:end]
		}
		if decoded, err := url.PathUnescape(name); err == nil {
			name = decoded
		}
	}
	if rest, ok := strings.CutPrefix(name, "~"); ok {
		return m.ws.Home + "/" + rest // ~name is not that user's home
	}
	if name != "" && strings.Trim(name, "/") == "" {
		return "."
	}
	return name
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

func unquote(text string) string {
	if n := len(text); n >= 2 && text[0] == text[n-1] && (text[0] == '"' || text[0] == '\'') {
		return text[1 : n-1]
	}
	return text
}

// unbracket reads [path] and [path#ABCD], which a model may copy from a hashline header.
func unbracket(name string) string {
	if trimmed := strings.TrimSpace(name); len(trimmed) > 2 && trimmed[0] == '[' && trimmed[len(trimmed)-1] == ']' {
		name, _ = cutTag(trimmed[1 : len(trimmed)-1])
	}
	return name
}

func cutTag(header string) (name string, tagged bool) {
	if at := len(header) - len("#ABCD"); at > 0 && header[at] == '#' && strings.Trim(header[at+1:], "0123456789abcdefABCDEF") == "" {
		return header[:at], true
	}
	return header, false
}

// file returns the file that a path names, less any selector, archive member or table. A file of the whole name wins.
func (m *mapper) file(name string) string {
	if !strings.ContainsAny(name, ":?") || m.exists(name) {
		return name
	}
	if outer, _, ok := container(name); ok {
		return outer
	}
	return cutSelector(name)
}

// cutSelector drops a tail such as :5-9, :raw, or the two together.
func cutSelector(name string) string {
	for range 2 {
		if at := strings.LastIndexByte(name, ':'); at > 0 && isSelector(strings.ToLower(name[at+1:])) {
			name = name[:at]
		}
	}
	return name
}

func isSelector(tail string) bool {
	return program.HasWord("raw conflicts img", tail) || strings.ContainsAny(tail, "0123456789") && strings.Trim(tail, "0123456789l,.+-") == ""
}

const (
	databaseTypes = ".sqlite .sqlite3 .db .db3"
	archiveTypes  = ".zip .jar .war .ear .apk .whl .ipa .xpi .vsix .nupkg .cbz .tar .tgz .tbz2 .tbz .txz .tzst .asar .rar .cbr .7z " +
		".iso .cab .cpio .rpm .ar .a .lib .deb .lzh .lha .arj .gz .bz2 .xz .zst .z .lzma"
)

// container splits app.zip:member, app.db:table and app.db?q=SQL.
func container(name string) (outer, inner string, ok bool) {
	for at, dot := 0, -1; at < len(name); at++ {
		switch c := name[at]; {
		case c == '.':
			dot = at
		case (c == ':' || c == '?') && dot >= 0:
			if kind := strings.ToLower(name[dot:at]); program.HasWord(databaseTypes, kind) || c == ':' && program.HasWord(archiveTypes, kind) {
				return name[:at], name[at+1:], true
			}
			dot = -1
		}
	}
	return "", "", false
}

// lists gives the ways in which omp splits one argument into paths, and how many of the parts must exist.
var lists = []struct {
	separators string
	needs      func(existing, parts int) bool
}{
	{";", func(int, int) bool { return true }},
	{",", func(existing, _ int) bool { return existing > 0 }},
	{" \t\r\n", func(existing, parts int) bool { return existing == parts }},
	{";, \t\r\n", func(existing, parts int) bool { return existing == parts }},
}

// split returns the paths of an argument, which is a list if it is not itself a file.
func (m *mapper) split(argument string) (names []string) {
	if !strings.ContainsAny(argument, ";, \t\r\n") || m.exists(m.file(argument)) && !strings.Contains(argument, ";") || m.exists(argument) {
		return []string{argument}
	}
	for _, list := range lists {
		parts, existing := m.parts(argument, list.separators), 0
		for _, part := range parts {
			if root, _ := globRoot(part); isURI(part) || m.exists(m.file(root)) {
				existing++
			}
		}
		if len(parts) == 0 || parts[0] == argument || !list.needs(existing, len(parts)) {
			continue
		}
		for _, part := range parts {
			names = append(names, m.split(part)...)
		}
		return names
	}
	return []string{argument}
}

// parts cuts text at separators outside braces, and trims each part of space and double quotes.
func (m *mapper) parts(text, separators string) (parts []string) {
	depth := 0
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool {
		if r == '{' {
			depth++
		} else if r == '}' && depth > 0 {
			depth--
		}
		return depth == 0 && strings.ContainsRune(separators, r)
	}) {
		if part = strings.Trim(part, "\" \t\r\n"); part != "" && m.affords(len(part)) {
			parts = append(parts, part)
		}
	}
	return parts
}
