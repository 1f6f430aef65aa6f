package omp

import (
	"cmp"
	"strings"

	"github.com/valyala/fastjson"

	"toolgate/bundle"
	"toolgate/runtime/host"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
)

func defaultOnly(m *mapper, r *row) { m.Append(op.Operation{Tool: r.virtual}) }

func unknownShape(m *mapper, r *row) { m.UnknownShape(r.virtual) }

func wholeText(m *mapper, r *row) {
	if text := m.Text(r.key); text != "" {
		m.Add(r.virtual, paths.Text(text))
	} else {
		unknownShape(m, r)
	}
}

// anyTexts reads arguments that a call need not have.
func anyTexts(m *mapper, r *row) {
	for key := range strings.FieldsSeq(r.key) {
		if text := m.Text(key); text != "" {
			m.Add(r.virtual, paths.Text(text))
		}
	}
}

// anyPaths reads an optional path, or a list of objects that may each have one.
func anyPaths(m *mapper, r *row) {
	names := []string{m.Text(r.key)}
	for _, item := range host.Get(m.Input, r.key).GetArray() {
		names = append(names, host.Text(host.Get(item, "path")))
	}
	for _, name := range names {
		if name != "" && m.Affords(len(name)) && !m.uri(name, r.virtual) {
			m.Add(r.virtual, m.locate(name)...)
		}
	}
}

// onePath reads a path that a call must have, and that has no selector.
func onePath(m *mapper, r *row) {
	if m.Text(r.key) == "" {
		unknownShape(m, r)
	}
	anyPaths(m, r)
}

func ifApplied(m *mapper, r *row) {
	if m.Flag(r.key) {
		defaultOnly(m, r)
	}
}

func unlessPreview(read func(*mapper, *row)) func(*mapper, *row) {
	return func(m *mapper, r *row) {
		if v := host.Get(m.Input, r.key); v == nil || v.Type() != fastjson.TypeFalse {
			read(m, r)
		}
	}
}

// renameFile also edits the files that refer to the one that moves, and they are not known.
func renameFile(m *mapper, r *row) {
	defaultOnly(m, r)
	if from, to := m.Text("file"), m.Text("new_name"); from != "" && to != "" {
		m.Apply(host.Change{}, m.locate(from), m.locate(to))
	} else {
		m.UnknownShape(bundle.MovePath)
	}
}

func tasks(m *mapper, r *row) {
	shared := cmp.Or(m.Text("agent"), "task")
	found := false
	for _, item := range append([]*fastjson.Value{m.Input}, host.Get(m.Input, "tasks").GetArray()...) {
		agent, task := cmp.Or(host.Text(host.Get(item, "agent")), shared), host.Text(host.Get(item, r.key))
		if task != "" && m.Affords(len(agent)+len(task)) {
			m.Add(r.virtual, paths.Text(agent+" "+task))
			found = true
		}
	}
	if !found {
		unknownShape(m, r)
	}
}

func managedSkill(m *mapper, r *row) {
	skill := m.Input
	if r.key != "" {
		if skill = host.Get(m.Input, r.key); !host.IsGiven(skill) {
			return
		}
	}
	if name := strings.ToLower(strings.TrimSpace(host.Text(host.Get(skill, "name")))); name != "" {
		m.Add(r.virtual, m.Workspace.Locate(m.Workspace.AgentDir, "managed-skills/"+name+"/SKILL.md"))
	} else {
		unknownShape(m, r)
	}
}
