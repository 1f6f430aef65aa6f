package runtime

import (
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
)

// input matches a path or a text. Deny and confirm rules also see a path as it is spelled.
func (g *Gate) input(tool *bundle.Tool, p paths.Place) input {
	in := input{name: p.Name, scope: p.Scope}
	g.matchPath(&in.hits, tool, paths.Place{Path: p.Path, Name: p.Name, Scope: p.Scope}, allRules)
	if p.Spelled != p.Name {
		g.matchPath(&in.hits, tool, paths.Place{Name: p.Spelled, Scope: p.Scope}, stopRules)
	}
	if p.Unknown {
		in.allow = nil
	}
	return in
}

// effectInput matches an effect's target. Deny and confirm rules also see its other forms, and TARGET on HOST.
func (g *Gate) effectInput(tool *bundle.Tool, e *op.Effect) input {
	in := input{name: paths.Show(e.Target), scope: e.Scope, command: e.Command, effect: e, possible: e.Possible}
	s := subject{text: in.name, scope: e.Scope, workspace: g.Workspace, path: e.Path, effect: e}
	g.matcher.find(&in.hits, tool, &s, allRules)
	forms := e.Forms
	if host := e.Host(); host != "" {
		forms += "\n" + e.Target + " on " + host
	}
	for form := range strings.FieldsFuncSeq(forms, func(r rune) bool { return r == '\n' }) {
		s.text, s.path = paths.Show(form), ""
		g.matcher.find(&in.hits, tool, &s, stopRules)
	}
	return in
}

// matchPath matches the name of a place. If the place has no Path, a relative name is taken from the project root.
func (g *Gate) matchPath(h *hits, tool *bundle.Tool, p paths.Place, v view) {
	g.matcher.find(h, tool, &subject{text: p.Name, scope: p.Scope, workspace: g.Workspace, path: p.Path}, v)
}

// matchFolder shows deny and confirm rules a folder with a final slash, so that ^build/ holds for rm -r build.
func (g *Gate) matchFolder(h *hits, tool *bundle.Tool, p paths.Place) {
	g.matchPath(h, tool, paths.Place{Path: p.Path + "/", Name: p.Name + "/", Scope: p.Scope}, stopRules)
}

// fromHome returns a path as ^~/ sees it, or "" if it lies elsewhere. A project in the home directory lies in it too.
func (s *subject) fromHome() string {
	if s.workspace == nil || strings.Contains(s.text, "://") {
		return ""
	}
	name := s.path
	if name == "" {
		name = paths.Join(s.workspace.Root, s.text)
	}
	for _, home := range [...]string{s.workspace.RealHome(), s.workspace.Home} {
		if home != "" && paths.Holds(home, name) {
			return "~" + name[len(strings.TrimSuffix(home, "/")):]
		}
	}
	return ""
}

// arguments matches the inputs of an MCP call. Once a rule allows an argument by its name, those that no allow rule
// names need none.
func (g *Gate) arguments(tool *bundle.Tool, o *op.Operation) (inputs []input) {
	var named []string
	for _, rule := range tool.Rules {
		if rule.List == bundle.Allow && rule.Argument != "" {
			named = append(named, rule.Argument)
		}
	}
	isNamed := func(argument string) bool {
		return slices.ContainsFunc(named, func(name string) bool { return strings.EqualFold(name, argument) })
	}
	for i, argument := range o.Arguments {
		in := input{name: o.Inputs[i].Name, exempt: !isNamed(argument)}
		g.matcher.find(&in.hits, tool, &subject{text: in.name, argument: argument}, allRules)
		inputs = append(inputs, in)
	}
	for _, scalar := range o.Scalars { // one that no rule is about is no input
		in := input{name: scalar.Text}
		g.matcher.find(&in.hits, tool, &subject{text: in.name, argument: scalar.Argument, scalar: true}, allRules)
		if in.stop != nil || isNamed(scalar.Argument) {
			inputs = append(inputs, in)
		}
	}
	if !slices.ContainsFunc(inputs, func(in input) bool { return in.allow != nil && in.allow.Argument != "" }) {
		for i := range inputs {
			inputs[i].exempt = false
		}
	}
	return inputs
}
