package analysis

import (
	"fmt"
	"strings"
	"testing"

	"toolgate/bundle"
	"toolgate/compiler"
)

var wrappers = []string{"bash", "sh", "sudo", "env", "xargs", "timeout", "python", "node", "find", "uv run"}

func sources(text string) []compiler.Source {
	return []compiler.Source{{Path: "policy.json", Data: []byte(text)}}
}

func compileAll(t testing.TB, files ...compiler.Source) *bundle.Bundle {
	t.Helper()
	b, err := compiler.Compile(files)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func compile(t testing.TB, text string) *bundle.Bundle {
	t.Helper()
	return compileAll(t, sources(text)...)
}

func merge(t testing.TB, global, project string, trusted bool) *bundle.Bundle {
	t.Helper()
	b, err := compiler.Merge(compile(t, global), []compiler.Source{{Path: "project.json", Data: []byte(project)}}, trusted)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

// policy allows by default, and gives one tool an entry with these members.
func policy(tool string, members ...string) string {
	return fmt.Sprintf(`{"default": "allow", "tools": {%q: {%s}}}`, tool, strings.Join(members, ",\n"))
}

// list writes a rule list. A rule is a pattern, or an object if it begins with {".
func list(name string, rules []string) string {
	items := make([]string, len(rules))
	for i, rule := range rules {
		if items[i] = rule; !strings.HasPrefix(rule, `{"`) {
			items[i] = fmt.Sprintf("%q", rule)
		}
	}
	return fmt.Sprintf("%q: [%s]", name, strings.Join(items, ", "))
}

func allow(rules ...string) string   { return list("always_allow", rules) }
func confirm(rules ...string) string { return list("always_confirm", rules) }
func deny(rules ...string) string    { return list("always_deny", rules) }
func fallback(mode string) string    { return fmt.Sprintf(`"default": %q`, mode) }
