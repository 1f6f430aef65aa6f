package tree_test

// These tests put random lines to the real programs, in random trees.

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"toolgate/bundle"
	"toolgate/runtime/inside"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

var trees = flag.Int("trees", usualTrees(), "how many random trees each test against a real program makes")

// usualTrees is more when the whole suite is asked for.
func usualTrees() int {
	if os.Getenv("TOOLGATE_REQUIRE_ALL") != "" {
		return 8
	}
	return 4
}

func eachTree(t *testing.T, test func(*project, dice)) {
	for seed := range *trees {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			p, d := newProject(t), newDice(seed)
			d.tree(p)
			if seed%4 != 3 {
				p.run("git init -q && " + commitAll)
			}
			test(p, d)
		})
	}
}

func (d dice) search() string {
	pattern := "'" + d.pick("KEY", "key", "token", "a+b", `a\+b`, "(c)", `\(c\)`, "x|KEY", `x\|zz`, "^a", "end$", "caf.=", `caf\w`,
		`\bKEY`, `\<API`,
		"[[:digit:]]", `\d`, "a{2}", `a\{2\}`, "a{,1}z*b", "*a", "{1}", "a|b", "nothing", "^$", `[\w]`, "a+?b", `I\_K`, `\t`) + "'"
	both := []string{"-i", "-w", "-x", "-v", "-F", "-n", "-o", "-A1", "-l", "-c", "-e zz"}
	root := d.pick("", ".", ".", "src", "gen/", "./lib", "link", "src lib", "../shop")
	switch d.IntN(5) {
	case 0, 1:
		return "grep -H " + d.pick("-r", "-R", "-rE", "-rP") + " " + d.some(3, " ", append(both, "--include='*.txt'", "--include=priv.json",
			"--exclude='priv*'", "--exclude='.*'", "--exclude-dir=src", "--exclude-dir='.*'")...) + " -e " + pattern + " " + root
	case 2:
		return "git grep " + d.some(2, " ", "-i", "-w", "-v", "-F", "-E", "-l", "--untracked", "--no-index", "--cached") +
			" -e " + pattern + d.pick("", " HEAD", " -- src", " -- '*.txt'", " -- ':!src'", " lib")
	}
	return "rg -H " + d.some(3, " ", append(both, "-S", "--hidden", "-u", "-uu", "--no-ignore", "-L", "-tjson", "-tgo", "-Ttxt",
		"-g '*.txt'",
		"-g '!src'", "-g '*'", "-g 'src/**'", "-g '!*.{txt,json}'", "--iglob 'PRIV*'", "-g '!lib/**'", "--max-depth 2", "-U")...) +
		" -e " + pattern + " " + root
}

func TestAnAllowedSearchPrintsNoProtectedLine(t *testing.T) {
	need(t, "bash", "git", "grep", "rg")
	protectedLine := regexp.MustCompile(`(?m)[Pp]riv[.a-z]*[:-].`)
	var allowed, leaks, needless int
	eachTree(t, func(p *project, d dice) {
		g := p.gate(`{"default": "allow", "tools": {"read_file": {"always_confirm": ["[Pp]riv"]}}}`)
		for range 40 {
			line := d.search()
			printed, v := p.run(line+" </dev/null"), decide(g, line)
			leaked := protectedLine.MatchString(printed) && !strings.Contains(line, " -c ")
			switch {
			case v.Mode == bundle.Allow && leaked:
				p.Errorf("%s is allowed, and prints\n%s", line, printed)
			case v.Mode == bundle.Allow:
				allowed++
			case leaked:
				leaks++
			default:
				needless++
				p.Logf("%s prints nothing protected%s", line, why(v))
			}
		}
	})
	if t.Logf("%d allowed, %d rightly asked, %d asked needlessly", allowed, leaks, needless); leaks == 0 || needless > allowed {
		t.Error("too few are told apart")
	}
}

// everything is the interest of a policy with a rule for each file.
type everything struct{ op.NoInterest }

func (everything) Rules(program.Role) op.RuleTest {
	return func(p paths.Place) (bundle.Position, bool) { return bundle.Position{File: p.Path}, true }
}

func (d dice) expression(depth int) string {
	switch d.IntN(4 + 3*depth) {
	case 0:
		return d.expression(depth+1) + d.pick(" ", " -o ", " -a ", " , ") + d.expression(depth+1)
	case 1:
		return `\( ` + d.expression(depth+1) + " -o " + d.expression(depth+1) + ` \)`
	case 2:
		return d.pick("! ", "-not ") + d.expression(depth+1)
	}
	return d.pick("-name '*.txt'", "-name 'priv*'", "-iname 'priv.*'", "-name '.*'", "-name '[!a-c]*'", "-name src", "-path '*/lib/*'",
		"-path ./src",
		"-ipath '*GEN*'", "-type f", "-type d", "-type l", "-prune", "-print", "-empty", "-size +0", "-mtime -1", "-false",
		`-regex '.*\.\(go\|json\)'`)
}

func (d dice) listing() string {
	var line string
	switch d.IntN(8) {
	case 0:
		line = "ls " + d.some(2, " ", "-A", "-1", "-t", "-d") + d.pick("", " .", " *.txt", " */*.go")
	case 1:
		line = d.pick("git ls-files", "git ls-files -o", "git ls-files -co --exclude-standard", "git ls-files -oi --exclude-standard",
			"git ls-files -m", "git diff --name-only", "git diff --name-only HEAD") +
			d.pick("", " -- src", " -- '*.txt'", " -- . ':!lib'", " -- src lib", " -- 'lib/*' docs lib")
	case 2:
		line = d.pick("rg --files", "rg -l KEY", "rg --files -uu", "rg --files -g '*.txt'", "grep -rl KEY", "grep -rL KEY") +
			d.pick("", " .", " src")
	case 3:
		line = fd() + " " + d.some(2, " ", "-H", "-I", "-u", "-e txt", "-t f", "-d 2", "-E src", "-L") +
			d.pick("", " priv", " '^a' src", " -g '*.go'", " Priv")
	default:
		line = "find " + d.pick("", "", "-L ") + d.pick("", ".", "src", "src/ lib", "link/") +
			d.pick("", "", " -maxdepth 2", " -mindepth 2", " -depth") + " " + d.expression(0)
	}
	return line + d.some(2, "", " | sort", " | head -5", " | grep -v src", " | grep 'txt$'", " | grep -iE 'priv|go'", " | uniq")
}

