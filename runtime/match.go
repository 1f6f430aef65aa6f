package runtime

import (
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
)

// A view says which rules see a text.
type view uint8

const (
	allRules      view = iota
	stopRules          // deny and confirm
	pipelineRules      // those of them that name a pipe
	allowRules
)

func (v view) shows(rule *bundle.Rule) bool {
	if rule.List == bundle.Allow {
		return v == allRules || v == allowRules
	}
	return v == allRules || v == stopRules || v == pipelineRules && rule.Pipeline
}

// hits are the rules that an input has met.
type hits struct {
	allow *bundle.Rule
	stop  *bundle.Rule // a deny if there is one, and the user's own before a project's
	form  string       // the text that stop matched
	own   bool         // stop is not an untrusted project's
}

// isOutranked reports whether a rule, if it matches, takes the place of the one of its kind that has been met.
func (h *hits) isOutranked(by *bundle.Rule, own bool) bool {
	if by.List == bundle.Allow {
		return h.allow == nil || h.allow.Argument == "" && by.Argument != ""
	}
	return h.stop == nil || by.List > h.stop.List || by.List == h.stop.List && own && !h.own
}

// A matcher finds the rules that match a text.
type matcher struct {
	// An untrusted project pays apart, or its patterns could keep the user's own from being tried.
	own, untrusted allowance
	err            error

	candidates []int
	proposed   []bool
	engines    map[string]bundle.RE2
}

// An allowance keeps a pattern without a table from starving those with one.
type allowance struct{ tables, engines budget.Budget }

func (m *matcher) renew() { m.own, m.untrusted, m.err = allowance{}, allowance{}, nil }

func (m *matcher) exhausted() bool {
	return m.own.tables.Exhausted() || m.own.engines.Exhausted() ||
		m.untrusted.tables.Exhausted() || m.untrusted.engines.Exhausted()
}

// A subject is a text that rules are tried on.
type subject struct {
	text     string
	scope    bundle.Scope
	flat     bool       // it is a flat command, which token rules may allow too
	argument string     // of an MCP tool
	scalar   bool       // it is a number or a boolean, which only a rule that names its argument sees
	effect   *op.Effect // whose target it is

	// For a path: what it takes to find it from the home directory.
	workspace *paths.Workspace
	path      string
}

// isSeenBy ignores the case of an argument's name, as servers written in Go do.
func (s *subject) isSeenBy(rule *bundle.Rule) bool {
	if rule.Scope != bundle.Anywhere && rule.Scope != s.scope {
		return false
	}
	return rule.Argument == "" && !s.scalar || rule.Argument != "" && strings.EqualFold(rule.Argument, s.argument)
}

// match is find for a text that is no path.
func (m *matcher) match(h *hits, tool *bundle.Tool, text string, scope bundle.Scope, v view, flat bool) {
	m.find(h, tool, &subject{text: text, scope: scope, flat: flat}, v)
}

// find adds to h the rules of a tool that match a subject.
func (m *matcher) find(h *hits, tool *bundle.Tool, s *subject, v view) {
	for i := range tool.Sets {
		set, pay := &tool.Sets[i], &m.own
		own := set.Origin != bundle.Untrusted
		if !own {
			pay = &m.untrusted
		}
		for _, number := range m.propose(set, s.text, pay) {
			rule := &set.Rules[number]
			if !v.shows(rule) || set.Replaced[rule.List] || !s.isSeenBy(rule) {
				continue
			}
			if rule.List == bundle.Allow && set.AutoMode && !s.flat {
				continue
			}
			if !h.isOutranked(rule, own) || !m.holds(rule, s, pay) || !m.holdsOn(rule, s.effect, pay) {
				continue
			}
			if rule.List == bundle.Allow {
				h.allow = rule
			} else {
				h.stop, h.form, h.own = rule, s.text, own
			}
		}
	}
}

