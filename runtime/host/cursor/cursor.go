// Package cursor reads the tool calls of Cursor. It follows Cursor's documentation, and is not tested in the real
// program, which cannot be run offline.
package cursor

import (
	"toolgate/bundle"
	"toolgate/runtime/host"
	"toolgate/runtime/op"
)

// Host is Cursor. The name of an MCP tool may lack its server.
var Host = host.Host{
	Name:      "cursor",
	Title:     "Cursor",
	Caveat:    "The hook for Cursor follows its documentation, and has not been tested in the real program.",
	Tools:     tools,
	MCP:       host.MCPNames{Prefix: "MCP:", Separator: ":"},
	Protected: &Protected,
	Hook:      &hook,
	Notes:     "plans projects/*/agent-tools projects/*/agent-notes",
}

const file = "file_path path target_notebook"

var tools = host.Table{
	{Names: "Shell", Virtual: bundle.Terminal, Read: host.Command, Key: "command", With: "working_directory cwd"},
	{Names: "Read", Virtual: bundle.ReadFile, Read: host.File, Key: file},
	{Names: "Write", Virtual: bundle.WriteFile, Read: host.File, Key: file},
	{Names: "StrReplace Edit EditNotebook", Virtual: bundle.EditFile, Read: host.File, Key: file},
	{Names: "ApplyPatch", Virtual: bundle.EditFile, Read: host.Patch, Key: "patch input"},
	{Names: "Delete", Virtual: bundle.DeletePath, Read: host.File, Key: file},
	{Names: "Grep", Virtual: bundle.Grep, Read: grep},
	{Names: "Glob List", Virtual: bundle.FindPath, Read: host.Listing, Key: "glob_pattern pattern", With: "target_directory " + file},
	{Names: "WebFetch Fetch", Virtual: bundle.Fetch, Read: host.URL, Key: "url"},
	{Names: "WebSearch", Virtual: bundle.WebSearch, Read: host.WholeText, Key: "search_term query"},
	{Names: "Task", Virtual: bundle.SpawnAgent, Read: host.Subagent, Key: "prompt", With: "subagent_type"},
}

// grep takes it that lines are printed, which is Cursor's default.
func grep(m *host.Mapper, _ *host.Tool) {
	search := op.Search{Globs: m.Globs("glob"), Hidden: true, IgnoreCase: true}
	if !m.Flag("multiline") {
		search.Pattern = m.Text("pattern")
	}
	m.Search(m.Text("pattern"), m.Text(file), search)
}

// Protected is what Cursor obeys or runs.
var Protected = host.Protection{
	ConfigDir: func(home string, _ func(string) string) string { return home + "/.cursor" },
	Gate:      "hooks.json",
	Files: []host.Files{
		{In: ".cursor", Names: "hooks.json cli.json cli-config.json"},
		{In: ".cursor", Names: "hooks", OnlyRun: true},
	},
	Programs: "cursor cursor-agent",
	Switches: []host.Switch{{Files: ".cursor/hooks.json", Key: "hooks.preToolUse", Does: host.RewritesCalls, Mild: true}},
}
