package tree_test

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"toolgate/bundle"
	"toolgate/compiler"
	"toolgate/runtime"
	"toolgate/runtime/host"
	"toolgate/runtime/paths"
	"toolgate/runtime/protect"
)

const baseline = `{"extends": ["toolgate:baseline"]}`

// A project is a scratch folder in a scratch home, in which harmless commands may really be run.
type project struct {
	testing.TB
	root, home string
}

func newProject(t testing.TB) *project {
	base, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	p := &project{t, base + "/me/shop", base + "/me"}
	must(t, os.MkdirAll(p.root, 0o755))
	return p
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// need skips a test whose programs are not installed, unless the whole suite is asked for.
func need(t testing.TB, programs ...string) {
	t.Helper()
	for _, name := range programs {
		if _, err := exec.LookPath(name); err != nil && os.Getenv("TOOLGATE_REQUIRE_ALL") == "" {
			t.Skip(err)
		} else {
			must(t, err)
		}
	}
}

// write lays out entries: a folder/, a link -> target, a file, or a file = its text.
func (p *project) write(entries ...string) {
	p.Helper()
	for _, entry := range entries {
		entry, text, _ := strings.Cut(entry, " = ")
		name, target, link := strings.Cut(entry, " -> ")
		folder, file := filepath.Split(p.root + "/" + name)
		must(p, os.MkdirAll(folder, 0o755))
		if link {
			must(p, os.Symlink(target, folder+file))
		} else if file != "" {
			must(p, os.WriteFile(folder+file, []byte(text+"\n"), 0o644))
		}
	}
}

// run returns what a line prints. Its status does not count: a search that finds nothing fails.
func (p *project) run(line string) string {
	cmd := exec.Command("bash", "-c", line)
	cmd.Dir, cmd.Env = p.root, []string{"HOME=" + p.home, "PATH=" + os.Getenv("PATH"), "LC_ALL=C.UTF-8", "GIT_CONFIG_NOSYSTEM=1"}
	out, _ := cmd.Output()
	return string(out)
}

const commitAll = "git add -A && git -c user.name=dev -c user.email=dev@example.com commit -q --allow-empty -m all"

func (p *project) workspace() *paths.Workspace {
	return &paths.Workspace{Root: p.root, Cwd: p.root, Home: p.home, AgentDir: p.home + "/.omp/agent"}
}

func (p *project) gate(policy string) *runtime.Gate {
	b, err := compiler.Compile([]compiler.Source{{Path: p.home + "/.omp/agent/" + protect.PolicyFile, Data: []byte(policy)}})
	must(p, err)
	return runtime.New(b, p.workspace())
}

func decide(g *runtime.Gate, line string) runtime.Verdict {
	return g.Decide(host.NewCall("bash", "command", line))
}

// verdicts lists command lines by what they should get.
type verdicts map[bundle.Mode][]string

func (all verdicts) check(t *testing.T, g *runtime.Gate) {
	t.Helper()
	for want, lines := range all {
		for _, line := range lines {
			if v := decide(g, line); v.Mode != want || strings.Contains(why(v), "the gate failed") {
				t.Errorf("%s: got %s, want %s%s", line, v.Mode, want, why(v))
			}
		}
	}
}

func why(v runtime.Verdict) (text string) {
	for _, f := range v.Findings[:min(4, len(v.Findings))] {
		if text += "\n\t" + f.Tool + " " + f.Input + ": " + f.Reason; f.Effect != nil {
			text += f.Effect.Sentence
		}
	}
	return text
}

type dice struct{ *rand.Rand }

func newDice(seed int) dice { return dice{rand.New(rand.NewPCG(uint64(seed), 7))} }

func (d dice) pick(choices ...string) string { return choices[d.IntN(len(choices))] }

// some joins up to n choices.
func (d dice) some(n int, separator string, choices ...string) string {
	picked := make([]string, d.IntN(n+1))
	for i := range picked {
		picked[i] = d.pick(choices...)
	}
	return strings.Join(picked, separator)
}

// tree lays out a random one. Each file whose name holds "priv" is protected.
func (d dice) tree(p *project) {
	folder := func() string { return d.some(2, "", "src/", "lib/", ".hid/", "gen/", "a b/") }
	for range 24 {
		name := d.pick("priv.txt", ".priv", "priv.json", "Priv.go", "a.go", "b.txt", ".dot", "c.json", "two words.txt")
		p.write(folder() + name + " = " + d.some(3, "\n", "API_KEY=abc", "token: x1", "a+b (c)", "café=1", "end\r", "", "aab", "a|b",
			"{1}"))
	}
	for range 4 {
		p.write(folder() + d.pick(".gitignore", ".gitignore", ".ignore", ".rgignore") + " = " + d.some(3, "\n",
			"*.txt", "!priv.txt", "gen/", "/src", "!.priv", "lib/**", "**/gen/*.json", "priv*", "!gen", "*.[jg]*", "src/lib", "*",
			"!*/", ".hid"))
	}
	p.write("src/", "lib/", "gen/", "link -> "+d.pick("src", "lib", "gen", "priv.txt"))
}

// fd returns the name of that program, which Debian has changed.
func fd() string {
	if _, err := exec.LookPath("fd"); err == nil {
		return "fd"
	}
	return "fdfind"
}
