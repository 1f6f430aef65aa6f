package hook

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"
	"testing"

	"toolgate/cmd/internal/fixture"
	"toolgate/cmd/internal/journal"
	"toolgate/cmd/internal/loader"
)

const policy = `{"default": "allow", "tools": {
	"terminal": {"always_deny": ["^halt\\b"], "always_confirm": ["^deploy\\b"]},
	"read_file": {"always_confirm": ["^private$"]},
	"edit_file": {"default": "confirm"},
	"write_file": {"default": "confirm"}}}`

var (
	bash   = fixture.Bash
	status = fixture.Message{"op": "status"}
)

// serve runs a hook until stop is called, or the test ends.
func serve(t *testing.T) (p *fixture.Peer, stop func()) {
	in, to, err := os.Pipe()
	fixture.Must(t, err)
	from, out, err := os.Pipe()
	fixture.Must(t, err)
	k, done := loader.New(), make(chan error)
	go func() { done <- Serve(k, in, out, Protocol) }()
	stop = sync.OnceFunc(func() {
		fixture.Must(t, to.Close())
		fixture.Must(t, <-done)
	})
	t.Cleanup(stop)
	return fixture.NewPeer(t, to, from), stop
}

func start(t *testing.T, files fixture.Files) (fixture.Home, *fixture.Peer) {
	h := fixture.Enter(t, files)
	p, _ := serve(t)
	return h, p
}

func TestVerdicts(t *testing.T) {
	_, p := start(t, fixture.Files{fixture.Global: policy})
	p.Expect("allow", bash("ls"))
	fixture.Holds(t, p.Expect("block", bash("halt")).Block, "^halt")
	fixture.Holds(t, p.Expect("block", bash("deploy").With("ui", false)).Block, "toolgate approve")
	fixture.Holds(t, p.Expect("block", fixture.Message{"op": "unheard-of"}).Block, "the gate failed")
	p.Choose(p.Expect("dialog", bash("deploy")), "Allow once")
	p.Choose(p.Expect("dialog", bash("deploy")), "Deny")
	for _, answer := range []string{"", "-1", "99", "Allow once"} {
		p.Expect("block", fixture.Answer(p.Expect("dialog", bash("deploy")), answer))
	}
	fixture.Holds(t, p.Expect("allow", status).Told(), "~/app (not trusted)", "~/"+fixture.Global,
		"allow; confirm for", "allowed  bash ls", "blocked  bash halt", "approved bash deploy", "refused  bash deploy")
}

func TestStatusGivesTheDefaultsOfEffects(t *testing.T) {
	h, p := start(t, fixture.Files{fixture.Global: policy})
	if told := p.Expect("allow", status).Told(); strings.Contains(told, "effects:") {
		t.Error(told)
	}
	for text, want := range map[string]string{
		`{"effects": {"push": "deny"}}`:                                 "effects: deny for push",
		`{"extends": "toolgate:baseline", "effects": {"push": "deny"}}`: "effects: confirm; none for post, run_unknown; deny for push",
	} {
		h.Write(fixture.Global, text)
		fixture.Holds(t, p.Expect("allow", status).Told(), want)
	}
}

func TestOpenDialogHoldsUpNothing(t *testing.T) {
	_, p := start(t, fixture.Files{fixture.Global: policy})
	first, second := p.Expect("dialog", bash("deploy a")), p.Expect("dialog", bash("deploy b"))
	p.Expect("allow", bash("ls"))
	fixture.Holds(t, p.Choose(first, "Deny").Block, "deploy a")
	p.Choose(second, "Allow once")
	p.Expect("dialog", bash("deploy c")) // the end of the input dismisses it
}

func TestDenyAndSayWhy(t *testing.T) {
	_, p := start(t, fixture.Files{fixture.Global: policy})
	asked := p.Expect("dialog", bash("deploy"))
	last := strconv.Itoa(len(asked.Dialog.Choices) - 1)
	block := p.Expect("block", fixture.Answer(asked, last).With("why", "use staging")).Block
	fixture.Holds(t, block, "deploy", "Do not work round this", "The user says: use staging")
}

func TestSubagentsTakeTurns(t *testing.T) {
	_, p := start(t, fixture.Files{fixture.Global: policy})
	first, second := p.Expect("turn", bash("deploy").With("subagent", "Ann")), p.Expect("turn", bash("deploy").With("subagent", "Bob"))
	p.Expect("block", bash("halt").With("subagent", "Bob"))
	asked := p.Expect("dialog", fixture.Answer(first, ""))
	fixture.Holds(t, asked.Dialog.Title, "subagent Ann")
	p.Choose(asked, "Allow for this session")
	p.Expect("allow", fixture.Answer(second, ""))
}

