package compiler

import (
	"fmt"
	"slices"
	"unicode/utf16"

	"toolgate/bundle"
)

// The caps on an untrusted project. They bound the work that opening a repository can cause.
const (
	maxUntrustedSize = 256 << 10
	maxTools         = 256
	maxRules         = 64  // for each tool
	maxPatternLength = 512 // in UTF-16 units, as omp-toolgate counted
	maxProgramSize   = 2000
	maxTotalSize     = 100_000 // of all programs
	ruleOverhead     = 40      // what any rule counts toward maxTotalSize
)

const trustHint = "an untrusted project can only tighten; `toolgate trust` lifts its limits"

// restrict removes from an untrusted layer what could loosen base, and what is past the caps.
func (l *layer) restrict(base *bundle.Bundle) {
	tools := l.tools()
	if len(tools) > maxTools {
		l.report(discard(l.entries[tools[maxTools]].at, fmt.Sprintf("%d tools past the first %d are discarded", len(tools)-maxTools, maxTools), trustHint))
		for _, tool := range tools[maxTools:] {
			delete(l.entries, tool)
		}
		tools = tools[:maxTools]
	}
	for _, tool := range tools {
		l.drop(tool, "they could loosen the global policy", func(d *draft) bool { return d.List == bundle.Allow })
		if base.DefaultOf(base.Tool(tool)).Mode == bundle.Deny {
			l.drop(tool, "they would turn the global policy's deny into a prompt", func(d *draft) bool { return d.List == bundle.Confirm })
		}
		l.drop(tool, fmt.Sprintf("a pattern may have %d characters", maxPatternLength), func(d *draft) bool {
			return max(utf16Length(d.Pattern), utf16Length(d.Unless), utf16Length(d.Reason)/2) > maxPatternLength
		})
		slices.SortStableFunc(l.entries[tool].drafts, func(a, b draft) int { return int(b.List) - int(a.List) })
		kept := 0
		l.drop(tool, fmt.Sprintf("a tool may have %d rules", maxRules), func(*draft) bool {
			kept++
			return kept > maxRules
		})
	}
	total := 0
	for _, list := range []bundle.Mode{bundle.Deny, bundle.Confirm} {
		for _, tool := range tools {
			l.drop(tool, "they are too costly to compile", func(d *draft) bool {
				if d.List != list || total > maxTotalSize {
					return d.List == list
				}
				size := programSize(&d.Rule)
				total += size + ruleOverhead
				return size > maxProgramSize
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
			message := fmt.Sprintf("discarded %d of the %s rules for %s: %s", len(places), list.List(), tool, why)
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
