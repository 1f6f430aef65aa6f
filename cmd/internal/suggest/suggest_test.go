package suggest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"toolgate/cmd/internal/fixture"
	"toolgate/cmd/internal/journal"
	"toolgate/cmd/internal/loader"
)

const baseline = `{"extends": ["toolgate:baseline"]}`

func report(t *testing.T, h *History) (r *Report, covers []string) {
	r, err := h.Report(10)
	fixture.Must(t, err)
	for _, p := range r.Proposals {
		covers = append(covers, fmt.Sprint(p.Count, " ", p.Covers))
	}
	return r, covers
}

func TestProposals(t *testing.T) {
	for name, test := range map[string]struct {
		policy, commands, refused string
		want                      []string
	}{
		"once is not enough":    {baseline, "git push origin a", "", nil},
		"narrow for one target": {baseline, "git push origin a;git push -u origin a", "", []string{"2 pushing to a"}},
		"broad for several": {baseline, "git push origin a;git push origin b;git push origin main", "",
			[]string{"2 pushing to any but the main branches"}},
		"never what was refused": {baseline, "git push origin a;git push origin a;git push origin b;git push origin b",
			"git push origin b", []string{"2 pushing to a"}},
		"nothing weighty": {baseline, "dropdb shop;dropdb shop;git push -f origin a;git push -f origin a", "", nil},
		"two rules for one call": {baseline, "ssh box ls && npm publish;ssh box ls && npm publish", "",
			[]string{"2 running commands on box", "2 publishing with npm publish"}},
		"not past always_confirm": {`{"extends": ["toolgate:baseline"], "tools": {"terminal": {"always_confirm": ["push"]}}}`,
			"git push origin a;git push origin a", "", nil},
		"commands, the most frequent first": {`{"default": "confirm"}`, "ls;ls;go vet a;go vet b;go vet b", "",
			[]string{"3 go vet, with any arguments", "2 ls"}},
		"no secret": {`{"default": "confirm"}`, "mysql -phunter2 shop;mysql -phunter2 shop", "", nil},
	} {
		t.Run(name, func(t *testing.T) {
			home := fixture.Enter(t, fixture.Files{fixture.Global: test.policy})
			var lines strings.Builder
			for command := range strings.SplitSeq(test.commands, ";") {
				fmt.Fprintf(&lines, `{"tool": "bash", "input": {"command": %q}}`+"\n", command)
			}
			h := NewHistory(loader.New())
			fixture.Must(t, h.ReadCalls("calls", strings.NewReader(lines.String())))
			refusal := journal.Entry{Event: journal.Answer, Answer: "deny", Project: home.Path("app"), Line: test.refused}
			fixture.Must(t, h.ReadLog([]journal.Entry{refusal}, false))
			r, got := report(t, h)
			if !slices.Equal(got, test.want) || r.AskedBefore == 0 || strings.Contains(fmt.Sprint(r), "hunter2") {
				t.Errorf("got %q of %+v", got, r)
			}
		})
	}
}

func TestTranscriptsAndLog(t *testing.T) {
	home := fixture.Enter(t, fixture.Files{fixture.Global: baseline})
	call := func(id, command string) string {
		const line = `{"type":"message","message":{"content":[{"type":"toolCall","id":%q,"name":"bash","arguments":{"command":%q}}]}}`
		return fmt.Sprintf(line, id, command)
	}
	home.Write(".omp/agent/sessions/app/1.jsonl", strings.Join([]string{
		fmt.Sprintf("\ufeff"+`{"type":"session","cwd":%q}`, home.Path("app")),
		call("1", "ls"), call("2", "npm publish"), call("2", "npm publish"), call("3", "ssh box ls") + "\r",
		call("4", "torn")[:90], "\x00\x00", "", `{"image":"` + strings.Repeat("A", maxLine) + `"}`, call("5", "ls"),
	}, "\n"))
	h := NewHistory(loader.New())
	fixture.Must(t, h.ReadTranscripts())
	app := home.Path("app")
	fixture.Must(t, h.ReadLog([]journal.Entry{
		{Event: journal.Prompt, Project: app, Line: "npm publish"}, // the transcript has it too
		{Event: journal.Answer, Project: app, Line: "npm publish", Answer: "once"},
		{Event: journal.Block, Project: app, Inputs: []journal.Input{{Tool: "write_file", Text: "/srv/out/a"}}},
		{Event: journal.Prompt, Project: app, Findings: []journal.Finding{{Tool: "edit_file", Input: "/srv/out/b"}}}, // of format 1
	}, true))
	r, got := report(t, h)
	if !slices.Equal(got, []string{"2 changing anything in /srv/out/"}) ||
		r.Calls != 6 || r.Damaged != 2 || r.AskedBefore != 4 || r.AskedAfter != 2 {
		t.Errorf("got %q of %+v", got, r)
	}
}

func TestProposalsAreForTheirProject(t *testing.T) {
	home := fixture.Enter(t, fixture.Files{fixture.Global: baseline, "lib/.git/HEAD": ""})
	var lines strings.Builder
	for _, dir := range []string{"app", "app", "lib", "gone", "gone"} {
		fmt.Fprintf(&lines, `{"cwd": %q, "tool": "bash", "input": {"command": "npm publish"}}`+"\n", home.Path(dir))
	}
	l := loader.New()
	h := NewHistory(l)
	fixture.Must(t, h.ReadCalls("calls", strings.NewReader(lines.String())))
	r, _ := report(t, h)
	if len(r.Proposals) != 1 || r.Proposals[0].Project != home.Path("app") || r.AskedAfter != 3 {
		t.Fatalf("got %+v", r)
	}
	fixture.Must(t, r.Proposals[0].Record(l))
	h = NewHistory(loader.New())
	fixture.Must(t, h.ReadCalls("calls", strings.NewReader(lines.String())))
	if r, _ = report(t, h); r.AskedBefore != 3 || home.Read(fixture.Global) != baseline || home.Read(fixture.Project) != "" {
		t.Errorf("got %+v", r)
	}
}

func TestAllowRulesOfClaudeCode(t *testing.T) {
	home := fixture.Enter(t, fixture.Files{
		fixture.Global: baseline,
		".claude/settings.json": `{"permissions": {"allow": [
			"Bash(git push:*)", "Bash(npm test *)", "Bash(ssh:*)", "Bash(git push -f origin topic)", "Read", "WebFetch(domain:a.test)"]}}`,
		"app/.claude/settings.local.json": `{"permissions": {"allow": ["Bash(npm publish)", "Edit(//srv/out/**)"]}}`,
		"app/.claude/settings.json":       `{"permissions": {"allow": ["Bash(gh pr merge:*)"]}}`,
	})
	h := NewHistory(loader.New())
	h.ReadClaudeRules()
	r, _ := report(t, h)
	var got []string
	for _, p := range r.Proposals {
		got = append(got, p.Covers+strings.TrimPrefix(p.Project, home.Dir))
	}
	want := []string{"pushing to any but the main branches", "publishing with npm publish/app", "changing anything in /srv/out//app"}
	open := []string{"Bash(ssh:*)", "Bash(git push -f origin topic)"}
	if asks, total := ClaudeAsks(loader.New()); asks != 5 || total != 8 || !slices.Equal(got, want) || !slices.Equal(r.Claude.Open, open) {
		t.Errorf("%d of %d ask; got %q and %q", asks, total, got, r.Claude.Open)
	}
}
