package dialog

import (
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/cmd/internal/answers"
	"toolgate/cmd/internal/mask"
	"toolgate/cmd/internal/show"
	"toolgate/runtime/op"
)

// pinChoice is the lasting answer where no rule would say just what is meant.
func pinChoice(q Question) Choice {
	covers := []string{"this very call"}
	if slices.ContainsFunc(q.Verdict.Operations, func(o op.Operation) bool { return o.Line != nil }) {
		covers[0] = "this very command"
	}
	var files []string
	for f := range answers.Asked(q.Verdict) {
		if owner := f.GapOwner(); owner != nil {
			for _, gap := range owner.Gaps {
				files = appendNew(files, q.name(gap.File))
			}
		}
	}
	if files = slices.DeleteFunc(files, func(name string) bool { return name == "" }); len(files) > 0 {
		covers = append(covers, "until "+strings.Join(files, " or ")+" changes")
	}
	if opened := opens(q); opened != "" {
		covers = slices.Insert(covers, 1, opened)
	}
	return Choice{
		Answer: Always, Label: forProject + ":", Code: clip(strings.Join(covers, ", "), maxCode),
		Pins: q.Call.Pins(q.Verdict), Project: true, Private: true,
	}
}

// opens says what the sandbox would give a command that it has refused.
func opens(q Question) string {
	var places []string
	for f := range answers.Asked(q.Verdict) {
		switch e := f.Effect; {
		case e == nil || !e.Refused:
		case e.Kind == bundle.RunUnknown:
			return "without the sandbox"
		default:
			places = appendNew(places, q.name(e.Path))
		}
	}
	if places == nil {
		return ""
	}
	return clip("with access to "+strings.Join(places, ", "), maxCode)
}

// name is that of a file, in a choice.
func (q Question) name(file string) string {
	return show.Short(mask.Text(show.Tilde(strings.TrimPrefix(file, q.Session.Workspace.Root+"/"), q.Loader.Home)))
}
