package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"
)

// undo times what keeping copies adds to a hook, beside the shadow repository that other agents take snapshots in.
// It works on a copy of the project, with a few edits.
func (b *bench) undo() {
	on := *b
	on.project = b.home + "/undo-app"
	check(b.command(b.baseline, "cp", "-Rp", b.project, on.project).Run())
	off := on
	off.baseline = b.withoutUndo(b.baseline)
	git := func(args ...string) { check(on.command(b.baseline, "git", args...).Run()) }
	for i := range 5 {
		write(fmt.Sprint(on.project, "/draft", i, ".md"), fmt.Append(nil, "a draft ", i))
	}
	time.Sleep(time.Second) // so that git's index, once refreshed, is newer than the files
	git("status")

	hook, store, shadow := []string{b.hook, "hook", "claude"}, b.home+"/.omp/toolgate/undo", b.home+"/shadow.git"
	snapshot := func() {
		git("--git-dir", shadow, "--work-tree", on.project, "add", "-A")
		git("--git-dir", shadow, "write-tree")
	}
	test := on.event("PreToolUse", "Bash", "command", "go test ./...")
	git("init", "-q", "--bare", shadow)
	off.hooked(hook, test)() // these compile the policies
	on.hooked(hook, on.event("PreToolUse", "Bash", "command", "ls"))()
	check(os.RemoveAll(store))
	t := medians(1, off.hooked(hook, test), on.hooked(hook, test), snapshot)
	b.beside("undo's first copy", t[1]-t[0], "a shadow repository", t[2])
	own, theirs := diskUsage(store), diskUsage(shadow)
	ratio := fmt.Sprintf("%.4fx", float64(own)/float64(theirs))
	b.row("  its size in KiB", own>>10, ratio, "a shadow repository", theirs>>10)

	t = medians(21, off.hooked(hook, test), on.hooked(hook, test), func() { git("status") })
	b.beside("  a later look, before an unread command", t[1]-t[0], "git status", t[2])

	draft, edits := on.project+"/draft0.md", 0
	edit := on.event("PreToolUse", "Write", "file_path", draft)
	edited := on.event("PostToolUse", "Write", "file_path", draft)
	change := func() { edits++; write(draft, fmt.Append(nil, "a draft, version ", edits)) }
	t = medians(201, off.hooked(hook, edit), off.hooked(hook, edited),
		change, on.hooked(hook, edit), change, on.hooked(hook, edited))
	b.row("  added before an edit", t[3]-t[0])
	b.row("  added after it", t[5]-t[1])

	calls, sum := on.sampleEvents(), make([]time.Duration, 3)
	for _, events := range calls {
		around := func(b *bench) func() { return func() { b.hooked(hook, events[0])(); b.hooked(hook, events[1])() } }
		for i, took := range medians(1, around(&off), around(&on), func() { snapshot(); snapshot() }) {
			sum[i] += took
		}
	}
	what := fmt.Sprintf("  added around %d calls of the workload", len(calls))
	b.beside(what, sum[1]-sum[0], "a snapshot before and after each", sum[2])
}

// sampleEvents returns the events before and after some calls from all over the workload. The calls themselves are
// never run.
func (b *bench) sampleEvents() (pairs [][2]string) {
	const most = 100
	calls := slices.Clone(b.calls)
	newNamer(6).Shuffle(len(calls), func(i, j int) { calls[i], calls[j] = calls[j], calls[i] })
	for _, line := range calls[:min(len(calls), most)] {
		var call struct {
			Tool  string
			Input struct{ Command, Path string }
		}
		_ = json.Unmarshal(line, &call) // any other call counts as a read
		tool, key, value := "Read", "file_path", call.Input.Path
		switch call.Tool {
		case "bash":
			tool, key, value = "Bash", "command", call.Input.Command
		case "write", "edit":
			tool = "Write"
		}
		before, after := b.event("PreToolUse", tool, key, value), b.event("PostToolUse", tool, key, value)
		pairs = append(pairs, [2]string{before, after})
	}
	return pairs
}

func diskUsage(dir string) (size int64) {
	check(filepath.Walk(dir, func(_ string, info fs.FileInfo, err error) error {
		if err == nil {
			size += info.Sys().(*syscall.Stat_t).Blocks * 512
		}
		return err
	}))
	return size
}
