package samples

import (
	"slices"
	"strings"
	"testing"

	"toolgate/bundle"
	"toolgate/compiler"
	"toolgate/runtime/host"
	"toolgate/runtime/protect"
)

// old holds what 0.1.0 stored: its baseline, the rules that its dialog and `trust` recorded, and an auto-mode file.
const old = "testdata/0.1.0/"

func compileOld(names ...string) *bundle.Bundle {
	var sources []compiler.Source
	for _, name := range names {
		sources = append(sources, compiler.Source{Path: old + name, Data: []byte(text(old + name)), AutoMode: name == protect.AutoFile})
	}
	return must(compiler.Compile(sources))
}

func TestTheFilesOfTheFirstReleaseOpenWhole(t *testing.T) {
	b := compileOld(protect.PolicyFile, protect.LocalFile, protect.AutoFile)
	rules := map[string]int{}
	for _, tool := range b.Tools {
		for _, rule := range tool.Rules {
			rules[strings.TrimPrefix(rule.At.File, old)]++
		}
	}
	if rules[protect.PolicyFile] != 70 || rules[protect.LocalFile] != 5 || rules[protect.AutoFile] != 2 || len(b.Diagnostics) > 0 {
		t.Errorf("the rules in force are %v, with %v", rules, b.Diagnostics)
	}
	if !slices.Equal(b.TrustedProjects, []string{"/home/nobody/shop"}) {
		t.Errorf("the trusted projects are %q", b.TrustedProjects)
	}
	g := gate(b, "/home/nobody")
	expect(t, g, bundle.Allow, bash("mystery build -v"))
	expect(t, g, bundle.Confirm, bash("mystery deploy"))
	expect(t, g, bundle.Deny, bash("ls && make release"))

	g = gate(compileOld(protect.LocalFile), "/home/nobody")
	for _, call := range []host.Call{
		bash("make docs"), bash("go vet ./..."), host.NewCall("write", "path", "src/b.ts"),
		host.NewCall("read", "path", "/usr/share/dict/words"), host.NewCall("read", "path", "https://example.com/b"),
	} {
		expect(t, g, bundle.Allow, call)
	}
	expect(t, g, bundle.Confirm, bash("make"))
}

func TestTheOldBaselineMeansWhatItMeant(t *testing.T) {
	b := compileOld(protect.PolicyFile)
	g := gate(b, "/home/nobody")
	for _, test := range b.Tests {
		expect(t, g, test.Expect, callOf(test))
	}
	expect(t, g, bundle.Confirm, bash("npm ci"))
	expect(t, g, bundle.Allow, bash("dropdb shop")) // it has no entry for any effect
}

func TestAnOldCopyOfTheBaselineIsKnown(t *testing.T) {
	copied := text(old + protect.PolicyFile)
	for policy, want := range map[string]bool{
		copied: true,
		strings.NewReplacer("npx|bunx", "bunx", "sudo|", "", "terraform|", "").Replace(copied): true,
		Baseline:            false,
		text("strict.json"): false,
		`{"tools": {"terminal": {"always_confirm": ["^wget .*--(post-file|post-data|body-file|body-data|method)"]}}}`: false,
	} {
		if file, got := CopiesOldBaseline(compile(protect.PolicyFile, policy)); got != want || got && file != "/"+protect.PolicyFile {
			t.Errorf("%.60q: got %q, %v", policy, file, got)
		}
	}
}

// The files are what 0.2.0's `init --auto` wrote, with the rules that its dialog recorded.
func TestTheFilesOfTheSecondReleaseOpenWhole(t *testing.T) {
	const dir = "testdata/0.2.0/"
	b := must(compiler.Compile([]compiler.Source{
		{Path: dir + protect.PolicyFile, Data: []byte(text(dir + protect.PolicyFile))},
		{Path: dir + protect.AutoFile, Data: []byte(text(dir + protect.AutoFile)), AutoMode: true},
	}))
	if len(b.Diagnostics) > 0 || b.Sandbox != bundle.SandboxOff || b.Undo != bundle.DefaultUndo {
		t.Errorf("its settings are %+v, with %v", b.Settings, b.Diagnostics)
	}
	g := gate(b, "/home/nobody")
	for _, command := range []string{"git push origin fix", "pkill vite", "touch /opt/notes/b.txt", "ssh build.example.com uptime"} {
		expect(t, g, bundle.Allow, bash(command))
	}
	for _, command := range []string{"git push origin main", "pkill node", "touch /opt/b.txt", "mystery build"} {
		expect(t, g, bundle.Confirm, bash(command))
	}
}
