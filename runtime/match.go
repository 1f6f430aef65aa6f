package runtime

import (
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/budget"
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
	return m.own.tables.Exhausted() || m.own.engines.Exhausted() || m.untrusted.tables.Exhausted() || m.untrusted.engines.Exhausted()
}

// A subject is a text that rules are tried on.
type subject struct {
	text     string
	scope    bundle.Scope
	flat     bool   // it is a flat command, which token rules may allow too
	argument string // of an MCP tool
	scalar   bool   // it is a number or a boolean, which only a rule that names its argument sees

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
			if rule.List == bundle.Allow {
				better := h.allow == nil || h.allow.Argument == "" && rule.Argument != ""
				if better && (s.flat || !set.AutoMode) && m.holds(rule, s, pay) {
					h.allow = rule
				}
			} else if (h.stop == nil || rule.List > h.stop.List || rule.List == h.stop.List && own && !h.own) && m.holds(rule, s, pay) {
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
