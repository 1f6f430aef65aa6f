package analysis

import (
	"fmt"
	"math/rand/v2"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"toolgate/bundle"
	"toolgate/compiler"
	"toolgate/runtime"
	"toolgate/runtime/host"
	"toolgate/runtime/paths"
)

// The vocabulary is small, so that random rules overlap and random inputs meet them.
var (
	fragments = []string{
		"a", "b", "ab", "git", "env", " ", "/", `\.`, `\b`, "^", "$", ".*", `\s+`, "(a|b)", "(^|/)", `(\s|$)`, "[^a]", "b?", "|", "É", `\|`,
	}
	scraps    = []string{"a", "b", "ab", "A", "git", "env", "x", " ", " ", "/", ".", "-", "|", "\n", "é"}
	modes     = []string{"allow", "auto", "confirm", "deny"}
	listNames = []string{"always_allow", "always_confirm", "always_deny"}
)

type dice struct{ *rand.Rand }

func (d dice) pick(items ...string) string { return items[d.IntN(len(items))] }

func (d dice) text(items []string, most int) (text string) {
	for range 1 + d.IntN(most) {
		text += d.pick(items...)
	}
	return text
}

func (d dice) rule() string {
	pattern, more := d.pick("", "^")+d.text(fragments, 3), ""
	switch d.IntN(10) {
	case 0:
		pattern = fmt.Sprintf("^(?%s%s)(?:%s)", d.pick("=", "!"), d.text(fragments, 2), d.text(fragments, 2))
	case 1:
		more = fmt.Sprintf(`, "unless": %q`, d.text(fragments, 2))
	case 2:
		more = fmt.Sprintf(`, "scope": %q`, d.pick("inside", "outside"))
	case 3:
		more = `, "case_sensitive": true`
	}
	return fmt.Sprintf(`%q: [{"pattern": %q%s}]`, d.pick(listNames...), pattern, more)
}

// A draft is a policy for one tool. Its text has the i'th member on line i+1.
type draft struct {
	tool    string
	members []string
}

func (d dice) draft() draft {
	p := draft{d.pick(bundle.Terminal, bundle.Terminal, bundle.ReadFile, bundle.Grep), []string{fallback(d.pick(modes...))}}
	for range d.IntN(6) {
		p.members = append(p.members, d.rule())
	}
	return p
}

func (p draft) String() string { return policy(p.tool, p.members...) }

func (p draft) without(i int) draft {
	return draft{p.tool, slices.Delete(slices.Clone(p.members), i, i+1)}
}

func (d dice) change(p draft) draft {
	switch d.IntN(4) {
	case 0:
		return p.without(d.IntN(len(p.members)))
	case 1:
		return draft{p.tool, append(p.without(0).members, fallback(d.pick(modes...)))}
	case 2:
		p = p.without(d.IntN(len(p.members)))
	}
	return draft{p.tool, append(slices.Clone(p.members), d.rule())}
}

// input returns a text, or a normalised path, as a tool takes them.
func (d dice) input(tool string) (string, bundle.Scope) {
	text, kind := d.text(scraps, 5), bundle.KindOf(tool)
	switch {
	case !kind.Paths || kind.Texts && d.IntN(2) == 0:
		return text, bundle.Anywhere
	case d.IntN(2) == 0:
		return path.Clean("/" + text), bundle.Outside
	}
	return path.Clean("/" + text)[1:], bundle.Inside
}

// gates makes gates that work in one empty project.
func gates(t *testing.T) func(text string) *runtime.Gate {
	t.Helper()
	home := new(paths.Workspace).Resolve(t.TempDir())
	return func(text string) *runtime.Gate {
		b := compileAll(t, compiler.Source{Path: home + "/agent/tool-permissions.json", Data: []byte(text)})
		return runtime.New(b, &paths.Workspace{Root: home + "/project", Cwd: home + "/project", Home: someHome, AgentDir: home + "/agent"})
	}
}

var plainWords = regexp.MustCompile(`^[a-z][\w.-]*( [\w./-]+)*( \| [\w ]+)?$`)

// checkVerdict holds a stated verdict to the runtime. A plain command goes through the whole gate too.
func checkVerdict(t *testing.T, g *runtime.Gate, tool string, e *Example, want string) {
	t.Helper()
	scope := bundle.Scope(max(0, slices.Index(bundle.ScopeNames[:], e.Scope)))
	if got := g.Rule(tool, e.Input, scope).String(); e.Use == "" && got != want {
		t.Errorf("%s %+v: the rules give %s, not %s", tool, e, got, want)
	}
	command := e.Input
	switch {
	case want == "auto" || !plainWords.MatchString(e.Input):
		return
	case e.Use == AsOperand && tool == bundle.ReadFile:
		command = "cat '" + e.Input + "'"
	case tool != bundle.Terminal || e.Use != "" || strings.HasPrefix(e.Input, "env ") || strings.Contains(e.Input, "|"):
		return // more than one input
	}
	if got := g.Decide(host.NewCall("bash", "command", command)).Mode.String(); got != want && g.Bundle.Default.Mode == bundle.Allow {
		t.Errorf("%s %+v: the gate gives %s, not %s", tool, e, got, want)
	}
}

