package suggest

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/cmd/internal/answers"
	"toolgate/cmd/internal/dialog"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/mask"
	"toolgate/cmd/internal/store"
	"toolgate/compiler/jsonc"
	"toolgate/runtime/host"
	"toolgate/runtime/host/hosts"
	"toolgate/runtime/tree"
)

// HostRules is what becomes of the user's allow rules in Claude Code, which the gate's prompts come before.
type HostRules struct {
	Total int      `json:"total"`
	Asks  int      `json:"ask"`
	Open  []string `json:"no_proposal,omitempty"` // those that ask, and are too wide or too weighty for a rule

	proposals []Proposal
}

// ClaudeAsks returns how many of the user's allow rules in Claude Code now prompt, of how many.
func ClaudeAsks(l *loader.Loader) (asks, total int) {
	rules := claudeRules(l)
	return rules.Asks, rules.Total
}

// ReadClaudeRules adds the rules of the user's own settings, and of those that they keep for this project and have not
// committed.
func (h *History) ReadClaudeRules() { h.hostRules = claudeRules(h.Loader) }

const claude = "claude"

func claudeRules(l *loader.Loader) (rules HostRules) {
	s, err := l.Session("")
	if err != nil {
		return rules
	}
	for _, settings := range []struct{ file, project string }{
		{hosts.Named(claude).Protected.ConfigDir(l.Home, l.Getenv) + "/settings.json", ""},
		{s.Workspace.Root + "/.claude/settings.local.json", answers.Repository(s.Workspace)},
	} {
		var content struct{ Permissions struct{ Allow []string } }
		// Claude Code has no rule from such a file either.
		_ = json.Unmarshal(jsonc.Decode(store.Read(settings.file).Data), &content)
		if _, isCommitted := tree.New(s.Workspace).InHead(settings.file); isCommitted && settings.project != "" {
			continue
		}
		for _, text := range content.Permissions.Allow {
			rules.Total++
			offers, asks := offersFor(l, s, text)
			if !asks {
				continue
			}
			if rules.Asks++; offers == nil {
				rules.Open = append(rules.Open, mask.Text(text))
			}
			for _, o := range offers {
				isKnown := func(p Proposal) bool { return p.Rule == o.Rule }
				if !slices.ContainsFunc(rules.proposals, isKnown) {
					rules.proposals = append(rules.proposals, Proposal{
						Rule: o.Rule, Project: settings.project, Covers: o.Covers,
						Example: mask.Text(text), Stated: true,
					})
				}
			}
		}
	}
	return rules
}

// anyWord stands for a rule's wildcard.
const anyWord = "anyword"

// offersFor returns the narrowest offers that do not depend on what a rule's wildcard stands for.
func offersFor(l *loader.Loader, s *loader.Session, rule string) (offers []dialog.Offer, asks bool) {
	for _, sample := range samplesOf(rule) {
		sample.Host = claude
		call, v := decide(l, s, sample)
		if v.Mode != bundle.Confirm {
			continue
		}
		for f := range answers.Asked(v) {
			all := dialog.Offers(call, f, mask.Of(&v))
			i := slices.IndexFunc(all, func(o dialog.Offer) bool {
				return !o.Weighty && !strings.Contains(o.Rule.String(), anyWord)
			})
			if i < 0 {
				return nil, true
			}
			offers = append(offers, all[i])
		}
		return offers, true
	}
	return nil, false
}

// samplesOf returns calls that a rule such as Bash(git push:*) or Read(~/notes/**) allows.
func samplesOf(rule string) []host.Call {
	tool, pattern, _ := strings.Cut(strings.TrimSuffix(rule, ")"), "(")
	fill := strings.NewReplacer("**", anyWord, "*", anyWord).Replace
	switch name := fill(strings.Replace(pattern, "//", "/", 1)); {
	case tool == "Bash" && strings.Trim(pattern, "*") == "": // it allows any command, so one that asks stands for all
		return []host.Call{host.NewCall(tool, "command", "ssh "+anyWord+" ls")}
	case tool == "Bash":
		start := strings.TrimSuffix(strings.TrimSuffix(pattern, ":*"), " *")
		samples := []host.Call{host.NewCall(tool, "command", fill(start))}
		if start != pattern {
			samples = slices.Insert(samples, 0, host.NewCall(tool, "command", fill(start+" * *")))
		}
		return samples
	case tool == "Read":
		return []host.Call{host.NewCall(tool, "file_path", cmp.Or(name, anyWord))}
	case tool == "Edit", tool == "Write":
		return []host.Call{host.NewCall("Write", "file_path", cmp.Or(name, anyWord), "content", "text")}
	case tool == "WebFetch":
		domain := cmp.Or(strings.TrimPrefix(name, "domain:"), anyWord)
		return []host.Call{host.NewCall(tool, "url", "https://"+domain+"/"+anyWord)}
	}
	return []host.Call{host.NewCall(fill(tool))}
}
