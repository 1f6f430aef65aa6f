package bundle

import (
	"encoding/binary"
	"math/bits"
	"strconv"
	"strings"
)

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
	return Kind{}
}

// ToolName returns the virtual tool that a key under "tools" names, however it is spelled.
func ToolName(key string) string {
	lower := strings.ToLower(strings.TrimSpace(key))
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

// mintMCP names a server's tool as omp does. omp's names cannot be split
// back into server and tool, so keys are brought to its form instead.
func mintMCP(server, tool string) string {
	server = mcpPart(server, "server") + "_"
	return shortenMCP(MCPPrefix + server + strings.TrimPrefix(mcpPart(tool, "tool"), server))
}

func mcpPart(name, ifEmpty string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	if len(words) == 0 {
		return ifEmpty
	}
	return strings.Join(words, "_")
}

func shortenMCP(name string) string {
	const maxName, maxHash = 64, 8
	if len(name) <= maxName {
		return name
	}
	hash := strconv.FormatUint(bunHash([]byte(name)), 36)
	hash = hash[:min(len(hash), maxHash)]
	return name[:maxName-len(hash)-1] + "_" + hash
}

// bunHash is Bun.hash (wyhash, final version 4, seed 0) for more than 48 bytes.
func bunHash(data []byte) uint64 {
	secret := [4]uint64{0xa0761d6478bd642f, 0xe7037ed1a0b428db, 0x8ebc6af09c88c6e3, 0x589965cc75374cc3}
	word := func(at int) uint64 { return binary.LittleEndian.Uint64(data[at:]) }
	mix := func(a, b uint64) uint64 {
		high, low := bits.Mul64(a, b)
		return high ^ low
	}
	seed := mix(secret[0], secret[1])
	lanes, at := [3]uint64{seed, seed, seed}, 0
	for ; at+48 < len(data); at += 48 {
		for i := range lanes {
			lanes[i] = mix(word(at+16*i)^secret[i+1], word(at+16*i+8)^lanes[i])
		}
	}
	for seed = lanes[0] ^ lanes[1] ^ lanes[2]; at+16 < len(data); at += 16 {
		seed = mix(word(at)^secret[1], word(at+8)^seed)
	}
	high, low := bits.Mul64(word(len(data)-16)^secret[1], word(len(data)-8)^seed)
	return mix(low^secret[0]^uint64(len(data)), high^secret[1])
}
