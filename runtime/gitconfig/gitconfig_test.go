package gitconfig

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"toolgate/runtime/paths"
)

// A repository is ~/work/shop, with the environment that both git and the reader get.
type repository struct {
	*testing.T
	home, root string
	env        []string
}

func newRepository(t *testing.T) *repository {
	home, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	r := &repository{t, home, home + "/work/shop", []string{"HOME=" + home, "GIT_CONFIG_NOSYSTEM=1"}}
	r.write("work/shop/a", "")
	return r
}

func (r *repository) write(name, text string) {
	name = r.home + "/" + name
	if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
		r.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o644); err != nil {
		r.Fatal(err)
	}
}

func (r *repository) try(line string) (string, error) {
	cmd := exec.Command("git", strings.Fields(line)...)
	cmd.Dir, cmd.Env = r.root, r.env
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func (r *repository) git(line string) string {
	out, err := r.try(line)
	if err != nil {
		r.Fatal(line, err, out)
	}
	return out
}

func (r *repository) workspace() *paths.Workspace {
	return &paths.Workspace{Root: r.root, Cwd: r.root, Home: r.home, Environment: func(name string) string {
		for _, pair := range r.env {
			if value, ok := strings.CutPrefix(pair, name+"="); ok {
				return value
			}
		}
		return ""
	}}
}

func TestSettingsAreThoseThatGitLists(t *testing.T) {
	r := newRepository(t)
	r.git("init -b team/topic")
	r.git("remote add origin https://example.com/shop/app.git")
	r.write("more", "[Alias] P = push -f ; why\r\n[include]\r\npath = deep/more\r\n")
	r.write("deep/more", "[push]\ndefault = upstream")
	texts := []string{
		"\ufeff[a \"B.]\\\"c\"] d = \"x # y\" z\\\n w\\t1 # note \\\n\te\n[f.G]\nh=\n[remote \"o\"]\nmirror",
		"[include]\npath = more\n[alias]\np = last", "[alias]\np = first\n[include]\npath = ~/more\npath = missing",
	}
	for condition := range strings.FieldsSeq("gitdir:~/work/ gitdir:~/other/ gitdir:./work/*/.git gitdir:shop/ " +
		"gitdir:SHOP/ gitdir/i:SHOP/ gitdir:~/work onbranch:team/ onbranch:team onbranch:*/topic other:a " +
		"hasconfig:remote.*.url:https://example.com/** hasconfig:remote.*.url:https://example.org/**") {
		texts = append(texts, "[includeIf \""+condition+"\"]\n\tpath = more")
	}
	compare := func(text string) {
		want := map[string]string{}
		for entry := range strings.SplitSeq(strings.TrimSuffix(r.git("config --list -z"), "\x00"), "\x00") {
			key, value, valued := strings.Cut(entry, "\n")
			if want[key] = value; !valued {
				want[key] = "true"
			}
		}
		got := Read(r.workspace(), r.root)
		for key, value := range want {
			if got[key] != value || len(got) != len(want) {
				t.Fatalf("%q: got %q, want %q", text, got, want)
			}
		}
	}
	for _, text := range texts {
		r.write(".gitconfig", text)
		compare(text)
	}
	r.git("config extensions.worktreeConfig true")
	r.git("config --worktree push.default matching")
	r.env = append(r.env, "GIT_CONFIG_GLOBAL="+r.home+"/more", "GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=A.B.C",
		"GIT_CONFIG_VALUE_0=d")
	compare("the environment")
}

func TestIncludesThatLoopEndTheBudget(t *testing.T) {
	r := newRepository(t)
	r.write(".gitconfig", "[include]\npath = .gitconfig\npath = .gitconfig")
	ws := r.workspace()
	if Read(ws, r.root); !ws.Budget.Exhausted() {
		t.Error("the settings pass for read")
	}
}

func TestTheBranchIsGits(t *testing.T) {
	const commit = "-c user.name=a -c user.email=a@example.com commit --allow-empty -m a"
	for _, options := range []string{"", "--ref-format=reftable", "--ref-format=reftable --object-format=sha256"} {
		t.Run(options, func(t *testing.T) {
			r := newRepository(t)
			if out, err := r.try("init -b main " + options); err != nil && os.Getenv("TOOLGATE_REQUIRE_ALL") == "" {
				t.Skip("git before 2.45 has no reftable: ", out)
			}
			for _, step := range [][2]string{
				{commit, "main"}, {"switch -c a/b", "a/b"}, {"update-ref AUTO_MERGE HEAD", "a/b"}, {"tag v1", "a/b"},
				{"pack-refs --all", "a/b"}, {"switch --detach", paths.Hole}, {"switch main", "main"},
			} {
				if r.git(step[0]); Branch(r.workspace(), r.root) != step[1] {
					t.Errorf("after %s: got %q", step[0], Branch(r.workspace(), r.root))
				}
			}
		})
	}
}

func TestATableThatIsCutShortNamesNoOtherBranch(t *testing.T) {
	whole := "REFT\x01" + strings.Repeat("\x00", 19) + "r\x00\x00\x38" + "\x00\x23HEAD\x00\x0frefs/heads/main" +
		"\x00\x00\x1c\x00\x01"
	r := newRepository(t)
	r.write("work/shop/.git/HEAD", "ref: refs/heads/.invalid\n")
	r.write("work/shop/.git/reftable/tables.list", "old.ref\nnew.ref\n")
	r.write("work/shop/.git/reftable/old.ref", strings.Replace(whole, "main", "past", 1))
	for n := range len(whole) + 1 {
		want := paths.Hole
		if r.write("work/shop/.git/reftable/new.ref", whole[:n]); n == len(whole) {
			want = "main"
		}
		if got := Branch(r.workspace(), r.root); got != want {
			t.Errorf("%d bytes: got %q", n, got)
		}
	}
}
