package omp

import (
	"cmp"
	"strings"

	"github.com/valyala/fastjson"

	"toolgate/bundle"
	"toolgate/runtime/host"
	"toolgate/runtime/paths"
	"toolgate/runtime/script/patch"
)

func unknownShape(m *host.Mapper, t *host.Tool) { m.UnknownShape(t.Virtual) }

// anyTexts reads arguments that a call need not have.
func anyTexts(m *host.Mapper, t *host.Tool) {
	for key := range strings.FieldsSeq(t.Key) {
		if text := m.Text(key); text != "" {
			m.Add(t.Virtual, paths.Text(text))
		}
	}
}

// anyPaths reads an optional path, or a list of objects that may each have one.
func anyPaths(shared *host.Mapper, t *host.Tool) {
	m := mapper{shared}
	names := []string{m.Text(t.Key)}
	for _, item := range host.Get(m.Input, t.Key).GetArray() {
		names = append(names, host.Text(host.Get(item, "path")))
	}
	for _, name := range names {
		if name != "" && m.Affords(len(name)) && !m.uri(name, t.Virtual) {
			m.Add(t.Virtual, m.locate(name)...)
		}
	}
}

// onePath reads a path that a call must have, and that has no selector.
func onePath(m *host.Mapper, t *host.Tool) {
	if m.Text(t.Key) == "" {
		unknownShape(m, t)
	}
	anyPaths(m, t)
}

func ifApplied(m *host.Mapper, t *host.Tool) {
	if m.Flag(t.Key) {
		host.DefaultOnly(m, t)
	}
}

func isPreview(m *host.Mapper, t *host.Tool) bool {
	v := host.Get(m.Input, t.Key)
	return v != nil && v.Type() == fastjson.TypeFalse
}

func renameSymbol(m *host.Mapper, t *host.Tool) {
	if !isPreview(m, t) {
		host.DefaultOnly(m, t)
	}
}

// renameFile also edits the files that refer to the one that moves, and they are not known.
func renameFile(shared *host.Mapper, t *host.Tool) {
	m := mapper{shared}
	if isPreview(shared, t) {
		return
	}
	host.DefaultOnly(shared, t)
	if from, to := m.Text("file"), m.Text("new_name"); from != "" && to != "" {
		m.Apply(patch.Change{}, m.locate(from), m.locate(to))
	} else {
		m.UnknownShape(bundle.MovePath)
	}
}

func tasks(m *host.Mapper, t *host.Tool) {
	shared := cmp.Or(m.Text("agent"), "task")
	found := false
	for _, item := range append([]*fastjson.Value{m.Input}, host.Get(m.Input, "tasks").GetArray()...) {
		agent, task := cmp.Or(host.Text(host.Get(item, "agent")), shared), host.Text(host.Get(item, t.Key))
		if task != "" && m.Affords(len(agent)+len(task)) {
			m.Add(t.Virtual, paths.Text(agent+" "+task))
			found = true
		}
	}
	if !found {
		unknownShape(m, t)
	}
}

func managedSkill(m *host.Mapper, t *host.Tool) {
	skill := m.Input
	if t.Key != "" {
		if skill = host.Get(m.Input, t.Key); !host.IsGiven(skill) {
			return
		}
	}
	if name := strings.ToLower(strings.TrimSpace(host.Text(host.Get(skill, "name")))); name != "" {
		m.Add(t.Virtual, m.Workspace.Locate(m.Workspace.AgentDir, "managed-skills/"+name+"/SKILL.md"))
	} else {
		unknownShape(m, t)
	}
}
