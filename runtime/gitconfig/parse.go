package gitconfig

import (
	"iter"
	"strings"
)

// parse yields the keys and values of a file in order. A key that stands alone is true.
func parse(text string) iter.Seq2[string, string] {
	return func(yield func(key, value string) bool) {
		section := ""
		rest := strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n")
		for {
			if rest = strings.TrimLeft(rest, " \t\r\n"); rest == "" {
				return
			}
			switch rest[0] {
			case '#', ';':
				_, rest, _ = strings.Cut(rest, "\n")
			case '[':
				section, rest = cutSection(rest[1:])
			default:
				var name, value string
				if name, value, rest = cutSetting(rest); !yield(section+"."+name, value) {
					return
				}
			}
		}
	}
}

// cutSection reads what follows the bracket of [remote "origin"].
func cutSection(text string) (section, rest string) {
	end := strings.IndexAny(text, `]"`)
	if end < 0 {
		return "", ""
	}
	section, rest = strings.ToLower(strings.TrimSpace(text[:end])), text[end+1:]
	if text[end] == ']' {
		return section, rest
	}
	var sub []byte
	for ; rest != "" && rest[0] != '"'; rest = rest[1:] {
		if rest[0] == '\\' && len(rest) > 1 {
			rest = rest[1:]
		}
		sub = append(sub, rest[0])
	}
	_, rest, _ = strings.Cut(rest, "]")
	return section + "." + string(sub), rest
}

func cutSetting(text string) (name, value, rest string) {
	end := strings.IndexAny(text, "=\n#;")
	if end < 0 {
		end = len(text)
	}
	name, rest = strings.TrimSpace(text[:end]), text[end:]
	if !strings.HasPrefix(rest, "=") {
		return name, "true", rest
	}
	value, rest = cutValue(rest[1:])
	return name, value, rest
}

// cutValue reads up to a comment or the end of the line, without quotes and escapes.
func cutValue(text string) (value, rest string) {
	var out []byte
	quoted := false
	for ; text != "" && text[0] != '\n'; text = text[1:] {
		switch c := text[0]; {
		case !quoted && (c == '#' || c == ';'):
			return strings.TrimSpace(string(out)), text
		case c == '"':
			quoted = !quoted
		case c == '\\' && len(text) > 1:
			text = text[1:]
			if named := strings.IndexByte("ntb", text[0]); named >= 0 {
				out = append(out, "\n\t\b"[named])
			} else if text[0] != '\n' {
				out = append(out, text[0])
			}
		default:
			out = append(out, c)
		}
	}
	return strings.TrimSpace(string(out)), text
}
