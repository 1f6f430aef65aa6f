package program_test

import (
	"strings"
	"testing"

	"toolgate/bundle"
	"toolgate/compiler"
	"toolgate/runtime/program"
)

func tableOf(t *testing.T, entries string) *program.Table {
	t.Helper()
	policy := []byte(`{"programs": {` + entries + `}}`)
	b, err := compiler.Compile([]compiler.Source{{Path: "policy.json", Data: policy}})
	if err != nil || b.Diagnostics != nil {
		t.Fatal(err, b.Diagnostics)
	}
	if b, err = bundle.Decode(b.Encode()); err != nil {
		t.Fatal(err)
	}
	return program.NewTable(b.Programs, bundle.Trusted)
}

func does(table *program.Table, line string) (sure, possible program.Behavior) {
	words := strings.Fields(line)
	use := table.Parse(words[0], words)
	sure, possible = use.Effects()
	return sure & program.Effects, possible
}

func TestAnEntryExtendsABuiltInOne(t *testing.T) {
	const push = `"git": {"commands": {"push": %s}}`
	with := func(entry string) string { return strings.Replace(push, "%s", entry, 1) }
	for _, c := range []struct {
		entries, line  string
		sure, possible program.Behavior
	}{
		{with(`{}`), "git push", program.Push, 0},
		{with(`{"effect": "publish"}`), "git push", program.Push | program.Publish, 0},
		{with(`{"effect": "publish?"}`), "git push", program.Push | program.Publish, 0},
		{with(`{"effect": "none"}`), "git push", 0, 0},
		{with(`{"effect": "none"}`), "git push -f", program.ForcePush, 0},
		{with(`{"effect": "none"}`), "git send-pack", program.Push, 0},
		{with(`{"when": {"prod": {"effect": "post"}}}`), "git push prod", program.Push | program.Post, 0},
		{`"npm": {"commands": {"publish": {"effect": "post"}}}`, "npm pub", program.Publish | program.Post, 0},
		{`"pnpm": {"commands": {"ship": {"effect": "publish"}}}`, "pn ship", program.Publish, 0},
		{`"curl": {"effect": "post"}`, "curl -d a example.com", program.Post | program.SendData, 0},
		{`"aws": {"commands": {"ec2": {"commands": {"x": {"effect": "none"}}}}}`, "aws ec2 x", 0, 0},
		{`"aws": {"commands": {"ec2": {"commands": {"x": {"effect": "none"}}}}}`, "aws rds x", program.ChangeRemote, 0},
		{`"A b": {"effect": "post"}, "b": {"effect": "publish?"}`, "a", program.Post, 0},
		{`"A b": {"effect": "post"}, "b": {"effect": "publish"}`, "b", program.Post | program.Publish, 0},
		{`"a": {"commands": {"comment": {"effect": "post"}}}`, "a comment", program.Post, 0},
		{`"a": {"commands": {"up": {"effect": "change_remote"}}}`, "a down", program.RunUnknown, program.ChangeRemote},
		{`"a": {"commands": {"up": {}}}`, "a down", program.RunUnknown, 0},
	} {
		wasSure, wasPossible := does(nil, c.line)
		if sure, possible := does(tableOf(t, c.entries), c.line); sure != c.sure || possible != c.possible {
			t.Errorf("%s with %s: got %b and possibly %b", c.line, c.entries, sure, possible)
		}
		if sure, possible := does(nil, c.line); sure != wasSure || possible != wasPossible {
			t.Errorf("%s has changed the built-in table", c.entries)
		}
	}
}
