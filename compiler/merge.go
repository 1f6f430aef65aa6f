package compiler

import (
	"fmt"
	"slices"
	"strings"

	"toolgate/bundle"
)

// merge returns base with a layer and its compiled sets laid over it. It leaves base as it is.
func merge(base *bundle.Bundle, l *layer, sets map[string][]bundle.Set) *bundle.Bundle {
	b := *base
	b.Files = slices.Concat(base.Files, l.Files)
	b.Programs = slices.Concat(base.Programs, l.Programs)
	b.Tests = slices.Concat(base.Tests, l.Tests)
	b.TrustedProjects = slices.Concat(base.TrustedProjects, l.TrustedProjects)
	b.Workspace = slices.Concat(base.Workspace, l.Workspace)
	b.Diagnostics = slices.Clone(base.Diagnostics)
	b.HasPolicy = base.HasPolicy || l.HasPolicy
	b.HasAutoFile = base.HasAutoFile || l.HasAutoFile
	b.Settings = l.settingsOver(base.Settings)

	// With no tool-permissions file the default is allow; the first such file makes it confirm.
	if !base.HasPolicy {
		b.Default = bundle.Default{Mode: bundle.Allow, Base: bundle.Allow}
		if l.HasPolicy {
			b.Default = l.lay(b.Default, bundle.Default{Mode: bundle.Confirm, Base: bundle.Confirm})
		}
	}
	b.Default = l.lay(b.Default, l.Default)

	b.Tools = slices.DeleteFunc(slices.Clone(base.Tools), func(t bundle.Tool) bool { return l.entries[t.Name] != nil })
	for _, name := range l.tools() {
		e, tool := l.entries[name], base.Entry(name)
		tool.Sets = slices.Clone(tool.Sets)
		if l.origin == bundle.Trusted {
			replace(&b, &tool, e.mentions)
		}
		tool.Sets = append(tool.Sets, sets[name]...)
		under := base.Tool(name).Default
		if under.Mode == bundle.Unset && !bundle.IsEffect(name) {
			under = b.Default
		}
		if laid := l.lay(under, e.fallback); laid.Mode == e.fallback.Mode {
			tool.Default = laid
		}
		b.Tools = append(b.Tools, tool)
		b.RemoteJudge = b.RemoteJudge || l.origin == bundle.Global && e.fallback.Mode == bundle.Auto
	}
	b.RemoteJudge = b.RemoteJudge || l.origin == bundle.Global && (l.HasAutoFile || l.Default.Mode == bundle.Auto)
	slices.SortFunc(b.Tools, func(a, b bundle.Tool) int { return strings.Compare(a.Name, b.Name) })

	b.Diagnostics = append(b.Diagnostics, l.diagnostics()...)
	return &b
}

// lay returns the default in force once the layer's own is put over an earlier one.
func (l *layer) lay(under, over bundle.Default) bundle.Default {
	switch {
	case over.Mode == bundle.Unset:
		return under
	case l.origin != bundle.Untrusted:
		return over
	case over.Mode < under.Mode && over.At.File == BaselineName: // the user did not write the baseline, so there is no warning
		return under
	case over.Mode == bundle.Allow && under.Mode == bundle.Unset:
		l.report(discard(over.At, `the default "allow" is discarded: it would keep the effect from the judge`, trustHint))
		return under
	case over.Mode < under.Mode:
		l.report(discard(over.At, fmt.Sprintf("the default %q is discarded: %q is stricter", over.Mode, under.Mode), trustHint))
		return under
	}
	over.Base = under.Base
	return over
}

// replace takes the lists that a trusted project mentions out of force, and their errors with them.
// An effect's deny and confirm rules always join.
func replace(b *bundle.Bundle, tool *bundle.Tool, mentioned [bundle.Deny + 1]bool) {
	if bundle.IsEffect(tool.Name) {
		mentioned[bundle.Confirm], mentioned[bundle.Deny] = false, false
	}
	for i := range tool.Sets {
		if !tool.Sets[i].AutoMode {
			tool.Sets[i].Replaced = mentioned
		}
	}
	b.Diagnostics = slices.DeleteFunc(b.Diagnostics, func(d bundle.Diagnostic) bool {
		return d.Tool == tool.Name && mentioned[d.List]
	})
}
