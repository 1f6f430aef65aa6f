// Package copilot reads the tool calls of GitHub Copilot CLI 1.0, and of Copilot in VS Code,
// which loads the same hooks.
// The rows for VS Code follow its documentation, and are not tested in the real program.
package copilot

import (
	"cmp"

	"toolgate/bundle"
	"toolgate/runtime/host"
	"toolgate/runtime/op"
)

// Host is Copilot. It names an MCP tool SERVER-TOOL.
var Host = host.Host{
	Name:      "copilot",
	Title:     "Copilot CLI",
	Tools:     tools,
	MCP:       host.MCPNames{Separator: "-"},
	Protected: &Protected,
	Hook:      &hook,
	Skills:    ".github .copilot .claude .agents",
	Notes:     "session-state/*/plan.md session-state/*/files session-state/*/research",
}

// tools has the names that hooks see, which are Claude Code's, and those that the model uses.
var tools = host.Table{
	{Names: "Bash bash run_in_terminal send_to_terminal", Virtual: bundle.Terminal, Read: host.Command, Key: "command"},
	{Names: "write_bash", Virtual: bundle.Terminal, Read: host.Typed, Key: "input"},
	{Names: "powershell", Virtual: bundle.Terminal, Read: host.PowerShell, Key: "command"},
	{Names: "Read view read_file", Virtual: bundle.ReadFile, Read: host.File, Key: "path filePath"},
	{Names: "Write create create_file", Virtual: bundle.WriteFile, Read: host.File, Key: "path filePath"},
	{
		Names:   "Edit edit apply_patch replace_string_in_file multi_replace_string_in_file insert_edit_into_file edit_notebook_file",
		Virtual: bundle.EditFile, Read: edit, Key: "input patch",
	},
	{Names: "Grep grep rg grep_search", Virtual: bundle.Grep, Read: grep, Key: "pattern query"},
	{Names: "Glob glob file_search list_dir", Virtual: bundle.FindPath, Read: glob},
	{Names: "WebFetch web_fetch fetch_webpage", Virtual: bundle.Fetch, Read: fetch},
	{Names: "WebSearch web_search", Virtual: bundle.WebSearch, Read: host.WholeText, Key: "query"},
	{Names: "skill", Virtual: bundle.Skill, Read: host.Skill, Key: "skill"},
	{Names: "Agent task runSubagent", Virtual: bundle.SpawnAgent, Read: host.Subagent, Key: "prompt", With: "agent_type agentName"},

	// These touch only the session's own state.
	{Names: "read_bash stop_bash list_bash sql session_store_sql read_agent list_agents write_agent " +
		"fetch_copilot_cli_documentation AskUserQuestion ask_user TodoWrite update_todo report_intent task_complete exit_plan_mode"},
}

// edit is one file, a list of replacements or a patch: hooks see them all as Edit.
func edit(m *host.Mapper, t *host.Tool) {
	var files []string
	if name := m.Text("path filePath"); name != "" {
		files = append(files, name)
	}
	for _, replacement := range host.Get(m.Input, "replacements").GetArray() {
		files = append(files, host.Text(host.Get(replacement, "filePath")))
	}
	for _, name := range files {
		if m.Affords(len(name)) {
			m.Add(t.Virtual, m.Locate(name)...)
		}
	}
	if files == nil || m.Text(t.Key) != "" {
		host.Patch(m, t)
	}
}

// roots returns where a search starts: paths is one name or a list.
func roots(m *host.Mapper) []string {
	if names := host.List(host.Get(m.Input, "paths")); len(names) > 0 {
		return names
	}
	return []string{cmp.Or(m.Text("path"), ".")}
}

func grep(m *host.Mapper, t *host.Tool) {
	search := op.Search{
		Globs:      m.Globs("glob includePattern"),
		Hidden:     true,
		NoContext:  m.Tool != "grep_search" && !m.Flag("-A -B -C multiline"),
		IgnoreCase: true,
		NoIgnore:   m.Flag("includeIgnoredFiles"),
		NamesOnly:  m.Tool != "grep_search" && m.Text("output_mode") != "content",
	}
	if !m.Flag("multiline") {
		search.Pattern = m.Text("pattern")
	}
	for _, root := range roots(m) {
		if m.Affords(len(root)) {
			m.Search(m.Text(t.Key), root, search)
		}
	}
}

func glob(m *host.Mapper, _ *host.Tool) {
	for _, root := range roots(m) {
		if m.Affords(len(root)) {
			m.List(root, m.Text("pattern query"))
		}
	}
}

func fetch(m *host.Mapper, t *host.Tool) {
	addresses := append(host.List(host.Get(m.Input, "url")), host.List(host.Get(m.Input, "urls"))...)
	if addresses == nil {
		m.UnknownShape(t.Virtual)
	}
	for _, address := range addresses {
		if m.Affords(len(address)) {
			m.Fetch(address)
		}
	}
}
