package omp

import (
	"path"

	"github.com/valyala/fastjson"

	"toolgate/bundle"
	"toolgate/runtime/host"
	"toolgate/runtime/paths"
	"toolgate/runtime/script/patch"
)

// eachChange reads all five edit modes. The call does not say which one is in force, so every reader has its turn.
// A change is tagged if omp can find its file by the name and the tag alone.
func eachChange(arguments *fastjson.Value, take func(c patch.Change, tagged bool) bool) {
	input := host.Text(host.Get(arguments, "input"))
	untagged := func(c patch.Change) bool { return take(c, false) }
	hashline(input, func(c patch.Change) bool { return take(c, true) })
	patch.AgentChanges(input, untagged)
	sloppy(input, untagged)
	structured(arguments, untagged)
}

func editTargets(shared *host.Mapper, _ *host.Tool) {
	m := mapper{shared}
	found := false
	eachChange(m.Input, func(c patch.Change, tagged bool) bool {
		affordable := m.Affords(len(c.Path) + len(c.MovedTo))
		if affordable && c.Path != "" {
			m.change(c, tagged)
			found = true
		}
		return affordable
	})
	if !found {
		m.UnreadableEdit()
	}
}

func (m *mapper) change(c patch.Change, tagged bool) {
	name := unbracket(c.Path)
	if m.uri(name, bundle.EditFile) {
		if c.MovedTo != "" && !m.uri(c.MovedTo, bundle.WriteFile) {
			m.Add(bundle.WriteFile, m.locate(unbracket(c.MovedTo))...)
		}
		return
	}
	places := m.locate(name)
	switch {
	case c.Creates || host.Exists(places):
	case tagged:
		places = append(places, m.endingIn(path.Base(name))...)
	default:
		places = append(places, m.bySuffix(name)...)
	}
	var to []paths.Place
	if c.MovedTo != "" {
		to = m.destination(unbracket(c.MovedTo))
	}
	m.Apply(c, places, to)
}

func (m *mapper) destination(name string) []paths.Place {
	if scheme, _ := cutScheme(name); scheme != "" {
		m.climbs(name, bundle.MovePath)
		return []paths.Place{remote(name)}
	}
	return m.locate(name)
}
