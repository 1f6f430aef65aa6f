package omp

import "toolgate/bundle"

// A row says what some calls amount to. The first row that fits a call is its own.
type row struct {
	tools   string // omp's names for them
	when    string // "key: value value", or empty for any arguments
	virtual string
	read    func(*mapper, *row) // nil if such calls are not gated
	key     string              // the argument that read looks at
}

// table is docs/tools.md in code. MCP tools go by their own names, and need no row.
var table = []row{
	{"bash", "", bundle.Terminal, commandLine, "command"},
	{"read", "", bundle.ReadFile, readPaths, "path"},
	{"write", "", bundle.WriteFile, writePath, "path"},
	{"edit apply_patch", "", bundle.EditFile, editTargets, ""},
	{"grep", "", bundle.Grep, search, "pattern"},
	{"ast_grep", "", bundle.Grep, search, "pat"},
	{"find", "", bundle.Grep, search, "query"},
	{"glob", "", bundle.FindPath, searchRoots, "path"},
	{"ast_edit", "", bundle.EditFile, sourceTrees, "paths"},

	{"hub", "op: start", bundle.Terminal, launch, "application"},
	{"hub", "op: send", bundle.Terminal, processInput, "text"},
	{tools: "hub", when: "op: wait inbox list jobs cancel ps logs stop restart describe"},
	{"hub", "", bundle.Terminal, unknownShape, ""},

	{"debug", "action: launch attach", bundle.Terminal, launch, "program"},
	{"debug", "action: evaluate", bundle.Terminal, wholeText, "expression"},
	{"debug", "action: custom_request", bundle.Terminal, wholeText, "command"},
	{"debug", "action: write_memory", bundle.Terminal, defaultOnly, ""},
	{"debug", "action: set_breakpoint set_instruction_breakpoint set_data_breakpoint", bundle.Terminal, anyTexts, "condition hit_condition"},
	{tools: "debug", when: "action: remove_breakpoint remove_instruction_breakpoint remove_data_breakpoint data_breakpoint_info " +
		"continue step_over step_in step_out pause stack_trace threads scopes variables " +
		"disassemble read_memory modules loaded_sources output terminate sessions"},
	{"debug", "", bundle.Terminal, unknownShape, ""},

	{"github", "", bundle.Terminal, githubCommand, "op"},

	{"lsp", "action: request", bundle.EditFile, defaultOnly, ""},
	{"lsp", "action: rename", bundle.EditFile, unlessPreview(defaultOnly), "apply"},
	{"lsp", "action: rename_file", bundle.EditFile, unlessPreview(renameFile), "apply"},
	{"lsp", "action: code_actions", bundle.EditFile, ifApplied, "apply"},
	{tools: "lsp", when: "action: diagnostics definition references hover symbols type_definition implementation status reload capabilities"},
	{"lsp", "", bundle.EditFile, unknownShape, ""},

	{"eval", "", bundle.Eval, code, "code"},
	{"ida", "action: exec", bundle.Eval, defaultOnly, ""},
	{"browser", "", bundle.Browser, defaultOnly, ""},
	{"computer", "", bundle.Computer, defaultOnly, ""},

	{"task", "", bundle.SpawnAgent, tasks, "task"},
	{"vibe_spawn", "", bundle.SpawnAgent, tasks, "prompt"},
	{"web_search", "", bundle.WebSearch, wholeText, "query"},

	{"manage_skill", "action: create update", bundle.WriteFile, managedSkill, ""},
	{"manage_skill", "action: delete", bundle.DeletePath, managedSkill, ""},
	{"manage_skill", "", bundle.WriteFile, unknownShape, ""},
	{"learn", "", bundle.WriteFile, managedSkill, "skill"},
	{"memory_edit", "op: forget", bundle.DeletePath, wholeText, "id"},
	{tools: "memory_edit", when: "op: update invalidate"},
	{"memory_edit", "", bundle.DeletePath, unknownShape, ""},

	{"tts", "", bundle.WriteFile, onePath, "output_path"},
	{"security_scan", "", bundle.WriteFile, anyPaths, "output_root"},
	{"generate_image", "", bundle.ReadFile, anyPaths, "input"},

	// These touch only the session's own state, or what a gated call has already set up.
	{tools: "todo ask checkpoint rewind context_notes new_context yield goal think wait retain recall reflect ida " +
		"resolve reject report_issue vibe_send vibe_wait vibe_kill vibe_list init_experiment run_experiment log_experiment update_notes"},
}
