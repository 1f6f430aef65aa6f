package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"toolgate/runtime/host"

	"github.com/valyala/fastjson"
)

// shorthands make the usual calls of one text, for `check` and for a policy's tests.
var shorthands = map[string]func(text string) host.Call{
	"bash":  func(command string) host.Call { return host.NewCall("bash", "command", command) },
	"read":  func(path string) host.Call { return host.NewCall("read", "path", path) },
	"write": func(path string) host.Call { return host.NewCall("write", "path", path, "content", "text") },
	"edit": func(path string) host.Call {
		return host.NewCall("edit", "path", path, "old_string", "a", "new_string", "b")
	},
	"fetch": func(url string) host.Call { return host.NewCall("read", "path", url) },
	"grep":  func(path string) host.Call { return host.NewCall("grep", "pattern", "text", "path", path) },
	"glob":  func(path string) host.Call { return host.NewCall("glob", "path", path) },
	"delete": func(path string) host.Call {
		call := host.NewCall("edit", "path", path)
		call.Input.Set("edits", fastjson.MustParse(`[{"op": "delete"}]`))
		return call
	},
}

func shorthandNames() []string { return slices.Sorted(maps.Keys(shorthands)) }

// callOf returns the call of a shorthand and its text, or of any tool and its arguments.
func callOf(tool string, input *fastjson.Value) (host.Call, error) {
	if input.Type() == fastjson.TypeObject {
		return host.Call{Tool: tool, Input: input}, nil
	}
	if shorthands[tool] == nil || input.Type() != fastjson.TypeString {
		return host.Call{}, fmt.Errorf("%.40q needs its arguments as a JSON object; only these take a text: %s", tool, strings.Join(shorthandNames(), ", "))
	}
	text := host.Text(input)
	if tool == "fetch" && !strings.Contains(text, "://") && !strings.HasPrefix(text, "www.") {
		text = "https://" + text
	}
	return shorthands[tool](text), nil
}
