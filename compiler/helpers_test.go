package compiler

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"toolgate/bundle"
)

func global(text string) Source  { return Source{Path: "global.json", Data: []byte(text)} }
func project(text string) Source { return Source{Path: "project.json", Data: []byte(text)} }
func tokens(text string) Source  { return Source{Path: "auto.json", AutoMode: true, Data: []byte(text)} }

// terminal returns a policy whose only entry has the given members.
func terminal(members string) string { return `{"tools": {"terminal": {` + members + `}}}` }

func asJSON(v any) string {
	text, err := json.MarshalIndent(v, "", " ")
	if err != nil {
		panic(err)
	}
	return string(text)
}

func compiled(t testing.TB, sources ...Source) *bundle.Bundle {
	t.Helper()
	b, err := Compile(sources)
	if err != nil {
		t.Fatal(err)
	}
	return reloaded(t, b)
}

func merged(t testing.TB, base *bundle.Bundle, trusted bool, sources ...Source) *bundle.Bundle {
	t.Helper()
	b, err := Merge(base, sources, trusted)
	if err != nil {
		t.Fatal(err)
	}
	return reloaded(t, b)
}

// reloaded makes every test see a bundle as the runtime does.
func reloaded(t testing.TB, b *bundle.Bundle) *bundle.Bundle {
	t.Helper()
	b, err := bundle.Decode(b.Encode())
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// inForce lists a bundle's defaults and rules, without their positions.
func inForce(b *bundle.Bundle) []string {
	lines := []string{"default " + b.Default.Mode.String()}
	for _, tool := range b.Tools {
		if tool.Default.Mode != bundle.Unset {
			lines = append(lines, fmt.Sprintf("%s default %s", tool.Name, tool.Default.Mode))
		}
		for _, rule := range tool.Rules {
			line := fmt.Sprintf("%s %s", tool.Name, rule)
			if rule.CaseSensitive {
				line += " case-sensitive"
			}
			lines = append(lines, line)
		}
	}
	return lines
}

func messages(b *bundle.Bundle) (all []string) {
	for _, d := range b.Diagnostics {
		all = append(all, d.Message)
	}
	return all
}

func wantLines(t testing.TB, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func searcher(t testing.TB, expr string) func(string) bool {
	re, err := bundle.CompileRE2(expr)
	if err != nil {
		t.Fatal(err)
	}
	return func(text string) bool {
		found, err := re.Match(text)
		if err != nil {
			t.Fatal(err)
		}
		return found
	}
}

// matching returns the numbers of the rules whose terms hold for text, found by way of the index.
func matching(t testing.TB, set *bundle.Set, text string) []int {
	var rules []int
	add := func(numbers bundle.Numbers) bool {
		for i := range numbers.Len() {
			rules = append(rules, numbers.At(i))
		}
		return true
	}
	add(set.Unindexed)
	for i := range set.Index {
		set.Index[i].Scan(text, add)
	}
	slices.Sort(rules)
	return slices.DeleteFunc(slices.Compact(rules), func(i int) bool {
		return slices.ContainsFunc(set.Rules[i].Terms, func(term bundle.Term) bool {
			switch {
			case term.Indexed:
				return false
			case term.Table != nil:
				return term.Table.Match(text) == term.Negated
			}
			return searcher(t, term.Expr)(text) == term.Negated
		})
	})
}

// matches reports whether any of the terminal's rules matches text.
func matches(t testing.TB, b *bundle.Bundle, text string) bool {
	return slices.ContainsFunc(b.Tool(bundle.Terminal).Sets, func(set bundle.Set) bool { return len(matching(t, &set, text)) > 0 })
}

func wantMatches(t *testing.T, b *bundle.Bundle, name string, hit, miss []string) {
	t.Helper()
	wantLines(t, messages(b))
	for _, text := range slices.Concat(hit, miss) {
		if got := matches(t, b, text); got != slices.Contains(hit, text) {
			t.Errorf("%s on %q: matched is %v", name, text, got)
		}
	}
}

// denying compiles a policy that denies the terminal some patterns or rule objects.
func denying[T any](t testing.TB, rules ...T) *bundle.Bundle {
	t.Helper()
	return compiled(t, global(terminal(`"always_deny": `+asJSON(rules))))
}

func ruleSet(t testing.TB, patterns ...string) *bundle.Set {
	t.Helper()
	b := denying(t, patterns...)
	if len(b.Diagnostics) > 0 {
		t.Fatalf("%q: %s", patterns, b.Diagnostics)
	}
	return &b.Tool(bundle.Terminal).Sets[0]
}