func TestAListingHoldsAllThatIsPrinted(t *testing.T) {
	need(t, "bash", "git", "find", "rg", fd())
	var printed, predicted int
	eachTree(t, func(p *project, d dice) {
		p.write("src/new.txt", "b.txt = changed")
		for range 40 {
			line, ws := d.listing(), p.workspace()
			opens := &op.Line{Text: line + " | xargs -I{} cat {}", Dirs: []string{p.root}}
			script := inside.Look(&op.Operation{Line: opens}, ws, everything{})
			known := map[string]bool{}
			for c := range op.All(script.Commands) {
				for i := 0; c.Name() == "cat" && i < len(c.Files); i++ {
					known[c.Files[i].Path] = true
				}
			}
			names := map[string]bool{}
			for name := range strings.Lines(p.run(line + "; true")) {
				name = ws.Locate(p.root, strings.TrimSuffix(name, "\n")).Path
				skipped := strings.Contains(name+"/", "/.git/") && !strings.HasPrefix(line, "find")
				if names[name] = true; !known[name] && !skipped {
					p.Errorf("%s prints %s", line, name)
					break
				}
			}
			printed, predicted = printed+len(names), predicted+len(known)
		}
	})
	if t.Logf("%d names printed, %d predicted", printed, predicted); printed == 0 || predicted > 3*printed {
		t.Error("the listings are too wide")
	}
}

func TestWhatIsRestorableGitCallsCleanOrIgnored(t *testing.T) {
	need(t, "bash", "git")
	var safe, lost int
	for seed := range *trees {
		p, d := newProject(t), newDice(seed)
		d.tree(p)
		p.run("git init -q " + d.pick("", "", "--object-format=sha256"))
		p.run("git config index.version " + d.pick("2", "3", "4") + " && " + commitAll)
		committed := strings.Split(p.run("git ls-files -z"), "\x00")
		for range 4 {
			name := "'" + d.pick(committed...) + "'"
			p.run(d.pick("touch "+name, "echo more >> "+name, "sed -i s/a/z/ "+name, "echo new > src/new.md", "echo new > gen/n.txt",
				"echo new > lib/n.md && git add -N lib/n.md", "git update-index --force-remove "+name))
		}
		g := p.gate(`{"default": "allow", "effects": {"discard_work": "confirm"}}`)
		changed := strings.Split(p.run("git status --porcelain -z -uall --no-renames"), "\x00")
		for _, folder := range []string{"src", "lib", "gen", ".hid", "a b", "src/lib", "lib/gen"} {
			want := bundle.Allow
			if slices.ContainsFunc(changed, func(status string) bool {
				info, err := os.Lstat(p.root + "/" + status[min(3, len(status)):])
				return err == nil && info.Mode().IsRegular() && status[1] != ' ' && strings.HasPrefix(status[3:], folder+"/")
			}) {
				want, lost = bundle.Confirm, lost+1
			} else {
				safe++
			}
			if v := decide(g, "rm -rf '"+folder+"'"); v.Mode != want {
				t.Errorf("seed %d, %s: got %s%s\ngit says %q", seed, folder, v.Mode, why(v), changed)
			}
		}
	}
	if t.Logf("%d folders can be restored, %d cannot", safe, lost); safe == 0 || lost == 0 {
		t.Error("only one answer was tried")
	}
}

func TestWhatEarlierWalksHaveLearntChangesNoVerdict(t *testing.T) {
	need(t, "bash", "git")
	const policy = `{"extends": ["toolgate:baseline"], "tools": {"read_file": {"always_deny": ["src/priv\\.json"],
		"always_confirm": [{"scope": "outside"}]},
		"delete_path": {"always_deny": ["lib/Priv"]}, "edit_file": {"always_confirm": ["gen/\\.priv"]}}}`
	eachTree(t, func(p *project, d dice) {
		p.write(d.pick("src/", "lib/gen/", ".hid/")+".env = API_KEY=abc", "docs/a/b/c.md", "docs/"+d.pick("a/", "")+".omp/config.yml")
		p.write("../other/a/b.txt", "../other/"+d.pick("a/", "")+d.pick("lib/Priv.go", "src/priv.json", "c.txt"))
		warm, cold := p.gate(policy), p.gate(policy)
		for range 300 {
			line := d.pick(d.search(), d.listing()+d.pick(" | xargs cat", " | xargs grep -r KEY", " | xargs rm -rf", " | xargs touch"),
				"find "+d.pick(". ", "docs ", "src ", "../other ")+d.expression(0)+d.pick(" -exec cat {} +", " -delete",
					" -exec rm -r {} +"),
				d.pick("git add ", "cp -r -t /tmp/x ", "rm -r ")+d.pick(".", "src", "lib", "docs"))
			cold.Forget()
			if got, want := decide(warm, line), decide(cold, line); got.Mode != want.Mode {
				p.Errorf("%s: got %s%s\nwant %s%s", line, got.Mode, why(got), want.Mode, why(want))
			}
		}
	})
}
