package answers

import (
	"regexp"
	"slices"

	"toolgate/bundle"
	"toolgate/compiler"
	"toolgate/compiler/edit"
	"toolgate/runtime"
	"toolgate/runtime/paths"
	"toolgate/runtime/protect"
)

// A Target is what an allow rule is matched against.
type Target struct {
	Tool, Input string
	Scope       bundle.Scope
	On          string
}

// TargetOf returns a finding's target.
func TargetOf(f *runtime.Finding) Target {
	if e := f.Effect; e != nil {
		return Target{e.Kind.Tool(), e.Target, e.Scope, e.Host()}
	}
	return Target{Tool: f.Tool, Input: f.Input, Scope: f.Scope}
}

// Exactly returns the pattern for one text.
func Exactly(text string) string { return "^" + regexp.QuoteMeta(text) + "$" }

func anyFits(rules []edit.Rule, t Target, ws *paths.Workspace) bool {
	return slices.ContainsFunc(rules, func(r edit.Rule) bool { return r.Tool == t.Tool && Matcher(r, ws)(t) })
}

// Matcher returns the test of whether a dialog's rule fits a target. It asks a gate whose policy is that rule alone.
func Matcher(r edit.Rule, ws *paths.Workspace) func(Target) bool {
	here := r
	here.On = ""
	gate, err := gateOf(here, ws)
	return func(t Target) bool {
		samePlace := r.On == Exactly(t.On) || r.On == "" && t.On == ""
		if err != nil || r.Tool != t.Tool || !samePlace && !r.IsDefault() {
			return false
		}
		return here.IsDefault() || !paths.HasHole(t.Input) && gate.Rule(t.Tool, t.Input, t.Scope) == bundle.Allow
	}
}

func gateOf(r edit.Rule, ws *paths.Workspace) (*runtime.Gate, error) {
	policy, err := edit.Join(edit.SetDefault(r.Tool, bundle.Confirm.String()), edit.AllowRules(r))(nil)
	if err != nil {
		return nil, err
	}
	b, err := compiler.Compile([]compiler.Source{{Path: protect.PolicyFile, Data: policy}})
	return runtime.New(b, ws), err
}
