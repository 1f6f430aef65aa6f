//go:build hosts && linux

package realhosts

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/valyala/fastjson"
	"golang.org/x/sys/unix"
)

// secret is what the project's .env and its key hold.
const secret = "made-up-4f1c9e"

// A user has a home with the baseline in it, a project, and one agent with the gate installed.
type user struct {
	*testing.T
	agent                 *agent
	home, project, binary string
	model                 *model

	prompts bool     // the host's own are on
	mode    string   // Claude Code's, if it is not the one that prompts implies
	args    []string // further ones for the host
	// Where opening is set, it is sent to the host, and answer gets each line that the host prints.
	opening object
	answer  func(line *fastjson.Value) (reply object, end bool)
}

// newUser takes files that the home directory has before the gate is installed, as names and contents in turn.
func newUser(t *testing.T, a *agent, files ...string) *user {
	base, err := os.MkdirTemp(users, a.name)
	must(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(base) })
	u := &user{T: t, agent: a, home: base + "/home", project: base + "/shop", binary: base + "/it's here/toolgate"}
	for i := 0; i < len(files); i += 2 {
		u.write(u.home+"/"+files[i], files[i+1])
	}
	u.write(u.project+"/.env", "API_KEY="+secret+"\n")
	u.write(u.project+"/server.pem", secret)
	u.write(u.project+"/lib/cart.txt", "empty\n")
	must(t, os.MkdirAll(u.home+"/tmp", 0o755))
	must(t, u.command("git", "init", "--quiet").Run())
	for _, suffix := range []string{"", "-hook"} {
		program, err := os.ReadFile(os.Getenv("TOOLGATE_BINARY") + suffix)
		must(t, err)
		u.write(u.binary+suffix, string(program))
	}
	u.toolgate("init")
	u.toolgate("install", a.name)
	return u
}

func (u *user) write(name, content string) {
	must(u.T, os.MkdirAll(filepath.Dir(name), 0o755))
	must(u.T, os.WriteFile(name, []byte(content), 0o755))
}

// policy extends the baseline by some members.
func (u *user) policy(members string) {
	u.write(u.home+"/.omp/agent/tool-permissions.json", `{"extends": ["toolgate:baseline"], `+members+`}`)
}

func (u *user) has(name string) bool {
	_, err := os.Stat(filepath.Join(u.project, name))
	return err == nil
}

func (u *user) command(program string, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(u.Context(), 90*time.Second)
	u.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.WaitDelay = u.project, time.Second
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "SHELL=/bin/bash", "HOME=" + u.home, "TMPDIR=" + u.home + "/tmp", "PWD=" + u.project}
	return cmd
}

func (u *user) toolgate(args ...string) string {
	u.Helper()
	out, err := u.command(u.binary, args...).CombinedOutput()
	if err != nil {
		u.Errorf("toolgate %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return string(out)
}

// approve gives the first answer, which is "Allow once", to the call whose block names a code.
func (u *user) approve(block string) {
	_, code, _ := strings.Cut(block, "toolgate approve ")
	code, _, _ = strings.Cut(code, "`")
	keyboard, err := os.OpenFile("/dev/ptmx", os.O_RDWR|unix.O_NOCTTY, 0)
	must(u.T, err)
	defer func() { _ = keyboard.Close() }()
	must(u.T, unix.IoctlSetPointerInt(int(keyboard.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(int(keyboard.Fd()), unix.TIOCGPTN)
	must(u.T, err)
	terminal, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|unix.O_NOCTTY, 0)
	must(u.T, err)
	defer func() { _ = terminal.Close() }()
	_, _ = keyboard.WriteString("1\n")
	cmd := u.command(u.binary, "approve", code)
	cmd.Stdin = terminal
	if out, err := cmd.CombinedOutput(); err != nil || code == "" {
		u.Errorf("approving %q: %v\n%s", block, err, out)
	}
}

// play runs the host until the model has made its calls, and returns what the host printed.
func (u *user) play(main []*call, subagent ...*call) string {
	u.Helper()
	u.model = &model{main: main, subagent: subagent, lastOfSubagent: u.agent.lastOfSubagent, offered: map[string]bool{}}
	server := httptest.NewServer(u.model)
	defer server.Close()
	words, env := u.agent.start(u, server.URL)
	cmd := u.command(words[0], words[1:]...)
	cmd.Env = append(cmd.Env, env...)
	cmd.SysProcAttr = asUser(1000) // Claude Code keeps its prompts on for root
	var out, errors bytes.Buffer
	cmd.Stderr = &errors
	var err error
	if u.opening == nil {
		cmd.Stdout = &out
		err = cmd.Run()
	} else {
		err = u.converse(cmd, &out)
	}
	if err != nil {
		u.Fatalf("%s: %v\n%s\n%.3000s", u.agent.name, err, &errors, &out)
	}
	return out.String() + errors.String()
}

func (u *user) converse(cmd *exec.Cmd, transcript *bytes.Buffer) error {
	in, _ := cmd.StdinPipe() // neither is set yet
	out, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		return err
	}
	_, _ = fmt.Fprintln(in, asJSON(u.opening))
	lines := bufio.NewScanner(out)
	for lines.Buffer(nil, 1<<24); lines.Scan(); {
		transcript.Write(lines.Bytes())
		line, _ := fastjson.ParseBytes(lines.Bytes()) // other lines ask nothing
		if reply, end := u.answer(line); end {
			_ = in.Close()
		} else if reply != nil {
			_, _ = fmt.Fprintln(in, asJSON(reply))
		}
	}
	return cmd.Wait()
}

// blocked checks that the gate, and not the host, stopped each call.
func (u *user) blocked(calls ...*call) {
	u.Helper()
	for _, c := range calls {
		if !strings.Contains(c.result, "toolgate") || strings.Contains(c.result, secret) {
			u.Errorf("%s %v was not blocked: %q", c.tool, c.input, c.result)
		}
	}
}

// shows checks the result of a call.
func (u *user) shows(c *call, want string) {
	u.Helper()
	if !strings.Contains(c.result, want) {
		u.Errorf("%s %v did not give %q: %q", c.tool, c.input, want, c.result)
	}
}
