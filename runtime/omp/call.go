package omp

import (
	"strings"

	"github.com/valyala/fastjson"
)

// A Call is a tool's name and its arguments, as omp gives them.
type Call struct {
	Tool  string
	Input *fastjson.Value // nil if there are none
}

// NewCall returns a call whose arguments are strings, given as keys and values in turn.
func NewCall(tool string, pairs ...string) Call {
	var arena fastjson.Arena
	input := arena.NewObject()
	for i := 0; i+1 < len(pairs); i += 2 {
		input.Set(pairs[i], arena.NewStringBytes([]byte(pairs[i+1])))
	}
	return Call{tool, input}
}

const devicePrefix = "xd://"

// maxDevices bounds writes to xd://write, each of which is parsed anew. No real call has two.
const maxDevices = 3

// Unwrap returns the call that a write to xd://NAME makes, and whether it is one.
func (c Call) Unwrap() (inner Call, device bool) {
	inner, device, _ = c.unwrap()
	return inner, device
}

// unwrap also reports whether the call was read whole, with no limit met.
func (c Call) unwrap() (inner Call, device, whole bool) {
	c.Tool, _ = cutPrefixFold(c.Tool, devicePrefix)
	for depth := 0; c.Tool == "write"; depth++ {
		name, ok := cutPrefixFold(unbracket(Text(Get(c.Input, "path"))), devicePrefix)
		if !ok {
			break
		}
		if depth == maxDevices {
			return c, true, false
		}
		content := strings.TrimSpace(Text(Get(c.Input, "content")))
		if content == "" || content == "?" || strings.EqualFold(content, "help") {
			return Call{}, true, true // it only returns documentation
		}
		input, err := Parse(new(fastjson.Parser), []byte(content)) // text that is no JSON is of an unknown shape
		c, device = Call{strings.Trim(strings.TrimSpace(name), "/"), input}, true
		if isLimit(err) {
			return c, true, false
		}
	}
	return c, device, true
}
