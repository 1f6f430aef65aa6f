package tree

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/wordlist"
)

// What tools make again by themselves is no loss, even where nothing ignores it.
const (
	caches = dependencies + " __pycache__ .pytest_cache .mypy_cache .ruff_cache .hypothesis .cache .parcel-cache .turbo " +
		".next .nuxt .svelte-kit .vite .astro .angular .gradle .dart_tool .nyc_output .sass-cache DerivedData"
	litter = ".pyc .pyo .DS_Store .tsbuildinfo .eslintcache .egg-info"
	// outputs are a loss only in a repository, and only to a command that is not one of the project's own scripts.
	outputs = "dist build out target coverage"
)

// A Delete gathers what a command deletes through folders and listings.
type Delete struct {
	Disk     *Disk
	Stakes   *Stakes          // takes the files that the policy protects
	Weighs   bool             // it is asked what git cannot restore
	InScript bool             // the command is in a script of the project
	Spared   func(Entry) bool // nil, or true for what does not go after all

	tracked comparison
	rules   *ignores
	lost    []string // the first few by name
	count   int
	sure    bool
}

// Take adds an entry. With below, it also adds all that a folder holds.
func (del *Delete) Take(root Entry, below bool) {
	d := del.Disk
	del.rules = d.ignoring(ignoring{git: true, anywhere: true})
	name, _ := d.relative(root.Path)
	if hasPart(name, caches) && !del.isTracked(root) || root.IsDir() && !below {
		return
	}
	weighs := del.Weighs && !d.IsTemporary(root.Path)
	if !weighs && del.Stakes == nil {
		return
	}
	sifting := del.Stakes
	if weighs {
		sifting = nil
	}
	ignored := "" // the folder in which nothing is a loss
	d.walk(root, false, sifting, func(e Entry) step {
		base := e.Base()
		if del.Spared != nil && del.Spared(e) || e.Depth > 0 && e.IsDir() && wordlist.Has(caches, base) && !del.isTracked(e) {
			return skip
		}
		if !e.IsDir() {
			del.Stakes.Add(e)
		}
		if e.IsDir() && ignored != "" && d.isWorktree(e.Path) { // the folder that holds it is ignored, but its work is not
			ignored = ""
		}
		switch weighed := weighs && (ignored == "" || !paths.Holds(ignored, e.Path)); {
		case base == ".git":
			if weighed && e.IsDir() {
				del.lose(e)
			}
			return skip
		case !weighed:
		case !e.IsDir():
			del.weigh(e)
		case del.isIgnored(e) && !del.isTracked(e) && !d.isWorktree(e.Path):
			ignored = e.Path
		}
		return enter
	})
}

func (del *Delete) isTracked(e Entry) bool { return del.Disk.tracked(e).tracked != nil }

// weigh notes a file unless it can be restored or is ignored. A link, a socket and their like hold no work.
func (del *Delete) weigh(e Entry) {
	if e.Type != 0 {
		return
	}
	switch c := del.Disk.tracked(e); {
	case c.tracked != nil:
		if del.Disk.ws.Budget.Spend(budget.Lookup) {
			del.tracked.add(c)
		}
	case strings.Contains(e.Path, "/.git/"):
		if !strings.HasSuffix(e.Path, ".lock") {
			del.lose(e)
		}
	case !del.isIgnored(e):
		del.lose(e)
	}
}

func (del *Delete) isIgnored(e Entry) bool {
	d := del.Disk
	repo := d.repositoryOf(e.folder())
	name, inside := d.relative(e.Path)
	if wordlist.Has(litter, path.Ext(name)) || inside && (repo == nil || del.InScript) && hasPart(name, outputs) {
		return true
	}
	// A repository of dotfiles ignores all else in the home directory, which does not make that worthless.
	return (repo == nil || !paths.Holds(repo.top, d.ws.RealHome())) && del.rules.verdict(e) == Yes
}

// maxNamed is how many files a sentence names.
const maxNamed = 3

func (del *Delete) lose(e Entry) {
	name, _ := del.Disk.relative(e.Path)
	if at, found := slices.BinarySearch(del.lost, name); !found {
		del.lost = slices.Insert(del.lost, at, name)
		del.lost, del.count = del.lost[:min(len(del.lost), maxNamed)], del.count+1
	}
	del.sure = del.sure || !e.Unsure
}

// Effect returns the loss of what has been taken since the last call, as a discard_work of some place.
func (del *Delete) Effect(place paths.Place) (effect op.Effect, ok bool) {
	del.tracked.finish(del.Disk, del.lose)
	files, names := "files", strings.Join(del.lost, ", ")
	if del.count == 1 {
		files = "file"
	} else if del.count > maxNamed {
		names += ", ..."
	}
	effect = op.Effect{
		Kind: bundle.DiscardWork, Target: place.Name, Scope: place.Scope, Path: place.Path, Possible: !del.sure,
		Sentence: fmt.Sprintf("it deletes %d %s that git cannot restore: %s", del.count, files, names),
	}
	ok = del.count > 0
	del.lost, del.count, del.sure = nil, 0, false
	return effect, ok
}
