package omp

import (
	"io/fs"
	"math"
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/valyala/fastjson"

	"toolgate/bundle"
	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// search reads a search of file contents. What it is aimed at is also opened, as by read.
func search(m *mapper, r *row) {
	if pattern := m.text(r.key); pattern != "" {
		m.add(r.virtual, paths.Text(pattern))
	} else {
		unknownShape(m, r)
	}
	for _, name := range m.targets("path") {
		if m.uri(name, r.virtual) {
			if scheme, _ := cutScheme(name); !isURL(name) && !program.HasWord(internalSchemes, scheme) {
				m.uri(name, bundle.ReadFile)
			}
			continue
		}
		name = m.file(name)
		root, glob := m.root(r.virtual, name)
		m.operands(bundle.ReadFile, root...)
		if glob != "" { // like a shell's glob, it is followed as deep as it is written
			m.operands(bundle.ReadFile, m.locate(name)...)
			m.operands(bundle.ReadFile, m.matches(root[0].Path, glob, strings.Count(glob, "/"))...)
		}
	}
}

func searchRoots(m *mapper, r *row) {
	for _, name := range m.targets(r.key) {
		if !m.uri(name, r.virtual) {
			m.root(r.virtual, name)
		}
	}
}

// sourceTypes are the files that ast_edit can parse.
const sourceTypes = ".astro .bash .c .cc .cjs .clj .cmake .cpp .cs .css .cts .cxx .dart .erl .ex .exs .go .graphql .h .hcl .hpp .hs .htm .html .ini .java .jl .js " +
	".json .jsx .kt .kts .lua .m .md .mjs .ml .mts .nix .php .pl .proto .ps1 .py .pyi .r .rb .rs .scala .sh .sol .sql .svelte .swift .tf .toml .ts .tsx .vue .xml .yaml .yml .zig .zsh"

// sourceTrees reads ast_edit, whose rewrites are later applied by a call that names no path.
func sourceTrees(m *mapper, r *row) {
	if len(list(Get(m.Input, r.key))) == 0 {
		unknownShape(m, r)
		return
	}
	for _, name := range m.targets(r.key) {
		if m.uri(name, r.virtual) {
			continue
		}
		root, glob := m.root(r.virtual, name)
		if !root[0].Dir {
			continue
		}
		for _, file := range m.matches(root[0].Path, path.Join("**", glob), math.MaxInt) {
			if program.HasWord(sourceTypes, strings.ToLower(path.Ext(file.Name))) {
				m.operands(r.virtual, file)
			}
		}
	}
}

// targets returns the paths and globs of a search. With none, it is aimed at the working directory.
func (m *mapper) targets(key string) (names []string) {
	for _, argument := range list(Get(m.Input, key)) {
		entries := []string{argument}
		if strings.HasPrefix(strings.TrimSpace(argument), "[") {
			if array, err := Parse(new(fastjson.Parser), []byte(argument)); err == nil {
				entries = list(array)
			}
		}
		for _, entry := range entries {
			if entry = unquote(strings.TrimSpace(entry)); entry != "" && m.affords(len(entry)) {
				names = append(names, m.split(strings.ReplaceAll(entry, `\`, "/"))...)
			}
		}
	}
	if len(names) == 0 {
		return []string{"."}
	}
	return names
}

// root adds where a search starts, and returns that with the glob below it. A file of the whole name is no glob.
func (m *mapper) root(tool, name string) (root []paths.Place, glob string) {
	if root = m.locate(name); !exists(root) {
		name, glob = globRoot(name)
		root = m.locate(name)
	}
	m.add(tool, root...)
	return root, glob
}

// globRoot splits a glob after its fixed folders.
func globRoot(name string) (root, glob string) {
	wild := strings.IndexAny(name, "*?[{")
	if wild < 0 {
		return name, ""
	}
	root, _ = path.Split(name[:wild])
	if root == "/" {
		return "/.", name[1:] // a lone slash would be the working directory
	}
	return root, name[len(root):]
}

// maxAlternatives bounds the ways in which a glob's braces can be read.
const maxAlternatives = 1 << 20

func (m *mapper) matches(root, glob string, depth int) (files []paths.Place) {
	cost := len(glob)
	for group := range strings.SplitSeq(glob, "{") {
		cost = min(cost*(1+strings.Count(group, ",")), maxAlternatives)
	}
	m.walk(root, "", depth, func(name string, entry fs.DirEntry) {
		if !entry.IsDir() && m.ws.Budget.Spend(cost*len(name)) && doublestar.MatchUnvalidated(glob, name) && m.affords(len(name)) {
			files = append(files, m.ws.Locate(root, name))
		}
	})
	return files
}

// walk visits what lies in a folder of a tree, by its path in the tree. It skips what omp's own searches skip.
func (m *mapper) walk(tree, folder string, depth int, visit func(string, fs.DirEntry)) {
	entries, _ := m.ws.ReadDir(tree + "/" + folder) // what cannot be listed, omp cannot search
	for _, entry := range entries {
		if entry.Name() == ".git" || entry.Name() == "node_modules" || !m.ws.Budget.Spend(budget.Word) {
			continue
		}
		if visit(folder+entry.Name(), entry); entry.IsDir() && depth > 0 {
			m.walk(tree, folder+entry.Name()+"/", depth-1, visit)
		}
	}
}

// endingIn returns the paths under the working directory that end in a relative one.
func (m *mapper) endingIn(suffix string) (found []paths.Place) {
	base := path.Base(suffix)
	m.walk(m.ws.Cwd, "", math.MaxInt, func(name string, entry fs.DirEntry) {
		if entry.Name() == base && strings.HasSuffix("/"+name, "/"+suffix) {
			found = append(found, m.ws.Locate(m.ws.Cwd, name))
		}
	})
	return found
}

// bySuffix returns what omp may open instead of a missing path: the one file whose path ends in it.
// Where git ignores files, any of several may be that one.
func (m *mapper) bySuffix(missing string) []paths.Place {
	missing = path.Clean(strings.ReplaceAll(m.expand(missing), `\`, "/"))
	if hasAnyPrefix(missing, "/", "../") {
		return nil
	}
	found := m.endingIn(missing)
	if len(found) > 1 && !m.exists(m.ws.Root+"/.git/HEAD") && len(m.endingIn(".gitignore")) == 0 && m.ws.Locate(m.ws.Root, ".git").Dir {
		return nil
	}
	return found
}
