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

func parsePathspecs(g gitFiles, top string) (specs []pathspec) {
	for _, text := range g.pathspecs {
		spec, from := pathspec{}, g.dir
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
		all := pathspec{path: g.dir}
		if g.fromTop {
			all.path = top
		}
		specs = append(specs, all)
	}
	return specs
}

// rootsOf returns paths that hold all that some pathspecs choose. None holds another.
func rootsOf(specs []pathspec, top string) (roots []string) {
	var all []string
	for _, spec := range specs {
		start := spec.path
		if wild := strings.IndexAny(start, `*?[\`); spec.wild && wild > len(top) {
			start = parent(start[:wild])
		} else if spec.wild {
			start = top
		}
		if !spec.excludes {
			all = append(all, strings.TrimSuffix(start, "/")+"/") // so that a.txt does not sort between a and a/b
		}
	}
	slices.Sort(all)
	for _, root := range all {
		if len(roots) == 0 || !paths.Holds(roots[len(roots)-1], root) {
			roots = append(roots, path.Clean(root))
		}
	}
	return roots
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
