package samples

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/valyala/fastjson"
	"golang.org/x/text/encoding/unicode"

	"toolgate/bundle"
	"toolgate/compiler"
	"toolgate/compiler/analysis"
	"toolgate/runtime"
	"toolgate/runtime/host"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/protect"
)

var policies = []string{"tool-permissions.json", "strict.json", "project.json"}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// compile takes the project's sample as an untrusted project's, and any other as the user's own.
func compile(name, text string) *bundle.Bundle {
	sources := []compiler.Source{{Path: "/" + name, Data: []byte(text), AutoMode: name == protect.AutoFile}}
	if name == "project.json" {
		return must(compiler.Merge(compile("allow.json", `{"default": "allow"}`), sources, false))
	}
	return must(compiler.Compile(sources))
}

func text(name string) string { return string(must(os.ReadFile(name))) }

// gate decides in a project that is not on the disk, and so is in no temporary folder.
func gate(b *bundle.Bundle, home string) *runtime.Gate {
	return runtime.New(b, &paths.Workspace{Root: home + "/shop", Cwd: home + "/shop", Home: home, AgentDir: home + "/.omp/agent"})
}

func TestSamplesAreClean(t *testing.T) {
	for _, name := range must(filepath.Glob("*.json")) {
		b := compile(name, text(name))
		for _, d := range append(b.Diagnostics, analysis.Lint(b, program.Wrappers())...) {
			t.Error(d)
		}
	}
}

func TestPatternsAreShortEnoughToRead(t *testing.T) {
	const longest = 120
	for _, name := range policies {
		for _, tool := range compile(name, text(name)).Tools {
			for _, rule := range tool.Rules {
				if len(rule.Pattern) > longest {
					t.Errorf("%s: the pattern has %d characters", rule.At, len(rule.Pattern))
				}
			}
		}
	}
}

// savings are the ways in which editors and people save a file.
var savings = map[string]func(string) string{
	"as it is":         strings.Clone,
	"CRLF and a BOM":   func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
	"CR":               strings.NewReplacer("\n", "\r").Replace,
	"tabs, no last LF": func(text string) string { return strings.ReplaceAll(strings.TrimSpace(text), "  ", "\t") + " // café" },
	"UTF-16": func(text string) string {
		return must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text))
	},
	"other case": strings.NewReplacer(`"always_confirm"`, `"alwaysConfirm"`, `"always_deny"`, `"Always-Deny"`, `"confirm"`, `"CONFIRM"`,
		`"outside"`, `"Outside"`, `"write_file"`, `"WriteFile"`, `"pattern"`, `"Pattern"`).Replace,
}

// callOf reads the shorthands that the samples' tests use.
func callOf(test bundle.Test) host.Call {
	target := host.Text(fastjson.MustParse(test.Input))
	switch test.Tool {
	case "fetch":
		return host.NewCall("read", "path", target)
	case "delete":
		return host.NewCall("edit", "input", "*** Delete File: "+target)
	}
	return host.NewCall(test.Tool, "command", target, "path", target, "old_string", "a")
}

func TestSamplesPassTheirOwnTestsHoweverSaved(t *testing.T) {
	for _, name := range policies {
		tests := compile(name, text(name)).Tests
		if len(tests) == 0 && name != protect.PolicyFile { // its owner would have to change them with each default
			t.Errorf("%s has no tests", name)
		}
		for saving, save := range savings {
			b := compile(name, save(text(name)))
			for _, home := range []string{"/home/nobody", "/Users/Zoë Müller/Mes projets (2)"} {
				g := gate(b, home)
				for _, test := range tests {
					if got := g.Decide(callOf(test)).Mode; got != test.Expect {
						t.Errorf("%s, %s, in %s: got %s, want %s", test.At, saving, home, got, test.Expect)
					}
				}
			}
		}
	}
}

func TestAutoSampleHandsCommandsToTheJudge(t *testing.T) {
	g := gate(compile(protect.AutoFile, Auto), "/home/nobody")
	for command, want := range map[string]bundle.Mode{"go test ./...": bundle.Allow, "mystery": bundle.Confirm,
		"cat ~/.ssh/id_rsa": bundle.Deny} {
		if got := g.Decide(host.NewCall("bash", "command", command)).Mode; got != want {
			t.Errorf("%s: got %s, want %s", command, got, want)
		}
	}
}
