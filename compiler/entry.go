package compiler

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"toolgate/bundle"
	"toolgate/compiler/jsonc"
)

// otherNames are the tools of hosts and of Zed whose virtual tools look nothing like them.
var otherNames = []struct{ names, tool string }{
	{"bash shell runshellcommand", bundle.Terminal},
	{"read", bundle.ReadFile},
	{"write createdirectory copypath savefile", bundle.WriteFile},
	{"edit multiedit applypatch restorefilefromdisk", bundle.EditFile},
	{"glob listdirectory", bundle.FindPath},
	{"webfetch", bundle.Fetch},
	{"task agent", bundle.SpawnAgent},
}

// whyUnmapped returns a hint if no call maps to a key under "tools", whose canonical form is name.
func whyUnmapped(key, name string) string {
	rest, isMCP := strings.CutPrefix(name, bundle.MCPPrefix)
	effect, isEffect := bundle.EffectNamed(strings.TrimPrefix(key, bundle.EffectPrefix))
	switch {
	case isEffect:
		return fmt.Sprintf(`it is an effect: put %q inside "effects"`, effect)
	case bundle.IsWildcard(name) && isMCP:
		return ""
	case (isMCP || strings.HasPrefix(strings.ToLower(key), "mcp:")) && (strings.Contains(key, "*") || !strings.Contains(rest, "_")):
		return `write "mcp:<server>:<tool>", or end a short key in *, as in "mcp:<server>:*"; a * can stand nowhere else`
	case bundle.KindOf(name).Name != "":
		return ""
	}
	for _, other := range otherNames {
		if slices.Contains(strings.Fields(other.names), bundle.Fold(key)) {
			return fmt.Sprintf("what it does meets the rules of %q; move these there", other.tool)
		}
	}
	known := []string{"mcp:<server>:<tool>"}
	for _, kind := range bundle.Kinds {
		known = append(known, kind.Name)
	}
	return suggest(key, known)
}

func (r *reader) tool(m member) {
	name, isWildcard := bundle.WildcardName(m.name)
	if !isWildcard {
		name = bundle.ToolName(m.name)
	}
	if hint := whyUnmapped(m.name, name); hint != "" {
		r.report(discard(r.at(m.key), "no call maps to the tool "+quote(m.name), hint))
		return
	}
	r.members(m, name)
}

// effect reads a key under "effects". An unknown one fails the whole file, since nothing says which calls it was meant to stop.
func (r *reader) effect(m member) {
	effect, known := bundle.EffectNamed(m.name)
	switch {
	case !known && bundle.KindOf(bundle.ToolName(m.name)).Name != "" && !bundle.IsEffect(m.name):
		r.report(fault(r.at(m.key), "unknown effect "+quote(m.name), `a tool's entry belongs inside "tools"`))
	case !known:
		r.report(fault(r.at(m.key), "unknown effect "+quote(m.name), suggest(m.name, effectKeys())+"; `toolgate effects` lists them"))
	case isString(m.value):
		r.entry(effect.Tool(), r.at(m.key))
		r.fallback(m, effect.Tool())
	default:
		r.members(m, effect.Tool())
	}
}

func effectKeys() (keys []string) {
	for effect := range bundle.EffectCount {
		keys = append(keys, effect.String())
	}
	return keys
}

// members reads the entry of a tool or an effect.
func (r *reader) members(m member, name string) {
	e := r.entry(name, r.at(m.key))
	if !isObject(m.value) {
		r.report(about(name, bundle.Unset, r.wrongType(m.value, quote(m.name), `an object, such as {"default": "confirm"}`)))
	}
	for _, m := range members(m.value) {
		switch list := m.list(); {
		case m.folded == "default" || m.folded == "defaultmode":
			r.fallback(m, name)
		case list != bundle.Unset:
			e.mentions[list] = true
			for _, d := range r.rules(m, list, r.rule) {
				if d.Argument != "" && !strings.HasPrefix(name, bundle.MCPPrefix) {
					d.faults = append(d.faults, fault(d.At, `only a rule for an MCP tool can have "argument"`, "remove it"))
				}
				if d.On != "" && !bundle.IsEffect(name) {
					d.faults = append(d.faults, fault(d.At, `only a rule for an effect can have "on"`, "remove it"))
				}
				e.drafts = append(e.drafts, d)
			}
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
		case m.folded == "on":
			d.On = r.pattern(m.value, d)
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
		case m.folded == "argument" && strings.TrimSpace(jsonc.Text(m.value)) != "":
			d.Argument = strings.TrimSpace(jsonc.Text(m.value))
		case m.folded == "argument":
			d.faults = append(d.faults, fault(r.at(m.value), "this is not the name of an argument", `write one name, such as "sql"`))
		case m.folded == "reason" && isString(m.value):
			d.Reason = jsonc.Text(m.value)
		case m.folded == "reason":
			d.faults = append(d.faults, r.wrongType(m.value, quote(m.name), "a string"))
		default:
			d.faults = append(d.faults, fault(r.at(m.key), "unknown key "+quote(m.name), suggest(m.name, ruleKeys)))
		}
		seen[m.folded] = true
	}
	if isObject(v) && !seen["pattern"] && !seen["scope"] && !seen["on"] && len(d.faults) == 0 {
		d.faults = append(d.faults, fault(d.At, "this rule has neither a pattern nor a scope",
			`to match everything, write {"pattern": "^"}`))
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
		d.faults = append(d.faults, fault(r.at(v), `this pattern holds a backspace, which is what "\b" means in JSON`,
			`for a word boundary, write "\\b"`))
	case strings.Contains(text, `\b{start-half}`), strings.Contains(text, `\b{end-half}`):
		d.faults = append(d.faults, fault(r.at(v), "RE2 has no half word boundaries", `write "(^|\\W)" or "(\\W|$)"`))
	case strings.Contains(text, "\ufffd"):
		d.faults = append(d.faults, fault(r.at(v), "this pattern holds bytes that are not UTF-8", "save the file as UTF-8"))
	}
	return text
}
