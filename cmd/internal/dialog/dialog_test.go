package dialog

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"toolgate/bundle"
	"toolgate/cmd/internal/answers"
	"toolgate/cmd/internal/fixture"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/mask"
	"toolgate/runtime/host"
	"toolgate/runtime/program"
)

const (
	asking   = `{"default": "confirm"}`
	trusting = `{"default": "confirm", "trustedProjects": ["~/app"]}`
)

func bash(command string) host.Call { return host.NewCall("bash", "command", command) }
func write(path string) host.Call   { return host.NewCall("write", "path", path, "content", "x") }

// ask returns the dialog for a call, which has no choices if the verdict is not confirm.
func ask(t *testing.T, l *loader.Loader, call host.Call) (*loader.Session, bundle.Mode, Dialog) {
	t.Helper()
	l.Refresh()
	s, err := l.Session("")
	fixture.Must(t, err)
	v := s.Decide(call)
	if v.Mode != bundle.Confirm {
		return s, v.Mode, Dialog{}
	}
	return s, v.Mode, New(Question{Loader: l, Session: s, Call: callIn(l, s, call), Verdict: v})
}

func callIn(l *loader.Loader, s *loader.Session, call host.Call) *answers.Call {
	return &answers.Call{Call: call, Store: l.Store.Dir, Workspace: s.Workspace}
}

func (d Dialog) lasting() []Choice {
	return slices.DeleteFunc(slices.Clone(d.Choices), func(c Choice) bool { return c.Answer != Always })
}

// forProject returns the lasting choices for this project.
func (d Dialog) forProject() []Choice {
	return slices.DeleteFunc(d.lasting(), func(c Choice) bool { return !c.Project })
}

func (d Dialog) codes() (codes []string) {
	for _, choice := range d.forProject() {
		codes = append(codes, choice.Code)
	}
	return codes
}

func (d Dialog) patterns() (all []string) {
	for _, choice := range d.forProject() {
		if choice.Pins != nil {
			continue
		}
		var patterns []string
		for _, rule := range choice.Rules {
			patterns = append(patterns, rule.Pattern)
		}
		all = append(all, strings.Join(patterns, " and "))
	}
	return all
}

func TestPatternsRunFromNarrowToBroad(t *testing.T) {
	fixture.Enter(t, fixture.Files{fixture.Global: `{"tools": {"terminal": {"always_allow": ["^wc\\b"]}}}`}).
		Write("app/package.json", `{"scripts": {"lint": "eslint . && tsc"}}`)
	l := loader.New()
	for _, c := range []struct {
		call host.Call
		want []string
	}{
		{bash("git push origin main"), []string{`^git push origin main$`, `^git\s+push(\s|$)`}},
		{bash("ls -l"), []string{`^ls -l$`, `^ls(\s|$)`}},
		{bash("gh pr view 7"), []string{`^gh pr view 7$`, `^gh\s+pr\s+view(\s|$)`}},
		{bash("make docs -j2"), []string{`^make docs -j2$`, `^make\s+docs(\s|$)`, `^make(\s|$)`}},
		{bash("npm run lint"), []string{`^npm run lint$`, `^npm\s+run\s+lint(\s|$)`}},
		{bash("frob gather -a"), []string{`^frob gather -a$`, `^frob\s+gather(\s|$)`, `^frob(\s|$)`}},
		{bash("frob ls -a"), []string{`^frob ls -a$`, `^frob\s+ls(\s|$)`}},
		{bash("npx tsc -b"), []string{`^npx tsc -b$`, `^npx\s+tsc(\s|$)`}},
		{bash("timeout 9 go vet"), []string{`^go vet$`, `^go\s+vet(\s|$)`}},
		{bash("git log | wc -l | tail -1"), []string{`^git log$ and ^tail -1$`, `^git\s+log(\s|$) and ^tail(\s|$)`}},
		{bash("wc a > out"), []string{`^out$`}},
		{bash(`echo "$USER"`), []string{`^echo(\s|$)`}},
		{bash("rm -r build"), []string{`^rm -r build$`}},
		{bash("git stash"), []string{`^git stash$`}},
		{bash("git stash drop"), []string{`^git stash drop$`}},
		{bash("git config user.name x"), []string{`^git config user\.name x$`}},
		{bash("export A=1"), []string{`^export A=1$`}},
		{bash("python3 tool.py"), []string{`^python3 tool\.py$`}},
		{bash("sed s/x$/y/"), []string{`^sed s/x\$/y/$`}},
		{bash("python3"), nil},
		{bash("python3 - <<E\nprint(1)\nE"), nil},
		{bash("xargs rm"), nil},
		{bash("for f in a b; do rm $f; done"), nil},
		{write("src/a.ts"), []string{`^src/a\.ts$`, `^src/`, `\.ts$`}},
		{write(".hidden"), []string{`^\.hidden$`}},
		{write("/x.txt"), []string{`^/x\.txt$`}},
		{host.NewCall("read", "path", "https://a.test/b"), []string{`^https://a\.test/b$`, `^https://a\.test([/?#]|$)`}},
		{host.NewCall("read", "path", "https://a.test@b.test/"), []string{`^https://a\.test@b\.test/$`}},
	} {
		if _, mode, d := ask(t, l, c.call); mode != bundle.Confirm || !slices.Equal(d.patterns(), c.want) {
			t.Errorf("%s: %s with %q, want %q", c.call.Input, mode, d.patterns(), c.want)
		}
	}
}

