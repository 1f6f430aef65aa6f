package bundle

import (
	"slices"
	"strings"
)

// IsWildcard reports whether a tool's name stands for all MCP tools that begin with it, as "mcp__github_*" does.
func IsWildcard(name string) bool { return strings.HasSuffix(name, "*") }

// Fits reports whether the entry under a key applies to a tool, or to all that another wildcard stands for.
func Fits(key, name string) bool {
	return key == name || IsWildcard(key) && strings.HasPrefix(name, key[:len(key)-1])
}

// withWildcards joins the entries that fit an MCP tool. The longest key that has a default gives it.
func (b *Bundle) withWildcards(tool Tool) Tool {
	own, longest := tool.Default.Mode != Unset, 0
	for i := range b.Tools {
		if wide := &b.Tools[i]; wide.Name != tool.Name && Fits(wide.Name, tool.Name) {
			tool.Sets = slices.Concat(tool.Sets, wide.Sets)
			if !own && wide.Default.Mode != Unset && len(wide.Name) > longest {
				tool.Default, longest = wide.Default, len(wide.Name)
			}
		}
	}
	// A confirm rule outranks a default, so a project's under a wildcard would turn the user's deny into a prompt.
	if b.DefaultOf(tool).Base == Deny {
		tool.Sets = slices.Clone(tool.Sets)
		for i := range tool.Sets {
			if set := &tool.Sets[i]; set.Origin == Untrusted {
				set.Replaced[Confirm] = true
			}
		}
	}
	return tool
}
