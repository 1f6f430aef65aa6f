package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"toolgate/bundle"
)

// Past these, which come to a few seconds, what is left goes unchecked.
const (
	lintWork      = 600_000_000
	lintQueryWork = 2_000_000
)

// A finding is a diagnostic that has no place yet.
type finding struct{ message, hint string }

func (f *finding) about(severity bundle.Severity, tool string, set *bundle.Set, rule *bundle.Rule) bundle.Diagnostic {
	return bundle.Diagnostic{Severity: severity, Origin: set.Origin, Tool: tool, List: rule.List, At: rule.At, Message: f.message,
		Hint: f.hint}
}

func byPosition(all []bundle.Diagnostic) []bundle.Diagnostic {
	slices.SortStableFunc(all, func(a, b bundle.Diagnostic) int {
		return cmp.Or(strings.Compare(a.At.File, b.At.File), a.At.Line-b.At.Line, a.At.Column-b.At.Column)
	})
	return all
}

// A linter checks the rules of one tool.
type linter struct {
	*solver
	kind     bundle.Kind
	views    []view
	deciders []*decider // for each view
	probes   []probe
}

// Lint reports what is valid but is unlikely to be what the author meant, once for
// each rule, and leaves out what Inert reports. wrappers names the programs that run
// any command or code that they are given.
func Lint(b *bundle.Bundle, wrappers []string) (warnings []bundle.Diagnostic) {
	inert := map[bundle.Position]bool{}
	for _, d := range Inert(b) {
		inert[d.At] = true
	}
	s, probes := newSolver(lintWork, lintQueryWork), probesOf(wrappers)
	warnings = slices.Concat(s.unguardedWrites(b), askedReads(b))
	for _, tool := range b.Tools {
		l := linter{solver: s, kind: bundle.KindOf(tool.Name), probes: probes}
		l.views = s.viewsOf(l.kind, b)
		for _, v := range l.views {
			l.deciders = append(l.deciders, newDecider(b, tool.Name, v))
		}
		for set, rule := range tool.Rules {
			if inert[rule.At] || s.work <= 0 {
				continue
			}
			if f := l.check(set, rule); f != nil {
				warnings = append(warnings, f.about(bundle.Warning, tool.Name, set, rule))
			}
		}
	}
	return byPosition(warnings)
}

// check returns the first thing wrong with a rule. A cause comes before its effects.
func (l *linter) check(set *bundle.Set, rule *bundle.Rule) *finding {
	if f := l.misread(set, rule); f != nil {
		return f
	}
	if f := l.unmatchable(l.kind, rule); f != nil {
		return f
	}
	if f := l.shadowed(set, rule); f != nil || rule.List != bundle.Allow {
		return f
	}
	return l.tooWide(rule)
}

// shadowed finds a rule all of whose inputs go to stricter lists.
func (l *linter) shadowed(set *bundle.Set, rule *bundle.Rule) *finding {
	if rule.List == bundle.Deny {
		return nil
	}
	for i, v := range l.views {
		if v.use == AsOperand || !v.sees(set, rule) {
			continue
		}
		var avoid []conjunction
		stricter, _ := l.deciders[i].split(rule.List + 1)
		for _, r := range stricter {
			if r.origin <= set.Origin { // a project that tightens the global policy does so on purpose
				avoid = append(avoid, r.terms)
			}
		}
		if l.exists(query{termsOf(rule, ""), avoid}, v.domain) != impossible ||
			v.slashed && rule.List != bundle.Allow && l.exists(query{termsOf(rule, "/"), avoid}, v.domain) != impossible {
			return nil
		}
	}
	f := &finding{
		"this rule never decides anything: stricter lists match all that it does",
		`always_deny comes first, then always_confirm, then always_allow; remove this rule, or give the stricter one an "unless"`,
	}
	if input, decider := l.instance(rule, query{must: termsOf(rule, "")}); decider != nil {
		if verdict := l.judge(decider, input); verdict.mode > rule.List {
			f.message += fmt.Sprintf("; %q gets %s from %s", input, verdict.mode, place(verdict.at, rule.At))
		}
	}
	return f
}

// instance answers a query with an input of an ordinary call in a rule's scope. The decider is nil if it finds none.
func (l *linter) instance(rule *bundle.Rule, q query) (string, *decider) {
	for i, v := range l.views {
		if v.use == "" && v.inScope(rule) {
			if input, _, result := l.example(q, v.domain); result == found {
				return input, l.deciders[i]
			}
		}
	}
	return "", nil
}

// place names a position for a reader who is looking at another.
func place(at, from bundle.Position) string {
	if at.File == from.File && at.Line > 0 {
		return fmt.Sprintf("line %d", at.Line)
	}
	return at.String()
}
