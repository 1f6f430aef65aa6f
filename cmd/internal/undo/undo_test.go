package undo

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"toolgate/bundle"
	"toolgate/cmd/internal/fixture"
)

func TestEachCallComesBack(t *testing.T) {
	w := newWorld(t, fixture.Evening)
	start := w.now()
	for _, command := range append([]string{
		"rm -rf src", "mv src lib", "mv uploads src/in", "chmod -R 700 src", "truncate -s 0 uploads/a.png", "echo more >> data/app.db",
		"find . -name '*.png' -delete", "cp -r src/. uploads", "mkdir -p src/uploads && echo z > src/uploads/a.png && cp -r src/uploads .",
		"for f in src/*; do echo > \"$f\"; done", "git checkout -- .", "git stash -u", "git clean -fdx -e node_modules", "mv src/draft.ts latest",
		"!rm -r src .env data; echo now a file > src", "!rm latest; mkdir latest; echo x > latest/y", "!mv src old; ln -s old src",
		"!chmod 500 src", "!echo x > \"$(printf 'a\\nb')\"", "rm -r src && ln -s uploads src",
	}, fixture.Night...) {
		id := w.run(command)
		if text, err := w.undo(one(id)); err != nil || strings.Contains(text, "skip") {
			t.Errorf("%s: %v\n%s", command, err, text)
		}
		if w.is(start); t.Failed() {
			t.Fatal("after " + command)
		}
	}
}

func TestANightAndItsUndoAreUndone(t *testing.T) {
	for name, ends := range map[string]bool{"with events after calls": true, "without": false} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, fixture.Evening)
			evening := w.now()
			for _, command := range append([]string{"!echo a > brief", "rm brief", "echo b > brief", "!rm brief"}, fixture.Night...) {
				if ends {
					w.run(command)
					continue
				}
				c := w.call(command)
				c.ID = ""
				w.Before(c)
				w.exec(command)
			}
			morning := w.now()
			w.backTo(evening)
			calls := w.history().Calls
			w.mustUndo(one(calls[len(calls)-1].ID))
			w.is(morning)
		})
	}
}

func TestCallsThatAreAnnouncedTogether(t *testing.T) {
	w := newWorld(t, "echo 0 > a")
	commands := []string{"echo 1 > a", "!echo 2 > a", "echo 3 > a", "!true"}
	var calls []*Call
	for _, command := range commands {
		calls = append(calls, w.call(command))
		w.Before(calls[len(calls)-1])
	}
	for i, c := range calls {
		w.exec(commands[i])
		w.After(c.Host, c.Session, c.ID)
	}
	for i, c := range slices.Backward(calls[:3]) {
		w.mustUndo(one(c.record))
		w.holds("a", fmt.Sprintln(i))
	}
}

func TestAnotherAgentsEditIsNotAScripts(t *testing.T) {
	w := newWorld(t, "echo 0 > a; echo 0 > b")
	script, other := w.call("!"), *w
	other.session = "other"
	w.Before(script)
	other.run("echo 1 > a", "echo 2 > a")
	w.exec("rm b")
	w.After(script.Host, script.Session, script.ID)
	w.mustUndo(Choice{Session: "s"})
	w.holds("a", "2\n")
	w.holds("b", "0\n")
}

func TestOnlyWhatGitLacksIsCopied(t *testing.T) {
	for name, more := range map[string]int{"few": 0, "many": 2 * few} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, fmt.Sprintf(`git init -q; git config filter.up.clean 'tr a-z A-Z'; echo 'low filter=up' > .gitattributes
				echo filtered > low; echo committed > clean; echo old > staged; printf 'ignored\ndist\n.env\n*.db\n' > .gitignore
				for i in $(seq %d); do echo $i > f$i; done; %s
				echo staged > staged; git add staged; git write-tree; echo twice > a; echo twice > b; echo ignored > ignored
				mkdir dist node_modules; echo built > dist/x; echo dep > node_modules/x; echo secret > .env; echo rows > app.db`, more, commitAll))
			if w.run("cat clean a; ls; git status; git log", "echo x > /dev/null"); w.used() > 0 {
				t.Error("a read has written to the store")
			}
			w.run("!true", "rm -r dist node_modules clean")
			want := []string{"filtered\n", "rows\n", "secret\n", "staged\n", "twice\n"}
			if got, _ := w.copies(); !slices.Equal(slices.Sorted(slices.Values(got)), want) {
				t.Errorf("the store holds %q", got)
			}
			fixture.Must(t, filepath.Walk(w.Dir, func(name string, info fs.FileInfo, err error) error {
				if err == nil && info.Mode().Perm()&0o077 != 0 {
					t.Errorf("%s has mode %v", name, info.Mode())
				}
				return err
			}))
		})
	}
}

