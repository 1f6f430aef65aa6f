package compiler

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"toolgate/bundle"
	"toolgate/compiler/jsonc"
)

// tokenFile reads an auto-mode file, whose rules become terminal rules.
func (r *reader) tokenFile(root *hujson.Value) {
	for _, m := range members(root) {
		at, message := r.at(m.key), "unknown key "+quote(m.name)
		list := map[string]bundle.Mode{"allow": bundle.Allow, "deny": bundle.Deny}[strings.TrimPrefix(m.folded, "always")]
		switch name := misspelt(m, "deny"); {
		case list != bundle.Unset:
			e := r.entry(bundle.Terminal, at)
			for _, d := range r.rules(m, list, r.tokenRule) {
				d.autoMode = true
				e.drafts = append(e.drafts, d)
			}
		case name != "":
			r.report(r.typo(m, name))
		case m.folded != "$schema":
			r.report(discard(at, message, `an auto-mode file has "allow" and "deny"`))
		}
	}
}

func (r *reader) tokenRule(v *hujson.Value, d *draft) {
	tokens := strings.Fields(jsonc.Text(v))
	d.CaseSensitive = true
	end := "$"
	if last := len(tokens) - 1; last > 0 && tokens[last] == "*" {
		tokens, end = tokens[:last], "(?: |$)"
	}
	switch {
	case !isString(v):
		d.faults = append(d.faults, r.wrongType(v, "this rule", `a string, such as "git diff *"`))
	case len(tokens) == 0 || slices.Contains(tokens, "*"):
		d.faults = append(d.faults, fault(d.At, "this rule is not a command with at most a final *", `write "git status" or "git diff *"`))
	}
	d.Pattern = "^" + regexp.QuoteMeta(strings.Join(tokens, " ")) + end
}
