// Package suggest replays past calls under today's policy, and proposes the few rules that remove most prompts.
// It proposes only what a dialog would offer, for what came up repeatedly and was never refused. Its memory is bounded.
package suggest

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"os"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/cmd/internal/answers"
	"toolgate/cmd/internal/dialog"
	"toolgate/cmd/internal/journal"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/mask"
	"toolgate/cmd/internal/show"
	"toolgate/runtime"
	"toolgate/runtime/host"
	"toolgate/runtime/paths"
)

// A History is past calls, with what today's policy makes of them.
type History struct {
	Loader *loader.Loader
	// Progress, if set, is told now and then how many bytes of how many have been read.
	Progress func(done, total int64)

	calls, denied, damaged int
	sources                []Source
	hostRules              HostRules

	groups  map[string]*group // by what they ask about
	refused []answers.Target
	decided map[uint64]*group // the latest calls; nil for one that is allowed
	seed    maphash.Seed
	kept    int // about how many bytes the groups take
	scratch []byte
}

// A Source says how many calls came from a host's transcripts, a file or the log.
type Source struct {
	Name  string `json:"name"`
	Calls int    `json:"calls"`
}

// A group is the calls that one project stops for the same things.
type group struct {
	mode    bundle.Mode
	project string // the repository; empty if it is gone
	needs   []need
	count   int
	logged  int    // how often the log has it
	example string // masked
}

// A need is one thing that a call asks about.
type need struct {
	answers.Target
	offers []dialog.Offer // none if no rule can meet it
	about  string         // the effect or the tool, and its target, masked
}

const (
	maxRemembered = 200_000  // entries of the latest calls
	maxKept       = 40 << 20 // bytes of groups; past it, new ones are only counted
	groupSize     = 1 << 10  // about what one takes, and each of its needs
	maxExample    = 200      // bytes
)

// NewHistory returns an empty history.
func NewHistory(l *loader.Loader) *History {
	return &History{Loader: l, groups: map[string]*group{}, decided: map[uint64]*group{}, seed: maphash.MakeSeed()}
}

// add counts a call, and returns its group if it is not allowed.
func (h *History) add(c host.PastCall) (*group, error) {
	g, err := h.replay(c)
	if err == nil {
		h.count(g)
	}
	return g, err
}

func (h *History) count(g *group) {
	h.calls++
	h.sources[len(h.sources)-1].Calls++
	if g != nil {
		if g.count++; g.mode == bundle.Deny {
			h.denied++
		}
	}
}

func (h *History) replay(c host.PastCall) (*group, error) {
	h.scratch = append(h.scratch[:0], c.Host+"\xff"+c.Cwd+"\xff"+c.Dir+"\xff"+c.Tool+"\xff"...)
	if c.Input != nil {
		h.scratch = c.Input.MarshalTo(h.scratch)
	}
	key := maphash.Bytes(h.seed, h.scratch)
	if g, ok := h.decided[key]; ok {
		return g, nil
	}
	if len(h.decided)%refreshEvery == refreshEvery-1 {
		h.Loader.Refresh()
	}
	if len(h.decided) == maxRemembered {
		clear(h.decided)
	}
	s, err := h.Loader.Session(c.Cwd)
	if err != nil {
		return nil, err
	}
	var g *group
	if call, v := decide(h.Loader, s, c.Call); v.Mode != bundle.Allow {
		g = h.groupOf(call, v)
	}
	h.decided[key] = g
	return g, nil
}

// decide returns a verdict with the user's lasting answers applied.
func decide(l *loader.Loader, s *loader.Session, c host.Call) (*answers.Call, runtime.Verdict) {
	call := &answers.Call{Call: c, Store: l.Store.Dir, Workspace: s.Workspace}
	return call, call.Apply(s.Decide(c))
}

// refreshEvery bounds what the gates remember of the disk.
const refreshEvery = 2000

func (h *History) groupOf(c *answers.Call, v runtime.Verdict) *group {
	var key strings.Builder
	key.WriteString(v.Mode.String() + c.Workspace.Root)
	for f := range answers.Asked(v) {
		fmt.Fprintf(&key, "\xff%v%v", answers.TargetOf(f), c.TakesRule(f))
	}
	name := fmt.Sprint(maphash.String(h.seed, key.String()))
	switch {
	case h.groups[name] != nil:
	case h.kept < maxKept:
		h.groups[name] = newGroup(c, v)
		h.kept += groupSize * (1 + len(h.groups[name].needs))
	default:
		name = v.Mode.String()
		h.groups[name] = cmp.Or(h.groups[name], &group{mode: v.Mode})
	}
	return h.groups[name]
}

func newGroup(c *answers.Call, v runtime.Verdict) *group {
	secrets := mask.Of(&v)
	brief := func(text string) string {
		text = strings.Join(strings.Fields(secrets.Text(paths.Show(text[:min(len(text), 8*maxExample)]))), " ")
		if len(text) > maxExample {
			text = strings.ToValidUTF8(text[:maxExample], "") + journal.Cut
		}
		return strings.Clone(text)
	}
	g := &group{mode: v.Mode, example: brief(subjectOf(v))}
	if _, err := os.Stat(c.Workspace.Root); err == nil {
		g.project = answers.Repository(c.Workspace)
	}
	for f := range answers.Asked(v) {
		if f.Mode != v.Mode {
			continue
		}
		n := need{Target: answers.TargetOf(f), offers: dialog.Offers(c, f, secrets)}
		target := brief(show.Tilde(n.Input, c.Workspace.Home))
		n.about = strings.TrimSpace(strings.TrimPrefix(n.Tool, bundle.EffectPrefix) + " " + target)
		if f.Cause == runtime.Floor {
			n.about = brief(f.Reason)
		}
		n.Input = strings.Clone(n.Input[:min(len(n.Input), groupSize)])
		if !slices.ContainsFunc(g.needs, func(other need) bool { return other.Target == n.Target }) || n.offers == nil {
			g.needs = append(g.needs, n)
		}
	}
	return g
}

func subjectOf(v runtime.Verdict) string {
	var e journal.Entry
	e.Line, e.Inputs = journal.Describe(v)
	if e.Subject() == "" && len(v.Operations) > 0 {
		return v.Operations[0].Tool
	}
	return e.Subject()
}

// refuse notes that the user has said no to a group's calls.
func (h *History) refuse(g *group) {
	if g == nil {
		return
	}
	for _, n := range g.needs {
		if !slices.Contains(h.refused, n.Target) {
			h.refused = append(h.refused, n.Target)
		}
	}
}
