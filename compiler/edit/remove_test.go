package edit

import (
	"strings"
	"testing"
)

func TestWhatIsAddedCanBeRemoved(t *testing.T) {
	const policy = `{
  "tools": { "eval": { "always_allow": [] } }, // mine
  "Effects": { "forcePush": { "always_allow": [] } }
}`
	rules := []Rule{
		{Tool: "eval", Pattern: `^a\.b$`, Scope: "inside"},
		{Tool: "effect:force_push", Pattern: ".", Unless: "^main$", CaseSensitive: true},
		{Tool: "effect:force_push", On: "^web1$"},
	}
	added, err := Join(AllowRules(rules...), SetDefault("eval", "allow"))([]byte(policy))
	if err != nil || !strings.Contains(string(added), `{ "on": "^web1$" }`) || !strings.Contains(string(added), `"default": "allow"`) {
		t.Fatalf("%v: %s", err, added)
	}
	if removed, err := Join(RemoveRules(rules...), SetDefault("eval", ""))(added); err != nil || string(removed) != policy {
		t.Errorf("%v: %s", err, removed)
	}
}

func TestTokensCanBeRemoved(t *testing.T) {
	left, err := RemoveTokens("git push *", "")([]byte(`{"allow": ["git  push *", "ls", ""]}`))
	if err != nil || string(left) != `{"allow": ["ls", ""]}` {
		t.Errorf("%v: %s", err, left)
	}
}
