package loader

import (
	"path/filepath"
	"slices"

	"toolgate/bundle"
	"toolgate/cmd/internal/store"
	"toolgate/compiler"
)

// A repository can make its policy a link to any file of the user's, or have it extend its .env, so no text of such a file is shown.

func (v *View) isLink(name string) bool {
	return slices.ContainsFunc(v.project, func(file store.File) bool { return file.Link && file.Path == name })
}

func mayBeNoPolicy(name string) bool {
	target, err := filepath.EvalSymlinks(name)
	return err == nil && (target != name || filepath.Ext(name) != ".json" && filepath.Ext(name) != ".jsonc")
}

// Quotable returns the sources whose lines may be shown.
func (v *View) Quotable() []compiler.Source {
	isLink := func(source compiler.Source) bool { return v.isLink(source.Path) }
	return slices.DeleteFunc(slices.Concat(v.Policy.Global, v.Policy.Project), isLink)
}

// redactLinked returns a bundle whose diagnostics quote no linked file. One about a rule list stays: only a policy has those.
func (v *View) redactLinked(b *bundle.Bundle) *bundle.Bundle {
	mayQuote := func(d bundle.Diagnostic) bool {
		return d.At.Line > 0 && d.List == bundle.Unset && (v.isLink(d.At.File) || d.Origin != bundle.Global && mayBeNoPolicy(d.At.File))
	}
	if !slices.ContainsFunc(b.Diagnostics, mayQuote) {
		return b
	}
	quiet := *b
	quiet.Diagnostics = slices.Clone(b.Diagnostics)
	for i := range quiet.Diagnostics {
		if d := &quiet.Diagnostics[i]; mayQuote(*d) {
			d.Message = "this is not what a policy holds; the file is a link or no JSON file, so its text is not shown"
			d.Hint = "if it is meant to be a policy, `toolgate compile --policy FILE` says more"
		}
	}
	return &quiet
}
