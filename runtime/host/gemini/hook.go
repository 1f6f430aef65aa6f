package gemini

import (
	"github.com/valyala/fastjson"

	"toolgate/bundle"
	"toolgate/runtime/host"
)

// hook only ever denies. Nothing in an event says whether anybody is there, and with nobody Gemini CLI hangs on an ask.
var hook = host.Hook{Event: "BeforeTool", Read: readEvent, Reply: deny}

func readEvent(e *host.Event, fields *fastjson.Value, _ func(string) string) {
	e.Project, e.Dir = e.Dir, ""
	if server := host.Text(fields.Get("mcp_context", "server_name")); server != "" { // a long tool_name has lost its middle
		e.Tool = bundle.MCPPrefix + server + "__" + host.Text(fields.Get("mcp_context", "tool_name"))
	}
}

func deny(_ bundle.Mode, reason string) []byte {
	return []byte(`{"decision":"deny","reason":` + host.Quote(reason) + "}\n")
}
