package store

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"toolgate/bundle"
	"toolgate/cmd/internal/fixture"
	"toolgate/compiler"
)

const denyPush, allowPush = `{"effects": {"push": "deny"}}`, `{"effects": {"push": "allow"}}`

// outcome loads a home's policy as a new process would, and returns its fault or the default for a push.
func outcome(t *testing.T, h fixture.Home) string {
	t.Helper()
	t.Setenv("HOME", h.Dir)
	p := Policy{Global: []compiler.Source{Read(h.Path(fixture.Global))}, Root: h.Path("app"), Home: h.Dir}
	if project := Read(h.Path(fixture.Project)); project.Unreadable == "" {
		p.Project = append(p.Project, project)
	}
	b, err := (new(New(h.Path("cache")))).Load(p)
	fixture.Must(t, err)
	if fault := b.Fault(""); fault != nil {
		return fault.Message
	}
	return b.Tool(bundle.Push.Tool()).Default.Mode.String()
}

func wantOutcome(t *testing.T, h fixture.Home, want string) {
	t.Helper()
	if got := outcome(t, h); !strings.Contains(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestACachedBundleFollowsTheFilesThatItExtends(t *testing.T) {
	h := fixture.NewHome(t, fixture.Files{fixture.Global: `{"extends": "~/team/a.json"}`, fixture.Project: "{}"})
	wantOutcome(t, h, "a.json does not exist")
	h.Write("team/a.json", `{"extends": "../base.json"}`)
	h.Write("base.json", denyPush)
	wantOutcome(t, h, "deny")
	h.Write("base.json", allowPush)
	wantOutcome(t, h, "allow")
	h.Write("base.json", `{"extends": "./team/../team/a.json"}`)
	wantOutcome(t, h, "leads back")
}

func TestAWarmStartCompilesNothing(t *testing.T) {
	h := fixture.NewHome(t, fixture.Files{fixture.Global: `{"extends": "a.json"}`, ".omp/agent/a.json": denyPush})
	s, p := New(h.Path("cache")), Policy{Global: []compiler.Source{Read(h.Path(fixture.Global))}}
	b, err := s.Load(p)
	fixture.Must(t, err)
	b.Tools[0].Default.Mode = bundle.Auto
	fixture.Must(t, os.WriteFile(s.Path(p), b.Encode(), 0o600))
	if wantOutcome(t, h, "auto"); s.Stale(b) {
		t.Error("stale, though nothing has changed")
	}
	if h.Write(".omp/agent/a.json", allowPush); !s.Stale(b) {
		t.Error("the change is not seen")
	}
}

func TestALinkedPolicyExtendsWhatLiesBesideItsTarget(t *testing.T) {
	h := fixture.NewHome(t, fixture.Files{"dotfiles/p.json": `{"extends": "a.json"}`, "dotfiles/a.json": denyPush, ".omp/agent/other": ""})
	fixture.Must(t, os.Symlink(h.Path("dotfiles/p.json"), h.Path(fixture.Global)))
	wantOutcome(t, h, "deny")
	h.Write(".omp/agent/a.json", allowPush)
	wantOutcome(t, h, "allow")
}

func TestAProjectExtendsOnlyWhatLiesInIt(t *testing.T) {
	h := fixture.NewHome(t, fixture.Files{fixture.Global: "{}", "a.json": denyPush, "app/in.json": denyPush,
		"app/on.json": `{"extends": "../a.json"}`})
	fixture.Must(t, os.Symlink(h.Path("a.json"), h.Path("app/link.json")))
	fixture.Must(t, os.Symlink(h.Dir, h.Path("app/up")))
	for _, name := range []string{"../../a.json", "../../gone.json", "~/a.json", h.Path("a.json"), "../up/a.json", "../on.json",
		"../link.json"} {
		h.Write(fixture.Project, `{"extends": "`+name+`"}`)
		wantOutcome(t, h, "only extend files inside it")
	}
	fixture.Must(t, os.Rename(h.Path("app/in.json"), h.Path("app/link.json")))
	wantOutcome(t, h, "deny")
}

func TestLinksToALargeFileAreNotAllRead(t *testing.T) {
	h := fixture.NewHome(t, fixture.Files{"large": strings.Repeat(" ", compiler.MaxFileSize)})
	var names []string
	for i := range 100 {
		names = append(names, fmt.Sprintf(`"%d"`, i))
		fixture.Must(t, os.Symlink(h.Path("large"), h.Path(fmt.Sprint("app/", i))))
	}
	project := compiler.Source{Path: h.Path("app/p.json"), Data: []byte(`{"extends": [` + strings.Join(names, ",") + `]}`)}
	b, err := new(New("")).Load(Policy{Project: []compiler.Source{project}, Root: h.Path("app")})
	if fixture.Must(t, err); b.Fault("") == nil || len(b.Extended) > 2 {
		t.Errorf("%d files were read, and the fault is %v", len(b.Extended), b.Fault(""))
	}
}
