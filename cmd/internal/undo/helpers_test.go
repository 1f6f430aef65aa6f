package undo

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"toolgate/bundle"
	"toolgate/cmd/internal/fixture"
	"toolgate/compiler"
	"toolgate/runtime"
	"toolgate/runtime/host"
	"toolgate/runtime/paths"
)

// A world is a scratch home, in whose project an agent's commands really run.
type world struct {
	testing.TB
	Store
	home, project, session string
}

func worldAt(t testing.TB, home string) *world {
	return &world{TB: t, Store: Store{home + "/.omp/toolgate", bundle.DefaultUndo}, home: home, project: home + "/app", session: "s"}
}

// newWorld runs a script in an empty project, and makes the test a parallel one.
func newWorld(t *testing.T, script string) *world {
	t.Helper()
	t.Parallel()
	home, err := filepath.EvalSymlinks(t.TempDir())
	fixture.Must(t, err)
	w := worldAt(t, home)
	fixture.Must(t, os.Mkdir(w.project, 0o755))
	w.must(script)
	return w
}

const commitAll = "git init -q -b main && git add -A && git commit -qm Start --allow-empty"

func (w *world) sh(script string) (string, error) {
	cmd := exec.Command("sh", "-c", script)
	cmd.Dir, cmd.Env = w.project, []string{"HOME=" + w.home, "PATH=" + os.Getenv("PATH"), "GIT_CONFIG_NOSYSTEM=1"}
	for _, who := range []string{"AUTHOR", "COMMITTER"} {
		cmd.Env = append(cmd.Env, "GIT_"+who+"_NAME=Ada", "GIT_"+who+"_EMAIL=ada@example.com")
	}
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func (w *world) must(script string) string {
	w.Helper()
	out, err := w.sh(script)
	if err != nil {
		w.Fatalf("%s: %v\n%s", script, err, out)
	}
	return out
}

func (w *world) workspace() *paths.Workspace {
	return &paths.Workspace{Root: w.project, Cwd: w.project, Home: w.home}
}

var callIDs atomic.Int64

// call returns what the gate makes of a command. One that begins with ! is hidden in a program that it cannot read.
func (w *world) call(command string) *Call {
	b, err := compiler.Compile([]compiler.Source{{Path: w.home + "/tool-permissions.json", Data: []byte(`{"default": "allow"}`)}})
	fixture.Must(w, err)
	ws, seen := w.workspace(), command
	if strings.HasPrefix(command, "!") {
		seen = "frobnicate"
	}
	v := runtime.New(b, ws).Decide(host.NewCall("bash", "command", seen))
	return &Call{
		Workspace: ws, Changes: v.Changes(ws), Host: "omp", Session: w.session, Tool: "bash",
		ID: fmt.Sprint(callIDs.Add(1)), Subject: func() string { return command },
	}
}

func (w *world) exec(command string) { _, _ = w.sh(strings.TrimPrefix(command, "!")) } // random commands often fail

// run takes commands through the store, and returns the id of the last.
func (w *world) run(commands ...string) (id string) {
	w.Helper()
	for _, command := range commands {
		c := w.call(command)
		if result := w.Before(c); result.Losses != nil {
			w.Errorf("%s: %s", command, result.Losses[0].Sentence)
		}
		w.exec(command)
		w.After(c.Host, c.Session, c.ID)
		id = c.record
	}
	return id
}

func (w *world) history() *History {
	w.Helper()
	h, err := w.History(w.workspace())
	fixture.Must(w, err)
	return h
}

// undo returns all that the user would see.
func (w *world) undo(choice Choice) (string, error) {
	plan, err := w.history().Plan(choice)
	if err != nil {
		return "", err
	}
	lines := plan.Lines()
	done, err := plan.Apply()
	return strings.Join(append(lines, done...), "\n"), err
}

func (w *world) mustUndo(choice Choice) string {
	w.Helper()
	text, err := w.undo(choice)
	if err != nil {
		w.Fatalf("%v\n%s", err, text)
	}
	return text
}

func one(id string, names ...string) Choice { return Choice{IDs: []string{id}, Paths: names} }

// A moment is a time, and the project as it then was.
type moment struct {
	time time.Time
	tree map[string]string
}

func (w *world) now() moment { return moment{time.Now(), fixture.Tree(w, w.project)} }

func (w *world) is(m moment) {
	w.Helper()
	fixture.SameTree(w, w.project, m.tree)
}

func (w *world) backTo(m moment) {
	w.Helper()
	text := w.mustUndo(Choice{Since: m.time})
	if w.is(m); w.Failed() {
		w.Fatalf("%s\n%s", text, strings.Join(w.history().List(0), "\n"))
	}
}

func (w *world) holds(name, want string) {
	w.Helper()
	if got, _ := os.ReadFile(w.project + "/" + name); string(got) != want {
		w.Errorf("%s holds %.80q, want %.80q", name, got, want)
	}
}

// copies returns the contents in the store, and the size of all its files.
func (w *world) copies() (contents []string, size int64) {
	_ = filepath.Walk(w.path(), func(name string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			size += info.Size()
		}
		if data, _ := os.ReadFile(name); parent(name) == w.path(objectsDir) && !strings.HasPrefix(string(data), "#!") { // git's sample hooks
			contents = append(contents, string(data))
		}
		return nil
	})
	return contents, size
}
