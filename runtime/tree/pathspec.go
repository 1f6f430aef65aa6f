package tree

import (
	"path"
	"slices"
	"strings"

	"toolgate/runtime/paths"
)

// A pathspec is an argument of git that chooses files.
type pathspec struct {
	path           string // absolute
	wild, excludes bool
	unsure         bool // it has magic, or an unknown part, so any file may fit
}

// parsePathspecs also returns a path that holds all that they choose.
func parsePathspecs(g GitFiles, top string) (specs []pathspec, root string) {
	for _, text := range g.Pathspecs {
		spec, from := pathspec{}, g.Dir
		for _, magic := range []string{":!", ":^", ":(exclude)"} {
			if rest, ok := strings.CutPrefix(text, magic); ok {
				text, spec.excludes = rest, true
			}
		}
		if rest, ok := strings.CutPrefix(text, ":/"); ok {
			text, from = rest, top
		}
		spec.path, spec.wild = path.Clean(paths.Join(from, text)), strings.ContainsAny(text, `*?[\`)
		if strings.HasPrefix(text, ":") || paths.HasHole(text) || !paths.Holds(top, spec.path) {
			spec.path, spec.unsure = top, true
		}
		specs = append(specs, spec)
	}
	if !slices.ContainsFunc(specs, func(spec pathspec) bool { return !spec.excludes }) {
		all := pathspec{path: g.Dir}
		if g.FromTop {
			all.path = top
		}
		specs = append(specs, all)
	}
	for _, spec := range specs {
		fixed := spec.path
		if wild := strings.IndexAny(fixed, `*?[\`); spec.wild && wild > len(top) {
			fixed = parent(fixed[:wild])
		} else if spec.wild {
			fixed = top
		}
		if root == "" && !spec.excludes {
			root = fixed
		}
		for !spec.excludes && !paths.Holds(root, fixed) {
			root = parent(root)
		}
	}
	return specs, root
}

func (d *Disk) fitsPathspecs(specs []pathspec, name string) Truth {
	included, excluded := No, No
	for _, spec := range specs {
		fits := TruthOf(paths.Holds(spec.path, name))
		if spec.unsure || !d.ws.Budget.Spend(len(spec.path)/4) {
			fits = Maybe
		} else if spec.wild && fits == No {
			fits = d.Fits(spec.path, name)
		}
		if spec.excludes {
			excluded = max(excluded, fits)
		} else {
			included = max(included, fits)
		}
	}
	return min(included, excluded.not())
}
