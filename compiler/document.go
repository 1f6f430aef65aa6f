package compiler

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"toolgate/bundle"
	"toolgate/compiler/jsonc"
)

// The keys of each kind of object, beside the remarks.
var (
	blockKeys = []string{"default", "default_mode", "tools", "trustedProjects", "tests", "log", "$schema"}
	entryKeys = []string{"default", "default_mode", "always_allow", "always_confirm", "always_deny"}
	ruleKeys  = []string{"pattern", "unless", "scope", "case_sensitive", "reason"}
)

var lists = map[string]bundle.Mode{"alwaysallow": bundle.Allow, "alwaysconfirm": bundle.Confirm, "alwaysdeny": bundle.Deny}

func (r *reader) document(root *hujson.Value) {
	blocks := jsonc.Blocks(root)
	for _, outer := range append(jsonc.Members(root, "agent"), root) {
		for _, m := range members(outer) {
			if name := misspelt(m, "tool_permissions"); name != "" {
				r.report(fault(r.at(m.key), "unknown key "+quote(m.name), fmt.Sprintf("did you mean %q?", name)))
			}
		}
	}
	for _, block := range slices.Concat(jsonc.Shapes(root)...) {
		switch {
		case !isObject(block):
			r.report(r.wrongType(block, `"tool_permissions"`, "an object"))
		case slices.Contains(blocks, block):
			r.block(block)
		case jsonc.HoldsPolicy(block):
			r.report(discard(r.at(block), "the policy keys of this object are ignored",
				fmt.Sprintf("only the block at line %d counts; move them there", r.at(blocks[0]).Line)))
		}
	}
}

func (r *reader) block(block *hujson.Value) {
	for _, m := range members(block) {
		switch m.folded {
		case "default", "defaultmode":
			r.fallback(m, "", &r.Default)
		case "tools":
			if !isObject(m.value) {
				r.report(r.wrongType(m.value, quote(m.name), "an object with a key for each tool"))
			}
			for _, tool := range members(m.value) {
				r.tool(tool)
			}
		case "trustedprojects":
			r.globalOnly(m, r.trustedProjects)
		case "log":
			r.globalOnly(m, r.log)
		case "tests":
			r.tests(m)
		case "$schema", "agent", "toolpermissions":
		default:
			r.unknownKey(m)
		}
	}
}

func (r *reader) unknownKey(m member) {
	at, message := r.at(m.key), "unknown key "+quote(m.name)
	switch name := misspelt(m, "default", "default_mode", "tools"); {
	case name != "":
		r.report(fault(at, message, fmt.Sprintf("did you mean %q?", name)))
	case bundle.KindOf(bundle.ToolName(m.name)).Name != "":
		r.report(discard(at, message+" has no effect here", `a tool's entry belongs inside "tools"`))
	case lists[m.folded] != bundle.Unset:
		r.report(discard(at, message+" has no effect here", `a rule list belongs inside a tool's entry, such as "tools": {"terminal": {...}}`))
	default:
		r.report(warning(at, message, suggest(m.name, blockKeys)))
	}
}

// fallback reads a default. Of two, the stricter wins.
func (r *reader) fallback(m member, tool string, into *bundle.Default) {
	mode := choice(m.value, bundle.ModeNames[:])
	if mode < 0 {
		r.report(about(tool, bundle.Unset, fault(r.at(m.value), quote(m.name)+" is not a mode", `use "allow", "auto", "confirm" or "deny"`)))
	} else if mode := bundle.Mode(mode); mode > into.Mode {
		*into = bundle.Default{Mode: mode, Base: mode, At: r.at(m.key)}
	}
}

func (r *reader) globalOnly(m member, read func(member)) {
	if r.origin != bundle.Global {
		r.report(discard(r.at(m.key), quote(m.name)+" is ignored in a project's file", "only the global file can set it"))
		return
	}
	read(m)
}

func (r *reader) trustedProjects(m member) {
	items, _ := elements(m.value)
	for _, item := range items {
		if glob := jsonc.Text(item); strings.HasPrefix(glob, "/") || strings.HasPrefix(glob, "~/") {
			r.TrustedProjects = append(r.TrustedProjects, glob)
		} else {
			r.report(discard(r.at(item), "this entry of trustedProjects is ignored", "write a path or glob that starts with / or ~/"))
		}
	}
}

func (r *reader) log(m member) {
	if !isBool(m.value) {
		r.report(warning(r.at(m.value), `"log" is ignored`, "it must be true or false"))
	}
	r.NoLog = r.NoLog || m.value.Value.Kind() == 'f'
}

