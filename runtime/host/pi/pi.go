// Package pi reads the tool calls of pi 1.11.
package pi

import (
	"cmp"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/host"
	"toolgate/runtime/op"
)

// Host is pi.
var Host = host.Host{
	Name:        "pi",
	Title:       "pi",
	Tools:       tools,
	MCP:         host.MCPNames{Prefix: "mcp__", Separator: "__"},
	Protected:   &Protected,
	Spellings:   spellings,
	Transcripts: host.Transcripts{Files: transcriptFiles, Marks: []string{`"session"`, `"toolCall"`}, NewReader: newReader},
}

var tools = host.Table{
	{Names: "bash", Virtual: bundle.Terminal, Read: host.Command, Key: "command"},
	{Names: "powershell", Virtual: bundle.Terminal, Read: host.PowerShell, Key: "command"},
	{Names: "read", Virtual: bundle.ReadFile, Read: host.FileOrLookalike, Key: "path"},
	{Names: "write", Virtual: bundle.WriteFile, Read: host.File, Key: "path"},
	{Names: "edit", Virtual: bundle.EditFile, Read: host.File, Key: "path"},
	{Names: "grep", Virtual: bundle.Grep, Read: grep},
	{Names: "find ls", Virtual: bundle.FindPath, Read: host.Listing, Key: "pattern", With: "path"},
	{Names: "read_mcp_resource", Read: host.MCPResource, Key: "server"},

	// A codemode cell reaches nothing but the other tools, which are gated in their turn.
	{Names: "codemode tool_search list_mcp_resources list_mcp_resource_templates"},
}

// spellings has a second reading for earlier versions, which drop a leading @.
func spellings(m *host.Mapper, name string) []string {
	expand := func(name string) string { return host.FromFileURL(m.ExpandHome(name)) }
	return slices.Compact([]string{expand(name), expand(host.PlainSpaces(strings.TrimPrefix(name, "@")))})
}

func grep(m *host.Mapper, _ *host.Tool) {
	search := op.Search{Pattern: m.Text("pattern"), Literal: m.Flag("literal"), IgnoreCase: m.Flag("ignoreCase"), Hidden: true}
	search.NoContext = !m.Flag("context")
	for _, glob := range m.Globs("glob") {
		search.Globs = append(search.Globs, strings.TrimPrefix(glob, "./"))
	}
	m.Search(search.Pattern, m.Text("path"), search)
}

// ConfigDir returns the folder of the user's settings. omp reads the variable too, and then the two share the folder.
func ConfigDir(home string, getenv func(string) string) string {
	return cmp.Or(getenv("PI_CODING_AGENT_DIR"), home+"/.pi/agent")
}

func transcriptFiles(home string, getenv func(string) string) string {
	return host.Literal(ConfigDir(home, getenv)) + "/sessions/**/*.jsonl"
}

func newReader(string) host.Reader { return host.PiReader("pi") }
