package omp

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/valyala/fastjson"

	"toolgate/bundle"
	"toolgate/runtime/host"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
)

func commandLine(m *mapper, r *row) {
	v := host.Get(m.Input, r.key)
	if v == nil || v.Type() != fastjson.TypeString {
		unknownShape(m, r)
		return
	}
	line, start := host.Text(v), m.start(m.Text("name") != "")
	m.script(line, start)

	if target, rest, ok := leadingCd(line); ok && m.Text("cwd") == "" && !m.shellAgrees(line, target) {
		start.Dirs = m.dirs(target)
		m.script(rest, start)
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
		return []string{m.Workspace.Cwd}
	}
	name := paths.Join(m.Workspace.Cwd, m.expand(cwd))
	if asText := path.Clean(name); m.Workspace.Resolve(asText) != m.Workspace.Resolve(name) {
		return []string{asText, m.Workspace.Resolve(name)}
	}
	return []string{path.Clean(name)}
}

func launch(m *mapper, r *row) {
	if name := m.Text(r.key); name != "" {
		m.launch(append([]string{name}, host.List(host.Get(m.Input, "args"))...), m.start(true))
	} else {
		defaultOnly(m, r)
	}
}

func (m *mapper) launch(words []string, start op.Line) {
	start.Words = words
	m.Append(op.Operation{Tool: bundle.Terminal, Line: &start})
}

// typed reads what is sent to a running process, which may well be a shell.
func (m *mapper) typed(text string) { m.script(text, op.Line{Dirs: m.dirs("")}) }

func processInput(m *mapper, r *row) {
	switch text := m.Text(r.key); {
	case text != "":
		m.typed(text)
	case m.Text("to") == "" || m.Text("name") != "": // else it is a message to an agent
		defaultOnly(m, r)
	}
}