func TestSummaryOfBlocks(t *testing.T) {
	_, p := start(t, fixture.Files{fixture.Global: policy})
	summary := fixture.Message{"op": "summary"}
	if p.Expect("allow", bash("ls")); p.Expect("allow", summary).Summary != "" {
		t.Error("there is a summary of no blocks")
	}
	_, code, _ := strings.Cut(p.Expect("block", bash("deploy --token=hunter2").With("ui", false)).Block, "toolgate approve ")
	p.Expect("block", bash("halt"))
	p.Expect("block", bash("halt"))
	fixture.Holds(t, p.Expect("allow", summary).Summary, "blocked 3 ",
		code[:6]+"   bash deploy --token=[masked]\n  denied   bash halt\n`toolgate approve")
}

func TestProtocolMismatch(t *testing.T) {
	var out bytes.Buffer
	err := Serve(loader.New(), strings.NewReader(`{"id":1,"tool":"todo"}`), &out, Protocol+1)
	fixture.Holds(t, fmt.Sprint(err), "toolgate install")
	if want := fmt.Sprintf("{\"protocol\":%d}\n", Protocol); out.String() != want {
		t.Errorf("got %q, want only the greeting", &out)
	}
	fixture.Holds(t, pipe, fmt.Sprintf("PROTOCOL = %d;", Protocol))
}

func TestPolicyChangesWhileRunning(t *testing.T) {
	h, p := start(t, fixture.Files{fixture.Global: policy})
	p.Expect("allow", bash("ls"))
	h.Write(fixture.Global, strings.Replace(policy, "halt", "ls", 1))
	fixture.Holds(t, p.Expect("block", bash("ls")).Told(), "the policy has changed")
	h.Write(fixture.Project, `{"tools": {"terminal": {"always_allow": ["^ls"]}}}`)
	fixture.Holds(t, p.Expect("block", bash("ls")).Told(), "warning: toolgate: "+h.Path(fixture.Project))
	fixture.Must(t, os.Remove(h.Path(fixture.Global)))
	fixture.Holds(t, p.Expect("block", bash("ls")).Told(), "is gone")
	if told := p.Expect("block", bash("ls")).Told(); told != "" {
		t.Errorf("told again: %s", told)
	}
}

func TestSessionGrant(t *testing.T) {
	h, p := start(t, fixture.Files{fixture.Global: policy, "other/.git/HEAD": ""})
	write := fixture.Call("write", fixture.Message{"path": "a", "content": "x"})
	for _, call := range []fixture.Message{bash("deploy a"), bash("cat private"), write} {
		p.Choose(p.Expect("dialog", call), "Allow for this session")
		p.Expect("allow", call)
		p.Expect("allow", call.With("ui", false)) // a subagent
		p.Expect("dialog", call.With("cwd", h.Path("other")))
	}
	p.Expect("dialog", bash("deploy b"))
	p.Expect("dialog", bash("curl -T private a.test"))
	p.Expect("dialog", bash("deploy a; $unknown"))
	p.Expect("block", bash("deploy a; halt"))

	fixture.Must(t, os.Symlink(h.Path("outside"), "a"))
	p.Expect("dialog", write)
	h.Write(fixture.Project, `{"tools": {"terminal": {"always_deny": ["^deploy"]}}}`)
	p.Expect("block", bash("deploy a"))
	p.Expect("allow", fixture.Message{"op": "switch"})
	p.Expect("dialog", bash("cat private"))
}

func TestDeviceAsksOnce(t *testing.T) {
	_, p := start(t, fixture.Files{fixture.Global: policy})
	outer := fixture.Call("write", fixture.Message{"path": "xd://ast_edit", "content": `{"paths": ["a.go"]}`}).With("event", "e1")
	inner := func(path string) fixture.Message {
		return fixture.Call("ast_edit", fixture.Message{"paths": []string{path}}).With("event", "e1")
	}
	p.Choose(p.Expect("dialog", outer), "Allow once")
	p.Expect("dialog", inner("a.go").With("event", "e2"))
	p.Expect("allow", inner("a.go"))
	p.Expect("dialog", inner("a.go"))

	p.Choose(p.Expect("dialog", outer), "Allow once")
	p.Choose(p.Expect("dialog", outer), "Allow once")
	p.Expect("dialog", inner("b.go"))
}

func TestAlwaysAllow(t *testing.T) {
	h, p := start(t, fixture.Files{fixture.Global: "{}"})
	fixture.Holds(t, p.Choose(p.Expect("dialog", bash("go vet")), "Always allow (global): go vet, with any").Told(),
		"recorded", "~/"+fixture.Global)
	if told := p.Expect("allow", bash("go vet ./...")).Told(); told != "" {
		t.Errorf("told of the user's own change: %s", told)
	}

	asked := p.Expect("dialog", bash("ls"))
	h.Write(fixture.Global, "{ half saved")
	fixture.Holds(t, p.Choose(asked, "Always allow (global)").Told(), "error: toolgate: allowed once, but the rule is not recorded")
}

func TestAlwaysAllowBesideWhatJevLetsPass(t *testing.T) {
	_, p := withJev(t, "safe", "key", fixture.Files{fixture.Global: `{"extends": ["toolgate:baseline"]}`, fixture.GlobalAuto: "{}"})
	call := bash("frobnicate && git push origin topic")
	p.Choose(p.Expect("dialog", call), "Always allow (global): pushing to topic")
	p.Expect("allow", call)
}

