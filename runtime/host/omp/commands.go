package omp

import (
	"cmp"
	"slices"
	"strings"

	"github.com/valyala/fastjson"

	"toolgate/bundle"
	"toolgate/runtime/host"
	"toolgate/runtime/op"
)

func commandLine(shared *host.Mapper, t *host.Tool) {
	m := mapper{shared}
	v := host.Get(m.Input, t.Key)
	if v == nil || v.Type() != fastjson.TypeString {
		unknownShape(shared, t)
		return
	}
	line, start := host.Text(v), m.start(m.Text("name") != "")
	start.Brush, start.Resolve = true, resolveURI
	m.script(line, start)

	// omp puts the prefix before what is left once it has taken a leading cd for the directory.
	prefix := cmp.Or(m.Workspace.Getenv("PI_SHELL_PREFIX"), m.Workspace.Getenv("CLAUDE_CODE_SHELL_PREFIX"))
	if target, rest, ok := leadingCd(line); ok && m.Text("cwd") == "" {
		agrees := m.shellAgrees(line, target)
		if agrees && prefix == "" {
			return
		}
		if line, start.Dirs = rest, m.dirs(target); !agrees {
			m.script(line, start)
		}
	}
	if prefix != "" {
		m.script(prefix+" "+line, start)
	}
}

func (m *mapper) script(line string, start op.Line) {
	start.Text = line
	m.Append(op.Operation{Tool: bundle.Terminal, Line: &start})
}

// start reads cwd and env. Rules see the directory of a launch as PWD, before the sorted variables.
func (m *mapper) start(launched bool) op.Line {
	cwd := m.Text("cwd")
	start := op.Line{Dirs: m.dirs(cwd)}
	host.Get(m.Input, "env").GetObject().Visit(func(name []byte, value *fastjson.Value) {
		start.Assigns = append(start.Assigns, string(name)+"="+strings.Join(host.List(value), " "))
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
		return m.Dirs("")
	}
	if dir := resolveURI(m.Workspace, cwd, true); dir != cwd {
		return []string{dir}
	}
	return m.Dirs(m.expand(cwd))
}

func launch(shared *host.Mapper, t *host.Tool) {
	m := mapper{shared}
	if name := m.Text(t.Key); name != "" {
		m.launch(append([]string{name}, host.List(host.Get(m.Input, "args"))...), m.start(true))
	} else {
		host.DefaultOnly(shared, t)
	}
}

func (m *mapper) launch(words []string, start op.Line) {
	start.Words = words
	m.Append(op.Operation{Tool: bundle.Terminal, Line: &start})
}

// typed reads what is sent to a running process, which may well be a shell.
func (m *mapper) typed(text string) { m.script(text, op.Line{Dirs: m.dirs("")}) }

func processInput(shared *host.Mapper, t *host.Tool) {
	m := mapper{shared}
	switch text := m.Text(t.Key); {
	case text != "":
		m.typed(text)
	case m.Text("to") == "" || m.Text("name") != "": // else it is a message to an agent
		host.DefaultOnly(shared, t)
	}
}
