// Package compiler turns policy files into a bundle. A mistake in a file never
// loosens the policy, and an untrusted project's files only tighten it.
package compiler

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/compiler/jsonc"
)

// Version is part of a cached bundle's name. It changes whenever the same sources would give other bytes.
const Version = 6

// MaxFileSize is some thirty times the largest policy seen in public.
const MaxFileSize = 8 << 20

// A Source is a policy file that exists.
type Source struct {
	Path       string
	AutoMode   bool // it is an auto-mode file
	Data       []byte
	Unreadable string // why there is no Data

	// Open reads the file that an entry of "extends" names. Without it, only the baseline can be extended.
	Open func(name string) Source
}

// Line returns a line of the source, counting from 1 as positions do.
func (s Source) Line(number int) string {
	for line := range strings.Lines(string(jsonc.Newlines(jsonc.Decode(s.Data)))) {
		if number--; number == 0 {
			return strings.TrimRight(line, "\r\n")
		}
	}
	return ""
}

// Compile compiles the user's own files, as equals. Mistakes in them become
// diagnostics of the bundle; the error is for failures that are not theirs.
func Compile(sources []Source) (*bundle.Bundle, error) {
	return readLayer(sources, bundle.Global).over(&bundle.Bundle{})
}

// Merge lays a project's files over a compiled global policy, whose tables it reuses.
func Merge(global *bundle.Bundle, sources []Source, trusted bool) (*bundle.Bundle, error) {
	if trusted {
		return readLayer(sources, bundle.Trusted).over(global)
	}
	return readLayer(sources, bundle.Untrusted).over(global)
}

// Add lays more of the user's own files over a policy, so that no project replaces their rules.
// They change only what they mention: the top-level default does not become confirm for their sake.
func Add(base *bundle.Bundle, sources []Source) (*bundle.Bundle, error) {
	layer := readLayer(sources, bundle.Global)
	layer.HasPolicy = false
	return layer.over(base)
}

func readLayer(sources []Source, origin bundle.Origin) *layer {
	layer := newLayer(origin)
	for _, source := range sources {
		f := layer.fileAt(source.Path) // the global file may extend the local one
		if f == nil {
			f = layer.read(source)
		}
		f.first = true
	}
	layer.settleDefaults()
	return layer
}

func (l *layer) over(base *bundle.Bundle) (*bundle.Bundle, error) {
	if l.origin == bundle.Untrusted {
		l.restrict(base)
	}
	sets, err := l.compile()
	if err != nil {
		return nil, err
	}
	return merge(base, l, sets), nil
}

// A layer is what the files of one origin say, before it is merged.
type layer struct {
	origin bundle.Origin
	bundle.Bundle
	entries map[string]*entry
	files   []*file

	commands         int  // under "programs"
	keepsHostPrompts bool // a file sets "replace_host_prompts" to false

	opened, extendedSize int // the entries of "extends" that were looked up, and the bytes that were read for them
}

// An entry is what a layer says of one tool.
type entry struct {
	at       bundle.Position
	fallback bundle.Default
	mentions [bundle.Deny + 1]bool // the lists that it has, even if empty
	drafts   []draft
}

// A draft is a rule as written. Its faults count only if the merge keeps it.
type draft struct {
	bundle.Rule
	autoMode bool
	faults   []bundle.Diagnostic
}

func newLayer(origin bundle.Origin) *layer {
	return &layer{origin: origin, entries: map[string]*entry{}}
}

func (l *layer) entry(tool string, at bundle.Position) *entry {
	if l.entries[tool] == nil {
		l.entries[tool] = &entry{at: at}
	}
	return l.entries[tool]
}

// tools returns the layer's tools in the order of the files.
func (l *layer) tools() []string {
	return slices.SortedFunc(maps.Keys(l.entries), func(a, b string) int {
		return cmp.Or(comparePositions(l.entries[a].at, l.entries[b].at), strings.Compare(a, b))
	})
}

func comparePositions(a, b bundle.Position) int {
	return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column)
}

func (l *layer) report(d bundle.Diagnostic) {
	d.Origin = l.origin
	l.Diagnostics = append(l.Diagnostics, d)
}

// maxDiagnostics is more than anyone reads, and each one is loaded with the bundle.
const maxDiagnostics = 500

// diagnostics returns the layer's first diagnostics in the order of the files,
// and beyond them only the errors that change a verdict.
func (l *layer) diagnostics() (kept []bundle.Diagnostic) {
	type subject struct {
		tool string
		list bundle.Mode
	}
	failed := map[subject]bool{}
	slices.SortStableFunc(l.Diagnostics, func(a, b bundle.Diagnostic) int { return comparePositions(a.At, b.At) })
	for i, d := range l.Diagnostics {
		decisive := d.Severity == bundle.Error && !failed[subject{d.Tool, d.List}]
		if decisive {
			failed[subject{d.Tool, d.List}] = true
		}
		if decisive || i < maxDiagnostics {
			kept = append(kept, d)
		}
	}
	if hidden := len(l.Diagnostics) - len(kept); hidden > 0 {
		more := discard(l.Diagnostics[maxDiagnostics].At, fmt.Sprintf("%d more problems from here on are not shown", hidden),
			"mend the others first")
		more.Origin = l.origin
		kept = append(kept, more)
	}
	return kept
}
