package main

import (
	"fmt"
	"regexp"
	"testing"
	"time"

	"github.com/valyala/fastjson"
	"github.com/wasilibs/go-re2/experimental"

	"toolgate/bundle"
	"toolgate/compiler"
	"toolgate/runtime"
	"toolgate/runtime/host"
	"toolgate/runtime/paths"
)

func (b *bench) gate(compiled *bundle.Bundle) *runtime.Gate {
	return runtime.New(compiled, &paths.Workspace{Root: b.project, Cwd: b.project, Home: b.home, AgentDir: b.small.dir})
}

// library times the packages, with no process around them.
func (b *bench) library() {
	b.compiling(b.small, maxSmallBundle)
	b.compiling(b.large, maxLargeBundle)

	var calls []host.Call
	var commands []string
	for _, line := range b.calls {
		fields := must(fastjson.ParseBytes(line))
		calls = append(calls, host.Call{Tool: host.Text(fields.Get("tool")), Input: fields.Get("input")})
		if command := host.Text(fields.Get("input", "command")); command != "" {
			commands = append(commands, command)
		}
	}
	b.matching(commands)

	decideAll := func(compiled *bundle.Bundle) func() {
		gate := b.gate(compiled)
		return func() {
			for _, call := range calls {
				gate.Decide(call)
			}
		}
	}
	many, more := newPolicy(b.home+"/many", unanchoredRules(1000)), newPolicy(b.home+"/more", unanchoredRules(10_000))
	t, n := medians(5, decideAll(many.Bundle), decideAll(more.Bundle)), time.Duration(len(calls))
	b.beside("decide a call, 10,000 unanchored rules", t[1]/n, "1,000", t[0]/n)
	b.budget("allocations per decision", int(testing.AllocsPerRun(1, decideAll(b.baseline.Bundle)))/len(calls), maxAllocations)

	short := b.deciding(b.small, assignments(1000))
	tenShort := func() { // one alone mostly ends before the collector runs
		for range 10 {
			short()
		}
	}
	t = medians(9, tenShort, b.deciding(b.small, assignments(10_000)))
	b.beside("decide a line of 10,000 assignments", t[1], "1,000", t[0]/10)
}

// deciding returns the work of one decision on a command, with nothing known of the disk.
func (b *bench) deciding(p policy, command string) func() {
	gate, call := b.gate(p.Bundle), host.NewCall("bash", "command", command)
	return func() {
		gate.Forget()
		gate.Decide(call)
	}
}

func (b *bench) compiling(p policy, maxSize int) {
	data := p.Encode()
	b.row("compile "+p.String(), medians(3, func() { must(compiler.Compile(p.sources)) })[0], "", "", "")
	b.row("decode "+p.String(), medians(101, func() { must(bundle.Decode(data)) })[0], "", "", "")
	b.budget("bundle of "+p.String()+", bytes", len(data), maxSize)
}

// matching holds each command to all the terminal rules, by tables and by two regex engines.
func (b *bench) matching(commands []string) {
	var terms []string
	var compiled []*regexp.Regexp
	for _, rule := range b.small.Tool(bundle.Terminal).Rules {
		for _, term := range rule.Terms {
			terms, compiled = append(terms, term.Expr), append(compiled, must(regexp.Compile(term.Expr)))
		}
	}
	if len(terms) == 0 || len(commands) == 0 {
		return
	}
	gate, set := b.gate(b.small.Bundle), must(experimental.CompileSet(terms))
	each := func(match func(string)) func() {
		return func() {
			for _, command := range commands {
				match(command)
			}
		}
	}
	t, n := medians(3,
		each(func(command string) { gate.Rule(bundle.Terminal, command, bundle.Anywhere) }),
		each(func(command string) { must(set.FindAllStringWithError(command, -1)) }),
		each(func(command string) {
			for _, re := range compiled {
				re.MatchString(command)
			}
		}),
	), time.Duration(len(commands))
	what := fmt.Sprintf("match a command to %d patterns", len(terms))
	b.beside(what, t[0]/n, "Go's regexp", t[2]/n)
	b.beside(what, t[0]/n, "a go-re2 Set, once compiled", t[1]/n)
}