func (r *reader) tool(m member) {
	name := bundle.ToolName(m.name)
	if bundle.KindOf(name).Name == "" {
		known := []string{"mcp:<server>:<tool>"}
		for _, kind := range bundle.Kinds {
			known = append(known, kind.Name)
		}
		r.report(discard(r.at(m.key), "no call maps to the tool "+quote(m.name), suggest(m.name, known)))
		return
	}
	e := r.entry(name, r.at(m.key))
	if !isObject(m.value) {
		r.report(about(name, bundle.Unset, r.wrongType(m.value, quote(m.name), `an object, such as {"default": "confirm"}`)))
	}
	for _, m := range members(m.value) {
		switch list := lists[m.folded]; {
		case m.folded == "default" || m.folded == "defaultmode":
			r.fallback(m, name, &e.fallback)
		case list != bundle.Unset:
			e.mentions[list] = true
			e.drafts = append(e.drafts, r.rules(m, list, r.rule)...)
		default:
			r.report(about(name, bundle.Unset, fault(r.at(m.key), "unknown key "+quote(m.name), suggest(m.name, entryKeys))))
		}
	}
}

func (r *reader) rules(m member, list bundle.Mode, read func(*hujson.Value, *draft)) (drafts []draft) {
	items, ok := elements(m.value)
	for _, item := range items {
		d := draft{Rule: bundle.Rule{List: list, At: r.at(item)}}
		if ok {
			read(item, &d)
		} else {
			d.faults = append(d.faults, r.wrongType(item, quote(m.name), "a list of rules, in [ ]"))
		}
		drafts = append(drafts, d)
	}
	return drafts
}

func (r *reader) rule(v *hujson.Value, d *draft) {
	if isString(v) {
		d.Pattern = r.pattern(v, d)
	} else if !isObject(v) {
		d.faults = append(d.faults, r.wrongType(v, "this rule", `a pattern, or an object with "pattern" or "scope"`))
	}
	seen := map[string]bool{}
	for _, m := range members(v) {
		switch {
		case seen[m.folded]:
			d.faults = append(d.faults, fault(r.at(m.key), quote(m.name)+" stands twice in one rule", "make two rules of it"))
		case m.folded == "pattern":
			d.Pattern = r.pattern(m.value, d)
		case m.folded == "unless":
			d.Unless = r.pattern(m.value, d)
		case m.folded == "scope" && choice(m.value, bundle.ScopeNames[:]) >= 0:
			d.Scope = bundle.Scope(choice(m.value, bundle.ScopeNames[:]))
		case m.folded == "scope":
			d.faults = append(d.faults, fault(r.at(m.value), "this is not a scope", `use "inside", "outside" or "any"`))
		case m.folded == "casesensitive" && isBool(m.value):
			d.CaseSensitive = m.value.Value.Kind() == 't'
		case m.folded == "casesensitive":
			d.faults = append(d.faults, r.wrongType(m.value, quote(m.name), "true or false, without quotes"))
		case m.folded == "reason" && isString(m.value):
			d.Reason = jsonc.Text(m.value)
		case m.folded == "reason":
			d.faults = append(d.faults, r.wrongType(m.value, quote(m.name), "a string"))
		default:
			d.faults = append(d.faults, fault(r.at(m.key), "unknown key "+quote(m.name), suggest(m.name, ruleKeys)))
		}
		seen[m.folded] = true
	}
	if isObject(v) && !seen["pattern"] && !seen["scope"] && len(d.faults) == 0 {
		d.faults = append(d.faults, fault(d.At, "this rule has neither a pattern nor a scope", `to match everything, write {"pattern": "^"}`))
	}
}

func (r *reader) pattern(v *hujson.Value, d *draft) string {
	text := jsonc.Text(v)
	switch {
	case !isString(v):
		d.faults = append(d.faults, r.wrongType(v, "this pattern", "a string"))
	case text == "":
		d.faults = append(d.faults, fault(r.at(v), "this pattern is empty", `to match everything, write "^"`))
	case strings.Contains(text, "\b"):
		d.faults = append(d.faults, fault(r.at(v), `this pattern holds a backspace, which is what "\b" means in JSON`, `for a word boundary, write "\\b"`))
	case strings.Contains(text, "\ufffd"):
		d.faults = append(d.faults, fault(r.at(v), "this pattern holds bytes that are not UTF-8", "save the file as UTF-8"))
	}
	return text
}

// tests keeps a malformed test, with no verdict expected, so that it fails instead of vanishing.
func (r *reader) tests(m member) {
	items, _ := elements(m.value)
	for _, item := range items {
		test, calls := bundle.Test{At: r.at(item), Input: "{}"}, 0
		for _, m := range members(item) {
			value := m.value.Clone()
			value.Minimize()
			switch m.folded {
			case "expect":
				test.Expect = bundle.Mode(max(choice(m.value, bundle.ModeNames[:]), 0))
			case "tool":
				test.Tool = jsonc.Text(m.value)
				calls++
			case "input":
				test.Input = value.String()
			default:
				test.Tool, test.Input = m.folded, value.String()
				calls++
			}
		}
		if calls != 1 || test.Expect == bundle.Unset || test.Expect == bundle.Auto {
			test.Expect = bundle.Unset
			r.report(warning(test.At, "this test needs one call and the verdict to expect", `write {"bash": "git push", "expect": "confirm"}`))
		}
		r.Tests = append(r.Tests, test)
	}
}
