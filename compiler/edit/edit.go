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

// A Rule is an entry for the always_allow list of a tool or an effect.
// One with neither pattern, scope nor host allows everything, and is written as the default.
type Rule struct {
	Tool          string `json:"tool"`
	Pattern       string `json:"pattern,omitempty"`
	Unless        string `json:"unless,omitempty"`
	On            string `json:"on,omitempty"`
	CaseSensitive bool   `json:"case_sensitive,omitempty"`
	Scope         string `json:"scope,omitempty"` // empty for any
}

// IsDefault reports whether a rule allows everything.
func (r Rule) IsDefault() bool { return r.Pattern == "" && r.Scope == "" && r.On == "" }

// AllowRules adds each rule to its tool or its effect.
func AllowRules(rules ...Rule) Change {
	return forEach(rules, func(d *document, r Rule) error {
		if r.Tool == "" {
			return errors.New("a rule needs a tool")
		}
		entry := r.entry()
		if r.IsDefault() {
			return d.set(entry.below("default"), quote("allow"))
		}
		return d.add(entry.below("always_allow"), r.json(), r.equals)
	})
}

// RemoveRules takes rules out of their lists. A list that becomes empty stays, since it may replace a global one.
func RemoveRules(rules ...Rule) Change {
	return forEach(rules, func(d *document, r Rule) error {
		return d.remove(r.entry().below("always_allow"), r.equals)
	})
}

// SetDefault sets the default of a tool or an effect, or removes it if the mode is empty.
func SetDefault(tool, mode string) Change {
	return forEach([]Rule{{Tool: tool}}, func(d *document, r Rule) error {
		if mode == "" {
			return d.unset(r.entry(), field("default"))
		}
		return d.set(r.entry().below("default"), quote(mode))
	})
}

// Join makes several changes in turn.
func Join(changes ...Change) Change {
	return func(src []byte) (_ []byte, err error) {
		for _, change := range changes {
			if src, err = change(src); err != nil {
				return nil, err
			}
		}
		return src, nil
	}
}

func (r Rule) entry() place {
	if name, isEffect := strings.CutPrefix(r.Tool, bundle.EffectPrefix); isEffect {
		return place{jsonc.Blocks, []key{field("effects"), {name: name, canonical: bundle.Fold, short: "default"}}}
	}
	return place{jsonc.Blocks, []key{field("tools"), {name: r.Tool, canonical: bundle.ToolName}}}
}

// String says what a rule adds to a policy, and where.
func (r Rule) String() string {
	keys := r.entry().keys
	if r.IsDefault() {
		return keys[0].name + "." + keys[1].name + `.default: "allow"`
	}
	return keys[0].name + "." + keys[1].name + ".always_allow: " + r.json()
}

// AllowTokens adds token rules, such as "git diff *", to the allow list of an auto-mode.json.
func AllowTokens(rules ...string) Change {
	return forEach(rules, func(d *document, rule string) error {
		if strings.TrimSpace(rule) == "" {
			return errors.New("a rule needs at least one word")
		}
		return d.add(tokenList(), quote(rule), hasTokens(rule))
	})
}

// RemoveTokens takes token rules out of the allow list of an auto-mode.json. An empty one takes nothing.
func RemoveTokens(rules ...string) Change {
	return forEach(rules, func(d *document, rule string) error { return d.remove(tokenList(), hasTokens(rule)) })
}

func tokenList() place { return place{topLevel, []key{field("allow")}} }

func hasTokens(rule string) func(*hujson.Value) bool {
	return func(v *hujson.Value) bool {
		return rule != "" && slices.Equal(strings.Fields(jsonc.Text(v)), strings.Fields(rule))
	}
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
	if r.Unless != "" {
		members = append(members, `"unless": `+quote(r.Unless))
	}
	if r.On != "" {
		members = append(members, `"on": `+quote(r.On))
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
	texts := map[string]*string{
		"pattern": &other.Pattern, "unless": &other.Unless, "on": &other.On, "scope": &other.Scope,
	}
	for name, text := range texts {
		for _, member := range jsonc.Members(v, name) {
			*text = jsonc.Text(member)
		}
	}
	for _, sensitive := range jsonc.Members(v, "case_sensitive") {
		other.CaseSensitive = sensitive.Value.Kind() == 't'
	}
	return other.normal() == r.normal() && len(jsonc.Members(v, "argument")) == 0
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
