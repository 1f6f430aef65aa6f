package tree

import (
	"slices"
	"strings"

	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// Searched returns the protected files of which a host's own search would print a line.
func Searched(ws *paths.Workspace, interest op.Interest, s *op.Search) []op.File {
	if s.NamesOnly || !slices.ContainsFunc(s.Roots, func(root paths.Place) bool { return root.Dir }) {
		return nil
	}
	d := New(ws)
	stakes := d.Stakes(interest, program.Read, Secrets)
	filter := Filter{SkipHidden: !s.Hidden, GitIgnore: !s.NoIgnore, Dir: "/", GlobsNarrow: s.GlobsNarrow, For: stakes}
	if !s.NoIgnore {
		filter.IgnoreFiles = []string{".ignore"}
	}
	for _, glob := range s.Globs {
		if strings.Contains(glob, "/") && !strings.HasPrefix(glob, "!") { // hosts differ on the folder that it starts from
			glob = "**/" + strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/")
		}
		filter.Globs = append(filter.Globs, Glob{Text: glob})
	}
	pattern := Pattern{IgnoreCase: s.IgnoreCase, Multiline: strings.Contains(s.Pattern, `\n`)}
	if s.Pattern != "" {
		pattern.Texts = []string{s.Pattern}
	}
	if s.Literal {
		pattern.Dialect = Fixed
	}
	for _, root := range s.Roots {
		if root.Dir && stakes != nil {
			stakes.Under(root)
			stakes.AddAll(d.Matching(d.Files(Only(d.At("/", root.Path)), &filter, stakes.Wants), &pattern))
		}
	}
	return stakes.Files()
}
