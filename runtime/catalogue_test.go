package runtime_test

import (
	"os"
	"strings"
	"testing"

	"toolgate/bundle"
)

func TestTheManualNamesEachEffect(t *testing.T) {
	page, err := os.ReadFile("../docs/effects.md")
	must(t, err)
	for e := range bundle.EffectCount {
		if !strings.Contains(string(page), "`"+e.String()+"`") {
			t.Errorf("docs/effects.md does not name %s", e)
		}
	}
}
