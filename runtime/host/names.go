package host

import (
	"strings"

	"github.com/agnivade/levenshtein"

	"toolgate/bundle"
	"toolgate/runtime/wordlist"
)

// MCPNames says how a host names the tool of an MCP server: the prefix, the server, the separator and the tool.
type MCPNames struct{ Prefix, Separator string }

// fits reports whether a name that is none of the host's own is that of an MCP tool.
func (n MCPNames) fits(name string) bool {
	return strings.HasPrefix(name, n.Prefix) && (n.Prefix != "" || strings.Contains(name, n.Separator))
}

// virtual returns the name that policies have for an MCP tool, which is the same in every host.
func (n MCPNames) virtual(name string) string {
	if strings.HasPrefix(name, bundle.MCPPrefix) {
		return bundle.ToolName(name)
	}
	// Nothing marks where the server's name ends. That only matters where the tool's repeats it: github_github_search.
	rest := strings.TrimPrefix(name, n.Prefix)
	for end := range min(len(rest)/2, maxName) {
		repeats := bundle.Fold(rest[:end]) == bundle.Fold(rest[end+1:2*end+1])
		if rest[end] == n.Separator[0] && repeats && strings.ContainsAny(rest[2*end+1:2*end+2], "_-") {
			return bundle.ToolName("mcp:" + rest[:end] + ":" + rest[end+1:])
		}
	}
	return bundle.ToolName(bundle.MCPPrefix + strings.NewReplacer("__", "_", n.Separator, "_").Replace(rest))
}

// maxName is the longest name of a tool that models take.
const maxName = 64

// Lists reports whether a tool is one of the host's own, mapped or harmless.
func (h *Host) Lists(tool string) bool {
	for names := range h.Tools.Each {
		if wordlist.Has(names, tool) {
			return true
		}
	}
	return false
}

// ChangingTools returns those of the host's own tools that can change something. Only they get an event after a call.
func (h *Host) ChangingTools() (tools []string) {
	for names, virtual := range h.Tools.Each {
		if virtual == bundle.Terminal || virtual == bundle.Eval || bundle.KindOf(virtual).Changes {
			tools = append(tools, strings.Fields(names)...)
		}
	}
	return tools
}

// Knows reports whether a tool is mapped, or known to be harmless.
func (h *Host) Knows(tool string) bool { return h.Lists(tool) || h.MCP.fits(tool) }

// Spell returns the host's name for a virtual tool or for a policy's MCP key, or "" if it has none.
func (h *Host) Spell(key string) string {
	namedAsPolicies := h.MCP == MCPNames{bundle.MCPPrefix, "_"}
	if parts := strings.SplitN(key, ":", 3); len(parts) == 3 && strings.EqualFold(parts[0], "mcp") && !namedAsPolicies {
		return h.MCP.Prefix + parts[1] + h.MCP.Separator + parts[2]
	}
	virtual := bundle.ToolName(key)
	if rest, ok := strings.CutPrefix(virtual, bundle.MCPPrefix); ok && !h.Knows(key) {
		return h.MCP.Prefix + rest
	}
	if virtual == bundle.DeletePath || virtual == bundle.MovePath {
		virtual = bundle.EditFile
	}
	// Where no tool is that virtual tool, another one does its work.
	for _, wanted := range []string{virtual, standIn(virtual)} {
		for names, does := range h.Tools.Each {
			if does == wanted && does != "" {
				name, _, _ := strings.Cut(names, " ")
				return name
			}
		}
	}
	return ""
}

func standIn(virtual string) string {
	switch virtual {
	case bundle.Fetch, bundle.Skill:
		return bundle.ReadFile
	case bundle.WriteFile:
		return bundle.EditFile
	}
	return ""
}

// Nearest returns the gated tool whose name differs only in case, separators or one letter, or "" if there is none.
func (h *Host) Nearest(tool string) (nearest string) {
	const shortest = 4 // shorter names are one letter from too many words
	if len(tool) > maxName {
		return ""
	}
	folded := bundle.Fold(tool)
	for names, virtual := range h.Tools.Each {
		for name := range strings.FieldsSeq(names) {
			switch distance := levenshtein.ComputeDistance(folded, bundle.Fold(name)); {
			case virtual == "":
			case distance == 0:
				return name
			case distance == 1 && nearest == "" && len(name) >= shortest:
				nearest = name
			}
		}
	}
	return nearest
}
