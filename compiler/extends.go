package compiler

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/compiler/jsonc"
)

// BaselineName is how "extends" and positions name the baseline.
const BaselineName = "toolgate:baseline"

// ReadOnlyName names the policy that denies every change and effect, and lets unread code run only in the sandbox.
const ReadOnlyName = "toolgate:read-only"

// Baseline is the text of the policy that is built in.
//
//go:embed baseline.json
var Baseline string

// maxFiles bounds the files of one layer, those that are extended included.
const maxFiles = 32

// maxEntries bounds the look-ups, of which those that fail or repeat add no file.
const maxEntries = 8 * maxFiles

// A file is a source that has been read into a layer.
type file struct {
	path     string
	defaults map[string]bundle.Default // by tool; "" is the top-level one
	extends  map[*file]bool            // directly or not
	first    bool                      // it was given, not only extended
	reading  bool
}

// overrides reports whether f's defaults win over g's. Where neither's do, the stricter wins.
// The given files count as one, so the local file overrides what the global file extends.
func (f *file) overrides(g *file) bool {
	return f != g && !g.first && (f.first || f.extends[g] || g.path == BaselineName)
}

// settleDefaults gives the layer and its entries the defaults of its files.
func (l *layer) settleDefaults() {
	l.Default = l.defaultOf("")
	for tool, e := range l.entries {
		e.fallback = l.defaultOf(tool)
	}
}

func (l *layer) defaultOf(tool string) (winner bundle.Default) {
	for _, f := range l.files {
		overridden := func(g *file) bool { return g.overrides(f) && g.defaults[tool].Mode != bundle.Unset }
		if d := f.defaults[tool]; d.Mode > winner.Mode && !slices.ContainsFunc(l.files, overridden) {
			winner = d
		}
	}
	return winner
}

func (l *layer) fileAt(path string) *file {
	if i := slices.IndexFunc(l.files, func(f *file) bool { return f.path == path }); i >= 0 {
		return l.files[i]
	}
	return nil
}

// extend reads the policies that a file extends. Whatever goes wrong is an error of the whole file, since rules may be lost.
func (r *reader) extend(m member) {
	items, _ := elements(m.value)
	for _, item := range items {
		if name := strings.TrimSpace(jsonc.Text(item)); name == "" {
			r.report(fault(r.at(item), `this entry of "extends" is not a name`,
				fmt.Sprintf("write %q, or the path of a policy file", BaselineName)))
		} else if base := r.open(name, r.at(item)); base != nil {
			r.file.extends[base] = true
			for indirect := range base.extends {
				r.file.extends[indirect] = true
			}
		}
	}
}

// open returns the file that an entry of "extends" names, and reads it unless the layer has it.
func (r *reader) open(name string, at bundle.Position) *file {
	refuse := func(why, hint string) *file {
		r.report(fault(at, fmt.Sprintf("cannot extend %s: %s", quote(name), why), hint))
		return nil
	}
	var source Source
	switch scheme, _, hasScheme := strings.Cut(name, ":"); {
	case bundle.Fold(name) == BaselineName:
		source = Source{Path: BaselineName, Data: []byte(Baseline)}
	case bundle.Fold(name) == bundle.Fold(ReadOnlyName):
		r.ReadOnly, r.Sandbox = true, bundle.SandboxRequired
		return nil
	case hasScheme && bundle.Fold(scheme) == "toolgate":
		return refuse("no such policy is built in", fmt.Sprintf("did you mean %q or %q?", BaselineName, ReadOnlyName))
	case strings.Contains(name, "://"):
		return refuse("policies are never downloaded", "keep a copy in a file, and name that")
	case r.source.Open == nil:
		return refuse("this policy is not read from a file", "")
	case len(r.files) >= maxFiles || r.opened >= maxEntries:
		return refuse(fmt.Sprintf("a policy may be made of %d files", maxFiles), "join some of them")
	default:
		r.opened++
		source = r.source.Open(name)
	}
	switch known := r.fileAt(source.Path); {
	case source.Unreadable != "":
		return refuse(source.Unreadable, fmt.Sprintf("name %q, or a file: relative to this one, or starting with ~/", BaselineName))
	case known == nil:
		return r.read(source)
	case known.reading:
		return refuse("it leads back to this file", "files cannot extend each other in a circle")
	default:
		return known
	}
}
