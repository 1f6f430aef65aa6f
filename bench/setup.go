package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"text/tabwriter"
	"time"

	"toolgate/bundle"
	"toolgate/compiler"
	"toolgate/runtime/protect"
	"toolgate/samples"
)

// A bench is a scratch home with a project in it, some policies and a workload.
type bench struct {
	report
	options
	home, project   string // the latter resolved
	toolgate, empty string
	hook            string // the small binary
	small, large    policy // of rules
	baseline, auto  policy
	calls           [][]byte // JSON lines
	callsFile       string
	events          int // that have been written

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

const smallRules, largeRules = 70, 1000

func newBench(dir string, o options) *bench {
	dir = must(filepath.EvalSymlinks(dir))
	b := &bench{options: o, home: dir + "/home", project: dir + "/home/app"}
	b.toolgate, b.empty, b.callsFile = dir+"/toolgate", dir+"/empty", dir+"/calls.jsonl"
	b.hook = dir + "/toolgate-hook"
	b.out = tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	if o.tree != "" {
		b.project = must(filepath.EvalSymlinks(must(filepath.Abs(o.tree))))
	} else {
		generatedProject(b.project, o.files)
	}
	for binary, source := range map[string]string{b.toolgate: "toolgate/cmd/toolgate", b.hook: "toolgate/cmd/toolgate-hook", b.empty: "toolgate/bench/empty"} {
		build := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", binary, source)
		build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
		check(build.Run())
	}
	text := generatedRules(smallRules)
	if o.policy != "" {
		text = must(os.ReadFile(o.policy))
	}
	b.small = newPolicy(b.home+"/.omp/agent", text)
	b.large = newPolicy(b.home+"/large", text, generatedRules(largeRules-b.small.rules))
	b.baseline = newPolicy(b.home+"/baseline", []byte(samples.Baseline))
	b.auto = newPolicy(b.home+"/auto", []byte(samples.Baseline), nil, []byte(samples.Auto))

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

// newPolicy takes the texts of a policy, its local file and its auto-mode file.
func newPolicy(dir string, texts ...[]byte) policy {
	p := policy{dir: dir}
	for i, text := range texts {
		if name := []string{protect.PolicyFile, protect.LocalFile, protect.AutoFile}[i]; text != nil {
			write(dir+"/"+name, text)
			p.sources = append(p.sources, compiler.Source{Path: dir + "/" + name, Data: text, AutoMode: name == protect.AutoFile})
		}
	}
	p.Bundle = must(compiler.Compile(p.sources))
	for _, tool := range p.Tools {
		for range tool.Rules {
			p.rules++
		}
	}
	return p
}

// withoutUndo returns a policy that is the same, but keeps no copies.
func (b *bench) withoutUndo(p policy) policy {
	return newPolicy(p.dir+"-no-undo", p.sources[0].Data, []byte(`{"undo": false}`))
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