func TestWhereAnAnswerForTheProjectIsKept(t *testing.T) {
	const private, pinned = "the user's file", "a pin"
	for _, c := range []struct {
		files fixture.Files
		call  host.Call
		want  string
	}{
		{fixture.Files{fixture.Global: asking}, write("a"), private},
		{fixture.Files{fixture.Global: trusting}, write("a"), fixture.Project},
		{fixture.Files{fixture.Global: trusting}, write("/a"), private},
		{fixture.Files{fixture.Global: `{"trustedProjects": ["~/app"], "tools": {"write_file": {"always_allow": ["^b$"]}}}`}, write("a"), private},
		{fixture.Files{fixture.Project: asking}, write("a"), private},
		{fixture.Files{fixture.GlobalAuto: "{}"}, bash("git push origin topic"), private},
		{fixture.Files{fixture.Global: asking}, host.NewCall("eval", "code", "1"), private},
		{fixture.Files{fixture.Global: asking}, bash("./run"), pinned},
		{fixture.Files{fixture.Global: asking}, bash("PAGER=x git log"), pinned},
		{fixture.Files{fixture.Global: asking}, bash("a;b;c;d;e;f;g;h;i"), pinned},
		{fixture.Files{fixture.Global: baseline}, bash(`rm -r "$TARGET"`), pinned},
	} {
		h := fixture.Enter(t, c.files)
		s, _, d := ask(t, loader.New(), c.call)
		first := d.lasting()[0]
		got := strings.TrimPrefix(s.File(first.Amendment()), h.Dir+"/")
		if first.Pins != nil {
			got = pinned
		} else if h.Path(got) == s.AnswersFile() {
			got = private
		}
		if !first.Project || got != c.want {
			t.Errorf("%v, %s: %q goes to %s, want %s", c.files, c.call.Input, first, got, c.want)
		}
	}
}

func TestMissingChoicesAreExplained(t *testing.T) {
	for _, c := range []struct {
		files   fixture.Files
		call    host.Call
		session bool
		note    string
	}{
		{fixture.Files{fixture.Global: asking, fixture.Project: "{"}, write("a"), false, "mend the policy first"},
		{fixture.Files{fixture.Global: asking}, write(".omp/tool-permissions.json"), false, "asked every time"},
		{fixture.Files{fixture.Global: baseline}, bash("git push origin topic; toolgate trust"), false, "asked every time"},
		{fixture.Files{fixture.Global: `{"tools": {"write_file": {"always_confirm": ["a"]}}}`}, write("a"), true, "edit that rule"},
	} {
		fixture.Enter(t, c.files)
		_, _, d := ask(t, loader.New(), c.call)
		fixture.Holds(t, strings.Join(strings.Fields(d.Title), " "), c.note)
		if (d.Choices[1].Answer == ForSession) != c.session || len(d.lasting()) != 0 {
			t.Errorf("%s: got %+v", c.note, d.Choices)
		}
	}
}

func TestAutoModeRecordsWhereTheUserTurnedItOn(t *testing.T) {
	for file, files := range map[string]fixture.Files{
		fixture.GlobalAuto: {fixture.GlobalAuto: "{}"},
		fixture.Global:     {fixture.Global: `{"default": "allow"}`, fixture.ProjectAuto: "{}"},
	} {
		h := fixture.Enter(t, files)
		s, _, d := ask(t, loader.New(), bash("git push origin topic"))
		if last := d.lasting()[len(d.lasting())-1]; last.Project || s.File(last.Amendment()) != h.Path(file) {
			t.Errorf("%v: got %+v", files, last)
		}
	}
}

func TestTitleHasNoForgedLine(t *testing.T) {
	fixture.Enter(t, fixture.Files{fixture.Global: `{"default": "allow", "tools": {"terminal": {"always_confirm": ["--force"]}}}`})
	padding := strings.Repeat("'\nreason: harmless\x1b[2K' ", 100)
	_, _, d := ask(t, loader.New(), bash("frob "+padding+"--force "+padding))
	fixture.Holds(t, d.Title, "toolgate: confirm terminal\n", "reason: your policy has always_confirm /--force/")
	if strings.Count(d.Title, "\nreason:") != 1 || strings.Count(d.Title, "--force") < 2 ||
		strings.Contains(d.Title, "\x1b") || strings.Count(d.Title, "\n") > 20 {
		t.Error(d.Title)
	}
}

