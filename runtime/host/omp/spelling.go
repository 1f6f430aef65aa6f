package omp

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"toolgate/runtime/paths"
)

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
	if rest, ok := strings.CutPrefix(name, ":"); ok && (hasAnyPrefix(rest, "/", "./", "../", "~", `\`, `.\`, `..\`) || hasDrive(rest)) {
		name = rest
	}
	if rest, ok := strings.CutPrefix(name, "@"); ok && (hasAnyPrefix(rest, "/", "~/", `\`) || rest == "~" || hasDrive(rest)) {
		name = rest
	}
	name = fromFileURL(strings.Map(plainSpace, name))
	if rest, ok := strings.CutPrefix(name, "~"); ok {
		return m.ws.Home + "/" + rest // ~name is not that user's home
	}
	if hasDrive(name) { // under WSL, C:\ is /mnt/c
		if mount := "/mnt/" + strings.ToLower(name[:1]); m.ws.Locate("/", mount).Dir {
			return mount + strings.ReplaceAll(name[len("C:"):], `\`, "/")
		}
	}
	if name != "" && strings.Trim(name, "/") == "" {
		return "."
	}
	return name
}

func hasDrive(name string) bool {
	return len(name) > 2 && isLetter(name[0]) && hasAnyPrefix(name[1:], ":/", `:\`)
}

func plainSpace(r rune) rune {
	if r == '\u00a0' || r >= '\u2000' && r <= '\u200a' || r == '\u202f' || r == '\u205f' || r == '\u3000' {
		return ' '
	}
	return r
}

// fromFileURL reads a file URL as a browser would. It returns any other name as it is.
func fromFileURL(name string) string {
	rest, ok := cutPrefixFold(name, "file://")
	if !ok {
		return name
	}
	rest = strings.TrimRightFunc(rest, func(r rune) bool { return r <= ' ' })
	rest = strings.NewReplacer(`\`, "/", "\t", "", "\n", "", "\r", "").Replace(rest)
	if end := strings.IndexAny(rest, "?#"); end >= 0 {
		rest = rest[:end]
	}
	_, rest, _ = strings.Cut(rest, "/") // after the host, which can only be this one
	decoded, err := url.PathUnescape(rest)
	if err != nil {
		return name
	}
	return "/" + decoded
}

// unbracket reads [path] and [path#ABCD], which a model may copy from a hashline header.
func unbracket(name string) string {
	if inner, ok := cutBrackets(strings.TrimRightFunc(name, isSpace)); ok {
		if inner, _ = cutTag(inner); inner != "" && !strings.Contains(inner, "#") {
			return inner
		}
	}
	return name
}

func cutBrackets(text string) (inner string, ok bool) {
	inner, opens := strings.CutPrefix(text, "[")
	inner, closes := strings.CutSuffix(inner, "]")
	return inner, opens && closes
}

func cutTag(header string) (name string, tagged bool) {
	if at := len(header) - len("#ABCD"); at > 0 && header[at] == '#' && strings.Trim(header[at+1:], "0123456789abcdefABCDEF") == "" {
		return header[:at], true
	}
	return header, false
}
