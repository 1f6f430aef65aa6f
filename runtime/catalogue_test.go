package runtime_test

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"testing"

	"toolgate/bundle"
)

func TestTheManualHasTheCatalogue(t *testing.T) {
	page, err := os.ReadFile("../docs/effects.md")
	must(t, err)
	policy := gateOf(t, workspace(t), files{policy: baseline}).Bundle
	want := "|---|---|---|---|---|\n"
	for e := range bundle.EffectCount {
		entry, mode := bundle.Effects[e], cmp.Or(policy.Tool(e.Tool()).Default.Mode, allow)
		want += fmt.Sprintf("| `%s` | %s | %s | `%s` | %s |\n", e, entry.Does, entry.Target, strings.ReplaceAll(entry.Example, "|", `\|`), mode)
	}
	if !strings.Contains(string(page), want+"\n") {
		t.Errorf("docs/effects.md lacks this table:\n%s", want)
	}
}
