package loader

import (
	"bytes"
	"os"
	"slices"

	"toolgate/bundle"
	"toolgate/cmd/internal/store"
	"toolgate/compiler"
	"toolgate/runtime"
	"toolgate/runtime/host"
	"toolgate/runtime/paths"
)

// A Session decides the calls made in one directory.
type Session struct {
	*View
	Views []*View // the first is View; a second has the variables that are in doubt

	round int
}

// A View is one reading of the environment, with the gate that follows from it.
type View struct {
	*runtime.Gate
	Policy store.Policy

	project []store.File
	loaded  bool
}

func (k *Loader) newSession(cwd string) *Session {
	disk := paths.Workspace{Root: "/"}
	cwd, home := disk.Resolve(cwd), disk.Resolve(k.Home)
	found := paths.FindRoot(cwd, home)
	for _, dir := range []string{k.start, cwd, found} {
		k.suspect(dir)
	}
	binary, _ := os.Executable() // without it, one file less is guarded
	viewWith := func(getenv func(string) string) *View {
		ws := &paths.Workspace{Root: found, Cwd: cwd, Home: k.Home, Binary: binary, AgentDir: k.agentDir(getenv(agentVariable)), Temp: getenv(tempVariable), Environment: getenv}
		if k.Root != "" {
			ws.Root = disk.Resolve(paths.Join(k.start, k.Root))
		} else if root := getenv(rootVariable); root != "" {
			ws.Root = disk.Resolve(paths.Join(cwd, root))
		}
		return k.newView(ws, home)
	}

	views := []*View{viewWith(k.undoubted)}
	if slices.ContainsFunc(placeVariables, k.doubts) {
		views = append(views, viewWith(os.Getenv))
	}
	return &Session{View: views[0], Views: views, round: k.round - 1}
}

func (k *Loader) newView(ws *paths.Workspace, home string) *View {
	v := &View{Gate: runtime.New(nil, ws), Policy: store.Policy{Root: ws.Root, Home: home}}
	if !k.Alone {
		for _, name := range store.ProjectFiles(ws.Root) {
			v.project = append(v.project, store.File{Source: compiler.Source{Path: name}})
		}
	}
	return v
}

// refresh gives a view the bundle of its files as they are now.
func (k *Loader) refresh(v *View) error {
	v.Forget()
	policy := store.Policy{Global: k.globalSources(v.Workspace.AgentDir), Root: v.Policy.Root, Home: v.Policy.Home}
	for i := range v.project {
		file := &v.project[i]
		inBundle := k.Bundle != nil && slices.Contains(k.Bundle.Files, file.Path)
		if file.Refresh(); file.Exists && !inBundle {
			policy.Project = append(policy.Project, file.Source)
		}
	}
	if v.loaded && slices.EqualFunc(policy.Global, v.Policy.Global, same) && slices.EqualFunc(policy.Project, v.Policy.Project, same) {
		return nil
	}
	b, err := k.Load(policy)
	if err != nil {
		return err
	}
	if v.loaded {
		k.notify(Info, "the policy has changed, and the new one is in force")
	}
	v.Gate, v.Policy, v.loaded = runtime.New(v.redactLinked(b), v.Workspace), policy, true
	return nil
}

// Load returns the bundle of a policy, over the bundle that stands in for the global files if there is one.
func (k *Loader) Load(p store.Policy) (*bundle.Bundle, error) {
	if k.Bundle != nil {
		return store.Merge(k.Bundle, p)
	}
	return k.Store.Load(p)
}

func same(a, b compiler.Source) bool {
	return a.Path == b.Path && a.Unreadable == b.Unreadable && bytes.Equal(a.Data, b.Data)
}

// Decide returns the verdict on a call.
func (s *Session) Decide(call host.Call) runtime.Verdict { return s.each(call, (*runtime.Gate).Decide) }

// Explain is Decide with findings for what is allowed, too.
func (s *Session) Explain(call host.Call) runtime.Verdict {
	return s.each(call, (*runtime.Gate).Explain)
}

func (s *Session) each(call host.Call, decide func(*runtime.Gate, host.Call) runtime.Verdict) runtime.Verdict {
	verdict := decide(s.Gate, call)
	for _, other := range s.Views[1:] {
		verdict = verdict.Stricter(decide(other.Gate, call))
	}
	return verdict
}

// Trusted reports whether the global policy trusts the project.
func (v *View) Trusted() bool {
	return len(compiler.Trusting(v.Bundle, v.Policy.Root, v.Policy.Home)) > 0
}

// Standing says in words whether the project is trusted.
func (v *View) Standing() string {
	if v.Trusted() {
		return "trusted"
	}
	return "not trusted"
}

// HasGlobalPolicy reports whether the user has a tool-permissions file. To start one for a rule's sake would change every default.
func (v *View) HasGlobalPolicy() bool {
	return slices.ContainsFunc(v.Policy.Global, func(source compiler.Source) bool { return !source.Tokens })
}
