package analysis

import (
	"slices"

	"toolgate/bundle"
)

// A diff gives up after a few seconds. One query may take a small part of that.
const (
	diffWork      = 1_000_000_000
	diffQueryWork = 30_000_000
)

// OtherMCPTools names, in a Report, the MCP tools that no longer key of either policy fits.
const OtherMCPTools = bundle.MCPPrefix + "*"

// A Change says how a new policy compares with an old one.
type Change string

// The changes.
const (
	Equivalent Change = "equivalent"
	Tighter    Change = "tighter"
	Looser     Change = "looser"
	Both       Change = "both"
	Unknown    Change = "unknown" // the work ran out, or a pattern that matters has no automaton
)

// Loosens reports whether the change may let through something that the old policy did not.
func (c Change) Loosens() bool { return c != Equivalent && c != Tighter }

// A Report is what a change of policy does.
type Report struct {
	Tools    []ToolChange    `json:"tools"`    // every virtual tool, changed or not
	Settings []SettingChange `json:"settings"` // only those that changed
}

// A ToolChange compares a virtual tool's verdicts over every possible single input.
type ToolChange struct {
	Tool    string   `json:"tool"`
	Change  Change   `json:"change"`
	Looser  *Example `json:"looser,omitempty"`
	Tighter *Example `json:"tighter,omitempty"`

	// An example for each further rule whose change shows.
	AlsoLooser  []*Example `json:"alsoLooser,omitempty"`
	AlsoTighter []*Example `json:"alsoTighter,omitempty"`
}

// An Example is an input on which two policies disagree.
type Example struct {
	Input string `json:"input"`
	Scope string `json:"scope,omitempty"` // "inside" or "outside", if the input is a path
	Use   Use    `json:"use,omitempty"`
	Old   string `json:"old"` // a mode's name
	New   string `json:"new"`
	OldAt string `json:"oldAt,omitempty"` // the rule, default or fault that decides, if it is written anywhere
	NewAt string `json:"newAt,omitempty"`
}

// Looser reports whether anything is looser, or is not known not to be.
func (r Report) Looser() bool {
	return slices.ContainsFunc(r.Tools, func(t ToolChange) bool { return t.Change.Loosens() }) ||
		slices.ContainsFunc(r.Settings, func(s SettingChange) bool { return s.Change.Loosens() })
}

// Diff compares an old policy with a new one.
func Diff(before, after *bundle.Bundle) Report {
	return newSolver(diffWork, diffQueryWork).diff(before, after)
}

func (s *solver) diff(before, after *bundle.Bundle) Report {
	report := Report{Settings: settingChanges(before, after)}
	for _, kind := range kindsOf(before, after) {
		report.Tools = append(report.Tools, s.compare(before, after, kind))
	}
	for i := range report.Tools { // these come last, so that they take no work from the verdicts
		if t := &report.Tools[i]; t.Looser != nil || t.Tighter != nil {
			s.illustrate(t, before, after)
		}
	}
	return report
}

func kindsOf(before, after *bundle.Bundle) []bundle.Kind {
	var names []string
	for _, tool := range slices.Concat(before.Tools, after.Tools) {
		names = append(names, tool.Name)
	}
	names = append(names, OtherMCPTools)
	slices.Sort(names)
	kinds := slices.Clone(bundle.Kinds)
	for _, name := range slices.Compact(names) {
		if kind := bundle.KindOf(name); kind.Name != "" && !slices.Contains(bundle.Kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	return kinds
}

// A direction is what is known of one policy being stricter than the other somewhere.
type direction struct {
	result  outcome
	example *Example
}

func (s *solver) compare(before, after *bundle.Bundle, kind bundle.Kind) ToolChange {
	var looser, tighter direction
	if _, complete := s.machines(kind.Name, []*bundle.Bundle{before, after}); !complete {
		looser.result = undecided
	}
	for _, v := range s.viewsOf(kind, before, after) {
		was, now := deciders(before, after, kind.Name, v)
		look := func(d *direction, strict, loose *decider) {
			if d.result == found {
				return
			}
			input, result := s.gapIn(v, strict, loose, "")
			if d.result = max(d.result, result); result == found {
				d.example = newExample(v, input, s.judge(was, input), s.judge(now, input))
			}
		}
		look(&looser, was, now)
		look(&tighter, now, was)
	}
	return ToolChange{Tool: kind.Name, Change: changeOf(looser.result, tighter.result), Looser: looser.example, Tighter: tighter.example}
}

func deciders(before, after *bundle.Bundle, tool string, v view) (was, now *decider) {
	was, now = newDecider(before, tool, v), newDecider(after, tool, v)
	if v.use == AsPipeline { // a | b has no default of its own, but gets at least the mode of a and b
		was.fallback = ruling{mode: min(mildest(before), mildest(after))}
		now.fallback = was.fallback
	}
	return was, now
}

// mildest returns a mode that no command gets less than.
func mildest(b *bundle.Bundle) bundle.Mode {
	l := newDecider(b, bundle.Terminal, view{domain: &commands})
	mode := l.fallback.mode
	for _, r := range l.clauses {
		mode = min(mode, r.mode)
	}
	return max(mode, l.floor.mode)
}

// gapIn is gap for any view. An input that it finds can be judged on both deciders.
func (s *solver) gapIn(v view, strict, loose *decider, only string) (input string, result outcome) {
	if v.domain != nil {
		if input, result = s.gap(strict, loose, v.domain, only); result != found {
			return "", result
		}
	}
	switch high, low := s.judge(strict, input).mode, s.judge(loose, input).mode; {
	case low != bundle.Unset && high > low:
		return input, found
	case v.domain == nil:
		return "", impossible
	}
	return "", undecided
}

func newExample(v view, input string, was, now ruling) *Example {
	e := &Example{Input: input, Use: v.use, Old: was.mode.String(), New: now.mode.String(), OldAt: was.at.String(), NewAt: now.at.String()}
	if v.domain != nil && v.scope != bundle.Anywhere {
		e.Scope = v.scope.String()
	}
	return e
}

func changeOf(looser, tighter outcome) Change {
	switch {
	case looser == found && tighter == found:
		return Both
	case looser == found:
		return Looser
	case looser == undecided || tighter == undecided:
		return Unknown
	case tighter == found:
		return Tighter
	}
	return Equivalent
}
