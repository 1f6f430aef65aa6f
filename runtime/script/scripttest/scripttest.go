// Package scripttest holds what the tests of the readers share.
package scripttest

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/script"
)

// Describe writes a reading as the tests spell it: steps, facts, and ? for a gap, with the steps that it holds.
func Describe(r script.Reading) string {
	parts := describeSteps(r.Steps)
	for _, fact := range r.Facts {
		kind := map[op.FactKind]string{op.DeletesData: "deletes", op.RunsFetched: "runs"}[fact.Kind]
		parts = append(parts, strings.TrimSpace(cmp.Or(kind, "prints")+" "+fact.Name))
	}
	for _, gap := range r.Gaps {
		parts = append(parts, strings.TrimSpace("? "+strings.Join(describeSteps(gap.Steps), ", ")))
	}
	return paths.Show(strings.Join(parts, "; "))
}

func describeSteps(steps []script.Step) (lines []string) {
	for _, step := range steps {
		words := slices.DeleteFunc(slices.Clone(step.Words), func(word string) bool { return word == "--" })
		line := strings.Join(words, " ") + strings.TrimSpace(step.Text)
		if step.Dir != "" {
			line += " @" + step.Dir
		}
		lines = append(lines, strings.ReplaceAll(line, script.Pattern, ""))
	}
	return lines
}

// Check takes cases that are a text, " => ", and what is found in it. One that ends in ? may have any steps after that.
func Check(t *testing.T, cases []string, read func(string) script.Reading) {
	t.Helper()
	for _, c := range cases {
		at := strings.LastIndex(c, " =>")
		got, want := Describe(read(c[:at])), strings.TrimSpace(c[at+3:])
		agrees := got == want || strings.HasSuffix(want, "?") && strings.HasPrefix(got, want)
		if !agrees {
			t.Errorf("%s\n\tgot %s", c, got)
		}
	}
}

// Project lays out files, and returns their workspace.
func Project(t *testing.T, files map[string]string) *paths.Workspace {
	t.Helper()
	root, err := filepath.EvalSymlinks(t.TempDir())
	for name, text := range files {
		if name = filepath.Join(root, name); err == nil {
			err = os.MkdirAll(filepath.Dir(name), 0o755)
		}
		if err == nil {
			err = os.WriteFile(name, []byte(text), 0o644)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return &paths.Workspace{Root: root, Cwd: root, Home: "/home/dev"}
}
