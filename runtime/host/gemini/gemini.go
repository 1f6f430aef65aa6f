// Package gemini reads the tool calls of Gemini CLI 0.61.
package gemini

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"toolgate/bundle"
	"toolgate/runtime/host"
	"toolgate/runtime/op"
)

// Host is Gemini CLI.
var Host = host.Host{
	Name:        "gemini",
	Title:       "Gemini CLI",
	Caveat:      "Gemini CLI runs no hook in a folder that it does not trust, nor under --acp.",
	Tools:       tools,
	MCP:         host.MCPNames{Prefix: "mcp_", Separator: "_"},
	Protected:   &Protected,
	Hook:        &hook,
	Spellings:   spellings,
	Skills:      ".gemini .agents",
	Notes:       "tmp/*/plans tmp/*/*/plans tmp/*/memory tmp/*/*/tracker",
	Transcripts: host.Transcripts{Files: transcriptFiles, Marks: []string{`"toolCalls"`}, NewReader: newReader},
}

var tools = host.Table{
	{Names: "run_shell_command", Virtual: bundle.Terminal, Read: host.Command, Key: "command", With: "dir_path"},
	{Names: "read_file", Virtual: bundle.ReadFile, Read: host.File, Key: "file_path"},
	{Names: "read_many_files", Virtual: bundle.ReadFile, Read: readMany, Key: "include"},
	{Names: "write_file", Virtual: bundle.WriteFile, Read: host.File, Key: "file_path"},
	{Names: "replace", Virtual: bundle.EditFile, Read: replace, Key: "file_path", With: "old_string"},
	{Names: "grep_search search_file_content", Virtual: bundle.Grep, Read: grep},
	{Names: "glob list_directory", Virtual: bundle.FindPath, Read: host.Listing, Key: "pattern", With: "dir_path"},
	{Names: "web_fetch", Virtual: bundle.Fetch, Read: fetch},
	{Names: "google_web_search", Virtual: bundle.WebSearch, Read: host.WholeText, Key: "query"},
	{Names: "activate_skill", Virtual: bundle.Skill, Read: host.Skill, Key: "name"},
	{Names: "invoke_agent", Virtual: bundle.SpawnAgent, Read: host.Subagent, Key: "prompt", With: "agent_name"},

	// These touch only the session's own state.
	{Names: "ask_user complete_task enter_plan_mode exit_plan_mode get_internal_docs list_background_processes list_mcp_resources " +
		"read_background_output read_mcp_resource update_topic write_todos tracker_add_dependency tracker_create_task " +
		"tracker_get_task tracker_list_tasks tracker_update_task tracker_visualize"},
}

// spellings drops NULs and a leading @, and decodes percent escapes. Not every tool does so, and some decode twice.
func spellings(m *host.Mapper, name string) []string {
	names := []string{strings.ReplaceAll(name, "\x00", "")}
	if rest, ok := strings.CutPrefix(names[0], "@"); ok {
		names = append(names, strings.TrimLeft(rest, `/\`))
	}
	for _, name := range names {
		once := host.PercentDecoded(host.FromFileURL(name))
		names = append(names, once, host.PercentDecoded(once))
	}
	names = slices.Compact(names)
	// What the model means is the file that is there: @src/a.go is not also a new file in a folder @src.
	existing := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !host.Exists(m.Readings(name)) })
	if len(existing) > 0 {
		return slices.Compact(append(existing, names[len(names)-1]))
	}
	return names
}

// replace edits, in place of a relative path that is missing, the file whose path ends in that text:
// x.pem may be sub/x.pem.
func replace(m *host.Mapper, t *host.Tool) {
	name := m.Text(t.Key)
	if name == "" {
		m.UnknownShape(t.Virtual)
		return
	}
	places := m.Locate(name)
	if !path.IsAbs(name) {
		for _, spelling := range spellings(m, name) {
			if !host.Exists(m.Readings(spelling)) {
				places = append(places, m.EndingIn(spelling)...)
			}
		}
	}
	m.Replace(places, m.Text(t.With))
}

func readMany(m *host.Mapper, t *host.Tool) {
	for _, pattern := range host.List(host.Get(m.Input, t.Key)) {
		if !m.Affords(len(pattern)) {
			return
		}
		search := op.Search{Hidden: true, NoIgnore: true, Roots: m.Locate(pattern)}
		if !host.Exists(search.Roots) {
			root, glob := doublestar.SplitPattern(pattern)
			search.Roots, search.Globs = m.Locate(root), []string{glob}
		}
		m.Add(t.Virtual, search.Roots...)
		m.Append(op.Operation{Tool: t.Virtual, Operand: true, Search: &search})
	}
}

// grep is ripgrep where there is one, and else git grep, which looks into hidden files.
func grep(m *host.Mapper, _ *host.Tool) {
	m.Search(m.Text("pattern"), m.Text("dir_path"), op.Search{
		Pattern:    m.Text("pattern"),
		Globs:      m.Globs("include_pattern"),
		Literal:    m.Flag("fixed_strings"),
		IgnoreCase: true, // git grep is not given case_sensitive
		Hidden:     true,
		NoIgnore:   m.Flag("no_ignore"),
		NamesOnly:  m.Flag("names_only"),
	})
}

// fetch finds the URLs among the words of a prompt.
func fetch(m *host.Mapper, t *host.Tool) {
	found := false
	for word := range strings.FieldsFuncSeq(m.Text("url")+" "+m.Text("prompt"), host.IsBlank) {
		if strings.Contains(word, "://") && m.Affords(len(word)) {
			m.Fetch(word)
			found = true
		}
	}
	if !found {
		m.UnknownShape(t.Virtual)
	}
}
