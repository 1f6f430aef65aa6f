package compiler

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"

	"toolgate/bundle"
)

// The caps on an untrusted project. They bound the work that opening a repository can cause.
const (
	maxUntrustedSize = 256 << 10
	maxTools         = 256
	maxRules         = 64  // for each tool
	maxPatternLength = 512 // in UTF-16 units, as omp-toolgate counted
	maxReasonLength  = 1024
	maxProgramSize   = 2000    // instructions, for each rule
	maxTotalSize     = 100_000 // of all programs, with the cost of parsing them
	maxCommands      = 2000    // under "programs", counted for each name that leads to one
	maxTests         = 1000
)

const trustHint = "an untrusted project can only tighten; `toolgate trust` lifts its limits"

// restrict removes from an untrusted layer what could loosen base, and what is past the caps.
func (l *layer) restrict(base *bundle.Bundle) {
	l.capTools()
	if len(l.Tests) > maxTests {
		l.report(discard(l.Tests[maxTests].At, fmt.Sprintf("%d tests past the first %d are discarded", len(l.Tests)-maxTests, maxTests),
			trustHint))
		l.Tests = l.Tests[:maxTests]
	}
	for _, tool := range l.tools() {
		l.drop(tool, "they could loosen the global policy", func(d *draft) bool { return d.List == bundle.Allow })
		// Under a wildcard, that depends on the tool which is called.
		if base.DefaultOf(base.Tool(tool)).Mode == bundle.Deny && !bundle.IsWildcard(tool) {
			l.drop(tool, "they would turn the global policy's deny into a prompt", func(d *draft) bool { return d.List == bundle.Confirm })
		}
		l.capRules(tool)
	}
	l.capWork()
}

func (l *layer) capTools() {
	tools := l.tools()
	if len(tools) <= maxTools {
		return
	}
	at := l.entries[tools[maxTools]].at
	for _, tool := range tools[maxTools:] {
		delete(l.entries, tool)
	}
	l.Diagnostics = slices.DeleteFunc(l.Diagnostics, func(d bundle.Diagnostic) bool { return d.Tool != "" && l.entries[d.Tool] == nil })
	l.report(discard(at, fmt.Sprintf("%d tools past the first %d are discarded", len(tools)-maxTools, maxTools), trustHint))
}

func (l *layer) capRules(tool string) {
	l.drop(tool, fmt.Sprintf("a pattern may have %d characters", maxPatternLength), func(d *draft) bool {
		return max(utf16Length(d.Pattern), utf16Length(d.Unless), utf16Length(d.Argument), utf16Length(d.On)) > maxPatternLength
	})
	drafts := l.entries[tool].drafts
	for i := range drafts {
		drafts[i].Reason = fmt.Sprintf("%.*s", maxReasonLength, drafts[i].Reason)
	}
	slices.SortStableFunc(drafts, func(a, b draft) int { return int(b.List) - int(a.List) })
	kept := 0
	l.drop(tool, fmt.Sprintf("a tool may have %d rules", maxRules), func(*draft) bool {
		kept++
		return kept > maxRules
	})
}

// capWork spends the budget for compiling on deny rules first. A rule that does not fit leaves room for later ones.
func (l *layer) capWork() {
	left := maxTotalSize
	afford := func(cost, limit int) bool {
		if cost > min(left, limit) {
			return false
		}
		left -= cost
		return true
	}
	for _, list := range []bundle.Mode{bundle.Deny, bundle.Confirm} {
		for _, tool := range l.tools() {
			l.drop(tool, "they are too costly to compile", func(d *draft) bool {
				if d.List != list {
					return false
				}
				terms := append(searches(withHome(lower(&d.Rule))), lowerOn(&d.Rule)...)
				return !afford(parsingCost(terms), maxTotalSize/4) || !afford(programSize(terms), maxProgramSize)
			})
		}
	}
}

// drop discards some of a tool's rules, and reports it once for each list.
func (l *layer) drop(tool, why string, unwanted func(*draft) bool) {
	var dropped [bundle.Deny + 1][]bundle.Position
	e := l.entries[tool]
	e.drafts = slices.DeleteFunc(e.drafts, func(d draft) bool {
		drop := unwanted(&d)
		if drop {
			dropped[d.List] = append(dropped[d.List], d.At)
		}
		return drop
	})
	for list, places := range dropped {
		if list := bundle.Mode(list); len(places) > 0 {
			message := fmt.Sprintf("discarded %d of the %s rules for %s: %s", len(places), list.List(),
				strings.TrimPrefix(tool, bundle.EffectPrefix), why)
			l.report(about(tool, list, discard(places[0], message, trustHint)))
		}
	}
}

func utf16Length(text string) (n int) {
	for _, r := range text {
		n += utf16.RuneLen(r)
	}
	return n
}
