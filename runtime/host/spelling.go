package host

import (
	"net/url"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"toolgate/runtime/paths"
)

// ExpandHome reads ~ and ~/ as the home directory.
func (m *Mapper) ExpandHome(name string) string {
	if name == "~" || strings.HasPrefix(name, "~/") {
		return m.Workspace.Home + name[1:]
	}
	return name
}

// FromFileURL reads a file URL as a browser would. It returns any other name as it is.
func FromFileURL(name string) string {
	rest, ok := CutPrefixFold(name, "file://")
	if !ok {
		return name
	}
	rest = asBrowsersRead(rest)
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

func asBrowsersRead(address string) string {
	address = strings.TrimRightFunc(address, func(r rune) bool { return r <= ' ' })
	return strings.NewReplacer(`\`, "/", "\t", "", "\n", "", "\r", "").Replace(address)
}

// PercentDecoded undoes the escapes of a URL. A text with a broken one stays as it is.
func PercentDecoded(text string) string {
	if decoded, err := url.PathUnescape(text); err == nil {
		return decoded
	}
	return text
}

// PlainSpaces turns Unicode's other spaces into the ordinary one.
func PlainSpaces(name string) string {
	return strings.Map(func(r rune) rune {
		if r == '\u00a0' || r >= '\u2000' && r <= '\u200a' || r == '\u202f' || r == '\u205f' || r == '\u3000' {
			return ' '
		}
		return r
	}, name)
}

// Lookalikes returns the files that hosts open in place of a missing one. Most undo how macOS names a screenshot.
func (m *Mapper) Lookalikes(missing string) (places []paths.Place) {
	if !strings.ContainsFunc(missing, func(r rune) bool { return r >= utf8.RuneSelf || r == ' ' || r == '\'' || r == '\\' }) { // as most are
		return nil
	}
	const narrow = "\u202f"
	clock := strings.NewReplacer(" AM.", narrow+"AM.", " PM.", narrow+"PM.", " am.", narrow+"am.", " pm.", narrow+"pm.")
	for _, name := range slices.Compact([]string{missing, PlainSpaces(missing)}) {
		curly := strings.ReplaceAll(name, "'", "’")
		others := []string{name, strings.ReplaceAll(name, `\`, ""), clock.Replace(name), norm.NFD.String(name), curly, norm.NFD.String(curly)}
		for _, other := range others {
			if other == missing {
				continue
			}
			if place := m.Workspace.Locate(m.Cwd(), other); place.Exists && !slices.Contains(places, place) {
				places = append(places, place)
			}
		}
	}
	return places
}

// CutPrefixFold is strings.CutPrefix in any letter case.
func CutPrefixFold(text, prefix string) (string, bool) {
	if len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix) {
		return text[len(prefix):], true
	}
	return text, false
}

// Unquote drops one pair of quotes.
func Unquote(text string) string {
	if n := len(text); n >= 2 && text[0] == text[n-1] && (text[0] == '"' || text[0] == '\'') {
		return text[1 : n-1]
	}
	return text
}

// IsBlank is true of what JavaScript or Rust trims.
func IsBlank(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' }

// TrimBlank drops that from both ends.
func TrimBlank(text string) string { return strings.TrimFunc(text, IsBlank) }
