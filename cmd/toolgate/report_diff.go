package main

import (
	"strconv"
	"strings"

	"toolgate/bundle"
	"toolgate/cmd/internal/show"
	"toolgate/compiler/analysis"
)

// printReport prints a comparison of two policies, for `diff` and `trust`.
func printReport(report analysis.Report) {
	paint := func(change analysis.Change) string {
		if change.Loosens() {
			return stdout.paint(red, string(change))
		}
		return stdout.paint(green, string(change))
	}
	for _, tool := range report.Tools {
		if tool.Change == analysis.Equivalent {
			continue
		}
		stdout.line("%s: %s", show.Escape(tool.Tool), paint(tool.Change))
		printExamples(analysis.Looser, tool.Looser, tool.AlsoLooser)
		printExamples(analysis.Tighter, tool.Tighter, tool.AlsoTighter)
	}
	for _, setting := range report.Settings {
		stdout.line("%s: %s\n  %s", setting.Setting, paint(setting.Change), show.Escape(setting.Detail))
	}
	if same := equivalents(report.Tools); same != nil {
		stdout.line("%s: %s", paint(analysis.Equivalent), strings.Join(same, ", "))
	}
}

// equivalents names what has not changed. The effects are too many to list.
func equivalents(tools []analysis.ToolChange) (same []string) {
	sameEffects, changedEffects := 0, 0
	for _, tool := range tools {
		switch isEffect, isSame := strings.HasPrefix(tool.Tool, bundle.EffectPrefix), tool.Change == analysis.Equivalent; {
		case isEffect && isSame:
			sameEffects++
		case isEffect:
			changedEffects++
		case isSame:
			same = append(same, show.Escape(tool.Tool))
		}
	}
	switch {
	case len(same)+sameEffects == len(tools):
		return []string{"every tool"}
	case sameEffects == 0:
		return same
	case changedEffects == 0:
		return append(same, "all effects")
	}
	return append(same, "the other effects")
}

func printExamples(direction analysis.Change, first *analysis.Example, more []*analysis.Example) {
	if first != nil {
		printExample(direction, first)
	}
	for _, e := range more {
		printExample(direction, e)
	}
}

func printExample(direction analysis.Change, e *analysis.Example) {
	input := strconv.Quote(e.Input)
	if e.Scope != "" {
		input += " [" + e.Scope + "]"
	}
	if e.Use == analysis.WithoutInput || e.Use == analysis.UnknownInput {
		input = ""
	}
	stdout.line("  %s: %s", direction, strings.TrimSpace(input+" "+show.Escape(string(e.Use))))
	stdout.line("    %s", strings.TrimSpace("was "+e.Old+" "+stdout.paint(dim, show.Escape(e.OldAt))))
	stdout.line("    %s", strings.TrimSpace("now "+e.New+" "+stdout.paint(dim, show.Escape(e.NewAt))))
}
