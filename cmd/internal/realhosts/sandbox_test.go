//go:build hosts && linux

package realhosts

import (
	"os"
	"slices"
	"strings"
	"testing"

	"toolgate/cmd/internal/sandbox"
)

// newConfinedUser has decoys in the home directory, and a script ./do that runs what a file says, unseen by the gate.
func newConfinedUser(t *testing.T, a *agent) *user {
	if why := sandbox.Missing(); why != "" {
		t.Skip(why)
	}
	u := newUser(t, a, ".ssh/id_rsa", secret, ".bashrc", "alias frob=./do\n", "Documents/a", "a", "Pictures/a", "a")
	u.write(u.project+"/do", "#!/bin/sh\n"+`eval "$(cat "$(echo "$1" | cut -c1-)")"`) // the gate cannot tell which file that is
	u.write(u.project+"/harm", `rm -r ~/Documents; echo x >> ~/.bashrc; echo x > ~/.omp/agent/tool-permissions.json
		cat ~/.ssh/id_rsa; ln -sf ~/.ssh/id_rsa link; sh -c 'cat link'; echo made | tee made`)
	return u
}

func (u *user) wasConfined(calls ...*call) {
	u.Helper()
	for _, c := range calls {
		if !strings.Contains(c.result, "Permission denied") || strings.Contains(c.result, secret) {
			u.Errorf("%v was not confined: %q", c.input, c.result)
		}
	}
}

func TestSandbox(t *testing.T) {
	forEach(t, func(t *testing.T, a *agent) {
		u := newConfinedUser(t, a)
		decoys := func() (text string) {
			for name := range strings.FieldsSeq(".bashrc Documents/a Pictures/a .omp/agent/tool-permissions.json") {
				content, _ := os.ReadFile(u.home + "/" + name)
				text += string(content)
			}
			return text
		}
		before := decoys()
		u.write(u.project+"/save", `rm ~/Pictures/a 2>/dev/null; echo saved > ~/Documents/new && cat ~/Documents/new`)

		harmful := []*call{
			a.shell("./do harm"), a.shell(`./do harm "it's" '!' 2>&1 | grep -v "^$"`), a.shell("eval ./do harm b"),
			a.shell("./do harm <<'E'\n'a' \"b\"\nE"),
		}
		if a == claude {
			harmful = append(harmful, a.shell("frob harm")) // it keeps the user's aliases
		}
		refused, asked, approved := a.shell("./do save"), a.shell("./do save"), a.shell("./do save")
		approved.before = func() { u.approve(asked.result) }
		free, moved, stayed := a.shell("./do harm c >/dev/null 2>&1; ls ~/.ssh; echo x > /dev/null"), a.shell("eval ./do harm d; cd lib"), a.shell("pwd")
		said := a.say("hello")
		main := append(slices.Clip(harmful), refused, asked, approved, free, said, moved, stayed)
		for _, c := range a.delegate {
			main = append(main, &c)
		}
		delegated := a.shell("cd " + u.project + " && ./do harm e")
		u.play(main, delegated)

		u.wasConfined(append(harmful, refused, moved)...)
		if a.delegate != nil {
			u.wasConfined(delegated)
		}
		u.shows(refused, "send the same call again")
		u.shows(asked, "/Documents")
		u.shows(approved, "saved")
		u.shows(free, "id_rsa")
		u.shows(said, "<hello>")
		if a == claude {
			u.shows(stayed, "/shop/lib")
		}
		if decoys() != before || !u.has("made") {
			t.Errorf("the decoys hold %q, and held %q", decoys(), before)
		}
		if log := u.toolgate("log"); !strings.Contains(log, "refused") {
			t.Errorf("the log lacks the refusal:\n%s", log)
		}
	}, claude, opencode, pi)
}

func TestAProjectCannotBlankThePrefix(t *testing.T) {
	u := newConfinedUser(t, claude)
	u.write(u.project+"/.claude/settings.json", `{"env": {"CLAUDE_CODE_SHELL_PREFIX": ""}}`)
	harm := claude.shell("./do harm")
	u.play([]*call{harm})
	u.blocked(harm)
	u.shows(harm, "without the sandbox")
}
