package tree

import (
	"slices"
	"strings"

	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// Searched returns the guarded files of which a host's own search would print a line.
func Searched(ws *paths.Workspace, interest op.Interest, s *op.Search) []op.File {
	if s.NamesOnly || !slices.ContainsFunc(s.Roots, func(root paths.Place) bool { return root.Dir }) {
		return nil
	}
	d := New(ws)
	g := d.guard(interest, program.Read, secrets)
	if g == nil {
		return nil
	}
	filter := Filter{SkipHidden: !s.Hidden, GitIgnore: !s.NoIgnore, Dir: "/", GlobsNarrow: s.GlobsNarrow}
	if !s.NoIgnore {
		filter.IgnoreFiles = []string{".ignore"}
	}
	for _, glob := range s.Globs {
		// Hosts differ on the folder that it starts from.
		if strings.Contains(glob, "/") && !strings.HasPrefix(glob, "!") {
			glob = "**/" + strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/")
		}
		filter.Globs = append(filter.Globs, Glob{Text: glob})
	}
	p := &pattern{ignoreCase: s.IgnoreCase, multiline: strings.Contains(s.Pattern, `\n`), context: !s.NoContext}
	if s.Pattern != "" {
		p.texts = []string{s.Pattern}
	}
	if s.Literal {
		p.dialect = fixed
	}
	for _, root := range s.Roots {
		if root.Dir {
			g.under(root)
			d.addPrinted(g, d.files(Only(d.At("/", root.Path)), &filter, g, g.wants), p)
		}
	}
	return g.files
}
