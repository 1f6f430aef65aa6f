package undo

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"toolgate/cmd/internal/fixture"
)

// The commands of a random night. F is a file, D a folder, and N a number.
var (
	destructive = []string{"rm F", "rm -rf D", "echo N > F", "seq N > F", "cp F F"}
	others      = []string{
		"echo N >> F", "mv F F", "mv D D", "mkdir -p D", "chmod 6N0 F", "chmod 7N0 D", "ln -sfn ./N F", "cp -r D/. D", "touch F",
		"find D -type f -delete", "mkdir -p D && seq N > F",
	}
	inGit = []string{"git add --all", "git commit -qam N", "git checkout -- .", "git stash -uq", "git reset -q --hard"}
)

type dice struct {
	*rand.Rand
	top string // of the folder that its commands stay in
}

func newDice(seed int, top string) dice { return dice{rand.New(rand.NewPCG(uint64(seed), 21)), top} }

func (d dice) pick(lists ...[]string) string {
	all := slices.Concat(lists...)
	return all[d.IntN(len(all))]
}

func (d dice) fill(shape string) string {
	var text strings.Builder
	folder := func() string { return d.top + d.pick([]string{"a", "b", "a/c", "b/c"}) }
	for _, r := range shape {
		switch r {
		case 'D':
			text.WriteString(folder())
		case 'F':
			text.WriteString(folder() + d.pick([]string{"/x", "/y", "/'z z'", "/.env"}))
		case 'N':
			text.WriteString(d.pick([]string{"0", "4", "5", "7"}))
		default:
			text.WriteRune(r)
		}
	}
	return strings.ReplaceAll(text.String(), "seq ", "seq 1"+fmt.Sprint(d.IntN(99)))
}

// command is one that the gate can read, or the same hidden from it.
func (d dice) command(lists ...[]string) string {
	return d.pick([]string{"", "", "!"}) + d.fill(d.pick(lists...))
}

func (d dice) tree() (script string) {
	for range 8 {
		script += d.fill("mkdir -p D D; seq N > F; ")
	}
	return "(" + script + "true) 2> /dev/null"
}

// apart does one step in a process of its own, which is killed at a random moment or has a disk that is nearly full.
// It reports whether the step was done.
func (w *world) apart(d dice, fault, step, argument, id string) bool {
	cmd := exec.Command(os.Args[0], "-test.run=^TestStep$")
	cmd.Env = append(os.Environ(), "UNDO_STEP="+strings.Join([]string{w.home, fault, step, argument, id}, "\n"))
	out, err := cmd.StdoutPipe()
	fixture.Must(w, err)
	fixture.Must(w, cmd.Start())
	lines := bufio.NewScanner(out)
	if lines.Scan(); fault == "kill" {
		time.Sleep(time.Duration(d.IntN(1500)) * time.Microsecond)
		_ = cmd.Process.Kill() // it may have ended
	}
	done := lines.Scan() && lines.Text() == "done"
	_ = cmd.Wait()
	return done
}

// TestStep is the process that apart starts.
func TestStep(t *testing.T) {
	fields := strings.Split(os.Getenv("UNDO_STEP"), "\n")
	if len(fields) == 1 {
		t.Skip("only another test runs this")
	}
	w, fault, step, argument := worldAt(t, fields[0]), fields[1], fields[2], fields[3]
	c := w.call(argument)
	if c.ID = fields[4]; fault == "full" {
		fixture.Must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1500, Max: 1500}))
	}
	fmt.Println("ready")
	switch step {
	case "before":
		if w.Before(c).Losses != nil {
			return
		}
	case "after":
		w.After(c.Host, c.Session, c.ID)
	case "undo":
		_, _ = w.undo(Choice{})
	}
	fmt.Println("done")
}

func seeds(t *testing.T, n int, test func(*testing.T, int)) {
	if os.Getenv("TOOLGATE_LONG") != "" {
		n *= 15
	}
	t.Parallel()
	for seed := range n {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { test(t, seed) })
	}
}

func TestEveryEarlierStateComesBack(t *testing.T) {
	seeds(t, 4, func(t *testing.T, seed int) {
		d := newDice(seed, "")
		w := newWorld(t, d.tree()+"; echo .env > .gitignore; "+commitAll+"; "+d.tree())
		var moments []moment
		for range 25 {
			moments = append(moments, w.now())
			fault, command := d.pick([]string{"kill", "full"}), d.command(destructive, others, inGit)
			switch id := fmt.Sprint(callIDs.Add(1)); d.IntN(8) {
			case 0: // a call whose hook dies, or reports a loss, does not run
				if command = d.fill(d.pick(destructive)); w.apart(d, fault, "before", command, id) {
					w.exec(command)
					w.After("omp", w.session, id)
				}
			case 1:
				c := w.call(command)
				w.Before(c)
				w.exec(command)
				w.apart(d, fault, "after", "", c.ID)
			default:
				w.run(command)
			}
		}
		for _, i := range d.Perm(len(moments))[:8] { // so some go forward again, over earlier undos
			if d.IntN(4) == 0 {
				w.apart(d, d.pick([]string{"kill", "full"}), "undo", "", "")
			}
			w.backTo(moments[i])
		}
	})
}

func TestSeveralAgentsAtOnce(t *testing.T) {
	seeds(t, 2, func(t *testing.T, seed int) {
		w := newWorld(t, commitAll)
		var agents sync.WaitGroup
		moments := make([][]moment, 3)
		for i := range moments {
			d, agent := newDice(seed*len(moments)+i, fmt.Sprint(i, "/")), *w
			agent.session = d.top
			w.must("mkdir " + d.top + "; " + d.tree())
			agents.Go(func() {
				for range 15 {
					moments[i] = append(moments[i], moment{time.Now(), fixture.Tree(t, w.project+"/"+d.top)})
					agent.run(d.command(destructive, others))
				}
			})
		}
		agents.Wait()
		for i, own := range moments {
			m := own[newDice(seed+i, "").IntN(len(own)/2)]
			text, err := w.undo(Choice{Since: m.time, Session: fmt.Sprint(i, "/"), Paths: []string{fmt.Sprint(i)}})
			if fixture.SameTree(t, fmt.Sprint(w.project, "/", i, "/"), m.tree); t.Failed() {
				t.Fatalf("%v\n%s\n%s", err, text, strings.Join(w.history().List(0), "\n"))
			}
		}
	})
}

func TestADamagedStoreRestoresNothingWrong(t *testing.T) {
	seeds(t, 8, func(t *testing.T, seed int) {
		d := newDice(seed, "")
		w := newWorld(t, d.tree())
		start := w.now()
		w.run("!echo changed | tee a/* b/*", "rm -r a", "!rm -r b; echo x > new")
		end := w.now()
		files := w.files([]string{objectsDir, callsDir, deltasDir, treesDir}[seed%4])
		name := d.pick(files)
		data, err := os.ReadFile(name)
		fixture.Must(t, err)
		if at := d.IntN(len(data)); seed/4%2 == 0 {
			data[at] ^= 1
		} else {
			data = data[:at]
		}
		fixture.Must(t, os.WriteFile(name, data, 0o600))
		if _, err := w.undo(Choice{}); err == nil {
			w.is(start)
		} else {
			fixture.Holds(t, err.Error(), name+" is damaged")
		}
		for name, got := range w.now().tree {
			if got != start.tree[name] && got != end.tree[name] {
				t.Errorf("%s is %.80s, which it never was", name, got)
			}
		}
	})
}
