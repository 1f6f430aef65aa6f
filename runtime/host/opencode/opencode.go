// Package opencode reads the tool calls of opencode 1.18.
package opencode

import (
	"cmp"

	"toolgate/bundle"
	"toolgate/runtime/host"
	"toolgate/runtime/op"
)

// Host is opencode. Nothing marks its MCP tools, so any other name with an underscore is taken for one.
var Host = host.Host{
	Name:      "opencode",
	Title:     "opencode",
	Tools:     tools,
	MCP:       host.MCPNames{Separator: "_"},
	Protected: &Protected,
	Notes:     "~/.local/share/opencode/plans",
	Skills:    ".config/opencode .opencode .claude .agents",
}

var tools = host.Table{
	{Names: "bash", Virtual: bundle.Terminal, Read: host.Command, Key: "command", With: "workdir"},
	{Names: "read", Virtual: bundle.ReadFile, Read: host.File, Key: "filePath"},
	{Names: "write", Virtual: bundle.WriteFile, Read: host.File, Key: "filePath"},
	{Names: "edit multiedit", Virtual: bundle.EditFile, Read: host.Replacement, Key: "filePath", With: "oldString"},
	{Names: "apply_patch patch", Virtual: bundle.EditFile, Read: host.Patch, Key: "patchText"},
	{Names: "grep", Virtual: bundle.Grep, Read: grep},
	{Names: "glob list", Virtual: bundle.FindPath, Read: host.Listing, Key: "pattern", With: "path"},
	{Names: "webfetch", Virtual: bundle.Fetch, Read: host.URL, Key: "url"},
	{Names: "websearch codesearch", Virtual: bundle.WebSearch, Read: host.WholeText, Key: "query"},
	{Names: "skill", Virtual: bundle.Skill, Read: host.Skill, Key: "name"},
	{Names: "task", Virtual: bundle.SpawnAgent, Read: host.Subagent, Key: "prompt", With: "subagent_type"},
	{Names: "read_mcp_resource", Read: host.MCPResource, Key: "server"},

	// These touch only the session's own state.
	{Names: "invalid lsp question todoread todowrite plan_enter plan_exit list_mcp_resources list_mcp_resource_templates"},
}

func grep(m *host.Mapper, _ *host.Tool) {
	search := op.Search{Pattern: m.Text("pattern"), Globs: m.Globs("include"), Hidden: true, NoContext: true}
	m.Search(search.Pattern, m.Text("path"), search)
}

// ConfigDir returns the folder of the user's settings.
func ConfigDir(home string, getenv func(string) string) string {
	return cmp.Or(getenv("XDG_CONFIG_HOME"), home+"/.config") + "/opencode"
}
