package main

import (
	"bytes"
	"fmt"
	"os/exec"
	"testing"
)

// folders times the walks of the project, beside ripgrep's search of it.
func (b *bench) folders() {
	if _, err := exec.LookPath("rg"); err != nil {
		b.row("the folder walks", "skipped: install ripgrep", "", "", "")
		return
	}
	search := func() { _ = b.command(b.small, "rg", "-q", "NoSuchText", ".").Run() } // it finds nothing, and so fails
	files := bytes.Count(must(b.command(b.small, "rg", "--files", ".").Output()), []byte("\n"))
	for _, command := range []string{"grep -rn NoSuchText .", "rg NoSuchText", "rm -rf ./internal ./src",
		"find . -name '*_test.go' | xargs wc -l"} {
		decide := b.deciding(b.baseline, command)
		t := medians(9, decide, search)
		b.beside(fmt.Sprintf("decide %s, %d files", command, files), t[0], "rg's search", t[1])
		b.budget("  its allocations per 1,000 files", int(testing.AllocsPerRun(1, decide))*1000/max(files, 1000), maxWalkAllocations)
	}
}
