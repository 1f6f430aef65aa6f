package hook

import (
	"strings"
	"time"

	"toolgate/cmd/internal/dialog"
	"toolgate/cmd/internal/journal"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/show"
	"toolgate/cmd/internal/undo"
)

// maxListed fits a dialog on a small screen.
const maxListed = 12

// undo is `/toolgate undo [ID | --since WHEN] [PATH...]`. With no call named, the user picks one.
func (s *server) undo(r *request) []loader.Notice {
	lines, err := s.restore(r)
	if err != nil {
		return []loader.Notice{{Level: loader.Error, Text: strings.Join(append(lines, show.Escape(err.Error())), "\n")}}
	}
	return []loader.Notice{{Level: loader.Info, Text: strings.Join(lines, "\n")}}
}

func (s *server) restore(r *request) (lines []string, err error) {
	session, err := s.session(r)
	if err != nil {
		return nil, err
	}
	copies := undo.Store{Dir: s.loader.Store.Dir, Limits: session.Bundle.Undo}
	history, err := copies.History(session.Workspace)
	if err != nil {
		return nil, err
	} else if len(history.Calls) == 0 {
		return []string{"no call has changed files here"}, nil
	}
	words := strings.Fields(r.text("args"))
	if len(words) == 0 {
		listed := history.Calls[max(0, len(history.Calls)-maxListed):]
		labels := make([]dialog.Choice, len(listed))
		for i, call := range listed {
			labels[len(listed)-1-i] = dialog.Choice{Label: call.ID, Code: show.Short(call.Tool + " " + call.Subject)}
		}
		picked := s.pick(r, "toolgate: undo which call?", labels)
		if picked < 0 {
			return history.List(maxListed), nil
		}
		words = []string{labels[picked].Label}
	}
	choice, err := choiceOf(words)
	if err != nil {
		return nil, err
	}
	plan, err := history.Plan(choice)
	if err != nil {
		return nil, err
	} else if plan.Empty() {
		return plan.Lines(), plan.Err()
	}
	title := "toolgate: undo this?\n\n" + strings.Join(plan.Lines(), "\n")
	if s.pick(r, title, []dialog.Choice{{Label: "Restore"}, {Label: "Cancel"}}) != 0 {
		return []string{"nothing was restored"}, nil
	}
	return plan.Apply()
}

func choiceOf(words []string) (choice undo.Choice, err error) {
	if words[0] != "--since" || len(words) == 1 {
		return undo.Choice{IDs: words[:1], Paths: words[1:]}, nil
	}
	choice.Paths = words[2:]
	choice.Since, err = journal.ParseSince(words[1], time.Now())
	return choice, err
}

// pick returns the index of the user's choice, or -1.
func (s *server) pick(r *request, title string, choices []dialog.Choice) int {
	if !r.hasUI {
		return -1
	}
	return s.ask(r, reply{Dialog: &dialog.Dialog{Title: title, Choices: choices}}).index(len(choices))
}
