package tree

import (
	"path"

	"toolgate/runtime/paths"
	"toolgate/runtime/wordlist"
)

// What tools make again by themselves is no loss, even where nothing ignores it.
const (
	caches = dependencies + " __pycache__ .pytest_cache .mypy_cache .ruff_cache .hypothesis " +
		".cache .parcel-cache .turbo " +
		".next .nuxt .svelte-kit .vite .astro .angular .gradle .dart_tool .nyc_output .sass-cache DerivedData"
	litter = ".pyc .pyo .DS_Store .tsbuildinfo .eslintcache .egg-info"
	// outputs may be somebody's work in a repository that does not ignore them.
	outputs = "dist build out target coverage"
)

// A Worth says what an entry is to its project.
type Worth uint8

// The worths.
const (
	InIndex   Worth = iota // git tracks it, or a file in it
	Loose                  // neither tracked nor ignored
	Unwatched              // ignored
	Generated              // tools make it again by themselves
)

// WorthOf returns the worth of an entry.
func (d *Disk) WorthOf(e Entry) Worth {
	if d.isTracked(e) {
		return InIndex
	}
	// The folder that holds it may be ignored, but its work is not.
	if e.IsDir() && !isDependency(e) && d.isWorktree(e.Path) {
		return Loose
	}
	name, inside := d.relative(e.Path)
	if hasPart(name, caches) || wordlist.Has(litter, path.Ext(name)) {
		return Generated
	}
	repo := d.repositoryOf(e.folder())
	// A repository of dotfiles ignores all else in the home directory, which does not make that worthless.
	ofDotfiles := repo != nil && paths.Holds(repo.top, d.ws.RealHome())
	ignored := !ofDotfiles && d.ignoring(ignoring{git: true, anywhere: true}).verdict(e) == Yes
	switch {
	case inside && (ignored || repo == nil) && hasPart(name, outputs):
		return Generated
	case ignored:
		return Unwatched
	}
	return Loose
}

// isCache reports whether an entry of a walk is a folder that a tool makes again, or is a root that lies in one.
func (d *Disk) isCache(e Entry) bool {
	name := e.Base()
	if e.Depth == 0 {
		name, _ = d.relative(e.Path)
	} else if !e.IsDir() {
		return false
	}
	return hasPart(name, caches) && !d.isTracked(e)
}
