package rights

import (
	"slices"
	"strings"

	"toolgate/runtime"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
)

// Explain returns a function that puts the rights of each of a call's commands in words. The words are raw, and need
// escaping.
func Explain(g *runtime.Gate, getenv func(string) string, v runtime.Verdict) func(*op.Command) []string {
	var confined []*op.Command
	for _, o := range v.Operations {
		if o.Line != nil && InForce(g.Bundle) {
			confined = append(confined, Confined(g, o.Script, v.Effects)...)
		}
	}
	if len(confined) == 0 {
		return func(*op.Command) []string { return nil }
	}
	p, sealed := NewPlanner(g, getenv), ToSeal(g, v)
	return func(c *op.Command) []string {
		switch {
		case slices.Contains(sealed, c):
			return []string{"may run sealed: it writes only its own temporary folder, and has no secrets or sockets"}
		case !slices.Contains(confined, c):
			return nil
		case ChangesSystem(c):
			return []string{"cannot work in the sandbox, so it asks to run without"}
		}
		return p.describe(p.Of([]*op.Command{c}, v.Effects))
	}
}

// describe puts rights in words.
func (p *Planner) describe(r Rights) []string {
	lines := []string{"confined: it writes the workspace, temporary folders and caches"}
	if p.gate.Bundle.ReadOnly {
		lines[0] = "confined: it writes only temporary folders and caches"
	}
	list := func(words string, names []string) {
		shown := make([]string, len(names))
		for i, name := range names {
			shown[i] = p.tilde(name)
		}
		if len(shown) > 0 {
			lines = append(lines, words+" "+strings.Join(shown, ", "))
		}
	}
	list("it also writes", r.Write[len(p.common.Write):])
	list("it also reads", r.Read[len(p.common.Read):])
	list("it cannot read", slices.DeleteFunc(slices.Clone(r.Hidden), r.Reads))
	return lines
}

// List names each path of some rights, one to a line.
func (p *Planner) List(r Rights) (lines []string) {
	for _, row := range []struct {
		words string
		names []string
	}{{"reads      ", r.Read}, {"hidden     ", r.Hidden}, {"writes     ", r.Write}, {"read-only  ", r.ReadOnly}} {
		for _, name := range row.names {
			lines = append(lines, row.words+p.tilde(name))
		}
	}
	return lines
}

// tilde writes a path from the home directory, if it lies there.
func (p *Planner) tilde(name string) string {
	if rest, ok := paths.Below(p.ws.RealHome(), name); ok {
		return strings.TrimSuffix("~/"+rest, "/")
	}
	return name
}
