package tree_test

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"toolgate/bundle"
	"toolgate/runtime/budget"
	"toolgate/runtime/tree"
)

func TestNothingIsWalkedForNothing(t *testing.T) {
	empty, full := newProject(t), newProject(t)
	for i := range 500 {
		full.write(fmt.Sprintf("src/%d/%d.ts", i%20, i))
	}
	empty.write("src/")
	for policy, lines := range map[string][]string{
		baseline: {"go test ./...", "find . -name '*.ts' | head", "find src | xargs ls -l", "grep -rl x .", "ls src",
			"echo $(find .)"},
		`{"default": "allow"}`: {"grep -r x .", "rm -rf src", "cp -r src /tmp/x", "find . | xargs cat"},
	} {
		for _, line := range lines {
			allocations := func(p *project) float64 {
				g := p.gate(policy)
				return testing.AllocsPerRun(10, func() {
					g.Forget()
					decide(g, line)
				})
			}
			// A walk takes hundreds more. A few vary, since the race detector empties pools at random.
			if few, many := allocations(empty), allocations(full); many > few+40 {
				t.Errorf("%s: %.0f allocations, and %.0f in an empty project", line, many, few)
			}
		}
	}
}

func TestAWalkEndsWithTheBudget(t *testing.T) {
	p := newProject(t)
	for i := range 200 {
		p.write(fmt.Sprintf("%d/a", i))
	}
	ws := p.workspace()
	disk := tree.New(ws)
	root := disk.At(p.root, ".")
	for ws.Budget.Spend(budget.Command) {
	}
	for e := range disk.Files(tree.Only(root), &tree.Filter{}, tree.All) {
		t.Fatalf("it goes on to %s", e.Path)
	}
}

func TestOddFilesDoNotStall(t *testing.T) {
	p := newProject(t)
	p.write(".git/HEAD", ".git/index = DIRC and no more", "loop/back -> ..", "a/b.txt")
	p.write("big/.env = " + strings.Repeat("KEY=aaaaaaaa\n", 400_000))
	must(t, os.Mkdir(p.root+"/pipes", 0o755))
	for _, name := range []string{".env", ".gitignore"} {
		must(t, syscall.Mkfifo(p.root+"/pipes/"+name, 0o644))
	}
	verdicts{
		bundle.Allow: {"rg -uu x pipes", "rg x pipes", "grep -R x a loop --exclude-dir=big", "find -L . -name '*.txt' | xargs cat"},
		bundle.Confirm: {
			"grep -r x big", "rm -rf a", "git grep x", "rg -g '" + strings.Repeat("{a,b}", 40) + "' x",
			"grep -rE '(((a{99}){99}){99})' big",
			"find . " + strings.Repeat(`\( `, 5000) + "-exec cat {} +",
		},
	}.check(t, p.gate(baseline))
}

func cpuTime(who int) time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(who, &usage) // it cannot fail for these
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkWalks judges commands in a committed tree of 50,000 files, beside rg's search of it.
func BenchmarkWalks(b *testing.B) {
	need(b, "bash", "git", "rg")
	p := newProject(b)
	p.write(".env = API_KEY=made-up", ".gitignore = .env\ndist\n*.log")
	text := strings.Repeat("return handler(request, config)\n", 60)
	kinds := []string{"ts", "ts", "tsx", "go", "py", "md", "json", "yaml"}
	for i := range 50_000 {
		p.write(fmt.Sprintf("src/p%d/m%d/file%d.%s = %s", i/1000, i/20%50, i, kinds[i%len(kinds)], text))
	}
	p.run("git init -q && git config gc.auto 0 && " + commitAll)
	g := p.gate(baseline)
	measure := func(name string, who int, run func()) {
		b.Run(name, func(b *testing.B) {
			before := cpuTime(who)
			for b.Loop() {
				run()
			}
			b.ReportMetric(float64((cpuTime(who)-before).Milliseconds())/float64(b.N), "cpu-ms/op")
		})
	}
	measure("the real rg", syscall.RUSAGE_CHILDREN, func() { p.run("rg TODO .") })
	for _, line := range []string{"grep -rn TODO .", "rg TODO", "rm -rf src", "find . -name '*.go' | xargs cat", "git add -A"} {
		measure(line, syscall.RUSAGE_SELF, func() {
			if g.Forget(); decide(g, line).Mode != bundle.Allow {
				b.Fatal(why(decide(g, line)))
			}
		})
	}
}
