package hook

import (
	"strings"
	"testing"

	"toolgate/cmd/internal/fixture"
)

// withJev starts a hook whose Jev is a server on loopback.
func withJev(t *testing.T, behaviour, key string, files fixture.Files) (*fixture.Jev, *fixture.Peer) {
	fixture.Enter(t, files)
	jev := fixture.NewJev(t)
	t.Setenv("TYPESAFE_BASE_URL", jev.URL+"/"+behaviour)
	t.Setenv("TYPESAFE_API_KEY", key)
	p, _ := serve(t)
	return jev, p
}

var autoMode = fixture.Files{fixture.GlobalAuto: "{}"}

func TestSlowJevHoldsUpNoOtherCall(t *testing.T) {
	jev, p := withJev(t, "slow", "key", autoMode)
	p.Send(bash("frobnicate").With("id", 100))
	<-jev.Asked
	p.Expect("allow", bash("ls"))
	p.Choose(p.Expect("dialog", bash("git push")), "Deny")
	close(jev.Release)
	if r := p.Next(); r.ID != 100 || r.Outcome() != "allow" {
		t.Errorf("got %+v", r)
	}
}

func TestJevSeesNoContentAndNoSecret(t *testing.T) {
	jev, p := withJev(t, "safe", "key", autoMode)
	for _, call := range []fixture.Message{
		bash("frobnicate --token=hunter2hunter2"),
		bash("frobnicate; cat > notes <<E\nhunter2 is my diary\nE"),
		fixture.Call("write", fixture.Message{"path": "../notes", "content": "hunter2"}),
	} {
		p.Send(call)
		p.Next()
	}
	if sent := strings.Join(jev.Requests(), ""); !strings.Contains(sent, "frobnicate") || strings.Contains(sent, "hunter2") {
		t.Errorf("sent: %s", sent)
	}
}

func TestProjectAloneNeverCallsJev(t *testing.T) {
	for _, files := range []fixture.Files{
		{fixture.ProjectAuto: "{}"},
		{fixture.Global: `{"default": "allow"}`, fixture.Project: `{"default": "auto"}`},
		{fixture.Global: `{"default": "allow", "trustedProjects": ["~/app"]}`, fixture.ProjectAuto: "{}"},
	} {
		jev, p := withJev(t, "safe", "key", files)
		if p.Expect("dialog", bash("frobnicate")); len(jev.Requests()) > 0 {
			t.Errorf("%v: Jev was asked", files)
		}
	}
}

func TestStoredKey(t *testing.T) {
	jev, p := withJev(t, "safe", "", fixture.Files{fixture.GlobalAuto: "{}", "app/.env": "TYPESAFE_API_KEY=planted"})
	for _, key := range []string{"stored", "planted"} {
		p.Expect("allow", fixture.Answer(p.Expect("key", bash("frobnicate")), key))
	}
	if sent := strings.Join(jev.Requests(), ""); !strings.Contains(sent, "Bearer stored") || strings.Contains(sent, "planted") {
		t.Errorf("sent: %.200s", sent)
	}
}

func TestGrantDoesNotLiftJevsDeny(t *testing.T) {
	jev, p := withJev(t, "401", "key", autoMode)
	eval := fixture.Call("eval", fixture.Message{"code": "frobnicate()"})
	p.Choose(p.Expect("dialog", eval), "Allow for this session")
	p.Expect("allow", eval)
	t.Setenv("TYPESAFE_BASE_URL", jev.URL+"/unsafe")
	p.Expect("block", eval)
}