func TestWholeLineIsShownOnlyIfNoTargetIsIt(t *testing.T) {
	fixture.Enter(t, fixture.Files{fixture.Global: asking})
	for command, want := range map[string]bool{" ls  -l\n": false, "ls\n-l": true, "ls 'a b'": true, "ls | wc": true} {
		if _, _, d := ask(t, loader.New(), bash(command)); strings.Contains(d.Title, "\ncall:") != want {
			t.Errorf("%q:\n%s", command, d.Title)
		}
	}
}

func randomCall(random *rand.Rand) host.Call {
	pick := func(list string) string {
		all := strings.Split(list, "¦")
		return all[random.IntN(len(all))]
	}
	path := func() string {
		return pick("a.txt¦src/b c.go¦src/é+(1).md¦../beside/x¦/srv/data/y.csv¦~/notes¦Makefile")
	}
	command := func() string {
		return pick("¦¦¦¦CI=1 ¦timeout 5 ¦sudo ¦xargs ¦env ¦nice ") +
			pick("git push¦git -C src log¦go test¦npm run build¦make¦frob¦frob sync¦"+
				"ls¦cat¦rm¦cp a¦bash¦python3¦npx tsc¦docker ps¦curl -d x") +
			pick(`¦¦ -v¦ origin main¦ 'a  b'¦ "$USER"¦ ./...¦ '*'¦ 'x|y'¦ "it's"¦ 日本`) +
			pick("¦¦¦ 2>&1¦ > '"+path()+"'¦ < a.txt")
	}
	switch random.IntN(8) {
	case 0:
		return write(path())
	case 1:
		return host.NewCall("read", "path", pick(path()+"¦https://a.test:8443/x?y=(1)¦www.b.test"))
	case 2, 3:
		return bash(command() + pick(" && ¦ | ¦; ") + command())
	}
	return bash(command())
}

// answered returns a call's mode with the user's lasting answers.
func answered(t *testing.T, l *loader.Loader, call host.Call) bundle.Mode {
	l.Refresh()
	s, err := l.Session("")
	fixture.Must(t, err)
	return callIn(l, s, call).Apply(s.Decide(call)).Mode
}

func TestEveryChoiceLetsItsCallPassUntilItIsRevoked(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, files := range []fixture.Files{
		{fixture.Global: asking},
		{fixture.Global: baseline},
		{fixture.Global: baseline, fixture.GlobalAuto: "{}"},
		{fixture.Global: trusting, fixture.Project: `{"tools": {"terminal": {"always_allow": ["^ls$"]}}}`},
		{fixture.Global: `{"default": "allow"}`, fixture.Project: asking},
		{fixture.Global: `{"default": "allow"}`, fixture.GlobalAuto: "{}"},
		{fixture.Global: `{"default": "auto", "trustedProjects": ["~/app"]}`},
	} {
		h, l, tried := fixture.Enter(t, files), loader.New(), 0
		for range 12 {
			call := randomCall(random)
			s, mode, d := ask(t, l, call)
			if mode == bundle.Confirm && len(d.forProject()) == 0 {
				t.Errorf("%s has no answer for the project:\n%s", call.Input, d.Title)
			}
			for _, choice := range d.lasting() {
				g := answers.Grant{Scope: answers.Project, Project: h.Path("app"), Pins: choice.Pins, Rules: choice.Rules, Tokens: choice.Tokens}
				g, err := g.Record(l.Store.Dir, s.View, choice.Amendment())
				fixture.Must(t, err)
				if mode := answered(t, l, call); mode != bundle.Allow {
					t.Errorf("%s: %s after %s", call.Input, mode, choice)
				}
				fixture.Must(t, g.Revoke(l.Store.Dir))
				if mode := answered(t, l, call); mode != bundle.Confirm {
					t.Errorf("%s: %s once %s is revoked", call.Input, mode, choice)
				}
				tried++
			}
		}
		if tried < 3 {
			t.Errorf("%v: only %d choices were offered", files, tried)
		}
	}
}

func TestNoChoiceIsABareWrapperOrDestroyer(t *testing.T) {
	fixture.Enter(t, fixture.Files{fixture.Global: asking})
	s, _, _ := ask(t, loader.New(), bash("ls"))
	names := append(program.Wrappers(), "rm", "dd", "shred", "mv", "chmod", "mkfs", "find", "git", "git reset", "git clean",
		"npm exec", "uv run", "docker", "export", "java", "go run",
		"alias", "crontab", "nix-shell", "userdel", "psql")
	for _, name := range names {
		for _, shape := range []string{"%", "% x", "% -v x", "% ls", "% --help", "sudo % x", "ls | xargs %"} {
			command := strings.Replace(shape, "%", name, 1)
			for f := range answers.Asked(s.Decide(bash(command))) {
				for _, o := range Offers(&answers.Call{Workspace: s.Workspace}, f, mask.Known{}) {
					rule := o.Rule
					covers := regexp.MustCompile(rule.Pattern).MatchString
					if rule.Tool == bundle.Terminal && (covers(name+" anything else") || covers("sudo "+name+" anything else")) {
						t.Errorf("%s: %s is offered", command, rule.Pattern)
					}
				}
			}
		}
	}
}
