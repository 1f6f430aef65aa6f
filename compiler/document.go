package compiler

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"toolgate/bundle"
	"toolgate/compiler/jsonc"
)

// The keys that each kind of object may have, besides those in remarks.
var (
	blockKeys = []string{
		"default", "default_mode", "extends", "tools", "effects", "workspace", "trustedProjects", "tests", "$schema",
		"programs", "log", "replace_host_prompts", "sandbox", "undo",
	}
	entryKeys = []string{"default", "default_mode", "always_allow", "always_confirm", "always_deny"}
	ruleKeys  = []string{"pattern", "unless", "scope", "argument", "on", "case_sensitive", "reason"}
)

// list returns the mode of the rule list that a member is, or Unset.
func (m member) list() bundle.Mode {
	name, ok := strings.CutPrefix(m.folded, "always")
	if mode := bundle.Mode(max(slices.Index(bundle.ModeNames[:], name), 0)); ok && mode != bundle.Auto {
		return mode
	}
	return bundle.Unset
}

func (r *reader) document(root *hujson.Value) {
	blocks := jsonc.Blocks(root)
	r.nesting(root)
	for _, block := range slices.Concat(jsonc.Shapes(root)...) {
		switch {
		case !isObject(block):
			r.report(r.wrongType(block, `"tool_permissions"`, "an object"))
		case slices.Contains(blocks, block):
			r.block(block)
		case jsonc.HoldsPolicy(block) || block != root && len(members(block)) > 0:
			r.report(discard(r.at(block), "the policy keys of this object are ignored",
				fmt.Sprintf("only the block at line %d counts; move them there", r.at(blocks[0]).Line)))
		}
	}
}

// nesting reports a misspelt key on the way to a block, such as tool_permisions, which would hide all its rules.
func (r *reader) nesting(root *hujson.Value) {
	agents := jsonc.Members(root, "agent")
	for _, agent := range agents {
		if jsonc.HoldsPolicy(agent) {
			r.report(discard(r.at(agent), "the policy keys of this object are ignored", `put them inside "tool_permissions"`))
		}
	}
	for _, outer := range append(agents, root) {
		for _, m := range members(outer) {
			name := misspelt(m, "tool_permissions")
			if name == "" && len(jsonc.Members(m.value, "tool_permissions")) > 0 {
				name = misspelt(m, "agent")
			}
			if name != "" {
				r.report(r.typo(m, name))
			}
		}
	}
}

func (r *reader) block(block *hujson.Value) {
	for _, m := range members(block) {
		switch m.folded {
		case "default", "defaultmode":
			r.fallback(m, "")
		case "tools":
			if !isObject(m.value) {
				r.report(r.wrongType(m.value, quote(m.name), "an object with a key for each tool"))
			}
			for _, tool := range members(m.value) {
				r.tool(tool)
			}
		case "effects":
			if !isObject(m.value) {
				r.report(r.wrongType(m.value, quote(m.name), "an object with a key for each effect"))
			}
			for _, effect := range members(m.value) {
				r.effect(effect)
			}
		case "programs":
			r.programs(m)
		case "extends":
			r.extend(m)
		case "workspace":
			r.trustedOnly(m, r.workspace)
		case "trustedprojects":
			r.globalOnly(m, r.trustedProjects)
		case "log":
			r.globalOnly(m, r.log)
		case "undo":
			r.globalOnly(m, r.undo)
		case "replacehostprompts":
			r.trustedOnly(m, r.replaceHostPrompts)
		case "sandbox":
			r.trustedOnly(m, r.sandbox)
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
	_, isEffect := bundle.EffectNamed(m.name)
	switch name := misspelt(m, "default", "default_mode", "tools", "effects", "extends", "sandbox", "programs"); {
	case name != "":
		r.report(r.typo(m, name))
	case misspelt(m, "tool_permissions") != "": // nesting has reported it
	case isEffect:
		r.report(discard(at, message+" has no effect here", `an effect's entry belongs inside "effects"`))
	case bundle.KindOf(bundle.ToolName(m.name)).Name != "":
		r.report(discard(at, message+" has no effect here", `a tool's entry belongs inside "tools"`))
	case m.list() != bundle.Unset:
		r.report(discard(at, message+" has no effect here",
			`a rule list belongs inside a tool's entry, such as "tools": {"terminal": {...}}`))
	default:
		r.report(warning(at, message, suggest(m.name, blockKeys)))
	}
}

// fallback reads a default. Of two, the stricter wins.
func (r *reader) fallback(m member, tool string) {
	mode := choice(m.value, bundle.ModeNames[:])
	if mode < 0 {
		r.report(about(tool, bundle.Unset, fault(r.at(m.value), quote(m.name)+" is not a mode",
			`use "allow", "auto", "confirm" or "deny"`)))
	} else if mode := bundle.Mode(mode); mode > r.file.defaults[tool].Mode {
		r.file.defaults[tool] = bundle.Default{Mode: mode, Base: mode, At: r.at(m.key)}
	}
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
			r.report(warning(test.At, "this test needs one call and the verdict to expect",
				`write {"bash": "git push", "expect": "confirm"}`))
		}
		r.Tests = append(r.Tests, test)
	}
}
