package omp

import (
	"errors"
	"iter"
	"path"
	"regexp/syntax"
	"strings"

	"github.com/valyala/fastjson"

	"toolgate/bundle"
	"toolgate/runtime/host"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/wordlist"
)

// search reads a search of file contents. What it is aimed at is also opened, as by read.
func search(shared *host.Mapper, t *host.Tool) {
	m := mapper{shared}
	if pattern := m.Text(t.Key); pattern != "" {
		m.Add(t.Virtual, paths.Text(pattern))
	} else {
		unknownShape(shared, t)
	}
	for name := range m.targets("path") {
		if m.uri(name, t.Virtual) {
			if isRemote(name) {
				m.Operands(bundle.ReadFile, remote(name))
			}
			continue
		}
		name = m.file(name)
		root, glob := m.root(t.Virtual, name)
		m.Operands(bundle.ReadFile, root...)
		below := m.searchBelow(t)
		if below.Roots = root; glob != "" {
			below.Globs = []string{glob}
			// Deny and confirm rules see the glob itself too, since omp follows it deeper than it is written.
			spelled := root[0]
			spelled.Spelled = m.locate(name)[0].Name
			m.Operands(bundle.ReadFile, spelled)
		}
		if root[0].Dir {
			m.Append(op.Operation{Tool: bundle.ReadFile, Operand: true, Search: &below})
		}
	}
}

// searchBelow says how a search goes through folders. Only grep's pattern can be tried on a line.
func (m *mapper) searchBelow(t *host.Tool) op.Search {
	isOff := func(key string) bool {
		value := host.Get(m.Input, key)
		return host.IsGiven(value) && value.Type() != fastjson.TypeTrue
	}
	s := op.Search{Hidden: true, NoIgnore: isOff("gitignore"), IgnoreCase: isOff("case"), GlobsNarrow: true}
	if t.Key == "pattern" {
		s.Pattern = asOmpReads(m.Text(t.Key))
	}
	return s
}

// asOmpReads takes parentheses for text where they do not pair, as in `connect(`.
func asOmpReads(pattern string) string {
	if len(pattern) > maxPattern {
		return ""
	}
	var fault *syntax.Error
	_, err := syntax.Parse(pattern, syntax.Perl)
	unpaired := errors.As(err, &fault) && (fault.Code == syntax.ErrMissingParen || fault.Code == syntax.ErrUnexpectedParen)
	if unpaired && !strings.Contains(pattern, "[") {
		pattern = strings.NewReplacer(`\\`, `\\`, `\(`, `\(`, `\)`, `\)`, "(", `\(`, ")", `\)`).Replace(pattern)
	}
	return pattern
}

// maxPattern is far longer than what people search for.
const maxPattern = 4096

func searchRoots(shared *host.Mapper, t *host.Tool) {
	m := mapper{shared}
	for name := range m.targets(t.Key) {
		if !m.uri(name, t.Virtual) {
			m.root(t.Virtual, name)
		}
	}
}

// sourceTypes are the files that ast_edit can parse.
const sourceTypes = ".astro .bash .c .cc .cjs .clj .cmake .cpp .cs .css .cts .cxx .dart .erl .ex .exs .go .graphql .h .hcl .hpp .hs .htm " +
	".html .ini .java .jl .js .json .jsx .kt .kts .lua .m .md .mjs .ml .mts .nix .php .pl .proto .ps1 .py .pyi .r .rb .rs .scala " +
	".sh .sol .sql .svelte .swift .tf .toml .ts .tsx .vue .xml .yaml .yml .zig .zsh"

// sourceTrees reads ast_edit, whose rewrites are later applied by a call that names no path.
func sourceTrees(shared *host.Mapper, t *host.Tool) {
	m := mapper{shared}
	if len(host.List(host.Get(m.Input, t.Key))) == 0 {
		unknownShape(shared, t)
		return
	}
	for name := range m.targets(t.Key) {
		if m.uri(name, t.Virtual) {
			continue
		}
		root, glob := m.root(t.Virtual, name)
		if !root[0].Dir {
			continue
		}
		for _, file := range m.matches(root[0].Path, path.Join("**", glob)) {
			if wordlist.Has(sourceTypes, strings.ToLower(path.Ext(file.Name))) {
				m.Operands(t.Virtual, file)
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
			if m.Affords(len(name)) && !yield(strings.ReplaceAll(name, `\`, "/")) {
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
	if root = m.locate(name); !host.Exists(root) {
		name, glob = globRoot(name)
		root = m.locate(name)
	}
	m.Add(tool, root...)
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
