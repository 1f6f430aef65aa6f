package claude

import (
	"cmp"

	"github.com/valyala/fastjson"

	"toolgate/runtime/host"
	"toolgate/runtime/wordlist"
)

var hook = host.Hook{Event: "PreToolUse", Read: readEvent, Reply: host.PreToolUseReply}

// partlyMapped are tools that do more than their operations say, so a rule on those does not stand for the whole call.
const partlyMapped = "Artifact ExitWorktree RemoteTrigger"

// readEvent takes the project from a variable that no setting can change. The event's cwd follows the model's cd.
func readEvent(e *host.Event, _ *fastjson.Value, getenv func(string) string) {
	e.Project = cmp.Or(getenv("CLAUDE_PROJECT_DIR"), e.Dir)
	e.Asks = true // in every mode; under -p it refuses, and gives the reason
	unsandboxed := host.Get(e.Input, "dangerouslyDisableSandbox")
	e.SkipsPrompt = !wordlist.Has(partlyMapped, e.Tool) && (!host.IsGiven(unsandboxed) || unsandboxed.Type() == fastjson.TypeFalse)
}
