package e2e

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// patience only ends a test that hangs. Nothing is measured against it.
const patience = time.Minute

// Paths that begin with ~/ are in the user's home, and all others in the project.
const (
	policyFile    = "~/.omp/agent/tool-permissions.json"
	extensionFile = "~/.omp/agent/extensions/toolgate/index.ts"
	installedFile = "~/bin/toolgate"
)

type object = map[string]any

// A user has a home, a project, and toolgate set up with the baseline policy.
type user struct {
	*testing.T
	home, project string
	agentDir      string   // the one that omp will run with
	settings      object   // omp's, by their dotted names
	starter       []string // the words of a command that starts omp
}

// newUser also makes the test a parallel one.
func newUser(t *testing.T) *user {
	t.Helper()
	if skipReason != "" {
		t.Skip(skipReason)
	}
	t.Parallel()
	// Not t.TempDir, whose removal would race with the last lines that toolgate logs.
	root, err := os.MkdirTemp(scratch, "user")
	u := &user{T: t, home: root + "/home", project: root + "/project", agentDir: "~/.omp/agent", settings: object{}}
	u.must(err)
	u.write(".git/HEAD", "ref: refs/heads/main\n")
	u.link(installedFile, binary)
	u.toolgate("init")
	u.toolgate("compile")
	u.toolgate("install")
	return u
}

func (u *user) must(err error) {
	u.Helper()
	if err != nil {
		u.Fatal(err)
	}
}

func (u *user) encode(value any) string {
	u.Helper()
	text, err := json.Marshal(value)
	u.must(err)
	return string(text)
}

// command inherits no variable, so no key or setting of whoever runs the tests gets in.
func (u *user) command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(u.Context(), program, args...)
	cmd.Dir, cmd.WaitDelay = u.project, time.Second
	cmd.Env = []string{"HOME=" + u.home, "PATH=" + u.home + "/bin:/usr/bin:/bin", "SHELL=/bin/sh", "TERM=dumb", "LANG=C.UTF-8"}
	return cmd
}

func (u *user) toolgate(args ...string) {
	u.Helper()
	if out, err := u.command(u.path(installedFile), args...).CombinedOutput(); err != nil {
		u.Fatalf("toolgate %v: %v\n%s", args, err, out)
	}
}

func (u *user) path(name string) string {
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		return filepath.Join(u.home, rest)
	}
	return filepath.Join(u.project, name)
}

func (u *user) testdata(name string) string {
	u.Helper()
	file, err := filepath.Abs("testdata/" + name)
	u.must(err)
	return file
}

// vacate makes room for a new file, so that nothing is written through an old link.
func (u *user) vacate(name string) string {
	u.Helper()
	u.must(os.MkdirAll(filepath.Dir(u.path(name)), 0o755))
	u.must(os.RemoveAll(u.path(name)))
	return u.path(name)
}

func (u *user) write(name, text string) {
	u.Helper()
	u.must(os.WriteFile(u.vacate(name), []byte(text), 0o644))
}

func (u *user) link(name, target string) {
	u.Helper()
	u.must(os.Symlink(target, u.vacate(name)))
}

func (u *user) script(name, body string) {
	u.Helper()
	syscall.ForkLock.RLock() // a file that another test's child holds open for writing cannot be run
	defer syscall.ForkLock.RUnlock()
	u.must(os.WriteFile(u.vacate(name), []byte("#!/bin/sh\n"+body+"\n"), 0o755))
}

// absent is the text of a file that does not exist.
const absent = "(no such file)"

func (u *user) read(name string) string {
	u.Helper()
	text, err := os.ReadFile(u.path(name))
	if errors.Is(err, fs.ErrNotExist) {
		return absent
	}
	u.must(err)
	return string(text)
}

func (u *user) wantFile(name, want string) {
	u.Helper()
	if got := u.read(name); got != want {
		u.Errorf("%s holds %q, want %q", name, got, want)
	}
}

func (u *user) wantText(got string, parts ...string) {
	u.Helper()
	for _, part := range parts {
		if !strings.Contains(got, part) {
			u.Errorf("no %q in:\n%s", part, got)
		}
	}
}

// trace installs a toolgate that notes the id of each of its processes in a file.
func (u *user) trace(pidFile string) {
	u.Helper()
	u.script(installedFile, `echo $$ >>'`+u.path(pidFile)+`'; exec '`+binary+`' "$@"`)
}

// kill ends the one process that a file names, and waits until its parent has seen it go.
func (u *user) kill(pidFile string) {
	u.Helper()
	pid, err := strconv.Atoi(strings.TrimSpace(u.read(pidFile)))
	u.must(err)
	u.must(syscall.Kill(pid, syscall.SIGKILL))
	for start := time.Now(); syscall.Kill(pid, 0) == nil; time.Sleep(5 * time.Millisecond) {
		if time.Since(start) > patience {
			u.Fatalf("process %d does not end", pid)
		}
	}
}
