package edit

import (
	"strings"

	"github.com/tailscale/hujson"

	"toolgate/bundle"
	"toolgate/compiler/jsonc"
)

// These read back what a change has written. A file that does not parse holds nothing.

// Rules returns the rules of a policy's always_allow lists, but for those on an MCP tool's argument.
func Rules(src []byte) (rules []Rule) {
	for _, section := range []struct{ key, prefix string }{{"tools", ""}, {"effects", bundle.EffectPrefix}} {
		for _, v := range valuesAt(src, place{jsonc.Blocks, []key{field(section.key)}}) {
			object, ok := v.Value.(*hujson.Object)
			for i := 0; ok && i < len(object.Members); i++ {
				entry := &object.Members[i]
				for _, item := range items(jsonc.Members(&entry.Value, "always_allow")) {
					if r, ok := ruleOf(section.prefix+jsonc.Text(&entry.Name), item); ok {
						rules = append(rules, r.canonical())
					}
				}
			}
		}
	}
	return rules
}

// canonical gives a rule's tool the one name that its spellings share.
func (r Rule) canonical() Rule {
	name, isEffect := strings.CutPrefix(r.Tool, bundle.EffectPrefix)
	if !isEffect {
		r.Tool = bundle.ToolName(name)
	} else if e, ok := bundle.EffectNamed(name); ok {
		r.Tool = e.Tool()
	}
	return r
}

// Tokens returns the rules of an auto-mode.json's allow list.
func Tokens(src []byte) []string { return textsAt(src, tokenList()) }

// Texts returns the strings in a setting that is a list.
func (m Member) Texts(src []byte) []string { return textsAt(src, Item{Keys: m}.place()) }

func textsAt(src []byte, p place) (texts []string) {
	for _, item := range items(valuesAt(src, p)) {
		if text := jsonc.Text(item); text != "" {
			texts = append(texts, text)
		}
	}
	return texts
}

// Default returns the default that a policy itself gives a tool or an effect, or "".
func Default(src []byte, tool string) (mode string) {
	for _, entry := range valuesAt(src, Rule{Tool: tool}.entry()) {
		for _, v := range append(jsonc.Members(entry, "default"), entry) {
			if v.Value.Kind() == '"' {
				mode = jsonc.Text(v)
			}
		}
	}
	return mode
}

func valuesAt(src []byte, p place) []*hujson.Value {
	d, err := parse(src)
	if err != nil {
		return nil
	}
	return d.at(p)
}

func items(lists []*hujson.Value) (all []*hujson.Value) {
	for _, list := range lists {
		array, ok := list.Value.(*hujson.Array)
		if !ok {
			all = append(all, list)
			continue
		}
		for i := range array.Elements {
			all = append(all, &array.Elements[i])
		}
	}
	return all
}

func ruleOf(tool string, v *hujson.Value) (r Rule, ok bool) {
	r = Rule{Tool: tool, Pattern: jsonc.Text(v)}
	for name, text := range map[string]*string{"pattern": &r.Pattern, "unless": &r.Unless, "on": &r.On, "scope": &r.Scope} {
		for _, member := range jsonc.Members(v, name) {
			*text = jsonc.Text(member)
		}
	}
	for _, sensitive := range jsonc.Members(v, "case_sensitive") {
		r.CaseSensitive = sensitive.Value.Kind() == 't'
	}
	return r.normal(), len(jsonc.Members(v, "argument")) == 0
}
