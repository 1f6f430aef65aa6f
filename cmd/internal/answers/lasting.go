package answers

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/store"
	"toolgate/compiler"
	"toolgate/compiler/edit"
)

// Record keeps a lasting grant. Its rules or tokens go to a policy file, by an amendment that adds them.
func (g Grant) Record(dir string, view *loader.View, a loader.Amendment) (_ Grant, err error) {
	if len(g.Pins) > 0 {
		g = g.Named()
		return g, g.Save(dir)
	}
	g.Defaults = map[string]string{}
	for _, r := range g.Rules {
		if r.IsDefault() {
			g.Defaults[r.Tool] = defaultIn(view.File(a), r.Tool).String()
		}
	}
	if g.File, err = view.Record(a); err != nil {
		return g, err
	}
	g = g.Named()
	_ = g.Save(dir) // the rules are in force all the same, and are listed without their date
	return g, nil
}

// Revoke takes a grant back.
func (g Grant) Revoke(dir string) error {
	if g.File != "" {
		changes := []edit.Change{edit.RemoveRules(g.Rules...), edit.RemoveTokens(g.Tokens)}
		for tool, was := range g.Defaults {
			if was == bundle.Allow.String() { // two dialogs were open at once, and have had the same answer
				was = bundle.Confirm.String()
			}
			if defaultIn(g.File, tool) == bundle.Allow {
				changes = append(changes, edit.SetDefault(tool, was))
			}
		}
		if err := edit.Apply(g.File, edit.Join(changes...), nil); err != nil {
			return err
		}
	}
	if err := os.Remove(g.path(dir)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// InForce returns the grants of every session and project. Rules that a dialog has written without a record,
// as before 0.3.0, come last: those of the user's own files, and of the view's project if it is trusted.
func InForce(s *store.Store, view *loader.View) []Grant {
	all := slices.DeleteFunc(slices.Concat(read(s.Dir, "sessions/"), read(s.Dir, "grants/")), Grant.isGone)
	slices.SortFunc(all, func(a, b Grant) int { return a.Time.Compare(b.Time) })
	for _, place := range places(s, view) {
		for _, g := range place.found() {
			if !slices.ContainsFunc(all, g.overlaps) {
				all = append(all, g)
			}
		}
	}
	return all
}

// isGone reports whether the user has taken all that a grant has added out of its file.
func (g Grant) isGone() bool {
	return g.File != "" && !slices.ContainsFunc(g.found(), g.overlaps) &&
		!slices.ContainsFunc(g.Rules, func(r edit.Rule) bool {
			return r.IsDefault() && defaultIn(g.File, r.Tool) == bundle.Allow
		})
}

func (g Grant) overlaps(other Grant) bool {
	shares := func(r edit.Rule) bool { return slices.Contains(other.Rules, r) }
	return g.File == other.File && (g.Tokens != "" && g.Tokens == other.Tokens || slices.ContainsFunc(g.Rules, shares))
}

// places returns an empty grant for each file that answers are written to.
func places(s *store.Store, view *loader.View) (all []Grant) {
	for _, source := range view.Policy.Global {
		all = append(all, Grant{Scope: Global, File: source.Path})
	}
	for _, source := range view.Policy.Project {
		if view.Trusted() {
			all = append(all, Grant{Scope: Project, File: source.Path, Project: Repository(view.Workspace)})
		}
	}
	entries, _ := os.ReadDir(s.AnswersDir()) // there may be none
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".json" {
			all = append(all, Grant{Scope: Project, File: filepath.Join(s.AnswersDir(), entry.Name())})
		}
	}
	return all
}

// found returns a grant for each allow rule in a grant's file that looks like a dialog's, which are all case-sensitive.
func (g Grant) found() (all []Grant) {
	for _, tool := range compile(g.File).Tools {
		for set, r := range tool.Rules {
			if r.List != bundle.Allow || r.At.File != g.File || r.Argument != "" || !r.CaseSensitive && !set.AutoMode {
				continue
			}
			rule := edit.Rule{Tool: tool.Name, Pattern: r.Pattern, Unless: r.Unless, On: r.On, CaseSensitive: true}
			if r.Scope != bundle.Anywhere {
				rule.Scope = r.Scope.String()
			}
			if g.Rules, g.Covers = []edit.Rule{rule}, rule.String(); set.AutoMode {
				g.Rules, g.Tokens, g.Covers = nil, tokensOf(r.Pattern), tokensOf(r.Pattern)
			}
			all = append(all, g.Named())
		}
	}
	return all
}

// tokensOf returns the token rule that a pattern was compiled from: git push * for ^git push(?: |$).
func tokensOf(pattern string) string {
	return regexp.MustCompile(`^\^|\$$|\\(.)`).ReplaceAllString(strings.Replace(pattern, "(?: |$)", " *", 1), "$1")
}

// defaultIn returns the default that a file itself gives a tool.
func defaultIn(file, tool string) bundle.Mode {
	if d := compile(file).Entry(tool).Default; d.At.File == file {
		return d.Mode
	}
	return bundle.Unset
}

// compile leaves out what a file extends.
func compile(file string) *bundle.Bundle {
	b, err := compiler.Compile([]compiler.Source{store.Read(file)})
	if err != nil {
		return &bundle.Bundle{}
	}
	return b
}
