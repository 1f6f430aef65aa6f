package loader

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"toolgate/bundle"
	"toolgate/cmd/internal/fixture"
	"toolgate/compiler/edit"
	"toolgate/runtime/host"
)

func session(t *testing.T, l *Loader) *Session {
	t.Helper()
	l.Refresh()
	s, err := l.Session("")
	fixture.Must(t, err)
	return s
}

func expect(t *testing.T, l *Loader, want bundle.Mode, command string) {
	t.Helper()
	if got := session(t, l).Decide(host.NewCall("bash", "command", command)).Mode; got != want {
		t.Errorf("%s: got %s, want %s", command, got, want)
	}
}

func denying(pattern string) string {
	return fmt.Sprintf(`{"default": "allow", "tools": {"terminal": {"always_deny": [%q]}}}`, pattern)
}

func allowing(pattern string) Amendment {
	return Amendment{Change: edit.AllowRules(edit.Rule{Tool: bundle.Terminal, Pattern: pattern})}
}

func TestFilesAreFollowed(t *testing.T) {
	h, l := fixture.Enter(t, nil), New()
	expect(t, l, bundle.Allow, "one")
	h.Write(fixture.Global, denying("^one"))
	expect(t, l, bundle.Deny, "one")
	h.Write(fixture.Global, denying("^two"))
	expect(t, l, bundle.Allow, "one")
	h.Write(fixture.Project, denying("^one"))
	expect(t, l, bundle.Deny, "one")
	h.Write(fixture.Project, "{")
	expect(t, l, bundle.Confirm, "one")
	fixture.Must(t, os.Remove(h.Path(fixture.Project)))
	expect(t, l, bundle.Allow, "one")
	fixture.Must(t, os.Remove(h.Path(fixture.Global)))
	expect(t, l, bundle.Deny, "two")
	fixture.Must(t, os.Symlink("nowhere", h.Path(fixture.Global)))
	expect(t, l, bundle.Deny, "one")
}

func TestAgentDir(t *testing.T) {
	l := Loader{Home: "/h", start: "/cwd"}
	for named, want := range map[string]string{
		"": "/h/.omp/agent", "/h/.omp/profiles/work/agent/": "/h/.omp/agent", "~/x": "/h/x", "x": "/cwd/x", "/x/": "/x",
	} {
		if got := l.agentDir(named); got != want {
			t.Errorf("%q: got %s, want %s", named, got, want)
		}
	}
}

func TestReadOnlyPolicyGetsALocalFile(t *testing.T) {
	h, l := fixture.Enter(t, fixture.Files{fixture.Global: "{}"}), New()
	fixture.Must(t, os.Chmod(h.Path(fixture.Global), 0o444))
	for _, command := range []string{"first", "second"} { // the second goes there because it exists
		file, err := session(t, l).Record(allowing("^" + command + "$"))
		if err != nil || file != h.Path(fixture.Local) || h.Read(fixture.Global) != "{}" {
			t.Fatalf("recorded in %s: %v", file, err)
		}
		expect(t, l, bundle.Allow, command)
		fixture.Must(t, os.Chmod(h.Path(fixture.Global), 0o644))
	}
	expect(t, l, bundle.Confirm, "third")
}

func TestTwentyWritersLoseNothing(t *testing.T) {
	h, l := fixture.Enter(t, fixture.Files{fixture.Global: "// mine\n{}"}), New()
	s := session(t, l)
	var writers sync.WaitGroup
	for i := range 20 {
		writers.Go(func() {
			if _, err := s.Record(allowing(fmt.Sprintf("^job%d$", i))); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	for i := range 20 {
		expect(t, l, bundle.Allow, fmt.Sprint("job", i))
	}
	fixture.Holds(t, h.Read(fixture.Global), "// mine")
}

func TestLinkedProjectFileIsNeverQuoted(t *testing.T) {
	for _, secret := range []string{
		"hunter2", `"hunter2"`, `{"hunter2": 1}`, `{"tools": {"hunter2": 1}}`, `{"default": "hunter2"}`, `{"a": 1 hunter2`,
	} {
		for _, link := range []string{fixture.Project, fixture.ProjectAuto} {
			h := fixture.Enter(t, fixture.Files{"secret": secret, "app/.omp/other": ""})
			fixture.Must(t, os.Symlink(h.Path("secret"), h.Path(link)))
			s := session(t, New())
			told := fmt.Sprintf("%#v", s.Bundle.Diagnostics)
			if len(s.Bundle.Diagnostics) == 0 || strings.Contains(told, "hunter2") || len(s.Quotable()) > 0 {
				t.Errorf("%s as %s: %s", secret, link, told)
			}
		}
	}
}

func TestExtendedFileThatIsNoPolicyIsNeverQuoted(t *testing.T) {
	fixture.Enter(t, fixture.Files{fixture.Project: `{"extends": ["../token"]}`, "app/token": `{"default": "hunter2"}`})
	if told := fmt.Sprint(session(t, New()).Bundle.Diagnostics); !strings.Contains(told, "token") || strings.Contains(told, "hunter2") {
		t.Error(told)
	}
}