// propose returns, in order, the rules of a set that may match. The list is good until the next call.
func (m *matcher) propose(set *bundle.Set, text string, pay *allowance) []int {
	if m.candidates = m.candidates[:0]; len(m.proposed) < len(set.Rules) {
		m.proposed = make([]bool, len(set.Rules))
	}
	add := func(numbers bundle.Numbers) bool {
		for i := range numbers.Len() {
			if n := numbers.At(i); !m.proposed[n] {
				m.proposed[n], m.candidates = true, append(m.candidates, n)
			}
		}
		return pay.tables.Borrow(numbers.Len() * budget.Scan)
	}
	for i := range set.Index {
		if pay.tables.Borrow(len(text) * budget.Scan) {
			set.Index[i].Scan(text, add)
		}
	}
	add(set.Unindexed)
	for _, n := range m.candidates {
		m.proposed[n] = false
	}
	slices.Sort(m.candidates)
	return m.candidates
}

// holds is false for a rule that cannot be tried. The exhausted budget, or the error, then decides.
func (m *matcher) holds(rule *bundle.Rule, s *subject, pay *allowance) bool {
	for i := range rule.Terms {
		if term := &rule.Terms[i]; !term.Indexed {
			matched, tried := m.try(term, s.text, pay)
			if tried && term.Home != nil && s.scope != bundle.Anywhere {
				matched, tried = m.tryInHome(term.Home, s, matched, pay)
			}
			if !tried || matched == term.Negated {
				return false
			}
		}
	}
	return true
}

// holdsOn applies a rule's "on". An allow rule without one is for this machine. No allow rule covers what is unknown,
// but one with nothing except "on" is for anything on its host.
func (m *matcher) holdsOn(rule *bundle.Rule, e *op.Effect, pay *allowance) bool {
	if e == nil {
		return rule.On == ""
	}
	if rule.List == bundle.Allow {
		isForHost := rule.On != "" && rule.Pattern == "" && rule.Scope == bundle.Anywhere
		coversTarget := isForHost || !paths.HasHole(e.Target)
		coversHost := rule.On == "" && e.On == "" || rule.On != "" && !paths.HasHole(e.Host())
		if !coversTarget || !coversHost {
			return false
		}
	}
	if rule.On != "" && e.Host() == "" {
		return false
	}
	for i := range rule.OnTerms {
		term := &rule.OnTerms[i]
		if matched, tried := m.try(term, paths.Show(e.Host()), pay); !tried || matched == term.Negated {
			return false
		}
	}
	return true
}

// tryInHome corrects the result for a path: ^~/ matches in the home directory, and not in a folder that is named ~.
func (m *matcher) tryInHome(home *bundle.Term, s *subject, matched bool, pay *allowance) (bool, bool) {
	if matched {
		if literally, tried := m.try(home, s.text, pay); !literally {
			return true, tried
		}
	}
	return m.try(home, s.fromHome(), pay)
}

func (m *matcher) try(term *bundle.Term, text string, pay *allowance) (matched, tried bool) {
	if term.Table == nil {
		return m.search(term, text, &pay.engines)
	}
	tried = pay.tables.Borrow(budget.Word + len(text)*budget.Scan)
	return tried && term.Table.Match(text), tried
}

func (m *matcher) search(term *bundle.Term, text string, pay *budget.Budget) (matched, tried bool) {
	if m.err != nil || !pay.Borrow(budget.Command+len(text)*term.Size*budget.RE2) {
		return false, false
	}
	engine, compiled := m.engines[term.Expr]
	if !compiled {
		if engine, m.err = bundle.CompileRE2(term.Expr); m.err != nil {
			return false, false
		}
		if m.engines == nil {
			m.engines = map[string]bundle.RE2{}
		}
		m.engines[term.Expr] = engine
	}
	matched, err := engine.Match(text)
	if err != nil { // past RE2's memory cap
		pay.Exhaust()
	}
	return matched, err == nil
}
