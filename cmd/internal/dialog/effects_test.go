package dialog

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"toolgate/bundle"
	"toolgate/cmd/internal/answers"
	"toolgate/cmd/internal/fixture"
	"toolgate/cmd/internal/loader"
	"toolgate/runtime/host"
)

const baseline = `{"extends": ["toolgate:baseline"]}`

func TestRulesOnEffectsRunFromNarrowToBroad(t *testing.T) {
	for _, files := range []fixture.Files{{fixture.Global: baseline}, {fixture.Global: baseline, fixture.GlobalAuto: "{}"}} {
		fixture.Enter(t, files)
		l := loader.New()
		for _, c := range []struct {
			call host.Call
			want []string
		}{
			{bash("git push origin topic"), []string{"pushing to topic", "pushing to any but the main branches"}},
			{bash("git push origin main"), []string{"pushing to main"}},
			{bash("git push -f origin topic"), []string{"force-pushing to topic", "force-pushing to any but the main branches"}},
			{bash(`git push origin "$BRANCH"`), []string{"this very command"}},
			{bash("git push origin release/1.4"), []string{"pushing to release/1.4"}},
			{bash("git push origin release-2"), []string{"pushing to release-2"}},
			{bash("git push origin 1.x"), []string{"pushing to 1.x"}},
			{bash("git push origin refs/tags/nightly"), []string{"pushing to tags/nightly", "pushing to any tag"}},
			{bash("git push origin release-notes"), []string{"pushing to release-notes", "pushing to any but the main branches"}},
			{bash("ssh box.test uptime"), []string{"running commands on box.test", "anything on box.test"}},
			{bash("ssh build-server-01.eu-west.internal.test reboot"), []string{
				"running commands on that host; system changes with reboot on that host", "anything on build-server-01.eu-west.internal.test",
			}},
			{bash("npm install left-pad"), []string{"installing left-pad"}},
			{bash("pkill node"), []string{"stopping node", "stopping any process"}},
			{bash("kill 4242"), []string{"stopping any process"}},
			{write("/srv/out/a.txt"), []string{"changing /srv/out/a.txt", "changing anything in /srv/out/"}},
		} {
			if _, mode, d := ask(t, l, c.call); mode != bundle.Confirm || !slices.Equal(d.codes(), c.want) {
				t.Errorf("%s: %s with %q, want %q", c.call.Input, mode, d.codes(), c.want)
			}
		}
	}
}

// Each effect's example can be silenced for good, and that silences no other's.
func TestEveryEffectCanBeAnswered(t *testing.T) {
	for e := range bundle.EffectCount {
		const policy = `{"extends": ["toolgate:baseline"], "effects": {"post": "confirm", "run_unknown": "confirm"}}`
		h := fixture.Enter(t, fixture.Files{fixture.Global: policy})
		h.Write("app/.env", "KEY=1")
		s, _, d := ask(t, loader.New(), bash(bundle.Effects[e].Example))
		choices := d.forProject()
		narrow := slices.Contains([]bundle.Effect{bundle.ReadSecret, bundle.ChangeSecret, bundle.DestroyData, bundle.RunDownloaded}, e)
		if len(choices) == 0 || narrow && len(choices) > 1 || !strings.Contains(d.Title, "\ndoes: ") {
			t.Errorf("%s: %+v", e, d)
			continue
		}
		l, choice := loader.New(), choices[len(choices)-1]
		g := answers.Grant{Scope: answers.Project, Project: h.Path("app"), Pins: choice.Pins}
		_, err := g.Record(l.Store.Dir, s.View, choice.Amendment())
		fixture.Must(t, err)
		for other := range bundle.EffectCount {
			passes := other == e || e == bundle.ForcePush && other == bundle.Push ||
				e == bundle.SendSecret && other == bundle.ReadSecret
			if mode := answered(t, l, bash(bundle.Effects[other].Example)); (mode == bundle.Allow) != passes {
				t.Errorf("after %s, %s is %s", choices[len(choices)-1], other, mode)
			}
		}
	}
}

func TestTitleShowsTheWayDown(t *testing.T) {
	fixture.Enter(t, fixture.Files{fixture.Global: baseline, "app/package.json": "{\"scripts\": {\n\"sync\": \"git push origin topic\"}}"})
	_, _, d := ask(t, loader.New(), bash("npm run sync"))
	fixture.Holds(t, d.Title, "toolgate: confirm push\ncall:   npm run sync\ndoes: ",
		"via:    npm run sync → package.json:2 → git push origin topic")
}

func TestTitleShowsTheCall(t *testing.T) {
	fixture.Enter(t, fixture.Files{fixture.Global: baseline, "app/.env": "API_KEY=1\n"})
	for want, call := range map[string]host.Call{
		"call:   search for API_KEY\n":                    host.NewCall("grep", "pattern", "API_KEY"),
		"call:   │ git add src\n        │ git push x y\n": bash("git add src\ngit push x y"),
		"call:   git push x a b c d ↵ ls\n":               bash("git push x a b c d\n\nls\n"),
		" ~/" + fixture.Global + " [outside]\n":           write("~/" + fixture.Global),
	} {
		_, _, d := ask(t, loader.New(), call)
		fixture.Holds(t, d.Title, want)
	}
}

