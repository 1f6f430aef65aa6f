// Package claude reads the tool calls of Claude Code 2.1.
package claude

import (
	"cmp"
	"path"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/host"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
)

// Host is Claude Code.
var Host = host.Host{
	Name:        "claude",
	Title:       "Claude Code",
	Caveat:      `Claude Code still asks too. For toolgate's prompts alone, set "replace_host_prompts": true in your policy.`,
	Tools:       tools,
	MCP:         host.MCPNames{Prefix: "mcp__", Separator: "__"},
	Protected:   &Protected,
	Hook:        &hook,
	Spellings:   spellings,
	Skills:      ".claude",
	Notes:       "plans projects/*/memory agent-memory",
	Folders:     folders,
	Transcripts: host.Transcripts{Files: transcriptFiles, Marks: []string{`"tool_use"`, `"user_reject"`}, NewReader: newReader},
}

// tools has the names of earlier versions too, which transcripts hold.
var tools = host.Table{
	{Names: "Bash", Virtual: bundle.Terminal, Read: host.Command, Key: "command"},
	{Names: "Monitor", Virtual: bundle.Terminal, Read: monitor, Key: "command"},
	{Names: "PowerShell", Virtual: bundle.Terminal, Read: host.PowerShell, Key: "command"},
	{Names: "ExitWorktree", Virtual: bundle.Terminal, Read: exitWorktree},
	{Names: "Read", Virtual: bundle.ReadFile, Read: host.FileOrLookalike, Key: "file_path"},
	{Names: "NotebookRead", Virtual: bundle.ReadFile, Read: host.File, Key: "notebook_path"},
	{Names: "Projects", Virtual: bundle.ReadFile, Read: transfer, Key: "local_path"},
	{Names: "Write", Virtual: bundle.WriteFile, Read: host.File, Key: "file_path"},
	{Names: "Artifact", Virtual: bundle.WriteFile, Read: transfer, Key: "file_path file_paths", With: "out_dir"},
	{Names: "Edit MultiEdit", Virtual: bundle.EditFile, Read: host.Replacement, Key: "file_path", With: "old_string"},
	{Names: "NotebookEdit", Virtual: bundle.EditFile, Read: host.File, Key: "notebook_path"},
	{Names: "Grep", Virtual: bundle.Grep, Read: grep},
	{Names: "Glob LS", Virtual: bundle.FindPath, Read: host.Listing, Key: "pattern", With: "path"},
	{Names: "WebFetch", Virtual: bundle.Fetch, Read: host.URL, Key: "url"},
	{Names: "WebSearch", Virtual: bundle.WebSearch, Read: host.WholeText, Key: "query"},
	{Names: "Skill", Virtual: bundle.Skill, Read: host.Skill, Key: "skill"},
	{Names: "Agent Task", Virtual: bundle.SpawnAgent, Read: host.Subagent, Key: "prompt", With: "subagent_type"},
	{Names: "Workflow", Virtual: bundle.SpawnAgent, Read: workflow},
	{Names: "RemoteTrigger", Virtual: bundle.SpawnAgent, Read: host.DefaultOnly},
	{Names: "ReadMcpResourceTool ReadMcpResourceDirTool", Read: host.MCPResource, Key: "server"},

	// These touch only the session's own state, or lead to calls that are gated in their turn.
	{Names: "AskUserQuestion BashOutput CronCreate CronDelete CronList DeferredToolPlaceholder EnterPlanMode EnterWorktree " +
		"ExitPlanMode KillShell LSP ListAgents ListMcpResourcesTool PushNotification ReportFindings ScheduleWakeup SendMessage " +
		"OfferChromeSetup ProposeGoal ProposeSkills ReadNotifications RefreshMcpTools ShowOnboardingRolePicker " +
		"TaskCreate TaskGet TaskList TaskOutput TaskStop TaskUpdate TodoWrite ToolSearch"},
}

func spellings(m *host.Mapper, name string) []string {
	return []string{m.ExpandHome(host.TrimBlank(name))}
}

// monitor watches a command, or else a web socket.
func monitor(m *host.Mapper, t *host.Tool) {
	socket := host.Text(host.Get(host.Get(m.Input, "ws"), "url"))
	if socket != "" {
		m.Fetch(socket)
	}
	if socket == "" || m.Flag(t.Key) {
		host.Command(m, t)
	}
}

func exitWorktree(m *host.Mapper, t *host.Tool) {
	if m.Flag("discard_changes") {
		m.Append(op.Operation{Tool: t.Virtual, Line: &op.Line{Text: "git worktree remove --force .", Dirs: m.Dirs("")}})
	}
}

// transfer reads the files that a tool uploads, and the folder that With names, into which it downloads one.
func transfer(m *host.Mapper, t *host.Tool) {
	for key := range strings.FieldsSeq(t.Key) {
		for _, name := range host.List(host.Get(m.Input, key)) {
			if m.Affords(len(name)) {
				m.Append(op.Operation{Tool: bundle.ReadFile, Inputs: m.Locate(name), Sent: true})
			}
		}
	}
	if dir := m.Text(t.With); dir != "" {
		m.Add(bundle.WriteFile, m.Locate(path.Join(dir, path.Base("/"+m.Text("asset_id"))))...)
	}
}

func grep(m *host.Mapper, _ *host.Tool) {
	search := op.Search{Hidden: true, IgnoreCase: m.Flag("-i"), NamesOnly: m.Text("output_mode") != "content"}
	search.NoContext = !m.Flag("-A -B -C context multiline")
	if !m.Flag("multiline") {
		search.Pattern = m.Text("pattern")
	}
	for glob := range strings.FieldsSeq(m.Text("glob")) {
		if strings.Contains(glob, "{") && strings.Contains(glob, "}") {
			search.Globs = append(search.Globs, glob)
		} else {
			search.Globs = append(search.Globs, strings.FieldsFunc(glob, func(r rune) bool { return r == ',' })...)
		}
	}
	m.Search(m.Text("pattern"), m.Text("path"), search)
}

// workflow reads a script that can only start subagents.
func workflow(m *host.Mapper, t *host.Tool) {
	file := m.Text("scriptPath")
	m.Add(t.Virtual, paths.Text("workflow "+cmp.Or(file, m.Text("script"), m.Text("name"))))
	if file != "" {
		m.Operands(bundle.ReadFile, m.Locate(file)...)
	}
}
