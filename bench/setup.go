package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"text/tabwriter"
	"time"

	"toolgate/bundle"
	"toolgate/compiler"
	"toolgate/runtime"
	"toolgate/samples"
)

// A bench is a scratch home with a project in it, two policies and a workload.
type bench struct {
	report
	options
	home, project   string
	toolgate, empty string
	small, large    policy
	calls           [][]byte // JSON lines
	callsFile       string

	perCall, perLarge time.Duration // of check --json, to set beside another extension
}

// A policy is an agent directory.
type policy struct {
	dir     string
	sources []compiler.Source
	*bundle.Bundle
	rules int
}

func (p policy) String() string { return fmt.Sprint(p.rules, " rules") }

const largeRules = 1000

func newBench(dir string, o options) *bench {
	dir = must(filepath.EvalSymlinks(dir))
	b := &bench{options: o, home: dir + "/home", project: dir + "/home/app", toolgate: dir + "/toolgate", empty: dir + "/empty", callsFile: dir + "/calls.jsonl"}
	b.out = tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	check(os.MkdirAll(b.project+"/.git", 0o755))
	for binary, source := range map[string]string{b.toolgate: "toolgate/cmd/toolgate", b.empty: "toolgate/bench/empty"} {
		build := exec.Command("go", "build", "-trimpath", "-o", binary, source)
		build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
		check(build.Run())
	}
	text := []byte(samples.Baseline)
	if o.policy != "" {
		text = must(os.ReadFile(o.policy))
	}
	b.small = newPolicy(b.home+"/.omp/agent", text)
	b.large = newPolicy(b.home+"/large", text, generatedRules(largeRules-b.small.rules))

	if o.calls == "" {
		b.calls = generatedCalls()
	} else {
		b.calls = b.readCalls()
	}
	write(b.callsFile, bytes.Join(b.calls, nil))
	b.row("what", "toolgate", "ratio", "beside", "")
	return b
}

// write dates a file back, as a policy in daily use is: one that has just changed is read again for each call.
func write(name string, data []byte) {
	check(os.MkdirAll(filepath.Dir(name), 0o755))
	check(os.WriteFile(name, data, 0o644))
	check(os.Chtimes(name, time.Time{}, time.Now().Add(-time.Hour)))
}

func newPolicy(dir string, texts ...[]byte) policy {
	p := policy{dir: dir}
	for i, text := range texts {
		name := dir + "/" + []string{runtime.PolicyFile, runtime.LocalFile}[i]
		write(name, text)
		p.sources = append(p.sources, compiler.Source{Path: name, Data: text})
	}
	p.Bundle = must(compiler.Compile(p.sources))
	for _, tool := range p.Tools {
		for range tool.Rules {
			p.rules++
		}
	}
	return p
}

// command returns a command that runs in the project, under a policy.
func (b *bench) command(p policy, name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Stderr = b.project, os.Stderr
	cmd.Env = []string{"HOME=" + b.home, "PATH=" + os.Getenv("PATH"), "PI_CODING_AGENT_DIR=" + p.dir}
	return cmd
}

func callLine(tool string, input map[string]string) []byte {
	return append(must(json.Marshal(map[string]any{"tool": tool, "input": input})), '\n')
}

func bashLine(command string) []byte { return callLine("bash", map[string]string{"command": command}) }

func (b *bench) readCalls() (calls [][]byte) {
	text := string(must(os.ReadFile(b.options.calls)))
	if b.recordedIn != "" {
		text = strings.NewReplacer(b.recordedIn, b.project, filepath.Dir(b.recordedIn), b.home).Replace(text)
	}
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); strings.HasPrefix(line, `{"`) {
			calls = append(calls, []byte(line+"\n"))
		} else if line != "" {
			calls = append(calls, bashLine(line))
		}
	}
	return calls
}

// A namer makes up words, the same ones in every run.
type namer struct{ *rand.Rand }

func newNamer(seed uint64) namer { return namer{rand.New(rand.NewPCG(seed, seed))} }

// fill puts a new word for each % in a text.
func (n namer) fill(text string) string {
	for strings.Contains(text, "%") {
		var word []byte
		for range 2 + n.IntN(2) {
			word = append(word, "bcdfghklmnprstvz"[n.IntN(16)], "aeiou"[n.IntN(5)])
		}
		text = strings.Replace(text, "%", string(word), 1)
	}
	return text
}

func generatedRules(n int) []byte {
	shapes := [][3]string{
		{"terminal", "always_allow", `^% (%|%)\b`},
		{"terminal", "always_allow", `^%\s+%(\s|$)`},
		{"terminal", "always_allow", `^git %(\s|$)`},
		{"terminal", "always_confirm", `^% .*--%`},
		{"terminal", "always_confirm", `^(?=[\s\S]*\b%\b)(?=[\s\S]*\b%\b)`},
		{"terminal", "always_deny", `\b%\s+%\b`},
		{"read_file", "always_deny", `(^|/)\.%(/|$)`},
		{"write_file", "always_confirm", `^%/%/`},
		{"edit_file", "always_confirm", `\.%$`},
		{"fetch", "always_allow", `^https://%\.example/`},
	}
	names, tools := newNamer(1), map[string]map[string][]string{}
	for i := range max(n, 0) {
		shape := shapes[i%len(shapes)]
		if tools[shape[0]] == nil {
			tools[shape[0]] = map[string][]string{}
		}
		tools[shape[0]][shape[1]] = append(tools[shape[0]][shape[1]], names.fill(shape[2]))
	}
	return must(json.Marshal(map[string]any{"tools": tools}))
}

func generatedCalls() (calls [][]byte) {
	commands := []string{
		"git status --short",
		"git diff HEAD~1 -- internal/%/%.go | head -80",
		"go test -run Test% -count=1 ./internal/%/... 2>&1 | tail -30",
		`grep -rn "func %" --include='*.go' internal/% | head`,
		"cd web && npm run lint -- --fix",
		"ls -la internal/%",
		"sed -n '10,60p' internal/%/%.go",
		`find . -name '*_%.go' -not -path './vendor/*' | xargs wc -l`,
		"mkdir -p /tmp/% && cp testdata/%.json /tmp/%/",
		`for f in % % %; do echo "== $f"; cat "docs/$f.md"; done`,
		"git add -A && git commit -m \"$(cat <<'EOF'\nRename % to %\n\nThe old name said too little.\nEOF\n)\"",
		"gh pr view 12 --json title,body --jq .title",
		"make build > /tmp/%.log 2>&1 || tail /tmp/%.log",
		"git push origin %",
	}
	names := newNamer(2)
	for range 200 {
		for _, command := range commands {
			calls = append(calls, bashLine(names.fill(command)))
		}
		calls = append(calls,
			callLine("read", map[string]string{"path": names.fill("/usr/share/%/%.txt:1-80")}),
			callLine("grep", map[string]string{"pattern": names.fill("%"), "path": "internal"}),
			callLine("write", map[string]string{"path": names.fill("internal/%/%.go"), "content": strings.Repeat(names.fill("var % = %\n"), 40)}))
	}
	return calls
}

// largeCommand is 64 KB of ordinary steps.
func largeCommand() string {
	var line strings.Builder
	for names := newNamer(3); line.Len() < 64<<10; {
		line.WriteString(names.fill("go test -count=1 -run Test% ./internal/%/... && echo '% is done' && "))
	}
	return line.String() + "true"
}
