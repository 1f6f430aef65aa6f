package claude

import (
	"cmp"
	"slices"
	"strings"

	"github.com/valyala/fastjson"

	"toolgate/bundle"
	"toolgate/runtime/host"
	"toolgate/runtime/op"
	"toolgate/runtime/program"
	"toolgate/runtime/wordlist"
)

var hook = host.Hook{
	Before: "PreToolUse", After: "PostToolUse PostToolUseFailure",
	Read: readEvent, Write: host.ClaudeReply,
}

// partlyMapped are tools that do more than their operations say, so a rule on those does not stand for the whole call.
const partlyMapped = "Artifact ExitWorktree Projects RemoteTrigger"

// readEvent takes the project from a variable that no setting can change. The event's cwd follows the model's cd.
func readEvent(e *host.Event, fields *fastjson.Value, getenv func(string) string) {
	e.Project = cmp.Or(getenv("CLAUDE_PROJECT_DIR"), e.Dir)
	if e.Result != nil {
		response := host.Get(fields, "tool_response")
		e.Result.Output += host.Text(host.Get(response, "stdout")) + host.Text(host.Get(response, "stderr"))
	}
	mode := host.Text(host.Get(fields, "permission_mode"))
	unsandboxed := host.Get(e.Input, "dangerouslyDisableSandbox")
	e.Refuses = mode == "dontAsk" || mode == "plan"
	e.LeavesSandbox = host.IsGiven(unsandboxed) && unsandboxed.Type() != fastjson.TypeFalse
	e.TakesAllow = !wordlist.Has(partlyMapped, e.Tool)
	if wordlist.Has(fileTools, e.Tool) {
		e.Ask = withNotice
		if getenv("CLAUDE_CODE_ENTRYPOINT") == "cli" && e.Subagent == "" && mode != "dontAsk" {
			e.Ask = transcript(host.Text(host.Get(fields, "transcript_path"))).announce
		}
	}
	switch {
	case mode == "" || wordlist.Has("default acceptEdits dontAsk", mode):
		e.Asks = host.Always // under -p it refuses, and gives the reason
	case e.TakesAllow && !strings.HasPrefix(e.Tool, "mcp__claude-"): // its browser has checks too
		e.Asks = raisesNoCheck
	}
}

// raisesNoCheck reports whether a call is clear of Claude Code's own safety checks.
// Where one fires, Claude Code drops the hook's question for its own,
// which bypass mode answers with yes and auto mode leaves to a model. So `echo x > ~/.bashrc` would just run.
// The checks are about changes to a long list of files, sed scripts and background jobs.
func raisesNoCheck(operations []op.Operation) bool {
	changes := func(f op.File) bool { return f.Role.Is(program.Changes | program.Link) }
	for _, o := range operations {
		if bundle.KindOf(o.Tool).Changes {
			return false
		}
		if o.Line == nil {
			continue
		}
		if o.Script == nil || o.Script.Doubts != nil || mayStartJob(o.Line.Text) {
			return false
		}
		for c := range op.All(o.Script.Commands) {
			if !c.InScript && (c.Name() == "sed" || slices.ContainsFunc(c.Files, changes)) {
				return false
			}
		}
	}
	return true
}

// mayStartJob looks for an & that is no part of && or of 2>&1. One in quotes counts too.
func mayStartJob(line string) bool {
	return strings.Contains(strings.NewReplacer(`\&`, "&", `\>`, "", "&&", "", ">&", "").Replace(line), "&")
}