func TestWhatHistoryDropsIsCopied(t *testing.T) {
	w := newWorld(t, "echo work > a; "+commitAll)
	w.run("!true", "!rm -rf .git; git init -q")
	start := w.now()
	w.run("!rm a")
	w.backTo(start)
}

func TestADeletedRepositoryComesBack(t *testing.T) {
	w := newWorld(t, "mkdir lib; cd lib; echo work > a; "+commitAll)
	start := w.now()
	w.run("rm -rf lib")
	w.backTo(start)
	fixture.Holds(t, w.must("git -C lib log"), "Start")
}

func TestAFileThatIsNoLongerIgnoredIsNotNew(t *testing.T) {
	w := newWorld(t, "mkdir logs; echo x > logs/a; echo y > b.log; printf 'logs\n*.log\n' > .gitignore; "+commitAll)
	start := w.now()
	w.run("!rm .gitignore")
	w.backTo(start)
}

func TestAFolderAtRestIsStillWatched(t *testing.T) {
	w := newWorld(t, "mkdir -p d/e; echo 0 > d/a; echo 0 > d/e/b")
	time.Sleep(50 * time.Millisecond) // until then, no stamp is trusted
	for _, command := range []string{"!echo 1 > d/a", "!chmod 700 d/e", "!echo 1 > d/e/c; rm d/e/b"} {
		start := w.now()
		w.run(command)
		w.backTo(start)
	}
}

func TestLaterChangesAreLeftAlone(t *testing.T) {
	w := newWorld(t, "mkdir d; echo 0 > d/a; echo 0 > d/b; echo 0 > d/c")
	w.run("!for f in d/*; do echo 1 > $f; done")
	w.must("echo mine > d/a; echo mine > d/b; echo mine > d/new")
	w.run("echo 2 > d/b")
	fixture.Holds(t, w.mustUndo(Choice{Paths: []string{"d"}}), "skip     d/a: someone has changed it", "skip     d/b", "restore  d/c")
	for name, want := range map[string]string{"d/a": "mine\n", "d/b": "2\n", "d/c": "0\n", "d/new": "mine\n"} {
		w.holds(name, want)
	}
	before := w.now()
	w.mustUndo(Choice{Paths: []string{"d/a"}})
	w.holds("d/a", "0\n")
	w.backTo(before)
	if _, err := w.undo(Choice{Paths: []string{"d/new"}}); err == nil {
		t.Error("a file that no call has changed is taken")
	}
}

func TestACallThatWasRefusedTakesNoEditBack(t *testing.T) {
	w := newWorld(t, "echo 0 > a; echo 0 > b")
	c := w.call("rm a b")
	c.Approved = true
	w.Before(c)
	w.must("echo mine > a; rm b")
	fixture.Holds(t, w.mustUndo(Choice{}), "skip     a: its call may not have run")
	w.holds("a", "mine\n")
	w.holds("b", "0\n")
	w.mustUndo(one(c.record))
	w.holds("a", "0\n")
}

func TestNothingIsRestoredThroughALink(t *testing.T) {
	w := newWorld(t, "mkdir d ../elsewhere; echo 0 > d/a; echo 0 > b; echo theirs > ../elsewhere/b")
	id := w.run("rm d/a b")
	plan, err := w.history().Plan(one(id))
	fixture.Must(t, err)
	w.must("rmdir d; ln -s ../elsewhere d; ln -s ../elsewhere/b b")
	_, late := plan.Apply()
	text, err := w.undo(one(id, "d/../app/b"))
	if _, again := w.undo(one(id)); late == nil || again == nil || err != nil {
		t.Errorf("errors are %v, %v and %v\n%s", late, again, err, text)
	}
	w.holds("../elsewhere/a", "")
	w.holds("../elsewhere/b", "theirs\n")
	w.holds("b", "0\n")
}

func TestGitCommandsPutRefsBack(t *testing.T) {
	w := newWorld(t, "echo 0 > a; "+commitAll+"; git branch 'o$ld'; git pack-refs --all; for i in 1 2; do echo $i > a; git stash -q; done")
	const refs = "git for-each-ref refs/heads/main 'refs/heads/o*'; git symbolic-ref HEAD; git stash list --format=%H | sort; git status -s"
	start, want := w.now(), w.must(refs)
	w.run("git branch -D 'o$ld'", "git stash drop 'stash@{1}'", "echo 3 > a; git commit -qam More", "git switch -c topic")
	for line := range strings.Lines(w.mustUndo(Choice{Since: start.time})) {
		if strings.HasPrefix(line, "  git ") {
			w.must(line)
		}
	}
	if w.is(start); w.must(refs) != want {
		t.Errorf("got\n%swant\n%s", w.must(refs), want)
	}
}

