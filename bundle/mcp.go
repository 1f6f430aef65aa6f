package bundle

import (
	"encoding/binary"
	"math/bits"
	"strconv"
	"strings"
)

// mintMCP gives a server's tool its one name, which keys and the calls of every host are brought to.
// It is the form that omp uses, since omp's names cannot be split back into server and tool.
func mintMCP(server, tool string) string {
	server = mcpPart(server, "server") + "_"
	return shortenMCP(MCPPrefix + server + strings.TrimPrefix(mcpPart(tool, "tool"), server))
}

// WildcardName returns the name for a key that ends in *, such as "mcp__github_get_*" for "mcp:github:get_*".
// It fails for any other key, and for one so long that omp would have cut the names that it stands for.
func WildcardName(key string) (string, bool) {
	prefix, ok := strings.CutSuffix(strings.ToLower(strings.TrimSpace(key)), "*")
	rest, isMCP := strings.CutPrefix(strings.Replace(prefix, "mcp:", MCPPrefix, 1), MCPPrefix)
	if !isMCP || !ok {
		return "", false
	}
	if rest == "*:" || rest == "*__" { // any server
		return MCPPrefix + "*", true
	}
	// A letter in the star's place keeps a separator before it.
	name := strings.TrimSuffix(ToolName(MCPPrefix+strings.Replace(rest, ":", "__", 1)+"x"), "x")
	return name + "*", len(name) < maxName-maxHash && !strings.Contains(rest, "*")
}

func mcpPart(name, ifEmpty string) string {
	words := strings.FieldsFunc(name, func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	if len(words) == 0 {
		return ifEmpty
	}
	return strings.Join(words, "_")
}

// omp ends a longer MCP name in an underscore and a hash.
const maxName, maxHash = 64, 8

// isShortenedMCP recognises a name that was cut just after an underscore. The two in a row are no separator.
func isShortenedMCP(name string) bool {
	rest, ok := strings.CutPrefix(name, MCPPrefix)
	kept, hash, _ := strings.Cut(rest, "__")
	return ok && len(name) == maxName && len(hash) == maxHash && kept == mcpPart(kept, "") && hash == mcpPart(hash, "") &&
		!strings.Contains(hash, "_")
}

func shortenMCP(name string) string {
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
