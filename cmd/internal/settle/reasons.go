package settle

import (
	"strings"

	"toolgate/cmd/internal/dialog"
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
	text := "toolgate blocked this call: it requires approval, and nobody can be asked here.\n" + show.Reason(v) + "\n" + noWayRound
	if code == "" {
		return text + " Tell the user what you need."
	}
	return text + " Ask the user to run `toolgate approve " + code + "` in a terminal of their own, then make the very same call again." +
		" Do not run that yourself."
}

// question is shown in a host's own prompt, which has no lasting answer. The model reads it if the host has nobody to ask.
func question(v runtime.Verdict, code string) string {
	text := "toolgate: " + show.Reason(v)
	if code == "" {
		return text
	}
	return text + "\nFor a lasting answer, the user can run `toolgate approve " + code + "` in a terminal."
}

// Recorded says what a choice has added to a policy file.
func Recorded(choice dialog.Choice, file string) string {
	text := "recorded in " + show.Escape(file) + ":"
	for _, rule := range choice.Rules {
		text += "\n  " + show.Escape(rule.String())
	}
	if choice.Tokens != "" {
		text += " " + show.Escape(choice.Tokens)
	}
	return text
}
