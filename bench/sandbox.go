package main

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	goruntime "runtime"
	"strconv"
	"strings"
	"time"

	"toolgate/bundle"
)

//go:embed sandbox.mjs
var sandboxSource []byte

// sandbox times what confining adds to a command: the hook's extra work, the wrapper and, in Claude Code, the prefix.
// The folder of @anthropic-ai/sandbox-runtime may be empty.
func (b *bench) sandbox(library string) {
	if goruntime.GOOS != "linux" {
		b.row("the sandbox", "skipped: it needs Linux", "", "", "")
		return
	}
	const otherEntries = 60 // each costs a rule
	for i := range otherEntries {
		write(fmt.Sprintf("%s/.tool%d/settings", b.home, i), nil)
		write(fmt.Sprintf("%s/.config/tool%d/settings", b.home, i), nil)
	}
	const secrets = ".ssh/id_rsa .aws/credentials .gnupg/key .config/gh/hosts.yml .docker/config.json .netrc"
	for name := range strings.FieldsSeq(secrets) {
		write(b.home+"/"+name, []byte("decoy"))
	}
	project := b.home + "/confined" // the bench's own may be one that is only read
	write(project+"/.git/HEAD", nil)
	check(os.Symlink(must(exec.LookPath("true")), project+"/true"))
	on := newPolicy(b.home+"/sandbox-on", []byte(`{"extends": ["toolgate:baseline"], "sandbox": true}`))
	off := newPolicy(b.home+"/sandbox-off", []byte(`{"extends": ["toolgate:baseline"]}`))
	must(b.command(on, b.toolgate, "install", "claude").Output())
	prefix := b.home + "/.claude/hooks/toolgate-shell"

	inProject := *b
	inProject.project, inProject.events = project, 1<<20
	call := func(p policy, line string, shell ...string) func() {
		event := inProject.event("PreToolUse", "Bash", "command", line)
		return func() {
			hook, in := inProject.command(p, b.hook, "hook", "claude"), must(os.Open(event))
			run := inProject.command(p, shell[0], append(shell[1:], "eval '"+line+"' && pwd -P >| /dev/null")...)
			hook.Stdin, hook.Env = in, append(hook.Env, "CLAUDE_CODE_SHELL_PREFIX="+prefix)
			run.Env = append(run.Env, "CLAUDE_CODE_SESSION_ID=bench")
			check(errors.Join(hook.Run(), in.Close(), run.Run()))
		}
	}
	write(project+"/check", []byte(`! cat "$HOME/$(cat unseen)" 2>/dev/null`))
	write(project+"/unseen", []byte(".netrc"))
	call(on, "sh check", prefix)() // it fails unless the sandbox is in force
	// Claude Code starts a shell either way; with a prefix, that shell becomes the prefix.
	viaPrefix := []string{"bash", "-c", `exec "$0" "$1"`, prefix}
	extension, stop := inProject.extensionCall(on, "./true")
	plainExtension, stopPlain := inProject.extensionCall(off, "./true")
	t := medians(201, call(off, "./true", "bash", "-c"), call(on, "./true", viaPrefix...),
		call(on, "true", viaPrefix...), call(off, "true", "bash", "-c"), plainExtension, extension)
	check(errors.Join(stop(), stopPlain()))
	row := func(what string, own time.Duration) { b.row(what, own, "", "", "") }
	if library != "" {
		write(b.home+"/sandbox.mjs", sandboxSource)
		out := must(inProject.command(off, "node", b.home+"/sandbox.mjs", must(filepath.Abs(library))).Output())
		theirs := time.Duration(must(strconv.Atoi(strings.TrimSpace(string(out)))))
		row = func(what string, own time.Duration) { b.beside(what, own, "sandbox-runtime", theirs) }
	}
	row("confining a command adds, in omp and pi", t[5]-t[4])
	row("  in Claude Code", t[1]-t[0])
	row("  of which its prefix, which each command pays", t[2]-t[3])
}

// extensionCall returns a function that does what omp's extension does with a line: it asks, runs what it is told, and reports.
func (b *bench) extensionCall(p policy, line string) (call func(), stop func() error) {
	cmd := b.command(p, b.toolgate, "hook")
	in, out := must(cmd.StdinPipe()), json.NewDecoder(must(cmd.StdoutPipe()))
	check(cmd.Start())
	check(out.Decode(new(any)))
	call = func() {
		var reply struct{ Run struct{ Line string } }
		must(fmt.Fprintf(in, `{"id":1,"host":"omp","event":"e","sandbox":true,%s`, bashLine(line)[1:]))
		check(out.Decode(&reply))
		if (reply.Run.Line != "") != (p.Sandbox != bundle.SandboxOff) {
			check(fmt.Errorf("with the sandbox %s, the line to run is %q", p.Sandbox, reply.Run.Line))
		}
		check(b.command(p, "bash", "-c", cmp.Or(reply.Run.Line, line)).Run())
		must(fmt.Fprintln(in, `{"id":2,"op":"after","event":"e"}`))
		check(out.Decode(new(any)))
	}
	return call, func() error { return errors.Join(in.Close(), cmd.Wait()) }
}
