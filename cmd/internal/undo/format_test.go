package undo

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"toolgate/cmd/internal/fixture"
	"toolgate/runtime/paths"
)

// testdata holds a store as 0.3.0 wrote it, of a project that no longer exists. It must open whole in every later release.
func TestFormat1Opens(t *testing.T) {
	h, err := (&Store{Dir: "testdata"}).History(&paths.Workspace{Root: "/"})
	fixture.Must(t, err)
	var got []string
	for _, r := range h.Calls {
		for _, c := range r.Changes {
			var content strings.Builder
			if c.Before.HasContent() {
				fixture.Must(t, h.content(&content, c.Path, &c.Before))
			}
			if _, name, below := strings.Cut(c.Path, "/app/"); below {
				got = append(got, fmt.Sprintf("%s: %s %s %v %q", r.Subject, c.Verb(), name, c.Before.Mode, &content))
			}
		}
		for _, m := range r.Moves {
			got = append(got, m.Ref)
		}
	}
	want := []string{
		`rm a: deleted a -rw-r--r-- "one\n"`, `!rm b; git branch -D old: deleted b -rw-r--r-- "two\n"`, "refs/heads/old",
		`rm -r d: deleted d drwxr-xr-x ""`, `rm -r d: deleted d/c -rw------- "three\n"`,
	}
	if !slices.Equal(got, want) || h.damaged != nil || h.Calls[0].Limits.Days != 7 {
		t.Errorf("got %q, and damage %v", got, h.damaged)
	}
}
