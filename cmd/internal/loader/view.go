package loader

import (
	"bytes"
	"cmp"
	"slices"

	"toolgate/cmd/internal/store"
	"toolgate/compiler"
	"toolgate/runtime"
	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
)

// A View is one root and one reading of the environment, with the gate that follows from them.
type View struct {
	*runtime.Gate
	Policy  store.Policy
	Amended bool // by an answer of the user's, so the next change needs no notice

	env     *environment
	doubted bool // a repository may have chosen its places
	isLayer bool
	project []store.File
	answers store.File
	missing string // the global file that is gone
}

func (l *Loader) newView(ws *paths.Workspace) *View {
	v := &View{Gate: runtime.New(nil, ws), env: &l.env}
	if !l.Alone {
		for _, name := range store.ProjectFiles(ws.Root) {
			v.project = append(v.project, store.File{Source: compiler.Source{Path: name}})
		}
	}
	return v
}

// refresh gives a view of the project the bundle of its files as they are now.
func (l *Loader) refresh(v *View) error {
	policy, missing := l.policyOf(v, l.globalSources(v.Workspace.AgentDir)), ""
	if !v.doubted {
		missing = l.missingGlobal(v.Workspace.AgentDir, policy.Global)
	}
	policy.Answers = l.answersOf(v, policy)
	if missing == v.missing && l.isLoaded(v, policy) {
		return nil
	}
	b, err := l.Load(policy)
	if err != nil {
		return err
	}
	if v.missing = missing; missing != "" {
		b = withMissing(b, missing)
	}
	if v.Bundle != nil && !v.Amended {
		l.notify(Info, "the policy has changed, and the new one is in force")
	}
	v.Amended = false
	v.Gate, v.Policy = runtime.New(l.withLayers(v.redactLinked(b)), v.Workspace), policy
	return nil
}

// policyOf looks at the files of a view's project, which lie over some global ones.
func (l *Loader) policyOf(v *View, global []compiler.Source) store.Policy {
	ws := v.Workspace
	ws.Budget = budget.Budget{}
	policy := store.Policy{Global: global, Root: ws.Root, Home: ws.RealHome(), Main: ws.MainWorktree()}
	for i := range v.project {
		file := &v.project[i]
		inBundle := l.Bundle != nil && slices.Contains(l.Bundle.Files, file.Path)
		if file.Refresh(); file.Exists && !inBundle {
			policy.Project = append(policy.Project, file.Source)
		}
	}
	return policy
}

// answersOf looks at the file of the user's answers for a view's repository. They count only beside the user's own policy.
func (l *Loader) answersOf(v *View, p store.Policy) []compiler.Source {
	if !l.UsesOwnFiles() {
		return nil
	}
	if v.answers.Path == "" || p.Main != v.Policy.Main {
		v.answers = store.File{Source: compiler.Source{Path: l.Store.AnswersFile(cmp.Or(p.Main, p.Root))}}
	}
	if v.answers.Refresh(); !v.answers.Exists || len(p.Global)+len(p.Project) == 0 {
		return nil
	}
	return []compiler.Source{v.answers.Source}
}

// AnswersFile returns the policy file that holds the user's answers for this repository and its worktrees. It may be empty.
func (v *View) AnswersFile() string { return v.answers.Path }

func (l *Loader) isLoaded(v *View, p store.Policy) bool {
	return v.Bundle != nil && p.Main == v.Policy.Main && !l.Store.Stale(v.Bundle) &&
		slices.EqualFunc(p.Global, v.Policy.Global, same) && slices.EqualFunc(p.Project, v.Policy.Project, same) &&
		slices.EqualFunc(p.Answers, v.Policy.Answers, same)
}

func same(a, b compiler.Source) bool {
	return a.Path == b.Path && a.Unreadable == b.Unreadable && bytes.Equal(a.Data, b.Data)
}

// Trusted reports whether the global policy trusts the project, or the one that it is a worktree of.
func (v *View) Trusted() bool { return len(v.Policy.Trusting(v.Bundle)) > 0 }

// Standing says in words whether the project is trusted.
func (v *View) Standing() string {
	if v.Trusted() {
		return "trusted"
	}
	return "not trusted"
}

// HasGlobalPolicy reports whether the user has a tool-permissions file. To start one for a rule's sake would change every default.
func (v *View) HasGlobalPolicy() bool {
	return slices.ContainsFunc(v.Policy.Global, func(source compiler.Source) bool { return !source.AutoMode })
}
