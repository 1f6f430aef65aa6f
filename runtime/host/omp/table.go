package omp

import (
	"toolgate/bundle"
	"toolgate/runtime/host"
)

// table needs no row for MCP tools, which go by their own names.
var table = host.Table{
	{Names: "bash", Virtual: bundle.Terminal, Read: commandLine, Key: "command"},
	{Names: "read", Virtual: bundle.ReadFile, Read: readPaths, Key: "path"},
	{Names: "write", Virtual: bundle.WriteFile, Read: writePath, Key: "path"},
	{Names: "edit apply_patch", Virtual: bundle.EditFile, Read: editTargets},
	{Names: "grep", Virtual: bundle.Grep, Read: search, Key: "pattern"},
	{Names: "ast_grep", Virtual: bundle.Grep, Read: search, Key: "pat"},
	{Names: "find", Virtual: bundle.Grep, Read: search, Key: "query"},
	{Names: "glob", Virtual: bundle.FindPath, Read: searchRoots, Key: "path"},
	{Names: "ast_edit", Virtual: bundle.EditFile, Read: sourceTrees, Key: "paths"},

	{Names: "hub", When: "op: start", Virtual: bundle.Terminal, Read: launch, Key: "application"},
	{Names: "hub", When: "op: send", Virtual: bundle.Terminal, Read: processInput, Key: "text"},
	{Names: "hub", When: "op: wait inbox list jobs cancel ps logs stop restart describe"},
	{Names: "hub", Virtual: bundle.Terminal, Read: unknownShape},

	{Names: "debug", When: "action: launch attach", Virtual: bundle.Terminal, Read: launch, Key: "program"},
	{Names: "debug", When: "action: evaluate", Virtual: bundle.Terminal, Read: host.WholeText, Key: "expression"},
	{Names: "debug", When: "action: custom_request", Virtual: bundle.Terminal, Read: host.WholeText, Key: "command"},
	{Names: "debug", When: "action: write_memory", Virtual: bundle.Terminal, Read: host.DefaultOnly},
	{
		Names: "debug", When: "action: set_breakpoint set_instruction_breakpoint set_data_breakpoint",
		Virtual: bundle.Terminal, Read: anyTexts, Key: "condition hit_condition",
	},
	{Names: "debug", When: "action: remove_breakpoint remove_instruction_breakpoint remove_data_breakpoint data_breakpoint_info " +
		"continue step_over step_in step_out pause stack_trace threads scopes variables " +
		"disassemble read_memory modules loaded_sources output terminate sessions"},
	{Names: "debug", Virtual: bundle.Terminal, Read: unknownShape},

	{Names: "github", Virtual: bundle.Terminal, Read: githubCommand, Key: "op"},

	{Names: "lsp", When: "action: request", Virtual: bundle.EditFile, Read: host.DefaultOnly},
	{Names: "lsp", When: "action: rename", Virtual: bundle.EditFile, Read: renameSymbol, Key: "apply"},
	{Names: "lsp", When: "action: rename_file", Virtual: bundle.EditFile, Read: renameFile, Key: "apply"},
	{Names: "lsp", When: "action: code_actions", Virtual: bundle.EditFile, Read: ifApplied, Key: "apply"},
	{Names: "lsp", When: "action: diagnostics definition references hover symbols type_definition implementation status reload capabilities"},
	{Names: "lsp", Virtual: bundle.EditFile, Read: unknownShape},

	{Names: "eval", Virtual: bundle.Eval, Read: code, Key: "code"},
	{Names: "ida", When: "action: exec", Virtual: bundle.Eval, Read: host.DefaultOnly},
	{Names: "browser", Virtual: bundle.Browser, Read: host.DefaultOnly},
	{Names: "computer", Virtual: bundle.Computer, Read: host.DefaultOnly},

	{Names: "task", Virtual: bundle.SpawnAgent, Read: tasks, Key: "task"},
	{Names: "vibe_spawn", Virtual: bundle.SpawnAgent, Read: tasks, Key: "prompt"},
	{Names: "web_search", Virtual: bundle.WebSearch, Read: host.WholeText, Key: "query"},

	{Names: "manage_skill", When: "action: create update", Virtual: bundle.WriteFile, Read: managedSkill},
	{Names: "manage_skill", When: "action: delete", Virtual: bundle.DeletePath, Read: managedSkill},
	{Names: "manage_skill", Virtual: bundle.WriteFile, Read: unknownShape},
	{Names: "learn", Virtual: bundle.WriteFile, Read: managedSkill, Key: "skill"},
	{Names: "memory_edit", When: "op: forget", Virtual: bundle.DeletePath, Read: host.WholeText, Key: "id"},
	{Names: "memory_edit", When: "op: update invalidate"},
	{Names: "memory_edit", Virtual: bundle.DeletePath, Read: unknownShape},

	{Names: "tts", Virtual: bundle.WriteFile, Read: onePath, Key: "output_path"},
	{Names: "security_scan", Virtual: bundle.WriteFile, Read: anyPaths, Key: "output_root"},
	{Names: "generate_image", Virtual: bundle.ReadFile, Read: anyPaths, Key: "input"},

	// These touch only the session's own state, or what a gated call has already set up.
	{Names: "todo ask checkpoint rewind context_notes new_context yield goal think wait retain recall reflect ida " +
		"resolve reject report_issue vibe_send vibe_wait vibe_kill vibe_list init_experiment run_experiment log_experiment update_notes"},
}
