package bundle

import "strings"

// The virtual tools that calls map to. MCP tools go by their own names.
const (
	ReadFile   = "read_file"
	WriteFile  = "write_file"
	EditFile   = "edit_file"
	DeletePath = "delete_path"
	MovePath   = "move_path"
	FindPath   = "find_path"
	Grep       = "grep"
	Terminal   = "terminal"
	Fetch      = "fetch"
	WebSearch  = "web_search"
	Skill      = "skill"
	SpawnAgent = "spawn_agent"
	Eval       = "eval"
	Browser    = "browser"
	Computer   = "computer"

	MCPPrefix = "mcp__"
)

// A Kind says what a virtual tool does and what its inputs are.
type Kind struct {
	Name    string
	Paths   bool // some inputs are paths
	Texts   bool // some inputs are not
	Changes bool // it changes the files that it names
	Judged  bool // an auto-mode file turns its allow default into auto
}

// Kinds lists the virtual tools.
var Kinds = []Kind{
	{Name: Terminal, Texts: true, Judged: true},
	{Name: ReadFile, Paths: true},
	{Name: WriteFile, Paths: true, Changes: true, Judged: true},
	{Name: EditFile, Paths: true, Changes: true, Judged: true},
	{Name: DeletePath, Paths: true, Changes: true, Judged: true},
	{Name: MovePath, Paths: true, Changes: true, Judged: true},
	{Name: FindPath, Paths: true},
	{Name: Grep, Paths: true, Texts: true},
	{Name: Fetch, Texts: true},
	{Name: WebSearch, Texts: true},
	{Name: Skill, Texts: true},
	{Name: SpawnAgent, Texts: true},
	{Name: Eval, Judged: true},
	{Name: Browser},
	{Name: Computer},
}

// KindOf describes a virtual tool. The Name is empty if no call maps to it.
func KindOf(name string) Kind {
	for i := range Kinds {
		if Kinds[i].Name == name {
			return Kinds[i]
		}
	}
	if strings.HasPrefix(name, MCPPrefix) {
		return Kind{Name: name, Texts: true}
	}
	if e, ok := EffectOf(name); ok {
		return Kind{Name: name, Paths: Effects[e].Paths, Texts: true}
	}
	return Kind{}
}

// ToolName returns the virtual tool that a key under "tools" or a host's MCP call names, however it is spelled.
func ToolName(key string) string {
	lower := strings.ToLower(strings.TrimSpace(key))
	if isShortenedMCP(lower) {
		return lower
	}
	for _, separator := range []string{":", "__"} {
		if rest, ok := strings.CutPrefix(lower, "mcp"+separator); ok {
			if server, tool, ok := strings.Cut(rest, separator); ok {
				return mintMCP(server, tool)
			}
		}
	}
	if rest, ok := strings.CutPrefix(lower, MCPPrefix); ok {
		return shortenMCP(MCPPrefix + mcpPart(rest, "tool"))
	}
	folded := Fold(lower)
	if folded == "searchweb" { // Zed's name
		return WebSearch
	}
	for _, kind := range Kinds {
		if Fold(kind.Name) == folded {
			return kind.Name
		}
	}
	return key
}

// Fold removes the differences between spellings of one key: case, separators and padding.
func Fold(key string) string {
	return strings.Map(func(r rune) rune {
		if r == '-' || r == '_' || r == ' ' {
			return -1
		}
		return r
	}, strings.ToLower(key))
}
