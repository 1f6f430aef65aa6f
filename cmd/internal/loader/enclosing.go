package loader

import (
	"path"
	"slices"

	"toolgate/bundle"
	"toolgate/compiler"
	"toolgate/runtime"
	"toolgate/runtime/host"
	"toolgate/runtime/paths"
)

// addEnclosing adds a view for each folder above the project, and below the home directory, that has a policy of its own.
func (l *Loader) addEnclosing(s *Session) error {
	ws, home := s.Workspace, s.Policy.Home
	if l.Alone || paths.Holds(ws.Root, home) {
		return nil
	}
	for dir := path.Dir(ws.Root); dir != home && len(dir) > 1; dir = path.Dir(dir) {
		if !exists(dir + "/" + host.ProjectDir) {
			continue
		}
		v := s.enclosing[dir]
		if v == nil {
			if s.enclosing == nil {
				s.enclosing = map[string]*View{}
			}
			v = l.newView(elsewhere(ws, dir))
			s.enclosing[dir] = v
		}
		if err := l.refreshEnclosing(v, s.Bundle); err != nil {
			return err
		}
		if v.Workspace.Folders = ws.Folders; len(v.Policy.Project) > 0 {
			s.Views = append(s.Views, v)
		}
	}
	return nil
}

// refreshEnclosing lays an enclosing project's files over a policy that allows all, and trusts the project if the user's does.
func (l *Loader) refreshEnclosing(v *View, users *bundle.Bundle) error {
	v.Forget()
	policy, base := l.policyOf(v, nil), `{"default": "allow"}`
	if len(policy.Project) == 0 {
		v.Policy = policy
		return nil
	}
	if len(policy.Trusting(users)) > 0 {
		base = `{"default": "allow", "trustedProjects": ["/**"]}`
	}
	if policy.Global = []compiler.Source{{Path: "/", Data: []byte(base)}}; l.isLoaded(v, policy) {
		return nil
	}
	b, err := l.Store.Load(policy)
	if err == nil {
		v.Gate, v.Policy = runtime.New(rulesOnly(v.redactLinked(b)), v.Workspace), policy
	}
	return err
}

// rulesOnly drops the defaults of tools, which are for the enclosing project's own work. "publish": "deny" reads as a rule, and stays.
func rulesOnly(b *bundle.Bundle) *bundle.Bundle {
	rules := *b
	rules.Files, rules.Default, rules.HasAutoFile = b.Files[1:], bundle.Default{Mode: bundle.Allow, Base: bundle.Allow}, false
	rules.Tools = slices.Clone(b.Tools)
	for i := range rules.Tools {
		if tool := &rules.Tools[i]; !bundle.IsEffect(tool.Name) {
			tool.Default = bundle.Default{}
		}
	}
	return &rules
}
