package journal

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode/utf8"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, dir string) []Entry {
	t.Helper()
	entries, err := Read(dir)
	must(t, err)
	return entries
}

func TestRoundTrip(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	if got := read(t, dir); got != nil {
		t.Fatalf("an absent log holds %v", got)
	}
	want := Entry{
		Time: time.Date(2026, 1, 2, 3, 4, 5, 0, time.UTC), Event: Answer, Host: "pi", Session: "s1", Subagent: "Scout",
		Project: "/app", Cwd: "/app/web", Tool: "bash", Line: strings.Repeat("a && b\n", maxText), Answer: "deny", Code: "c0ffee",
		Inputs: []Input{{"read_file", "a"}}, Effects: []Effect{{"push", "topic", true}},
		Findings: []Finding{{"confirm", "terminal", "a && b\nc", `^a\b`, "policy.json:1:2"}},
	}
	must(t, Append(dir, want))
	if got := read(t, dir); !reflect.DeepEqual(got, []Entry{want}) {
		t.Errorf("got %v, want %v", got, want)
	}
	info, err := os.Stat(filepath.Join(dir, currentFile))
	must(t, err)
	if info.Mode().Perm() != 0o600 {
		t.Errorf("mode is %v", info.Mode())
	}
}

func TestMasksThenCuts(t *testing.T) {
	const secret = "TOKEN=hunter2"
	straddling := strings.Repeat("é", maxText/2-8) + " ghp_" + strings.Repeat("hunter2", 6) + strings.Repeat(" é", 8*maxText)
	findings := slices.Repeat([]Finding{{"deny", secret, secret, secret, secret}}, 2*maxItems)
	findings[0].Input = straddling
	dir := t.TempDir()
	must(t, Append(dir, Entry{
		Subagent: secret, Tool: secret, Line: secret, Inputs: []Input{{secret, secret}},
		Effects: []Effect{{Target: secret}}, Findings: findings,
	}))

	raw, err := os.ReadFile(filepath.Join(dir, currentFile))
	must(t, err)
	if bytes.Contains(raw, []byte("hunter")) {
		t.Errorf("the log holds a secret: %s", raw)
	}
	got := read(t, dir)[0]
	if input := got.Findings[0].Input; len(got.Findings) != maxItems || len(input) > maxText+len("…") || !utf8.ValidString(input) {
		t.Errorf("kept %d findings, the first with input %q", len(got.Findings), input)
	}
	if got.Time.IsZero() || findings[1].Input != secret {
		t.Errorf("time is %v and the caller's input became %q", got.Time, findings[1].Input)
	}
}

func TestSkipsDamagedLines(t *testing.T) {
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, olderFile), []byte(`{"v":1,"tool":"a"}`+"\n"+`{"v":1,"to`), 0o600))
	must(t, os.WriteFile(filepath.Join(dir, currentFile), []byte(`{"v":1,"tool":"b"}`+"\nnull\n"+`{"v":4}`+"\n"+`{"v":1,"to`), 0o644))
	must(t, Append(dir, Entry{Tool: "c"}))
	var tools []string
	for _, e := range read(t, dir) {
		tools = append(tools, e.Tool)
	}
	if !slices.Equal(tools, []string{"a", "b", "c"}) {
		t.Errorf("got %q", tools)
	}
}

// fillUp leaves room in the current file for only a few more entries.
func fillUp(t *testing.T, dir string) {
	t.Helper()
	must(t, appendLine(filepath.Join(dir, currentFile), bytes.Repeat([]byte{' '}, maxFileSize-1000)))
}

func TestRotationDropsTheOldest(t *testing.T) {
	dir := t.TempDir()
	const rounds, perRound = 3, 30
	for i := range rounds * perRound {
		if i%perRound == 0 {
			fillUp(t, dir)
		}
		must(t, Append(dir, Entry{Tool: strconv.Itoa(i)}))
	}
	entries := read(t, dir)
	if len(entries) < perRound || len(entries) >= rounds*perRound {
		t.Fatalf("%d entries are left", len(entries))
	}
	for i, e := range entries {
		if want := strconv.Itoa(rounds*perRound - len(entries) + i); e.Tool != want {
			t.Fatalf("entry %d is %s, want %s", i, e.Tool, want)
		}
	}
	if files, _ := os.ReadDir(dir); len(files) != 2 {
		t.Errorf("the folder holds %v", files)
	}
}

func TestProcessesLoseNothingAcrossRotation(t *testing.T) {
	const writers, each, variable = 8, 20, "JOURNAL_TEST_DIR"
	if dir := os.Getenv(variable); dir != "" {
		for range each {
			must(t, Append(dir, Entry{Event: Block}))
		}
		return
	}
	dir := t.TempDir()
	fillUp(t, dir)
	var children []*exec.Cmd
	for range writers {
		child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), variable+"="+dir)
		must(t, child.Start())
		children = append(children, child)
	}
	for _, child := range children {
		must(t, child.Wait())
	}
	if got := len(read(t, dir)); got != writers*each {
		t.Errorf("%d entries of %d are left", got, writers*each)
	}
}

func TestSummarize(t *testing.T) {
	push := Finding{Tool: "terminal", Rule: "^git push", Input: "git push", Where: "p:3:1"}
	moved := Finding{Tool: "terminal", Rule: "^git push", Input: "git push -u", Where: "p:4:1"}
	env := Finding{Tool: "read_file", Rule: "env", Input: ".env"}
	got := Summarize([]Entry{
		{Event: Answer, Answer: "deny", Findings: []Finding{{Rule: "its prompt was rotated away"}}},
		{Event: Prompt, Findings: []Finding{env, push, push}},
		{Event: Answer, Answer: "deny", Findings: []Finding{env, push, push}},
		{Event: Prompt, Findings: []Finding{moved}},
		{Event: Answer, Answer: "once", Findings: []Finding{moved}},
		{Event: Block, Findings: []Finding{env, {Rule: "only blocks"}}},
	})
	want := []Tally{
		{"read_file", "env", "", ".env", 1, 1, map[string]int{"deny": 1}},
		{"terminal", "^git push", "p:4:1", "git push -u", 2, 0, map[string]int{"deny": 1, "once": 1}},
		{"", "only blocks", "", "", 0, 1, map[string]int{}},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
