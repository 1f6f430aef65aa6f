package script

import (
	"strings"

	"github.com/valyala/fastjson"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
)

// A Step is shell text that a task runs.
type Step struct {
	Text string
	Line int
}

// A Manifest is a package.json, or a file of the same shape such as composer.json.
type Manifest struct {
	Name       string
	Scripts    map[string][]Step
	Order      []string        // the names of the scripts
	Packages   map[string]bool // those that it depends on, and its own programs
	Workspaces []string        // globs
}

// maxManifest bounds memory: a parsed value takes some hundred bytes, however short its text.
const maxManifest = 1 << 20

const packageKeys = "dependencies devDependencies optionalDependencies peerDependencies bin require require-dev"

// ParseManifest reads a manifest. It returns nil for what is no JSON, of which a package manager runs nothing.
func ParseManifest(text string) *Manifest {
	root, err := fastjson.Parse(text)
	if err != nil {
		return nil
	}
	m := &Manifest{Scripts: map[string][]Step{}, Packages: map[string]bool{}}
	root.GetObject().Visit(func(key []byte, v *fastjson.Value) {
		switch key := string(key); key {
		case "name":
			m.Name = string(v.GetStringBytes())
		case "scripts", "tasks":
			m.addScripts(v, text, max(0, strings.Index(text, `"`+key+`"`)))
		case "workspaces":
			m.Workspaces = append(jsonStrings(v), jsonStrings(v.Get("packages"))...)
		}
	})
	for key := range strings.SplitSeq(packageKeys, " ") {
		root.GetObject(key).Visit(func(name []byte, _ *fastjson.Value) { m.Packages[string(name)] = true })
	}
	return m
}

// addScripts adds the members of an object that begins at an offset of the text. Of two with one name, the last counts.
func (m *Manifest) addScripts(scripts *fastjson.Value, text string, offset int) {
	const window = 8 << 10 // a name that is spelt with escapes is not found, and must not cost a search to the end
	line := lineAt(text, offset)
	scripts.GetObject().Visit(func(key []byte, v *fastjson.Value) {
		name := string(key)
		if at := strings.Index(text[offset:min(len(text), offset+window)], `"`+name+`":`); at >= 0 {
			offset, line = offset+at, line+strings.Count(text[offset:offset+at], "\n")
		}
		if _, seen := m.Scripts[name]; !seen {
			m.Order = append(m.Order, name)
		}
		m.Scripts[name] = nil
		for _, command := range append(jsonStrings(v), jsonStrings(v.Get("command"))...) {
			m.Scripts[name] = append(m.Scripts[name], Step{strings.ReplaceAll(command, paths.Hole, ""), line})
		}
	})
}

// jsonStrings returns a string, or the strings of a list.
func jsonStrings(v *fastjson.Value) (texts []string) {
	for _, item := range append([]*fastjson.Value{v}, v.GetArray()...) {
		if item != nil && item.Type() == fastjson.TypeString {
			texts = append(texts, string(item.GetStringBytes()))
		}
	}
	return texts
}

type manifestKey struct{ dir, name string }

// manifestIn returns a manifest of a folder, or nil.
func manifestIn(ws *paths.Workspace, dir, name string) *Manifest {
	return paths.Cached(ws, manifestKey{dir, name}, func() *Manifest {
		text := textIn(ws, dir, name)
		if text == "" || len(text) > maxManifest || !ws.Budget.Spend(len(text)*budget.Byte) {
			return nil
		}
		return ParseManifest(text)
	})
}
