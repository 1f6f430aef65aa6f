package omp

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/valyala/fastjson"

	"toolgate/bundle"
	"toolgate/runtime/paths"
	"toolgate/runtime/shell"
)

func commandLine(m *mapper, r *row) {
	v := Get(m.Input, r.key)
	if v == nil || v.Type() != fastjson.TypeString {
		unknownShape(m, r)
		return
	}
	line, start := Text(v), m.start(m.text("name") != "")
	m.script(line, start)

	// omp turns a leading cd into the call's cwd, and reads that path by its own rules.
	rest, ok := strings.CutPrefix(strings.TrimSpace(line), "cd ")
	target, rest, chained := strings.Cut(rest, "&&")
	if !ok || !chained || m.text("cwd") != "" || strings.ContainsAny(target, "$`(;|\n") {
		return
	}
	target = unquote(strings.TrimSpace(target))
	if target != "~" && !strings.HasPrefix(target, "~/") && (m.expand(target) != target || strings.ContainsAny(target, `\ `)) {
		start.Dirs = m.dirs(target)
		m.script(rest, start)
	}
}

func (m *mapper) script(line string, start shell.Start) {
	m.append(Operation{Tool: bundle.Terminal, Script: shell.Analyze(line, start, m.ws)})
}

// start reads cwd and env. Rules see the directory of a launch as PWD, before the sorted variables.
func (m *mapper) start(launched bool) shell.Start {
	cwd := m.text("cwd")
	start := shell.Start{Dirs: m.dirs(cwd)}
	Get(m.Input, "env").GetObject().Visit(func(name []byte, value *fastjson.Value) {
		start.Assigns = append(start.Assigns, string(name)+"="+strings.Join(list(value), " "))
	})
	slices.SortStableFunc(start.Assigns, func(a, b string) int {
		return cmp.Compare(a[:strings.IndexByte(a, '=')], b[:strings.IndexByte(b, '=')])
	})
	if launched && cwd != "" {
		start.Assigns = slices.Insert(start.Assigns, 0, "PWD="+cwd)
	}
	return start
}

func (m *mapper) dirs(cwd string) []string {
	if cwd == "" {
		return []string{m.ws.Cwd}
	}
	name := paths.Join(m.ws.Cwd, m.expand(cwd))
	if asText := path.Clean(name); m.ws.Resolve(asText) != m.ws.Resolve(name) {
		return []string{asText, m.ws.Resolve(name)}
	}
	return []string{path.Clean(name)}
}

func launch(m *mapper, r *row) {
	if name := m.text(r.key); name != "" {
		m.launch(append([]string{name}, list(Get(m.Input, "args"))...), m.start(true))
	} else {
		defaultOnly(m, r)
	}
}

func (m *mapper) launch(words []string, start shell.Start) {
	m.append(Operation{Tool: bundle.Terminal, Script: shell.Launch(words, start, m.ws)})
}

// processInput reads what is sent to a running process, which may well be a shell.
func processInput(m *mapper, r *row) {
	switch text := m.text(r.key); {
	case text != "":
		m.script(text, shell.Start{Dirs: m.dirs("")})
	case m.text("to") == "" || m.text("name") != "": // else it is a message to an agent
		defaultOnly(m, r)
	}
}

// githubCommands gives the command that each operation amounts to. A word
// ?key=text is there if the argument is, and a $ in its text is the argument.
var githubCommands = map[string]string{
	"repo_view":      "gh repo view ?repo=$",
	"file_read":      "gh api ?repo=repos/$/contents ?path=$",
	"pr_create":      "gh pr create ?repo=--repo=$ ?base=--base=$ ?head=--head=$ ?draft=--draft",
	"pr_checkout":    "gh pr checkout ?pr=$ ?repo=--repo=$ ?force=--force",
	"pr_push":        "git push ?force=--force ?forceWithLease=--force-with-lease ?branch=origin ?branch=$",
	"search_issues":  "gh search issues ?query=$",
	"search_prs":     "gh search prs ?query=$",
	"search_code":    "gh search code ?query=$",
	"search_commits": "gh search commits ?query=$",
	"search_repos":   "gh search repos ?query=$",
	"run_watch":      "gh run watch ?run=$",
}

func githubCommand(m *mapper, r *row) {
	var words []string
	for word := range strings.FieldsSeq(githubCommands[m.text(r.key)]) {
		key, text, optional := strings.Cut(word, "=")
		if !optional {
			words = append(words, word)
			continue
		}
		for _, value := range list(Get(m.Input, key[1:])) {
			if value != "false" && value != "" {
				words = append(words, strings.Replace(text, "$", value, 1))
			}
		}
	}
	if words == nil {
		unknownShape(m, r)
		return
	}
	m.launch(words, shell.Start{Dirs: m.dirs("")})
}
