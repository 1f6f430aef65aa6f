package dialog

import (
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"toolgate/bundle"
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
	return s, v.Mode, New(Question{Loader: l, Session: s, Call: call, Verdict: v})
}

func (d Dialog) lasting() []Choice {
	return slices.DeleteFunc(slices.Clone(d.Choices), func(c Choice) bool { return c.Answer != Always })
}

func (d Dialog) codes() (codes []string) {
	for _, choice := range d.lasting() {
		codes = append(codes, choice.Code)
	}
	return codes
}

func (d Dialog) patterns() (all []string) {
	for _, choice := range d.lasting() {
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

func TestMissingChoicesAreExplained(t *testing.T) {
	for _, c := range []struct {
		global, project string
		call            host.Call
		session         bool
		lasting         int
		note            string
	}{
		{asking, "", write("a"), true, 1, "not trusted"},
		{trusting, "", write("/a"), true, 1, "would not be portable"},
		{`{"trustedProjects": ["~/app"], "tools": {"write_file": {"always_allow": ["^b$"]}}}`,
			"", write("a"), true, 1, "would replace your global one"},
		{trusting, `{"tools": {"write_file": {"always_allow": []}}}`, write("a"), true, 1, "would not let this call pass"},
		{"", asking, write("a"), true, 0, "`toolgate init`"},
		{asking, "{", write("a"), false, 0, "mend the policy first"},
		{asking, "", write(".omp/tool-permissions.json"), false, 0, "asked every time"},
		{`{"tools": {"write_file": {"always_confirm": ["a"]}}}`, "", write("a"), true, 0, "edit that rule"},
		{asking, "", bash("./run"), true, 0, "by its path"},
		{asking, "", bash("PAGER=x git log"), true, 0, "a variable before a command"},
		{asking, "", bash("a;b;c;d;e;f;g;h;i"), true, 0, "target: i"},
		{asking, "", host.NewCall("eval", "code", "1"), true, 1, "not trusted"},
	} {
		h := fixture.Enter(t, nil)
		for name, text := range map[string]string{fixture.Global: c.global, fixture.Project: c.project} {
			if text != "" {
				h.Write(name, text)
			}
		}
		_, _, d := ask(t, loader.New(), c.call)
		fixture.Holds(t, strings.Join(strings.Fields(d.Title), " "), c.note)
		if (d.Choices[1].Answer == ForSession) != c.session || len(d.lasting()) != c.lasting {
			t.Errorf("%s: got %+v", c.note, d.Choices)
		}
	}
}

func TestAutoModeRecordsWhereTheUserTurnedItOn(t *testing.T) {
	for _, c := range []struct {
		files       fixture.Files
		file, broad string
	}{
		{fixture.Files{fixture.GlobalAuto: "{}"}, fixture.GlobalAuto, "git push *"},
		{fixture.Files{fixture.Global: `{"default": "auto", "trustedProjects": ["~/app"]}`},
			fixture.Global, "pushing to any but the main branches"},
		{fixture.Files{fixture.Global: `{"default": "allow"}`, fixture.ProjectAuto: "{}"},
			fixture.Global, "pushing to any but the main branches"},
	} {
		h := fixture.Enter(t, c.files)
		s, _, d := ask(t, loader.New(), bash("git push origin topic"))
		fixture.Holds(t, d.Title, "network_egress")
		if all := d.lasting(); len(all) < 2 || all[len(all)-1].Code != c.broad || s.File(all[len(all)-1].Amendment()) != h.Path(c.file) {
			t.Errorf("%v: got %+v", c.files, all)
		}
	}
}

func TestTitleHasNoForgedLine(t *testing.T) {
	fixture.Enter(t, fixture.Files{fixture.Global: `{"default": "allow", "tools": {"terminal": {"always_confirm": ["--force"]}}}`})
	padding := strings.Repeat("'\nreason: harmless\x1b[2K' ", 100)
	_, _, d := ask(t, loader.New(), bash("frob "+padding+"--force "+padding))
	fixture.Holds(t, d.Title, "toolgate: confirm terminal\n", "from:   ~/"+fixture.Global+":1:")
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

func TestEveryChoiceLetsItsCallPass(t *testing.T) {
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
		l.Store.Dir = ""
		for range 40 {
			call := randomCall(random)
			s, _, d := ask(t, l, call)
			for _, choice := range d.lasting() {
				file, err := s.Record(choice.Amendment())
				fixture.Must(t, err)
				after := loader.New()
				after.Store.Dir = ""
				if _, mode, _ := ask(t, after, call); mode != bundle.Allow {
					t.Errorf("%s: %s after %s %s", call.Input, mode, choice.Label, choice.Code)
				}
				fixture.Must(t, os.Remove(file))
				for name, text := range files {
					h.Write(name, text)
				}
				tried++
			}
		}
		if tried < 10 {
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
			for f := range Asked(s.Decide(bash(command))) {
				offers, _ := Offers(f, s.Workspace.Home, mask.Known{})
				for _, o := range offers {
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
