package effect_test

import (
	"slices"
	"strings"
	"testing"

	"toolgate/bundle"
	"toolgate/runtime/op"
	"toolgate/runtime/program"
)

// eachEntry visits every program, subcommand and mode of the tables.
func eachEntry(visit func(p *program.Program, name string)) {
	var walk func(list []program.Program, above string)
	walk = func(list []program.Program, above string) {
		for i := range list {
			p := &list[i]
			first, _, _ := strings.Cut(p.Name, " ")
			visit(p, above+first)
			walk(p.Sub, above+first+" ")
			walk(p.Modes, above+first+" ")
		}
	}
	for _, table := range program.Tables {
		walk(*table.Programs, "")
	}
}

// An example lists all the effects of its line, so it fails if the entry loses one. run_unknown alone needs none.
func TestEveryEntryWithAnEffectHasAnExampleThatHolds(t *testing.T) {
	ws, done := workspace(t), map[*program.Program]bool{}
	eachEntry(func(p *program.Program, name string) {
		if done[p] {
			return
		}
		done[p] = true
		stated, shown := (p.Does|p.Given)&program.Effects&^program.RunUnknown, program.Does(0)
		for example := range strings.Lines(p.Example) {
			example = strings.TrimSpace(example)
			check(t, ws, example)
			line, _, _ := strings.Cut(example, " => ")
			script, effects := analyze(ws, line)
			if !uses(script, p) {
				t.Errorf("%s: its example %q does not reach it", name, line)
			}
			for _, e := range effects {
				shown |= 1 << e.Kind
			}
		}
		for kind := range bundle.EffectCount {
			if stated.Has(kind) && !shown.Has(kind) {
				t.Errorf("%s: no example shows %s", name, kind)
			}
		}
	})
}

// uses goes by name, since an entry that several programs share is a copy in each.
func uses(script *op.Script, p *program.Program) bool {
	for c := range op.All(script.Commands) {
		if slices.ContainsFunc(slices.Concat(c.Use.Chain, c.Use.Modes), func(used *program.Program) bool { return used.Name == p.Name }) {
			return true
		}
	}
	return false
}

func TestTheCatalogueShowsEachEffect(t *testing.T) {
	ws := workspace(t)
	for kind := range bundle.EffectCount {
		_, effects := analyze(ws, bundle.Effects[kind].Example)
		if !slices.ContainsFunc(effects, func(e op.Effect) bool { return e.Kind == kind }) {
			t.Errorf("%s: its example has only %v", kind, describe(ws, effects))
		}
	}
}