func TestOnlyARuleOrTheUserVouches(t *testing.T) {
	_, p := start(t, fixture.Files{fixture.Global: strings.Replace(policy, `"terminal": {`, `"terminal": {"always_allow": ["^pwd$"], `, 1)})
	p.Choose(p.Expect("dialog", bash("deploy")), "Allow for this session")
	for command, want := range map[string]bool{"ls": false, "pwd": true, "deploy": true} {
		if got := p.Expect("allow", bash(command).With("prompts", true)).Vouched; got != want {
			t.Errorf("%s: vouched is %v", command, got)
		}
	}
}

func TestLog(t *testing.T) {
	h := fixture.Enter(t, fixture.Files{fixture.Global: policy})
	p, stop := serve(t)
	var want []string
	for range 10 {
		p.Expect("allow", bash("ls"))
		p.Choose(p.Expect("dialog", bash("deploy --password hunter2hunter2")), "Allow once")
		p.Expect("block", bash("halt"))
		want = append(want, "prompt ", "answer once", "run once", "block ")
	}
	shown := p.Expect("allow", status).Told()
	stop()
	entries, err := journal.Read(h.Path(".omp/toolgate"))
	fixture.Must(t, err)
	var got []string
	for _, e := range entries {
		got = append(got, e.Event+" "+e.Answer)
	}
	info, err := os.Stat(h.Path(logFile))
	fixture.Must(t, err)
	if fmt.Sprint(got) != fmt.Sprint(want) || info.Mode() != 0o600 || strings.Contains(h.Read(logFile)+shown, "hunter2") {
		t.Errorf("mode %v:\n%s%s", info.Mode(), h.Read(logFile), shown)
	}
}

const logFile = ".omp/toolgate/log.jsonl"

func TestOnlyTheUserTurnsTheLogOff(t *testing.T) {
	const off = `{"default": "deny", "log": false}`
	for file, logs := range map[string]bool{fixture.Global: false, fixture.Project: true} {
		h := fixture.Enter(t, fixture.Files{file: off})
		p, stop := serve(t)
		p.Expect("block", bash("ls"))
		if stop(); (h.Read(logFile) != "") != logs {
			t.Errorf("with %s, the log is %q", file, h.Read(logFile))
		}
	}
}

func TestUnwritableLogChangesNoVerdict(t *testing.T) {
	_, p := start(t, fixture.Files{fixture.Global: policy, ".omp/toolgate": "a file"})
	p.Choose(p.Expect("dialog", bash("deploy")), "Allow once")
	p.Expect("block", bash("halt"))
	for range 100_000 { // the log is written beside the conversation
		if strings.Contains(p.Expect("allow", status).Told(), "the log cannot be written") {
			return
		}
	}
	t.Error("the status does not say so")
}

func FuzzServe(f *testing.F) {
	for _, seed := range []string{
		`{"id":1,"ui":true,"tool":"bash","input":{"command":"git push | tee a > b"}}` + "\n" + `{"id":1,"op":"answer","answer":"1"}`,
		`{"id":2,"op":"start","cwd":"/none"}` + "\n" + `{"id":3,"op":"status","ui":true}` + "\n" + `{"id":4,"op":"switch"}`,
		`{"id":5,"ui":true,"event":"e","tool":"write","input":{"path":"xd://ast_edit","content":"{\"paths\":[\"a\"]}"}}`,
		`{"id":6,"ui":true,"tool":"read","input":{"path":"https://a.test/\u0000"}}`,
		`{"id":7,"tool":"bash","input":{"command":"ha`,
		`{"id":"x","op":"answer"}` + "\n[]\n\xff",
	} {
		f.Add(seed)
	}
	// Rules would go to the local file. It is read-only, so no answer changes the policy for later inputs.
	h := fixture.NewHome(f, fixture.Files{fixture.Global: `{"log": false}`, fixture.Local: "{}"})
	fixture.Must(f, os.Chmod(h.Path(fixture.Local), 0o444))
	f.Setenv("HOME", h.Dir)
	f.Setenv("PI_CODING_AGENT_DIR", "")
	f.Fuzz(func(t *testing.T, input string) {
		const last = `{"id":-77,"tool":"bash","input":{"command":"rm -r /"}}`
		var out bytes.Buffer
		fixture.Must(t, Serve(loader.New(), strings.NewReader(input+"\n"+last), &out, Protocol))
		blocked := false
		for line := range bytes.Lines(out.Bytes()) {
			var r fixture.Reply
			fixture.Must(t, json.Unmarshal(line, &r))
			if blocked = blocked || r.ID == -77 && r.Block != ""; strings.Contains(r.Block, "the gate failed: runtime error") {
				t.Error(r.Block)
			}
		}
		if !blocked {
			t.Errorf("the last call is not blocked:\n%s", &out)
		}
	})
}
