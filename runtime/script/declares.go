package script

import (
	"path"
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
	"toolgate/runtime/wordlist"
)

// A registry is a language's packages: who fetches them, and where a project names or keeps them.
type registry struct {
	managers  string
	installed string // folders in which a package or a program has its own name
	declares  func(d Disk, dir, name string) bool
}

var registries = []registry{
	{"npm npx pnpm pnpx yarn bun bunx deno corepack", "node_modules/.bin node_modules", declaresNode},
	{"pip uv uvx pipx poetry pipenv pdm hatch rye pixi", ".venv/bin venv/bin", declaresPython},
	{"go", "", declaresGo},
	{"cargo", "", declaresRust},
	{"bundle gem", "", declaresRuby},
	{"composer", "vendor/bin vendor", declaresPHP},
}

// DeclaresFor reports whether the project at a folder declares a package or a program, or has installed it.
// The name may carry a version, as in left-pad@1. It counts in one manager's registry alone: Python's requests is not npm's.
func DeclaresFor(ws *paths.Workspace, dir, manager, name string) bool {
	if name = withoutVersion(name); name == "" {
		return false
	}
	d := Disk{Workspace: ws}
	manager = strings.TrimRight(manager, "0123456789.")
	for dir := range d.upward(dir) {
		for _, r := range registries {
			if !wordlist.Has(r.managers, manager) {
				continue
			}
			for folder := range strings.FieldsSeq(r.installed) {
				if ws.Locate(dir, folder+"/"+name).Exists {
					return true
				}
			}
			if r.declares(d, dir, name) {
				return true
			}
		}
	}
	return false
}

// withoutVersion returns a package's name. It has none if it is fetched from elsewhere than the registry: a@github:b/c.
func withoutVersion(spec string) string {
	if spec == "" || paths.HasHole(spec) || strings.Contains(spec, ":") || strings.Contains(spec, "..") || spec[0] == '.' || spec[0] == '/' {
		return ""
	}
	end := 1 + strings.IndexAny(spec[1:]+"@", "@=<>!~[; ")
	if strings.Contains(spec[end:], "/") {
		return ""
	}
	return spec[:end]
}

// nodePrograms lists the programs that are not named after their package.
var nodePrograms = []struct{ programs, from string }{
	{"tsc tsserver", "typescript"}, {"tsgo", "@typescript/native-preview"}, {"biome", "@biomejs/biome"}, {"playwright", "@playwright/test"},
	{"ng", "@angular/cli"}, {"nest", "@nestjs/cli"}, {"changeset", "@changesets/cli"}, {"commitlint", "@commitlint/cli"},
	{"run-s run-p", "npm-run-all"}, {"svelte-kit", "@sveltejs/kit"}, {"nuxi", "nuxt"}, {"babel", "@babel/cli"}, {"swc", "@swc/cli"},
	{"dotenv", "dotenv-cli"}, {"postcss", "postcss-cli"}, {"markdownlint", "markdownlint-cli"}, {"firebase", "firebase-tools"},
}

func declaresNode(d Disk, dir, name string) bool {
	m := d.manifest(dir, "package.json")
	if m == nil {
		return false
	}
	for _, row := range nodePrograms {
		if m.packages[row.from] && wordlist.Has(row.programs, name) {
			return true
		}
	}
	return m.packages[name]
}

func declaresPHP(d Disk, dir, name string) bool {
	m := d.manifest(dir, "composer.json")
	return m != nil && m.packages[name]
}

type pythonKey string

func declaresPython(d Disk, dir, name string) bool {
	return paths.Cached(d.Workspace, pythonKey(dir), func() map[string]bool { return pythonPackages(d, dir) })[pythonName(name)]
}

// pythonName returns the name that a requirement begins with, as an index compares names.
func pythonName(requirement string) string {
	name := strings.ToLower(strings.TrimSpace(requirement))
	name = name[:strings.IndexAny(name+" ", "@=<>!~[;(# \t")]
	return strings.ReplaceAll(strings.ReplaceAll(name, "_", "-"), ".", "-")
}

// pythonTables are those whose keys are packages or programs. Under pythonLists, the values are.
const (
	pythonTables = "dependencies dev-dependencies pypi-dependencies packages dev-packages scripts"
	pythonLists  = "dependencies optional-dependencies dev-dependencies dependency-groups requires"
)

func pythonPackages(d Disk, dir string) map[string]bool {
	names := map[string]bool{}
	for _, file := range []string{"pyproject.toml", "Pipfile", "pixi.toml"} {
		for _, s := range d.toml(dir, file) {
			if slices.ContainsFunc(s.key, func(part string) bool { return wordlist.Has(pythonLists, part) }) {
				names[pythonName(s.value)] = true
			}
			names[pythonName(keyAfter(s.key, pythonTables))] = true
		}
	}
	for _, folder := range []string{dir, dir + "/requirements"} {
		entries, _ := d.ReadDir(folder) // what cannot be listed declares nothing
		for _, e := range entries {
			if file := folder[len(dir):] + "/" + e.Name(); strings.Contains(file, "requirements") && wordlist.Has(".txt .in", path.Ext(file)) {
				for line := range strings.Lines(d.text(folder, e.Name())) {
					names[pythonName(line)] = d.Budget.Spend(budget.Word)
				}
			}
		}
	}
	return names
}

// keyAfter returns the part of a key that follows one of some names.
func keyAfter(key []string, names string) string {
	for i := 1; i < len(key); i++ {
		if wordlist.Has(names, key[i-1]) {
			return key[i]
		}
	}
	return ""
}

func declaresRust(d Disk, dir, name string) bool {
	return slices.ContainsFunc(d.toml(dir, "Cargo.toml"), func(s setting) bool {
		return keyAfter(s.key, "dependencies dev-dependencies build-dependencies") == name
	})
}

// declaresGo is true of a package in the module itself, in one that it requires, or among its tools.
func declaresGo(d Disk, dir, name string) bool {
	text := d.text(dir, "go.mod")
	d.Budget.Spend(len(text) * budget.Scan)
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, "//")
		for module := range strings.FieldsSeq(line) {
			if strings.Contains(module, "/") && paths.Holds(module, name) {
				return true
			}
		}
	}
	return false
}

func declaresRuby(d Disk, dir, name string) bool {
	text := d.text(dir, "Gemfile")
	d.Budget.Spend(len(text) * budget.Scan)
	for line := range strings.Lines(text) {
		if rest, ok := strings.CutPrefix(strings.TrimSpace(line), "gem "); ok {
			if first, _, _ := strings.Cut(rest, ","); strings.Trim(first, `"' `) == name {
				return true
			}
		}
	}
	return false
}
