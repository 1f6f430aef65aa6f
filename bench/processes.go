package main

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"time"
)

// processes times the binary.
func (b *bench) processes() {
	start := func(p policy, binary string) func() {
		return func() {
			// The exit code is the verdict, which is not what is measured.
			if cmd := b.command(p, binary, "check", "--", "git status"); cmd.Run() != nil && cmd.ProcessState.ExitCode() != 1 {
				check(fmt.Errorf("%s: %v", cmd, cmd.ProcessState))
			}
		}
	}
	t := medians(301, start(b.small, b.empty), start(b.small, b.toolgate), start(b.large, b.toolgate))
	b.beside("a whole check process", t[1], "an empty Go program", t[0])
	b.beside("a whole check process, "+b.large.String(), t[2], b.small.String(), t[1])

	t = b.streams(bytes.Join(b.calls, nil), b.small, b.large, b.baseline, b.auto)
	b.row("check --json, per call", t[0], "", "", "")
	b.beside("check --json, per call, "+b.large.String(), t[1], b.small.String(), t[0])
	b.beside("check --json, per call, the baseline", t[2], b.small.String(), t[0])
	b.beside("check --json, per call, in auto mode", t[3], b.small.String(), t[0])
	b.perCall = t[0]
	b.perLarge = b.streams(bytes.Repeat(bashLine(largeCommand()), 20), b.small)[0]
	b.row("check --json, a 64 KB command", b.perLarge, "", "", "")
	b.hookMemory()
}

// streams returns what a call of a stream costs under each policy, with its share of the start.
func (b *bench) streams(lines []byte, policies ...policy) []time.Duration {
	file, n := b.home+"/stream.jsonl", bytes.Count(lines, []byte("\n"))
	write(file, lines)
	var contestants []func()
	for _, p := range policies {
		contestants = append(contestants, func() {
			cmd, in := b.command(p, b.toolgate, "check", "--json"), must(os.Open(file))
			cmd.Stdin = in
			if answers := bytes.Count(must(cmd.Output()), []byte(`{"decision"`)); answers < n {
				check(fmt.Errorf("%d answers to %d calls", answers, n))
			}
			check(in.Close())
		})
	}
	times := medians(9, contestants...)
	for i := range times {
		times[i] /= time.Duration(n)
	}
	return times
}

const hookCalls = 50_000

// hookMemory has no user, so each prompt becomes a block and is logged.
func (b *bench) hookMemory() {
	cmd := b.command(b.withoutUndo(b.small), b.toolgate, "hook") // so many looks would take minutes
	in, out := must(cmd.StdinPipe()), bufio.NewReader(must(cmd.StdoutPipe()))
	check(cmd.Start())
	must(out.ReadString('\n'))
	for id := 1; id <= hookCalls; id++ {
		must(fmt.Fprintf(in, `{"id":%d,%s`, id, b.calls[id%len(b.calls)][1:]))
		if must(out.ReadString('\n')); id == hookCalls/10 || id == hookCalls {
			b.row(fmt.Sprintf("the hook process after %d calls", id), resident(cmd.Process.Pid), "", "", "")
		}
	}
	check(in.Close())
	check(cmd.Wait())
}

func resident(pid int) string {
	kilobytes := 0
	if status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid)); err == nil {
		_, rest, _ := strings.Cut(string(status), "VmRSS:")
		must(fmt.Sscan(rest, &kilobytes))
	} else { // macOS
		must(fmt.Sscan(string(must(exec.Command("ps", "-o", "rss=", "-p", strconv.Itoa(pid)).Output())), &kilobytes))
	}
	return fmt.Sprintf("%.1f MB", float64(kilobytes)/1000)
}
