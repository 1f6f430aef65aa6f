// Package example checks the examples in the entries of programs. It runs no command.
package example

import (
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/budget"
	"toolgate/runtime/effect"
	"toolgate/runtime/inside"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// A Result is what came of an example, which is "LINE => EFFECT TARGET, EFFECT TARGET", or a line with no effect.
// A ? follows an effect that is only possible, and a ! one that is severe.
type Result struct {
	Line      string
	Want, Got string
	Script    *op.Script
	Effects   []op.Effect
}

type interest struct {
	op.NoInterest
	table *program.Table
}

func (i interest) Programs() *program.Table { return i.table }

// Check finds the effects of an example's line, at the root of a workspace.
func Check(example string, table *program.Table, ws *paths.Workspace) Result {
	line, want, _ := strings.Cut(example, " =>")
	ws.Budget = budget.Budget{}
	call := op.Operation{Line: &op.Line{Text: line, Dirs: []string{ws.Root}}}
	script := inside.Look(&call, ws, interest{table: table})
	effects := effect.OfScript(nil, script, ws)
	var got []string
	for _, e := range effects {
		if e.Kind != bundle.SendSecret { // it only repeats two others
			got = append(got, describe(e, ws.Home))
		}
	}
	return Result{Line: line, Want: list(strings.Split(want, ",")), Got: list(got), Script: script, Effects: effects}
}

func describe(e op.Effect, home string) string {
	mark := ""
	if e.Possible {
		mark = "?"
	} else if e.Severe {
		mark = "!"
	}
	return e.Kind.String() + mark + " " + strings.Replace(paths.Show(e.Target), home, "~", 1)
}

func list(effects []string) string {
	for i := range effects {
		effects[i] = strings.TrimSpace(effects[i])
	}
	slices.Sort(effects)
	return strings.Join(slices.Compact(effects), ", ")
}