func TestPreview(t *testing.T) {
	fixture.Enter(t, fixture.Files{fixture.Global: asking})
	patch := "*** Begin Patch\n*** Update File: %s\n@@\n same\n-old\n+new\x1b[2J\n*** End Patch\n"
	for _, c := range []struct {
		call host.Call
		want string
	}{
		{host.NewCall("write", "path", "a.md", "content", "one\r\n\n- two\n3\n4\n5\n6\n7"),
			"change: │ one\n        │ - two\n        │ 3\n        │ 4\n        │ 5\n        [and more]"},
		{host.NewCall("edit", "input", fmt.Sprintf(patch, "a.go")), "change: │ -old\n        │ +new\\x1b[2J"},
		{host.NewCall("edit", "input", fmt.Sprintf(patch, ".env")), ""},
		{host.NewCall("write", "path", "id.pem", "content", "one"), ""},
	} {
		_, _, d := ask(t, loader.New(), c.call)
		if d.Title == "" || !strings.Contains(d.Title, c.want) || c.want == "" && strings.Contains(d.Title, "│") {
			t.Errorf("%s:\n%s", c.call.Input, d.Title)
		}
	}
}

func TestEveryDialogFits(t *testing.T) {
	long := strings.Repeat("long-name/", 18)
	var many string
	for i := range 30 {
		many += fmt.Sprintf("ssh box%d.test ls; ", i)
	}
	const both = `{"extends": ["toolgate:baseline"], "default": "confirm", "trustedProjects": ["~/app"]}`
	for _, policy := range []string{baseline, trusting, both} {
		fixture.Enter(t, fixture.Files{fixture.Global: policy})
		for _, call := range []host.Call{
			bash(many + "npm publish"),
			bash("git push -f origin " + long + "x && make docs -j2 && gh pr merge 1"),
			bash("make docs -j2; npm publish " + strings.Repeat("'\n' ", 500)),
			host.NewCall("write", "path", "/srv/"+long+"a.txt", "content", strings.Repeat(long+"\n", 50)),
		} {
			_, _, d := ask(t, loader.New(), call)
			lines := strings.Split(d.Title, "\n")
			tooWide := slices.ContainsFunc(lines, func(line string) bool { return utf8.RuneCountInString(line) > width })
			if len(lines) < 2 || tooWide || len(lines)-1+rowsOf(d.Choices) > height {
				t.Errorf("%s\n%q", d.Title, d.Choices)
			}
			for _, c := range d.Choices {
				if c.Rows != nil && (strings.ReplaceAll(strings.Join(c.Rows, ""), " ", "") != strings.ReplaceAll(c.Code, " ", "") ||
					utf8.RuneCountInString(c.Label+c.Rows[0]) >= width-choiceMargin) {
					t.Errorf("%q is broken as %q", c, c.Rows)
				}
			}
			if strings.Contains(call.Input.String(), many) {
				fixture.Holds(t, lines[len(lines)-1], " more: ")
			}
		}
	}
}

func TestChoicesMakeRoomForAllThatIsAsked(t *testing.T) {
	fixture.Enter(t, fixture.Files{fixture.Global: `{"extends": ["toolgate:baseline"], "trustedProjects": ["~/app"]}`})
	_, _, d := ask(t, loader.New(), bash("git push origin a b c d e f"))
	if strings.Count(d.Title, "\ndoes: ") != 6 || d.Choices[1].Answer != ForSession || len(d.lasting()) == 0 {
		t.Errorf("%s\n%q", d.Title, d.Choices)
	}
}

func TestNoRuleHoldsASecret(t *testing.T) {
	fixture.Enter(t, fixture.Files{fixture.Global: asking})
	for _, c := range []struct {
		call host.Call
		want []string
	}{
		{bash(`curl -H "Authorization: Bearer hunter2" a.test`), []string{"curl, with any arguments"}},
		{bash("mysql -phunter2 shop"), []string{"this very command"}},
		{host.NewCall("read", "path", "https://a.test/?api_key=hunter2"), []string{"any address on a.test"}},
		{write("keys/ghp_" + strings.Repeat("hunter2", 6)), []string{"anything in keys/"}},
	} {
		_, _, d := ask(t, loader.New(), c.call)
		if !slices.Equal(d.codes(), c.want) || strings.Contains(fmt.Sprintf("%#v", d.Choices), "hunter2") {
			t.Errorf("%s: %q", c.call.Input, d.codes())
		}
	}
}

func TestSessionInTheHomeDirectory(t *testing.T) {
	t.Chdir(fixture.Enter(t, fixture.Files{fixture.Global: baseline}).Dir)
	for command, want := range map[string][]string{
		"touch note":      {"changing note"},
		"touch docs/note": {"changing docs/note", "changing anything in docs/"},
	} {
		if _, _, d := ask(t, loader.New(), bash(command)); !slices.Equal(d.codes(), want) {
			t.Errorf("%s: got %q", command, d.codes())
		}
	}
}
