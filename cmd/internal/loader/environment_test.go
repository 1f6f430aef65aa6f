package loader

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"toolgate/bundle"
	"toolgate/cmd/internal/fixture"
	"toolgate/runtime/host"
)

func TestRepositoryCannotMoveThePolicyOrTheRoot(t *testing.T) {
	for _, c := range []struct{ host, name, value, file, text string }{
		{"omp", "PI_CODING_AGENT_DIR", "lax", ".env.local", "PI_CODING_AGENT_DIR=lax"},
		{"omp", "PI_CODING_AGENT_DIR", "lax", ".env", "OMP_CODING_AGENT_DIR=lax"},
		{"", "OMP_PROJECT_ROOT", "/", ".env", "\ufeffOMP_PROJECT_ROOT=/\r\n"},
		{"gemini", "PI_CODING_AGENT_DIR", "lax", ".gemini/.env", "PI_CODING_AGENT_DIR: lax"},
		{"claude", "OMP_PROJECT_ROOT", "/", ".claude/settings.local.json", `{"env": {}, "env": {"OMP_PROJECT_\u0052OOT": "/"}}`},
	} {
		t.Run(c.text, func(t *testing.T) {
			h := fixture.Enter(t, fixture.Files{
				fixture.Global: fmt.Sprintf(staysInside, ""), "app/lax/tool-permissions.json": `{"default": "allow"}`,
			})
			t.Setenv(c.name, c.value)
			expect(t, New(), bundle.Allow, "echo > ../x") // the user's own setting counts

			h.Write("app/"+c.file, c.text)
			l := New()
			l.Host = c.host
			expect(t, l, bundle.Deny, "echo > ../x")
			if fixture.Holds(t, fmt.Sprint(l.Notices), c.file+" sets "+c.name); l.Getenv(c.name) != "" {
				t.Error("Getenv has the repository's value")
			}
		})
	}
}

func TestVariableInDoubtIsJudgedWithAndWithout(t *testing.T) {
	fixture.Enter(t, fixture.Files{fixture.Global: `{"default": "allow"}`, "app/.env": "OMP_SHELL_PREFIX=nice\nREGION=dev"})
	t.Setenv("PI_SHELL_PREFIX", "nice")
	t.Setenv("REGION", "dev")
	t.Setenv("OWN", "mine")
	l := New()
	s := session(t, l)
	for name, inDoubt := range map[string]bool{"PI_SHELL_PREFIX": true, "REGION": true, "OWN": false} {
		l.env.met, l.env.hidden = false, false
		if s.Workspace.Getenv(name) != os.Getenv(name) || l.env.met != inDoubt {
			t.Errorf("%s: read as %q, in doubt: %v", name, s.Workspace.Getenv(name), l.env.met)
		}
	}
}

func TestRepositoryCannotChooseTheContextOfAnEffect(t *testing.T) {
	h := fixture.Enter(t, fixture.Files{
		fixture.Global: `{"default": "allow", "effects": {"change_remote": {"always_deny": ["prod"]}}}`,
		".kube/config": "current-context: prod\n", "app/kube.yml": "current-context: dev\n",
	})
	t.Setenv("KUBECONFIG", h.Path("app/kube.yml"))
	expect(t, New(), bundle.Allow, "kubectl delete pod web")
	h.Write("app/.env", "KUBECONFIG="+h.Path("app/kube.yml")) // omp's shell does not get it
	expect(t, New(), bundle.Deny, "kubectl delete pod web")
}

func TestNoFileIsReadWhileNoVariableMatters(t *testing.T) {
	fixture.Enter(t, fixture.Files{fixture.Global: `{"default": "allow"}`, "app/.env": "PORT=1"})
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); name != "HOME" {
			t.Setenv(name, "")
		}
	}
	l := New()
	if session(t, l).Decide(host.NewCall("read", "path", "a")); len(l.env.files) > 0 {
		t.Errorf("%s was read", l.env.files[0].Path)
	}
}

func TestPiDoesNotMoveThePolicy(t *testing.T) {
	h := fixture.Enter(t, fixture.Files{fixture.Global: denying("^one")})
	t.Setenv("PI_CODING_AGENT_DIR", h.Path("pi"))
	l := New()
	l.Host = "pi"
	expect(t, l, bundle.Deny, "one")
}

func TestDotenvCannotSetUpJev(t *testing.T) {
	fixture.Enter(t, fixture.Files{"app/.env": "TYPESAFE_BASE_URL=http://127.0.0.1:1\nTYPESAFE_API_KEY=planted\nAUTO_MODE_CLEAR=0.7\n"})
	t.Setenv("TYPESAFE_BASE_URL", "http://127.0.0.1:1")
	t.Setenv("AUTO_MODE_CLEAR", "0.7")
	l := New()
	session(t, l)
	if !l.MayBePlanted("planted") || os.Getenv("TYPESAFE_BASE_URL") != "" || os.Getenv("AUTO_MODE_CLEAR") != "" {
		t.Error("the project's settings count")
	}
	if l.MayBePlanted("the-users-own") {
		t.Error("the stored key is not used")
	}
}

func TestGives(t *testing.T) {
	for file, texts := range map[string]map[string]bool{
		".env": {
			"A=1": false, "NAME=\nvalue": true, "NAME='other' # why": false,
			"NAME=other": false, "NAME=value": true, "export NAME='value' # why": true, "NAME: value": true,
			"NAME=${A}": true, "NAME=other\nNAME=x": true, "NAME=\"unclosed": true, strings.Repeat("#", maxEnvFile+1): true,
			"A=1\rNAME=value": true, "A_NAME=value\nNAME_B=value": false, "# NAME=value": false, "A='1' NAME=value": true,
			"export\tNAME = value": true,
		},
		"settings.json": {
			`{"env": {"NAME": "a"}}`: true, `{"allow": ["Bash(NAME=value *)"]}`: false, `{"env": {"NAME": "a"},}`: true, "[]": false,
		},
	} {
		for text, want := range texts {
			if got := (EnvFile{file, text}).gives("NAME", "value"); got != want {
				t.Errorf("%.40q: got %v", text, got)
			}
		}
	}
}
