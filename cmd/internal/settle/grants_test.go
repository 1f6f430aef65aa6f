package settle

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"toolgate/bundle"
	"toolgate/cmd/internal/answers"
	"toolgate/cmd/internal/fixture"
	"toolgate/cmd/internal/loader"
	"toolgate/runtime/host"
)

func inForce(t *testing.T) (grants []answers.Grant, lines []string) {
	grants, err := (&Settler{Loader: loader.New()}).Grants()
	fixture.Must(t, err)
	for _, g := range grants {
		lines = append(lines, fmt.Sprintf("%s: %s, from %s", g.Scope, g.Covers, g.Call))
	}
	return grants, lines
}

func TestEachKindOfGrantIsListedOnceAndRevoked(t *testing.T) {
	eval := try{Call: host.NewCall("eval", "code", "f()")}
	const strict = `{"extends": ["toolgate:baseline"], "effects": {"stop_process": "confirm"}}`
	for _, c := range []struct {
		files        fixture.Files
		call         try
		choice, want string
	}{
		{baseline, bash("npm publish"), "Allow for this session", "session: publishing with npm publish, from npm publish"},
		{baseline, bash("git push -f x a"), forProject, "project: force-pushing to a, from git push -f x a"},
		{baseline, bash("ssh box ls"), forProject + "anything", "project: anything on box, from ssh box ls"},
		{baseline, bash("touch ~/a"), "Always allow (global)", "global: changing ~/a, from touch ~/a"},
		{baseline, eval, forProject, "project: every eval call, from f()"},
		{fixture.Files{fixture.Global: strict}, bash("pkill x"), "Always allow (global): stopping any", "global: stopping any process, from pkill x"},
		{fixture.Files{fixture.GlobalAuto: "{}"}, bash("git push x a"), "Always allow (global): git push *", "global: git push *, from git push x a"},
	} {
		h := fixture.Enter(t, c.files)
		id := answer(t, c.call, c.choice).ID
		want(t, bundle.Allow, c.call)
		grants, lines := inForce(t)
		if !slices.Equal(lines, []string{c.want}) || grants[0].ID != id || grants[0].Time.IsZero() {
			t.Fatalf("got %q, want %q", lines, c.want)
		}
		fixture.Must(t, grants[0].Revoke(h.Path(".omp/toolgate")))
		want(t, bundle.Deny, c.call)
		if _, lines := inForce(t); lines != nil {
			t.Errorf("%q are left", lines)
		}
	}
}

func TestAGrantThatIsEditedOutIsNotListed(t *testing.T) {
	h := fixture.Enter(t, baseline)
	answer(t, bash("npm publish"), "Always allow (global)")
	h.Write(fixture.Global, strings.Replace(h.Read(fixture.Global), "npm", "pnpm", 1))
	if _, lines := inForce(t); len(lines) != 1 || !strings.Contains(lines[0], "^pnpm publish$") {
		t.Errorf("got %q", lines)
	}
}
