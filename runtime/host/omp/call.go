package omp

import (
	"strings"

	"toolgate/runtime/host"

	"github.com/valyala/fastjson"
)

const devicePrefix = "xd://"

// maxDevices bounds writes to xd://write, each of which is parsed anew. No real call has two.
const maxDevices = 3

// Unwrap returns the call that a write to xd://NAME makes, and whether it is one.
func Unwrap(c host.Call) (inner host.Call, device bool) {
	inner, device, _ = unwrap(c)
	return inner, device
}

// unwrap also reports whether the call was read whole, with no limit met.
func unwrap(c host.Call) (inner host.Call, device, whole bool) {
	c.Tool, _ = host.CutPrefixFold(c.Tool, devicePrefix)
	for depth := 0; c.Tool == "write"; depth++ {
		name, ok := host.CutPrefixFold(unbracket(host.Text(host.Get(c.Input, "path"))), devicePrefix)
		if !ok {
			break
		}
		if depth == maxDevices {
			return c, true, false
		}
		content := strings.TrimSpace(host.Text(host.Get(c.Input, "content")))
		if content == "" || content == "?" || strings.EqualFold(content, "help") {
			return host.Call{}, true, true // it only returns documentation
		}
		input, err := host.Parse(new(fastjson.Parser), []byte(content)) // text that is no JSON is of an unknown shape
		c, device = host.Call{Tool: strings.Trim(strings.TrimSpace(name), "/"), Input: input}, true
		if host.IsLimit(err) {
			return c, true, false
		}
	}
	return c, device, true
}
