package answers

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/store"
	"toolgate/compiler/edit"
	"toolgate/runtime"
)

// Record keeps a lasting grant. Its rules or tokens go to a policy file, by an amendment that adds them.
func (g Grant) Record(dir string, view *loader.View, a loader.Amendment) (_ Grant, err error) {
	if len(g.Pins) > 0 {
		g = g.Named()
		return g, g.Save(dir)
	}
	add := a.Change
	a.Change = func(src []byte) ([]byte, error) {
		g.Defaults = map[string]string{}
		for _, r := range g.Rules {
			if r.IsDefault() {
				g.Defaults[r.Tool] = strings.TrimSuffix(edit.Default(src, r.Tool), "allow")
			}
		}
		return add(src)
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
			if edit.Default(store.Read(g.File).Data, tool) == "allow" {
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
	recorded := slices.Concat(read(s.Dir, "sessions/"), read(s.Dir, "grants/"))
	all := slices.DeleteFunc(recorded, func(g Grant) bool { return g.File != "" && !g.isIn(store.Read(g.File).Data) })
	slices.SortFunc(all, func(a, b Grant) int { return a.Time.Compare(b.Time) })
	for _, place := range places(s, view) {
		for _, g := range place.found() {
			isRecorded := func(other Grant) bool {
				return other.File == g.File && other.Tokens == g.Tokens && (g.Rules == nil || slices.Contains(other.Rules, g.Rules[0]))
			}
			if !slices.ContainsFunc(all, isRecorded) {
				all = append(all, g)
			}
		}
	}
	return all
}

// isIn reports whether a policy still has any of what a grant has added.
func (g Grant) isIn(policy []byte) bool {
	rules := edit.Rules(policy)
	return slices.Contains(edit.Tokens(policy), g.Tokens) || slices.ContainsFunc(g.Rules, func(r edit.Rule) bool {
		return slices.Contains(rules, r) || r.IsDefault() && edit.Default(policy, r.Tool) == "allow"
	})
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

// found returns a grant for each rule of a place that looks like a dialog's, which are all case-sensitive.
func (g Grant) found() (all []Grant) {
	policy := store.Read(g.File).Data
	if strings.HasSuffix(g.File, runtime.AutoFile) {
		for _, g.Tokens = range edit.Tokens(policy) {
			g.Covers = g.Tokens
			all = append(all, g.Named())
		}
		return all
	}
	for _, r := range edit.Rules(policy) {
		if g.Rules, g.Covers = []edit.Rule{r}, r.String(); r.CaseSensitive {
			all = append(all, g.Named())
		}
	}
	return all
}
