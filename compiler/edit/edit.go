// Package edit changes a policy file without disturbing a byte that the change
// does not need: comments, order, layout, line ends and encoding all stay.
//
// A [Change] says what to do to a file's content, and [Apply] does it on disk.
package edit

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"

	"toolgate/bundle"
	"toolgate/compiler/jsonc"
)

// A Change returns the new content of a file, which is empty if the file is
// absent. It does not modify src, and making it twice is making it once.
type Change func(src []byte) ([]byte, error)

// A Rule is an entry for a tool's always_allow list.
type Rule struct {
	Tool          string
	Pattern       string
	CaseSensitive bool
	Scope         string // empty for any
}

// AllowRules adds each rule to its tool's always_allow list.
func AllowRules(rules ...Rule) Change {
	return forEach(rules, func(d *document, r Rule) error {
		if r.Tool == "" || r.Pattern == "" && r.Scope == "" {
			return errors.New("a rule needs a tool, and a pattern or a scope")
		}
		list := place{jsonc.Blocks, []key{field("tools"), {r.Tool, bundle.ToolName}, field("always_allow")}}
		return d.add(list, r.json(), r.equals)
	})
}

// AllowTokens adds token rules, such as "git diff *", to the allow list of an auto-mode.json.
func AllowTokens(rules ...string) Change {
	return forEach(rules, func(d *document, rule string) error {
		tokens := strings.Fields(rule)
		if len(tokens) == 0 {
			return errors.New("a rule needs at least one word")
		}
		list := place{topLevel, []key{field("allow")}}
		return d.add(list, quote(rule), func(v *hujson.Value) bool { return slices.Equal(strings.Fields(jsonc.Text(v)), tokens) })
	})
}

// Trust adds a project's root to trustedProjects.
func Trust(root string) Change {
	return forEach([]string{root}, func(d *document, root string) error {
		switch {
		case !filepath.IsAbs(root) && !strings.HasPrefix(root, "~/"):
			return fmt.Errorf("cannot trust %q: the path is not absolute", root)
		case strings.ContainsAny(root, "*?"):
			return fmt.Errorf("cannot trust %q: it would be read as a glob, and trust other folders too", root)
		}
		return d.add(trustedProjects(), quote(root), isText(root))
	})
}

// Distrust removes entries, spelled as the file spells them, from trustedProjects.
func Distrust(entries ...string) Change {
	return forEach(entries, func(d *document, entry string) error { return d.remove(trustedProjects(), isText(entry)) })
}

func trustedProjects() place { return place{jsonc.Blocks, []key{field("trustedProjects")}} }

func forEach[T any](items []T, edit func(*document, T) error) Change {
	return func(src []byte) ([]byte, error) {
		d, err := parse(src)
		if err != nil {
			return nil, err
		}
		for _, item := range items {
			if err := edit(d, item); err != nil {
				return nil, err
			}
		}
		return d.raw, nil
	}
}

func (r Rule) json() string {
	var members []string
	if r.Pattern != "" {
		members = append(members, `"pattern": `+quote(r.Pattern))
	}
	if r.CaseSensitive {
		members = append(members, `"case_sensitive": true`)
	}
	if r.Scope != "" {
		members = append(members, `"scope": `+quote(r.Scope))
	}
	return "{ " + strings.Join(members, ", ") + " }"
}

// equals reports whether a rule in a file means the same as r.
func (r Rule) equals(v *hujson.Value) bool {
	other := Rule{Tool: r.Tool, Pattern: jsonc.Text(v)}
	for _, pattern := range jsonc.Members(v, "pattern") {
		other.Pattern = jsonc.Text(pattern)
	}
	for _, sensitive := range jsonc.Members(v, "case_sensitive") {
		other.CaseSensitive = sensitive.Value.Kind() == 't'
	}
	for _, scope := range jsonc.Members(v, "scope") {
		other.Scope = jsonc.Text(scope)
	}
	return other.normal() == r.normal() && len(jsonc.Members(v, "unless")) == 0
}

func (r Rule) normal() Rule {
	if r.Scope = bundle.Fold(r.Scope); r.Scope == "any" {
		r.Scope = ""
	}
	return r
}

func isText(text string) func(*hujson.Value) bool {
	return func(v *hujson.Value) bool { return v.Value.Kind() == '"' && jsonc.Text(v) == text }
}

// quote returns text as a JSON string. Invalid UTF-8 is passed on for
// [document.splice] to refuse: repaired, it would name something else.
func quote(text string) string {
	if !utf8.ValidString(text) {
		return text
	}
	return string(hujson.String(text))
}
