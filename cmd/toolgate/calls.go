package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/valyala/fastjson"

	"toolgate/runtime/omp"
)

// shorthands make the usual calls of one text, for `check` and for a policy's tests.
var shorthands = map[string]func(text string) omp.Call{
	"bash":  func(command string) omp.Call { return omp.NewCall("bash", "command", command) },
	"read":  func(path string) omp.Call { return omp.NewCall("read", "path", path) },
	"write": func(path string) omp.Call { return omp.NewCall("write", "path", path, "content", "text") },
	"edit": func(path string) omp.Call {
		return omp.NewCall("edit", "path", path, "old_string", "a", "new_string", "b")
	},
	"fetch": func(url string) omp.Call { return omp.NewCall("read", "path", url) },
	"grep":  func(path string) omp.Call { return omp.NewCall("grep", "pattern", "text", "path", path) },
	"glob":  func(path string) omp.Call { return omp.NewCall("glob", "path", path) },
	"delete": func(path string) omp.Call {
		call := omp.NewCall("edit", "path", path)
		call.Input.Set("edits", fastjson.MustParse(`[{"op": "delete"}]`))
		return call
	},
}

func shorthandNames() []string { return slices.Sorted(maps.Keys(shorthands)) }

// callOf returns the call of a shorthand and its text, or of any tool and its arguments.
func callOf(tool string, input *fastjson.Value) (omp.Call, error) {
	if input.Type() == fastjson.TypeObject {
		return omp.Call{Tool: tool, Input: input}, nil
	}
	if shorthands[tool] == nil || input.Type() != fastjson.TypeString {
		return omp.Call{}, fmt.Errorf("%.40q needs its arguments as a JSON object; only these take a text: %s", tool, strings.Join(shorthandNames(), ", "))
	}
	text := omp.Text(input)
	if tool == "fetch" && !strings.Contains(text, "://") && !strings.HasPrefix(text, "www.") {
		text = "https://" + text
	}
	return shorthands[tool](text), nil
}
