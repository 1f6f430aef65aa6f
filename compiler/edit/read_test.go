package edit

import (
	"slices"
	"testing"
)

func TestWhatIsAddedIsReadBackAndRemoved(t *testing.T) {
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
	if err != nil || !slices.Equal(Rules(added), rules) || Default(added, "eval") != "allow" {
		t.Fatalf("%v: %s holds %+v", err, added, Rules(added))
	}
	if removed, err := Join(RemoveRules(rules...), SetDefault("eval", ""))(added); err != nil || string(removed) != policy {
		t.Errorf("%v: %s", err, removed)
	}
}

func TestTokensAreReadBackAndRemoved(t *testing.T) {
	left, err := RemoveTokens("git push *", "")([]byte(`{"allow": ["git  push *", "ls", ""]}`))
	if err != nil || !slices.Equal(Tokens(left), []string{"ls"}) {
		t.Errorf("%v: %s", err, left)
	}
}
