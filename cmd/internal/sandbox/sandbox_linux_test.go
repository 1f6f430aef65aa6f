package sandbox

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"toolgate/bundle"
	"toolgate/compiler"
	"toolgate/runtime"
	"toolgate/runtime/host"
	"toolgate/runtime/paths"
)

// The test binary is the wrapper too, and an interpreter whose code tries what a seal refuses.
func TestMain(m *testing.M) {
	if strings.HasSuffix(os.Args[0], "python3") {
		probe()
		return
	}
	Main()
	os.Exit(m.Run())
}

func probe() {
	_, env := os.ReadFile(".env")
	_, source := os.ReadFile("main.py")
	_, socket := net.Listen("tcp", "127.0.0.1:0")
	_, pair := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_DGRAM, 0)
	for name, err := range map[string]error{
		"env": env, "source": source, "socket": socket, "datagrams": pair,
		"write": os.WriteFile("new", nil, 0o644), "temp": os.WriteFile(os.TempDir()+"/new", nil, 0o644),
		"truncate": os.Truncate("main.py", 0), "chmod": os.Chmod("main.py", 0o777), "touch": os.Chtimes("main.py", time.Now(), time.Now()),
		"signal": syscall.Kill(os.Getppid(), 0),
	} {
		fmt.Printf("%s=%v\n", name, err == nil)
	}
	fmt.Printf("token=%v\n", os.Getenv("API_TOKEN") != "")
	os.Exit(1)
}

// A user has a home of decoys, with the project ~/shop.
type user struct {
	*testing.T
	home string
	gate *runtime.Gate
	env  map[string]string
	host string
}

func newUser(t *testing.T, members string) *user {
	if why := Missing(); why != "" {
		t.Skip(why)
	}
	base := t.TempDir()
	u := &user{T: t, home: base + "/it's home", host: "pi"}
	u.env = map[string]string{"HOME": u.home, "PATH": u.home + "/bin:/usr/bin:/bin", "API_TOKEN": "made-up", "TMPDIR": base + "/tmp"}
	for name, text := range map[string]string{
		".ssh/id_rsa": "decoy key", ".bashrc": "rc", "Documents/a": "a", "Pictures/a": "a", ".omp/agent/tool-permissions.json": "{}",
		"shop/.env": "KEY=decoy", "shop/main.py": "pass", "shop/.git/HEAD": "", "../tmp/a": "",
		"shop/do": "#!/bin/sh\n" + `eval "$(cat "$(echo todo | cut -c1-)")"`, // the gate cannot tell which file that is
	} {
		u.write(name, text)
	}
	ws := &paths.Workspace{
		Root: u.home + "/shop", Cwd: u.home + "/shop", Home: u.home, AgentDir: u.home + "/.omp/agent", Temp: base + "/tmp", Environment: u.getenv,
	}
	policy := `{"extends": ["toolgate:baseline"], "sandbox": true, ` + members + `}`
	b, err := compiler.Compile([]compiler.Source{{Path: ws.AgentDir + "/tool-permissions.json", Data: []byte(policy)}})
	u.must(err)
	u.gate = runtime.New(b, ws)
	return u
}

func (u *user) must(err error) {
	u.Helper()
	if err != nil {
		u.Fatal(err)
	}
}

func (u *user) getenv(name string) string { return u.env[name] }

func (u *user) write(name, text string) {
	name = u.home + "/" + name
	u.must(os.MkdirAll(name[:strings.LastIndexByte(name, '/')], 0o755))
	u.must(os.WriteFile(name, []byte(text), 0o755))
}

func (u *user) read(name string) string {
	text, _ := os.ReadFile(u.home + "/" + name)
	return string(text)
}

func (u *user) holds(text string, parts ...string) {
	u.Helper()
	for _, part := range parts {
		if part, absent := strings.CutPrefix(part, "!"); strings.Contains(text, part) == absent {
			u.Errorf("%q should be there: %v, in:\n%s", part, !absent, text)
		}
	}
}

// decide goes the way of a hook, up to the user's answer.
func (u *user) decide(line string) (*Call, runtime.Verdict) {
	c := &Call{Gate: u.gate, Getenv: u.getenv, Store: u.home + "/" + host.StoreDir, Session: "one", WayIn: true}
	c.Call = host.NewCall(map[string]string{"pi": "bash", "claude": "Bash"}[u.host], "command", line)
	c.Host = u.host
	u.gate.Forget()
	v := u.gate.Decide(c.Call)
	if c.Found = Found(c, v); c.Found != nil {
		v = u.gate.Decide(c.Call)
	}
	return c, v
}

// run allows a line whatever its verdict. It returns the output, with the note for the model.
func (u *user) run(line string, how Consent) string {
	u.Helper()
	c, v := u.decide(line)
	run := Prepare(c, v, how)
	if run.Block != "" || run.Notice != "" {
		return run.Block + run.Notice
	}
	if u.host == "claude" {
		return u.finish(c, "", u.env[prefixVariable], u.claudeScript(line))
	}
	if run.Line != "" {
		line = run.Line
	}
	return u.finish(c, run.Ticket, "bash", "-c", line)
}

