package journal

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"
)

func TestEndsAreJoinedToTheirCalls(t *testing.T) {
	dir := t.TempDir()
	for _, e := range []Entry{
		{Event: Run, Call: "ok"}, {Event: Run, Call: `fails"é`}, {Event: Ran, Call: `fails"é`, Failed: true}, {Event: Ran, Call: "ok"},
		{Event: Ran, Call: "a read"}, {Event: Run, Call: "hangs"}, {Event: Ran, Call: "hangs", Session: "another"},
		{Event: Prompt, Call: "asked"}, {Event: Ran, Call: "asked"}, {Event: Prompt, Call: "asked"},
		{Event: Prompt, Call: "denied"}, {Event: Answer, Call: "denied", Answer: "deny"}, {Event: Prompt},
		{Event: Prompt, Call: "first", Code: "c0ffee"}, {Event: Prompt, Call: "again", Code: "c0ffee"},
	} {
		must(t, Append(dir, e))
	}
	entries := read(t, dir)
	if slices.ContainsFunc(entries, func(e Entry) bool { return e.Call == "a read" }) {
		t.Error("the end of a read is in the log")
	}
	var got []string
	for _, e := range Fold(entries) {
		got = append(got, fmt.Sprintf("%s %s %s ended=%t failed=%t stopped=%t", e.Event, e.Call, e.Answer, e.Ended, e.Failed, e.Stopped()))
	}
	want := []string{
		"run ok  ended=true failed=false stopped=false",
		"run fails__  ended=true failed=true stopped=false",
		"run hangs  ended=false failed=false stopped=false",
		"prompt asked  ended=false failed=false stopped=false",
		"run asked host ended=true failed=false stopped=false",
		"prompt asked  ended=false failed=false stopped=true",
		"prompt denied  ended=false failed=false stopped=false",
		"answer denied deny ended=false failed=false stopped=false",
		"prompt   ended=false failed=false stopped=false",
		"prompt first  ended=false failed=false stopped=false",
		"prompt again  ended=false failed=false stopped=true",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestAnEndFindsItsCallAcrossRotation(t *testing.T) {
	dir := t.TempDir()
	fillUp(t, dir)
	must(t, Append(dir, Entry{Event: Run, Call: "long"}))
	for older := []string(nil); older == nil; older, _ = filepath.Glob(filepath.Join(dir, olderFile)) {
		must(t, Append(dir, Entry{Event: Block}))
	}
	must(t, Append(dir, Entry{Event: Ran, Call: "long"}))
	if !Fold(read(t, dir))[0].Ended {
		t.Error("the end is lost")
	}
}
