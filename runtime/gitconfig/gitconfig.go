// Package gitconfig reads the few settings of git on which a command's meaning depends: its branch, its aliases, where it pushes.
package gitconfig

import (
	"cmp"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
)

// maxFile is far above the size of a real configuration.
const maxFile = 1 << 20

func read(ws *paths.Workspace, name string) string {
	if !ws.Budget.Spend(10*budget.Lookup) || !ws.Locate("/", name).Exists {
		return ""
	}
	text, _ := paths.ReadFile(name, maxFile) // what cannot be read, git cannot read either
	if !ws.Budget.Spend(len(text) * budget.Byte) {
		return ""
	}
	return string(text)
}

// Branch returns the branch that is checked out in a folder, or a hole if there is none.
func Branch(ws *paths.Workspace, dir string) string {
	if _, gitDir, _, ok := ws.Repository(ws.Resolve(dir)); ok {
		if name, ok := strings.CutPrefix(read(ws, gitDir+"/HEAD"), "ref: refs/heads/"); ok {
			return strings.TrimSpace(name)
		}
	}
	return paths.Hole
}

// Read returns the user's settings with those of a folder's repository over them. Keys are as `git config --list` spells them.
func Read(ws *paths.Workspace, dir string) map[string]string {
	files := []string{cmp.Or(ws.Getenv("XDG_CONFIG_HOME"), ws.Home+"/.config") + "/git/config", ws.Home + "/.gitconfig"}
	if _, _, commonDir, ok := ws.Repository(ws.Resolve(dir)); ok {
		files = append(files, commonDir+"/config")
	}
	settings := map[string]string{}
	for _, name := range files {
		parse(read(ws, name), settings)
	}
	return settings
}

func parse(text string, settings map[string]string) {
	section := ""
	for line := range strings.Lines(strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\\\n", "")) {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, "[") {
			section, line, _ = strings.Cut(line[1:], "]")
			name, sub, named := strings.Cut(section, " ")
			if section = strings.ToLower(name) + "."; named {
				section += strings.Trim(sub, ` "`) + "."
			}
		}
		if key, value, ok := strings.Cut(line, "="); ok && !strings.ContainsAny(key, "#;") {
			settings[section+strings.ToLower(strings.TrimSpace(key))] = unquote(value)
		}
	}
}

// unquote drops a value's quotes, escapes and comment.
func unquote(value string) string {
	var out []byte
	quoted := false
	for i := 0; i < len(value) && (quoted || value[i] != '#' && value[i] != ';'); i++ {
		switch {
		case value[i] == '"':
			quoted = !quoted
		case strings.HasPrefix(value[i:], `\n`):
			out, i = append(out, '\n'), i+1
		case value[i] == '\\' && i+1 < len(value):
			out, i = append(out, value[i+1]), i+1
		default:
			out = append(out, value[i])
		}
	}
	return strings.TrimSpace(string(out))
}
