package main

import (
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

//go:embed sandbox.mjs
var sandboxSource []byte

// sandbox times what confining adds to a command in Claude Code, where it costs most: the hook's extra work, the prefix
// and the wrapper. The folder of @anthropic-ai/sandbox-runtime may be empty.
func (b *bench) sandbox(library string) {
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
	write(project+"/check", []byte(`! eval "$(cat unseen)" 2>/dev/null`))
	write(project+"/unseen", []byte("cat ~/.netrc"))
	call(on, "sh check", prefix)() // it fails unless the sandbox is in force
	// Claude Code starts a shell either way; with a prefix, that shell becomes the prefix.
	viaPrefix := []string{"bash", "-c", `exec "$0" "$1"`, prefix}
	t := medians(201, call(off, "./true", "bash", "-c"), call(on, "./true", viaPrefix...),
		call(on, "true", viaPrefix...), call(off, "true", "bash", "-c"))
	if library == "" {
		b.row("confining a command adds", t[1]-t[0], "", "", "")
	} else {
		write(b.home+"/sandbox.mjs", sandboxSource)
		out := must(inProject.command(off, "node", b.home+"/sandbox.mjs", must(filepath.Abs(library))).Output())
		theirs := time.Duration(must(strconv.Atoi(strings.TrimSpace(string(out)))))
		b.beside("confining a command adds", t[1]-t[0], "sandbox-runtime", theirs)
	}
	b.row("  Claude Code's prefix alone", t[2]-t[3], "", "", "")
}
