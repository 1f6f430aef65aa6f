package project

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/document"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/wordlist"
)

// A registry is a language's packages: who fetches them, and where a project names or keeps them.
type registry struct {
	managers  string
	installed string // folders in which a package or a program has its own name
	declares  func(d *Disk, dir, name string) bool
}

var registries = []registry{
	{"npm npx pnpm pnpx pn pnx yarn bun bunx deno corepack", "node_modules/.bin node_modules", declaresNode},
	{"pip uv uvx pipx poetry pipenv pdm hatch rye pixi", ".venv/bin venv/bin", declaresPython},
	{"go", "", declaresGo},
	{"cargo", "", declaresRust},
	{"bundle gem", "", declaresRuby},
	{"composer", "vendor/bin vendor", declaresPHP},
}

// Declares reports whether the project that a command runs in declares a package or a program, or has installed it.
// It may be given with a version, as left-pad@1. It counts in one registry alone: Python's requests is not npm's.
func Declares(ws *paths.Workspace, c *op.Command, spec string) bool {
	// A manager takes that from the workspace or not at all.
	if name, _, ok := strings.Cut(spec, "@workspace:"); ok && name == withoutVersion(name) {
		return true
	}
	name, d := withoutVersion(spec), &Disk{Workspace: ws}
	manager := strings.TrimRight(cmp.Or(c.Use.Program(), c.Name()), "0123456789.")
	at := slices.IndexFunc(registries, func(r registry) bool { return wordlist.Has(r.managers, manager) })
	if name == "" || at < 0 {
		return false
	}
	declaredIn := func(dir string) bool { return registries[at].has(d, dir, name) }
	comesWithPython := manager == "pip" && wordlist.Has(packagingTools, name)
	if comesWithPython || slices.ContainsFunc(slices.Collect(d.Upward(c.Dir)), declaredIn) {
		return true
	}
	filters, all := Filters(&c.Use)
	if filters == nil && !all {
		return false
	}
	return slices.ContainsFunc(d.Selected(c.Dir, manager, filters), func(p Package) bool { return declaredIn(p.Dir()) })
}

// packagingTools come with every Python environment, and no project declares them.
const packagingTools = "pip setuptools wheel"

func (r *registry) has(d *Disk, dir, name string) bool {
	for folder := range strings.FieldsSeq(r.installed) {
		if d.Locate(dir, folder+"/"+name).Exists {
			return true
		}
	}
	return r.declares(d, dir, name)
}

// Filters returns those by which a command chooses members of a workspace, and whether it asks for all of them.
func Filters(use *program.Use) (filters []string, all bool) {
	for _, arg := range use.Args {
		if wordlist.Has("-F --filter --workspace -w", arg.Option) && arg.Text != "" {
			filters = append(filters, arg.Text)
		}
		all = all || wordlist.Has("-r --recursive -ws --workspaces", arg.Option)
	}
	return filters, all
}

// withoutVersion returns a package's name. It has none if it is fetched from elsewhere than the registry: a@github:b/c.
func withoutVersion(spec string) string {
	if spec == "" || strings.ContainsAny(spec, ":"+paths.Hole) || strings.Contains(spec, "..") ||
		spec[0] == '.' || spec[0] == '/' {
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
	{"tsc tsserver", "typescript"}, {"tsgo", "@typescript/native-preview"}, {"biome", "@biomejs/biome"},
	{"playwright", "@playwright/test"}, {"ng", "@angular/cli"}, {"nest", "@nestjs/cli"},
	{"changeset", "@changesets/cli"}, {"commitlint", "@commitlint/cli"}, {"run-s run-p", "npm-run-all"},
	{"svelte-kit", "@sveltejs/kit"}, {"nuxi", "nuxt"}, {"babel", "@babel/cli"},
	{"swc", "@swc/cli"}, {"dotenv", "dotenv-cli"}, {"postcss", "postcss-cli"},
	{"markdownlint", "markdownlint-cli"}, {"firebase", "firebase-tools"},
}

const packageKeys = "dependencies devDependencies optionalDependencies peerDependencies bin require require-dev"

// lists reports whether a manifest depends on a package, or has it as its own program.
func lists(d *Disk, file, name string) bool {
	for _, table := range d.Document(file).Members() {
		isRead := wordlist.Has(packageKeys, table.Key) && d.Budget.Spend(len(table.Items)*budget.Scan)
		if isRead && table.Get(name) != nil {
			return true
		}
	}
	return false
}

func declaresNode(d *Disk, dir, name string) bool {
	for _, row := range nodePrograms {
		if wordlist.Has(row.programs, name) && lists(d, dir+"/package.json", row.from) {
			return true
		}
	}
	return lists(d, dir+"/package.json", name)
}

func declaresPHP(d *Disk, dir, name string) bool { return lists(d, dir+"/composer.json", name) }

type pythonKey string

func declaresPython(d *Disk, dir, name string) bool {
	names := paths.Cached(d.Workspace, pythonKey(dir), func() map[string]bool { return pythonPackages(d, dir) })
	return names[pythonName(name)]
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

func pythonPackages(d *Disk, dir string) map[string]bool {
	names := map[string]bool{}
	for _, file := range []string{"pyproject.toml", "Pipfile", "pixi.toml"} {
		addPython(names, d.Document(dir+"/"+file), false, 0)
	}
	for _, folder := range []string{dir, dir + "/requirements"} {
		entries, _ := d.ReadDir(folder) // what cannot be listed declares nothing
		for _, e := range entries {
			file := folder[len(dir):] + "/" + e.Name()
			if strings.Contains(file, "requirements") && wordlist.Has(".txt .in", path.Ext(file)) {
				for line := range strings.Lines(d.Text(folder + "/" + e.Name())) {
					names[pythonName(line)] = d.Budget.Spend(budget.Word)
				}
			}
		}
	}
	return names
}

// maxKeys is deeper than any table of packages lies.
const maxKeys = 8

func addPython(names map[string]bool, n *document.Node, listed bool, depth int) {
	if n == nil || depth > maxKeys {
		return
	}
	if listed = listed || wordlist.Has(pythonLists, n.Key); listed {
		names[pythonName(n.Text)] = true
	}
	for _, item := range n.Items {
		if wordlist.Has(pythonTables, n.Key) {
			names[pythonName(item.Key)] = true
		}
		addPython(names, item, listed, depth+1)
	}
}

func declaresRust(d *Disk, dir, name string) bool {
	root := d.Document(dir + "/Cargo.toml")
	for _, n := range append(slices.Clip(root.Get("target").Members()), root, root.Get("workspace")) {
		for _, kind := range []string{"", "dev-", "build-"} {
			if n.Get(kind+"dependencies", name) != nil {
				return true
			}
		}
	}
	return false
}

// declaresGo is true of a package in the module itself, in one that it requires, or among its tools.
func declaresGo(d *Disk, dir, name string) bool {
	text := d.Text(dir + "/go.mod")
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

func declaresRuby(d *Disk, dir, name string) bool {
	text := d.Text(dir + "/Gemfile")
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
