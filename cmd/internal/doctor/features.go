package doctor

import (
	"slices"

	"toolgate/bundle"
	"toolgate/cmd/internal/agents"
	"toolgate/cmd/internal/sandbox"
	"toolgate/cmd/internal/undo"
	"toolgate/runtime/host"
	"toolgate/runtime/host/claude"
	"toolgate/runtime/rights"
)

func (e *exam) undo(dir string, b *bundle.Bundle) {
	if summary, err := (&undo.Store{Dir: dir, Limits: b.Undo}).Check(); err != nil {
		e.note(Warning, "mend the cause, or remove "+dir+"/undo/v1 to start afresh", "undo: %v", err)
	} else {
		e.note(Fine, "", "undo: %s", summary)
	}
}

// sandbox says in which of some hosts unread code is confined.
func (e *exam) sandbox(b *bundle.Bundle, chosen []*host.Host) {
	if !rights.InForce(b) {
		e.note(Fine, "", `sandbox: off; "sandbox": true in the global policy turns it on`)
		return
	}
	severity, outcome := Warning, "run unconfined"
	if b.Sandbox == bundle.SandboxRequired {
		severity, outcome = Problem, "are blocked"
	}
	if why := sandbox.Missing(); why != "" {
		e.note(severity, "", "sandbox: %s, so tests, builds and scripts %s", why, outcome)
		return
	}
	e.note(Fine, "", "sandbox: on")
	for _, h := range chosen {
		if h.Hook != nil && h != &claude.Host {
			e.note(severity, "",
				"%s has no way in for the sandbox, so tests, builds and scripts %s there", h.Title, outcome)
		}
	}
	file := claude.ConfigDir(e.user.Home, e.user.Getenv) + "/" + claude.Protected.Gate
	value, _ := readSettings(file).get("env." + agents.ShellPrefix)
	switch prefix, isSet := value.(string); {
	case !slices.Contains(chosen, &claude.Host), sandbox.IsPrefix(prefix):
	case !isSet:
		e.note(severity, install(&claude.Host),
			"%s lacks %s, so tests, builds and scripts %s in Claude Code", file, agents.ShellPrefix, outcome)
	default:
		e.note(severity, "take it out, and "+install(&claude.Host),
			"%s has another %s, so tests, builds and scripts %s in Claude Code", file, agents.ShellPrefix, outcome)
	}
}
