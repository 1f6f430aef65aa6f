package omp

import (
	"strings"

	"github.com/valyala/fastjson"

	"toolgate/runtime/host"
)

// Shorthands are the usual calls that one text makes, for `check` and for a policy's tests.
const Shorthands = "bash delete edit fetch glob grep read write"

// Shorthand returns the call that a shorthand makes of a text, and whether there is one of that name.
func Shorthand(name, text string) (host.Call, bool) {
	switch name {
	case "bash":
		return host.NewCall(name, "command", text), true
	case "read", "glob":
		return host.NewCall(name, "path", text), true
	case "write":
		return host.NewCall(name, "path", text, "content", "text"), true
	case "edit":
		return host.NewCall(name, "path", text, "old_string", "a", "new_string", "b"), true
	case "grep":
		return host.NewCall(name, "pattern", "text", "path", text), true
	case "fetch":
		if !strings.Contains(text, "://") && !strings.HasPrefix(text, "www.") {
			text = "https://" + text
		}
		return host.NewCall("read", "path", text), true
	case "delete":
		call := host.NewCall("edit", "path", text)
		call.Input.Set("edits", fastjson.MustParse(`[{"op": "delete"}]`))
		return call, true
	}
	return host.Call{}, false
}