func TestWhatCannotBeKeptIsALoss(t *testing.T) {
	w := newWorld(t, "mkdir data many node_modules; seq 9000 | tee data/big big node_modules/big > /dev/null; touch many/1 many/2 many/3 small")
	w.Limits.CallSize, w.Limits.CallFiles = 10_000, 2
	for command, want := range map[string]string{
		"rm big": "big", "echo > big": "big", "rm -r data": "data", "rm -r many": "many", "cp small big": "big", "sed -i s/1/2/ big": "big",
		"rm small": "", "mv big other": "", "echo >> big": "", "chmod 600 big": "", "rm -r node_modules": "",
		"rm node_modules/*": "", "!rm big": "",
	} {
		c, got := w.call(command), ""
		foreseen, keeps := w.Foresee(c)
		losses := w.Before(c).Losses
		if len(losses) > 0 && losses[0].Kind == bundle.DiscardWork {
			got = losses[0].Target
		}
		if got != want || len(foreseen) != len(losses) || keeps != (command == "rm small") {
			t.Errorf("%s loses %q, want %q; foreseen: %v, %t", command, got, want, foreseen, keeps)
		}
	}
}

func TestAPromiseIsOnlyMadeIfItHolds(t *testing.T) {
	w := newWorld(t, "echo 0 > a; "+commitAll+"; echo 1 > a")
	w.Limits.CallSize = 30_000
	for _, test := range []struct {
		before, command string
		keeps           bool
	}{{"true", "git reset --hard", true}, {"true", "git push", false}, {"!seq 9000 > a", "git reset --hard", false}} {
		w.run(test.before)
		if _, keeps := w.Foresee(w.call(test.command)); keeps != test.keeps {
			t.Errorf("%+v", test)
		}
	}
}

func TestAStoreThatCannotBeWrittenLosesOnlyWhatGitLacks(t *testing.T) {
	w := newWorld(t, "echo 0 > a; "+commitAll+"; echo 1 > b; touch ../.omp")
	if result := w.Before(w.call("rm a")); result.Losses != nil || len(result.Notices) != 1 {
		t.Errorf("got %+v", result)
	}
	if _, err := w.Check(); err == nil || w.Before(w.call("rm b")).Losses == nil {
		t.Error("nobody is told")
	}
}

func TestWhatCannotBeKeptIsNotRemoved(t *testing.T) {
	w := newWorld(t, "mkdir d; seq 9000 > d/big; echo x > d/small")
	w.Limits.CallSize = 10_000
	text, err := w.undo(one(w.run("mv d e")))
	if fixture.Holds(t, text, "skip     d/big: no copy", "skip     e/big"); err == nil {
		t.Error("there is no error")
	}
	w.holds("d/small", "x\n")
	w.must("test -s e/big")

	w.Limits.Size = 1 << 20
	text, _ = w.undo(one(w.run("seq 200000 > huge")))
	fixture.Holds(t, text, "skip     huge: what is there now cannot be kept")
	w.must("test -s huge")
}

func TestTheUserIsToldOnce(t *testing.T) {
	w := newWorld(t, "seq 9000 > big")
	w.Limits.CallSize = 10_000
	for _, test := range []struct{ project, want string }{{w.project, "does not cover ~/app/big"}, {w.home, "home directory"}} {
		w.project = test.project
		fixture.Holds(t, strings.Join(w.Before(w.call("!")).Notices, "\n"), test.want)
		if w.exec("echo >> big"); w.Before(w.call("!")).Notices != nil {
			t.Errorf("%s is said again", test.want)
		}
	}
}

func TestABusyDatabaseDoesNotPushOutADraft(t *testing.T) {
	w := newWorld(t, "seq 5000 > draft")
	w.Limits.Size = 2 << 20
	id := w.run("rm draft")
	w.run("!for i in $(seq 200); do seq $i 2000 > data$i; done")
	for i := range 30 {
		w.run(fmt.Sprintf("!seq %d 40000 > app.db", i))
		if _, size := w.copies(); size > w.Limits.Size {
			t.Fatalf("the store has %d bytes", size)
		}
	}
	last := w.run("!rm app.db")
	w.mustUndo(one(id))
	w.mustUndo(one(last))
	w.must("seq 5000 | cmp - draft && seq 29 40000 | cmp - app.db")
}

func TestCopiesExpire(t *testing.T) {
	w := newWorld(t, "echo old > a; echo new > b")
	w.run("rm a")
	old := time.Now().AddDate(0, 0, -w.Limits.Days-1)
	for _, name := range append(w.files(callsDir), w.path(sweptFile)) {
		fixture.Must(t, os.Chtimes(name, old, old))
	}
	w.run("rm b")
	if got, _ := w.copies(); !slices.Equal(got, []string{"new\n"}) || len(w.history().Calls) != 1 {
		t.Errorf("the store holds %q", got)
	}
}

func TestOffKeepsNothing(t *testing.T) {
	w := newWorld(t, "echo x > a")
	w.Limits = bundle.Undo{Off: true}
	w.run("rm a", "!true")
	if _, err := os.Stat(w.Dir); err == nil {
		t.Error("the store is there")
	}
}