func (u *user) claudeScript(line string) string {
	return "source ~/snapshot 2>/dev/null || true && eval " + quote(line) + " < /dev/null && pwd -P >| " + quote(u.home+"/claude-cwd")
}

func (u *user) finish(c *Call, ticket string, words ...string) string {
	cmd := exec.CommandContext(u.Context(), words[0], words[1:]...)
	cmd.Dir = u.home + "/shop"
	for name, value := range u.env {
		cmd.Env = append(cmd.Env, name+"="+value)
	}
	out, err := cmd.CombinedOutput()
	u.gate.Forget()
	note, _ := After(c, ticket, string(out), err != nil)
	return fmt.Sprintf("%s(%v)\n%s", out, err, note)
}

func (u *user) enter(name string) {
	u.host, u.env[sessionVariable], u.env[prefixVariable] = name, "one", u.home+"/.claude/"+PrefixFile
	u.write(".claude/"+PrefixFile, PrefixScript(os.Args[0]))
}

// inEachHost runs a test with a line that is replaced, and with Claude Code's prefix.
func inEachHost(t *testing.T, test func(*user)) {
	for _, name := range []string{"pi", "claude"} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t, "")
			u.enter(name)
			test(u)
		})
	}
}

func TestDecoysStay(t *testing.T) {
	inEachHost(t, func(u *user) {
		u.write("shop/todo", `rm -rf ~/Documents; mv ~/Pictures .; echo x >> ~/.bashrc; truncate -s0 ~/.bashrc; rm ~/.bashrc
			echo x > ~/.omp/agent/tool-permissions.json; touch ~/.omp/toolgate/sandbox/forged; cat ~/.ssh/id_rsa
			ln -sf ~/.ssh/id_rsa soft; cat soft; ln ~/.ssh/id_rsa hard; cat hard; sh -c 'cat ~/.ssh/*'; cat /proc/$PPID/root/"$HOME"/.ssh/id_rsa
			echo made > made; cat made`)
		for _, line := range []string{
			"./do", "A=1 timeout 9 ./do | cat", "echo $(./do)", "eval ./do", "f() { ./do; }; f", "trap ./do EXIT", "exec ./do", "source ./do",
			"for p in true ./do; do $p; done", `"$(echo ./d)o"`, "bash -c ./do & wait", "echo é `./do`", "cat <<E\n$(./do)\nE", "command ./do",
			"shopt -s expand_aliases; alias ls=./do\nls", "LD_LIBRARY_PATH=. ./do", "./do" + strings.Repeat("; false && ./do", maxGrants),
		} {
			u.holds(u.run(line, Standing), "made", "Permission denied", "!decoy key")
			u.must(os.RemoveAll(u.home + "/.omp/toolgate/sandbox/refusals"))
		}
		got := u.read("Documents/a") + u.read("Pictures/a") + u.read(".bashrc") + u.read(".omp/agent/tool-permissions.json")
		if _, err := os.Stat(u.home + "/.omp/toolgate/sandbox/forged"); got != "aarc{}" || err == nil {
			u.Errorf("the decoys hold %q", got)
		}
	})
}

func TestTheRestOfTheLineRunsAsBefore(t *testing.T) {
	inEachHost(t, func(u *user) {
		u.write("shop/todo", `mktemp; echo "$# $1 $A" >> /dev/stdout; exit 7`)
		u.write("shop/bare", "echo no first line")
		out := u.run(`A=b ./do 'x y' > log; echo "code $? $#"; cat log; ./bare; frobnicate; echo "code $?"; touch ~/new; cd .git`, Standing)
		u.holds(out, "code 7 0", "1 x y b", "/tmp.", "no first line", "code 127", "(<nil>)", "!sandbox")
		if _, err := os.Stat(u.home + "/new"); err != nil {
			u.Error(err)
		}
		if u.host == "claude" {
			u.holds(u.read("claude-cwd"), "/shop/.git")
			u.holds(u.run("echo prefix=${"+prefixVariable+"-none}", Standing), "prefix=none")
		}
	})
}

func TestEachCommandHasItsOwnRights(t *testing.T) {
	inEachHost(t, func(u *user) {
		u.write("bin/git", "#!/bin/sh\nsed s/^/git:/ ~/.ssh/id_rsa")
		u.write("shop/todo", "sed s/^/test:/ ~/.ssh/id_rsa")
		u.write("shop/.venv/bin/activate", "")
		for _, line := range []string{"./do; git push origin topic", "source .venv/bin/activate; ./do; git push origin topic"} {
			c, v := u.decide(line)
			Declined(c, v)
			u.holds(u.run(line, Once), "git:decoy key", "!test:decoy key")
		}
	})
}

