package script

import (
	"strings"

	"github.com/valyala/fastjson"

	"toolgate/runtime/paths"
)

// A manifest is a package.json, or a file of the same shape such as composer.json.
type manifest struct {
	name       string
	scripts    map[string][]Step
	order      []string        // the names of the scripts
	packages   map[string]bool // those that it depends on, and its own programs
	workspaces []string        // globs
}

const packageKeys = "dependencies devDependencies optionalDependencies peerDependencies bin require require-dev"

// parseManifest reads a manifest. It returns nil for what is no JSON, of which a package manager runs nothing.
func parseManifest(text string) *manifest {
	root, err := fastjson.Parse(text)
	if err != nil {
		return nil
	}
	m := &manifest{scripts: map[string][]Step{}, packages: map[string]bool{}}
	root.GetObject().Visit(func(key []byte, v *fastjson.Value) {
		switch key := string(key); key {
		case "name":
			m.name = string(v.GetStringBytes())
		case "scripts", "tasks":
			m.addScripts(v, text, max(0, strings.Index(text, `"`+key+`"`)))
		case "workspaces":
			m.workspaces = append(jsonStrings(v), jsonStrings(v.Get("packages"))...)
		}
	})
	for key := range strings.SplitSeq(packageKeys, " ") {
		root.GetObject(key).Visit(func(name []byte, _ *fastjson.Value) { m.packages[string(name)] = true })
	}
	return m
}

// addScripts adds the members of an object that begins at an offset of the text. Of two with one name, the last counts.
func (m *manifest) addScripts(scripts *fastjson.Value, text string, offset int) {
	const window = 8 << 10 // a name that is spelt with escapes is not found, and must not cost a search to the end
	line := lineAt(text, offset)
	scripts.GetObject().Visit(func(key []byte, v *fastjson.Value) {
		name := string(key)
		if at := strings.Index(text[offset:min(len(text), offset+window)], `"`+name+`":`); at >= 0 {
			offset, line = offset+at, line+strings.Count(text[offset:offset+at], "\n")
		}
		if _, seen := m.scripts[name]; !seen {
			m.order = append(m.order, name)
		}
		m.scripts[name] = nil
		for _, command := range append(jsonStrings(v), jsonStrings(v.Get("command"))...) {
			m.scripts[name] = append(m.scripts[name], Step{Text: strings.ReplaceAll(command, paths.Hole, ""), Line: line})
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

func (d Disk) manifest(dir, name string) *manifest { return parsed(d, dir, name, parseManifest) }
