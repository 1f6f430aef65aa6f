package bundle

import (
	"slices"
	"strings"
)

// With returns b with the rules of another bundle added, and with the defaults and settings that the other one states.
func (b *Bundle) With(added *Bundle) *Bundle {
	joined := *b
	joined.HasAutoFile = b.HasAutoFile || added.HasAutoFile
	joined.Workspace = slices.Concat(b.Workspace, added.Workspace)
	joined.Programs = slices.Concat(b.Programs, added.Programs)
	joined.ReadOnly = b.ReadOnly || added.ReadOnly
	joined.ReplaceHostPrompts = b.ReplaceHostPrompts || added.ReplaceHostPrompts
	joined.Sandbox = max(b.Sandbox, added.Sandbox)
	if added.Default.At.File != "" {
		joined.Default = added.Default
	}
	joined.Tools = slices.Clone(b.Tools)
	for _, more := range added.Tools {
		tool := b.Entry(more.Name)
		tool.Sets = slices.Concat(tool.Sets, more.Sets)
		if more.Default.Mode != Unset {
			tool.Default = more.Default
		}
		joined.Tools = append(slices.DeleteFunc(joined.Tools, func(t Tool) bool { return t.Name == more.Name }), tool)
	}
	slices.SortFunc(joined.Tools, func(a, b Tool) int { return strings.Compare(a.Name, b.Name) })
	return &joined
}
