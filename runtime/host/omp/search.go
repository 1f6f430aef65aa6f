package omp

import (
	"iter"
	"math"
	"path"
	"strings"

	"github.com/valyala/fastjson"

	"toolgate/bundle"
	"toolgate/runtime/host"
	"toolgate/runtime/paths"
	"toolgate/runtime/wordlist"
)

// search reads a search of file contents. What it is aimed at is also opened, as by read.
func search(m *mapper, r *row) {
	if pattern := m.text(r.key); pattern != "" {
		m.add(r.virtual, paths.Text(pattern))
	} else {
		unknownShape(m, r)
	}
	for name := range m.targets("path") {
		if m.uri(name, r.virtual) {
			if isRemote(name) {
				m.operands(bundle.ReadFile, remote(name))
			}
			continue
		}
		name = m.file(name)
		root, glob := m.root(r.virtual, name)
		m.operands(bundle.ReadFile, root...)
		if glob != "" {
			// Deny and confirm rules see the glob itself too, since omp follows it deeper than it is written.
			spelled := root[0]
			spelled.Spelled = m.locate(name)[0].Name
			m.operands(bundle.ReadFile, spelled)
			m.operands(bundle.ReadFile, m.matches(root[0].Path, glob, strings.Count(glob, "/"))...)
		}
	}
}

func searchRoots(m *mapper, r *row) {
	for name := range m.targets(r.key) {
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
	if len(host.List(host.Get(m.Input, r.key))) == 0 {
		unknownShape(m, r)
		return
	}
	for name := range m.targets(r.key) {
		if m.uri(name, r.virtual) {
			continue
		}
		root, glob := m.root(r.virtual, name)
		if !root[0].Dir {
			continue
		}
		for _, file := range m.matches(root[0].Path, path.Join("**", glob), math.MaxInt) {
			if wordlist.Has(sourceTypes, strings.ToLower(path.Ext(file.Name))) {
				m.operands(r.virtual, file)
			}
		}
	}
}

// targets yields the paths and globs of a search. With none, it is aimed at the working directory.
func (m *mapper) targets(key string) iter.Seq[string] {
	var names []string
	for _, argument := range host.List(host.Get(m.Input, key)) {
		for _, entry := range entries(argument) {
			if entry = trimEntry(entry); entry != "" {
				names = append(names, m.split(entry)...)
			}
		}
	}
	if len(names) == 0 {
		names = []string{"."}
	}
	return func(yield func(string) bool) {
		for _, name := range names {
			if m.affords(len(name)) && !yield(strings.ReplaceAll(name, `\`, "/")) {
				return
			}
		}
	}
}

// entries reads an argument that may be a JSON list written as text.
func entries(argument string) []string {
	if strings.HasPrefix(strings.TrimSpace(argument), "[") {
		if array, err := host.Parse(new(fastjson.Parser), []byte(argument)); err == nil {
			return host.List(array)
		}
	}
	return []string{argument}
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
