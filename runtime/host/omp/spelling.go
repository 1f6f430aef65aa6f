package omp

import (
	"strings"

	"toolgate/runtime/host"
	"toolgate/runtime/paths"
)

func (m *mapper) locate(name string) []paths.Place { return m.Readings(m.expand(name)) }

func (m *mapper) exists(name string) bool { return host.Exists(m.locate(name)) }

// expand undoes the spellings that omp accepts for a plain path.
func (m *mapper) expand(name string) string {
	if rest, ok := strings.CutPrefix(name, ":"); ok && (hasAnyPrefix(rest, "/", "./", "../", "~", `\`, `.\`, `..\`) || hasDrive(rest)) {
		name = rest
	}
	if rest, ok := strings.CutPrefix(name, "@"); ok && (hasAnyPrefix(rest, "/", "~/", `\`) || rest == "~" || hasDrive(rest)) {
		name = rest
	}
	name = host.FromFileURL(host.PlainSpaces(name))
	if rest, ok := strings.CutPrefix(name, "~"); ok {
		return m.Workspace.Home + "/" + rest // ~name is not that user's home
	}
	if hasDrive(name) { // under WSL, C:\ is /mnt/c
		if mount := "/mnt/" + strings.ToLower(name[:1]); m.Workspace.Locate("/", mount).Dir {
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
