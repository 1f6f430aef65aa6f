package effect_test

import (
	"slices"
	"testing"

	"toolgate/bundle"
	"toolgate/runtime/op"
)

func TestTheCatalogueShowsEachEffect(t *testing.T) {
	ws := workspace(t)
	for kind := range bundle.EffectCount {
		_, effects := analyze(ws, bundle.Effects[kind].Example)
		if !slices.ContainsFunc(effects, func(e op.Effect) bool { return e.Kind == kind }) {
			t.Errorf("%s: its example has only %v", kind, describe(ws, effects))
		}
	}
}