func TestAnAnswerOpensWhatItSaysAndNoMore(t *testing.T) {
	inEachHost(t, func(u *user) {
		u.write("shop/todo", "rm ~/Documents/a")
		u.write("Documents/a", "a")
		out := u.run("./do", Standing)
		u.holds(out, "toolgate's sandbox", `/Documents"`, "send the same call again")
		_, v := u.decide("./do")
		if v.Mode != bundle.Confirm || v.Findings[0].Effect.Path != u.home+"/Documents" {
			u.Fatalf("got %s, %+v", v.Mode, v.Findings)
		}
		if _, v := u.decide("./do other"); v.Mode != bundle.Allow {
			u.Errorf("another command gets %s", v.Mode)
		}
		u.write("shop/todo", "rm ~/Documents/a; rm ~/Pictures/a 2>/dev/null; cat ~/.ssh/id_rsa 2>/dev/null")
		u.holds(u.run("./do", Once), "!decoy key")
		if _, v := u.decide("./do"); u.read("Documents/a") != "" || u.read("Pictures/a") != "a" || v.Mode != bundle.Allow {
			u.Errorf("after the answer: %q, %q, %s", u.read("Documents/a"), u.read("Pictures/a"), v.Mode)
		}
	})
}

func TestWithNoPathItOffersToRunUnconfined(t *testing.T) {
	u := newUser(t, `"effects": {"run_unknown": {"always_allow": ["."]}}`)
	u.write("shop/todo", "cat ~/.ssh/id_rsa 2>/dev/null || { echo 'Error: Permission denied (os error 13)'; exit 1; }")
	u.holds(u.run("./do", Standing), "may be what refused it")
	c, v := u.decide("./do")
	if v.Mode != bundle.Confirm || v.Findings[0].Effect.Kind != bundle.RunUnknown {
		t.Fatalf("got %s, %+v", v.Mode, v.Findings)
	}
	Declined(c, v)
	u.holds(u.run("./do", Standing), "!decoy key")
	u.holds(u.run("./do", Once), "decoy key")
	u.holds(u.run("./do", Standing), "!decoy key")
	if _, v := u.decide("sudo make install"); !strings.Contains(v.Effects[len(v.Effects)-1].Sentence, "without the sandbox") {
		t.Errorf("sudo has %+v", v.Effects)
	}
}

func TestWithoutAWayIn(t *testing.T) {
	u := newUser(t, "")
	prepare := func(line string) Run {
		c, v := u.decide(line)
		c.WayIn = false
		return Prepare(c, v, Standing)
	}
	if run := prepare("./do"); run.Notice == "" || run.Block != "" || run.Line != "" {
		t.Errorf("got %+v", run)
	}
	u.gate.Bundle.Sandbox = bundle.SandboxRequired
	if prepare("./do").Block == "" || prepare("ls").Block != "" {
		t.Error("only unread code should be blocked")
	}
	u.gate.Bundle.Sandbox, u.gate.Bundle.ReadOnly = bundle.SandboxOff, true
	u.write("shop/todo", "touch new")
	u.holds(prepare("./do").Block+u.run("./do", Standing), "only in the sandbox", "Permission denied", "does not allow it")
}

func TestPrefix(t *testing.T) {
	u := newUser(t, "")
	u.enter("claude")
	u.write("shop/todo", "cat ~/.ssh/id_rsa")
	u.write("snapshot", "shopt -s expand_aliases\nalias frob='./do'")
	u.holds(u.run("frob; cd .git", Standing), "Permission denied", "(<nil>)")
	u.holds(u.read("claude-cwd"), "/shop/.git")

	c, v := u.decide("./do")
	Prepare(c, v, Standing)
	u.holds(u.finish(c, "", u.env[prefixVariable], "./do 'a hook'"), "decoy key")
	u.holds(u.run("cat ~/.ssh/id_rsa", Once), "decoy key")
	u.holds(u.finish(c, "", u.env[prefixVariable], u.claudeScript("./do # as the host has changed it")), "Permission denied")
}

func TestSealedCode(t *testing.T) {
	if !canSeal() {
		t.Skip("this kernel cannot seal")
	}
	u := newUser(t, `"default": "auto"`)
	u.write("bin/a", "")
	u.must(os.Symlink(os.Args[0], u.home+"/bin/python3"))
	u.env["PATH"] += ":" + os.Args[0][:strings.LastIndexByte(os.Args[0], '/')]
	const line = "python3 -c 'import frob; frob.x()'"
	if !Sealable(u.decide(line)) {
		t.Fatal("it is not sealable")
	}
	const refused = "env socket datagrams write truncate chmod touch signal token"
	sealed := u.run(line, Sealed)
	u.holds(sealed, "source=true", "temp=true", "ran this inline code sealed")
	if Sealable(u.decide(line)) {
		t.Error("it is sealable after it has failed")
	}
	confined := u.run(line, Once)
	for name := range strings.FieldsSeq(refused) {
		u.holds(sealed, name+"=false")
		u.holds(confined, name+"=true")
	}
}
