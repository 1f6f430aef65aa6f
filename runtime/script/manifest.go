package script

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/valyala/fastjson"

	"toolgate/runtime/budget"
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

// An AddedScript is one that a command puts into a manifest: npm pkg set scripts.lint=eslint.
type AddedScript struct{ file, name, text string }

// addedScripts reads the arguments of npm pkg set.
func addedScripts(file string, args []string, asJSON bool) (added []AddedScript) {
	for _, arg := range args {
		key, text, _ := strings.Cut(arg, "=")
		name, isScript := strings.CutPrefix(key, "scripts")
		if !isScript || name != "" && name[0] != '.' && name[0] != '[' {
			continue
		}
		if value, err := fastjson.Parse(text); asJSON && err == nil {
			value.GetObject().Visit(func(name []byte, v *fastjson.Value) {
				added = append(added, AddedScript{file, string(name), string(v.GetStringBytes())})
			})
			text = string(value.GetStringBytes())
		}
		added = append(added, AddedScript{file, strings.Trim(name, `.[]"'`), text})
	}
	return added
}

// manifest returns that of a folder. A script that the line has replaced stays beside the new one, since that command may not have run.
func (d Disk) manifest(dir, name string) *manifest {
	m := parsed(d, dir, name, parseManifest)
	for _, script := range d.Added {
		if !d.Budget.Spend(budget.Word) || script.file != path.Join(dir, name) {
			continue
		}
		changed := *cmp.Or(m, &manifest{scripts: map[string][]Step{}}) // m is shared
		if !d.Budget.Spend(len(changed.order) * budget.Word) {
			break
		}
		if changed.scripts = maps.Clone(changed.scripts); changed.scripts[script.name] == nil {
			changed.order = append(slices.Clip(changed.order), script.name)
		}
		changed.scripts[script.name] = append(slices.Clip(changed.scripts[script.name]), Step{Text: script.text})
		m = &changed
	}
	return m
}