func checkExamples(t *testing.T, report Report, before, after *runtime.Gate) {
	t.Helper()
	for _, tool := range report.Tools {
		for _, e := range slices.Concat([]*Example{tool.Looser, tool.Tighter}, tool.AlsoLooser, tool.AlsoTighter) {
			if e != nil {
				checkVerdict(t, before, tool.Tool, e, e.Old)
				checkVerdict(t, after, tool.Tool, e, e.New)
			}
		}
	}
}

func TestExamplesOfTheTablesHold(t *testing.T) {
	gate := gates(t)
	for _, c := range diffCases {
		before, after := gate(c.old), gate(c.new)
		checkExamples(t, Diff(before.Bundle, after.Bundle), before, after)
	}
	for _, c := range lintCases {
		g := gate(c.policy)
		for _, d := range Lint(g.Bundle, wrappers) {
			checkWarning(t, g, d)
			if said := statedAllow.FindStringSubmatch(d.Message); said != nil && d.Tool == bundle.Terminal {
				command, _ := strconv.Unquote(said[1])
				strict := gate(strings.Replace(c.policy, `"terminal": {`, `"terminal": {"default": "deny", `, 1))
				if got := strict.Decide(host.NewCall("bash", "command", command)).Mode; got != bundle.Allow {
					t.Errorf("%s: the gate gives %s", d, got)
				}
			}
		}
	}
}

func TestDiffAgreesWithTheRuntime(t *testing.T) {
	d, gate, seen := dice{rand.New(rand.NewPCG(1, 2))}, gates(t), map[Change]int{}
	for range 600 {
		was := d.draft()
		now := d.change(was)
		before, after := gate(was.String()), gate(now.String())
		report := Diff(before.Bundle, after.Bundle)
		checkExamples(t, report, before, after)

		tool := report.Tools[slices.IndexFunc(report.Tools, func(c ToolChange) bool { return c.Tool == was.tool })]
		seen[tool.Change]++
		for range 200 {
			input, scope := d.input(was.tool)
			from, to := before.Rule(was.tool, input, scope), after.Rule(was.tool, input, scope)
			if to < from && tool.Looser == nil || to > from && tool.Tighter == nil {
				t.Errorf("called %s, but %q (%s) goes from %s to %s", tool.Change, input, scope, from, to)
			}
		}
		if t.Failed() {
			t.Fatalf("from %s\nto %s", was, now)
		}
	}
	if seen[Equivalent] == 0 || seen[Looser] == 0 || seen[Tighter] == 0 || seen[Both] == 0 || seen[Unknown] > 0 {
		t.Errorf("the changes were %v", seen)
	}
}

var (
	statedAllow = regexp.MustCompile(`allows (".*")$`)
	statedMode  = regexp.MustCompile(`[;:] (".*") gets (\w+)`)
)

func checkWarning(t *testing.T, g *runtime.Gate, d bundle.Diagnostic) {
	t.Helper()
	said := statedMode.FindStringSubmatch(d.Message)
	if allowed := statedAllow.FindStringSubmatch(d.Message); allowed != nil {
		said = []string{"", allowed[1], "allow"}
	}
	if said == nil {
		return
	}
	input, err := strconv.Unquote(said[1])
	scopes := []bundle.Scope{bundle.Anywhere}
	if bundle.KindOf(d.Tool).Paths { // a message does not give the scope
		scopes = append(scopes, bundle.Inside, bundle.Outside)
	}
	if err != nil || !slices.ContainsFunc(scopes,
		func(scope bundle.Scope) bool { return g.Rule(d.Tool, input, scope).String() == said[2] }) {
		t.Errorf("the runtime does not bear out %s", d)
	}
}

func TestWarningsAgreeWithTheRuntime(t *testing.T) {
	d, gate, removed := dice{rand.New(rand.NewPCG(3, 4))}, gates(t), 0
	saysDead := regexp.MustCompile(`never (decides|applies)|matches no`)
	for range 400 {
		p := d.draft()
		with := gate(p.String())
		for _, warning := range slices.Concat(Inert(with.Bundle), Lint(with.Bundle, wrappers)) {
			if checkWarning(t, with, warning); !saysDead.MatchString(warning.Message) {
				continue
			}
			removed++
			without := gate(p.without(warning.At.Line - 1).String())
			if report := Diff(with.Bundle, without.Bundle); strings.Contains(summary(report), p.tool) {
				t.Errorf("%s, but without it: %s", warning, summary(report))
			}
			for range 100 {
				if input, scope := d.input(p.tool); with.Rule(p.tool, input, scope) != without.Rule(p.tool, input, scope) {
					t.Errorf("%s, but it decides %q (%s)", warning, input, scope)
				}
			}
		}
		if t.Failed() {
			t.Fatal(p)
		}
	}
	if removed == 0 {
		t.Error("no rule was called dead")
	}
}
