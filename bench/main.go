// Command bench times toolgate through each of its interfaces, beside baselines in the same run.
//
// It prints times and does not judge them. On its own workload it fails if
// allocations or a bundle's size pass their budgets.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
	"text/tabwriter"
	"time"
)

// The budgets hold on the built-in workload.
const (
	maxAllocations     = 100  // per decision
	maxWalkAllocations = 2500 // per 1,000 files
	maxSmallBundle     = 128 << 10
	maxLargeBundle     = 768 << 10
)

func main() {
	var o options
	flag.StringVar(&o.policy, "policy", "", "use the policy in `FILE` instead of 70 generated rules")
	flag.StringVar(&o.calls, "calls", "", "use the calls in `FILE`: JSON lines, or one shell command to a line")
	flag.StringVar(&o.recordedIn, "recorded-in", "", "the project `DIR` that those calls name; its parent stands for the home directory")
	flag.StringVar(&o.versus, "versus", "", "also time the omp extension whose entry is `FILE`, on the same policy")
	flag.StringVar(&o.versusHook, "versus-hook", "", "also time this `COMMAND` as a hook of Claude Code")
	flag.StringVar(&o.sandboxRuntime, "sandbox-runtime", "", "also time the package @anthropic-ai/sandbox-runtime in `DIR`")
	flag.StringVar(&o.tree, "tree", "", "judge the calls in the project `DIR`, which is only read, instead of a generated one")
	flag.IntVar(&o.files, "files", 2000, "the generated project has `N` files")
	flag.StringVar(&o.only, "only", "library processes hooks folders extension undo sandbox", "run only these `PARTS`")
	flag.StringVar(&o.bun, "bun", os.Getenv("BUN"), "the bun `BINARY`; without one, the extension is not timed")
	flag.Parse()
	log.SetFlags(0)

	// A home directory in /tmp would be judged, and confined, as no real one is.
	dir := must(os.MkdirTemp(must(os.UserCacheDir()), "toolgate-bench"))
	b := newBench(dir, o)
	parts := map[string]func(){
		"library": b.library, "processes": b.processes, "hooks": b.hooks, "folders": b.folders, "extension": b.extension, "undo": b.undo,
		"sandbox": func() { b.sandbox(o.sandboxRuntime) }, // last, since it installs into the home directory
	}
	for name := range strings.FieldsSeq(o.only) {
		if parts[name] == nil {
			log.Fatalf("there is no part %q", name)
		}
		parts[name]()
	}
	check(b.out.Flush())
	check(os.RemoveAll(dir))
	if o.policy == "" && o.calls == "" && o.tree == "" && len(b.overruns) > 0 {
		log.Fatalf("over budget: %v", b.overruns)
	}
}

type options struct {
	policy, calls, recordedIn, tree, only   string
	versus, versusHook, sandboxRuntime, bun string
	files                                   int
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// A report is the table of results.
type report struct {
	out      *tabwriter.Writer
	overruns []string
}

func (r *report) row(cells ...any) {
	for _, cell := range cells {
		if d, ok := cell.(time.Duration); ok {
			cell = threeDigits(d)
		}
		_ = must(fmt.Fprint(r.out, cell, "\t"))
	}
	_ = must(fmt.Fprintln(r.out))
}

func threeDigits(d time.Duration) time.Duration {
	unit := time.Nanosecond
	for d/unit >= 1000 {
		unit *= 10
	}
	return d.Round(unit)
}

// beside prints a time, a baseline's, and their ratio.
func (r *report) beside(what string, own time.Duration, baseline string, theirs time.Duration) {
	r.row(what, own, fmt.Sprintf("%.2fx", float64(own)/float64(theirs)), baseline, theirs)
}

func (r *report) budget(what string, used, limit int) {
	if r.row(what, used, "", "budget", limit); used > limit {
		r.overruns = append(r.overruns, what)
	}
}

// medians runs the contestants in turn, so that a busy moment hits them alike, and returns the median time of each.
func medians(rounds int, contestants ...func()) []time.Duration {
	times := make([][]time.Duration, len(contestants))
	for range rounds {
		for i, run := range contestants {
			start := time.Now()
			run()
			times[i] = append(times[i], time.Since(start))
		}
	}
	results := make([]time.Duration, len(times))
	for i := range times {
		results[i] = median(times[i])
	}
	return results
}

func median(times []time.Duration) time.Duration {
	slices.Sort(times)
	return times[len(times)/2]
}
