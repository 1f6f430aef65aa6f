package settle

import (
	"strings"

	"toolgate/cmd/internal/answers"
	"toolgate/cmd/internal/show"
	"toolgate/runtime"
)

const noWayRound = "Do not work round this with another command, tool or script."

func denied(v runtime.Verdict) string {
	return "toolgate denied this call:\n" + show.Reason(v) + "\n" + noWayRound + " Go on without it, or ask the user."
}

func refused(v runtime.Verdict, why string) string {
	text := "The user denied this call when toolgate asked:\n" + show.Reason(v) + "\n" + noWayRound
	if why = strings.TrimSpace(why); why != "" {
		text += "\nThe user says: " + why
	}
	return text
}

func unattended(v runtime.Verdict, code string) string {
	text := "toolgate blocked this call: it requires approval.\n" + show.Reason(v) + "\n" + noWayRound
	if code == "" {
		return text + " Tell the user what you need."
	}
	return text + " Ask the user to run `toolgate approve " + code + "` in a terminal of their own," +
		" then make the very same call again. Do not run that yourself."
}

// question is shown in a host's own prompt, which has no lasting answer.
// The model reads it if the host has nobody to ask.
func question(v runtime.Verdict, undo, code string) string {
	text := "toolgate: " + show.Reason(v)
	if undo != "" {
		text += "\n" + show.Short(undo)
	}
	if code == "" {
		return text
	}
	return text + "\nFor a lasting answer, the user can run `toolgate approve " + code + "` in a terminal."
}

// maxShownRules leaves out the dozen that allow anything on a host.
const maxShownRules = 4

// Recorded says what a lasting answer has added, and how to take it back.
func Recorded(g answers.Grant, home string) string {
	text := "recorded: " + g.Covers
	if g.File != "" {
		text = "recorded in " + show.Escape(show.Tilde(g.File, home)) + ":"
	}
	switch {
	case len(g.Rules) > maxShownRules:
		text += " " + g.Covers
	case g.Tokens != "":
		text += " " + show.Escape(g.Tokens)
	default:
		for _, rule := range g.Rules {
			text += "\n  " + show.Escape(rule.String())
		}
	}
	return text + "\n`toolgate grants revoke " + g.ID + "` takes it back."
}
