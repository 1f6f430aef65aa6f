package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"toolgate/cmd/internal/answers"
	"toolgate/cmd/internal/dialog"
	"toolgate/cmd/internal/journal"
	"toolgate/cmd/internal/settle"
	"toolgate/cmd/internal/show"
)

func approveCommand() *cobra.Command {
	var dismiss bool
	cmd := &cobra.Command{
		Use:   "approve [CODE]",
		Short: "Answer a call that waits for your approval",
		Long: `Show the dialog of a call whose block or prompt gave a code.
With no code, list the calls that wait and have not run since.
"Allow once" lets the same call through once, within ten minutes. It needs a terminal, and the agent cannot run it.`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if dismiss && len(args) == 0 {
				return usage("--dismiss needs the code of a call")
			}
			l, err := atHome()
			if err != nil {
				return err
			}
			settler := &settle.Settler{Loader: l}
			waiting := settler.Waiting()
			if len(args) == 0 {
				listWaiting(waiting, l.Home)
				return nil
			}
			i := slices.IndexFunc(waiting, func(w settle.Waiting) bool {
				return strings.EqualFold(w.Entry.Code, args[0])
			})
			if i < 0 {
				return fmt.Errorf("no call waits under the code %q; `toolgate approve` lists those that do", args[0])
			}
			if !dismiss {
				return approve(settler, waiting[i])
			}
			if err = settler.Dismiss(waiting[i]); err == nil {
				stdout.line("dismissed: %s", show.Short(waiting[i].Entry.Subject()))
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&dismiss, "dismiss", false, "take the call off the list, with no answer")
	return cmd
}

func listWaiting(waiting []settle.Waiting, home string) {
	// The host's own prompt has most likely had its answer.
	waiting = slices.DeleteFunc(waiting, func(w settle.Waiting) bool {
		return w.Entry.Event == journal.Prompt && time.Since(w.Entry.Time) > time.Hour
	})
	for _, w := range waiting {
		stdout.line("%s  %s  %s", w.Entry.Code, stdout.paint(dim, w.Entry.Time.Local().Format(time.DateTime)),
			origin(w.Entry, home))
		stdout.line("        %s", show.Short(w.Entry.Subject()))
	}
	if len(waiting) == 0 {
		stdout.line("no call waits for approval")
	} else {
		stdout.line("\n`toolgate approve CODE` answers one, and with --dismiss drops it.")
	}
}

func approve(settler *settle.Settler, w settle.Waiting) error {
	if !isTerminal(os.Stdin) {
		return errors.New("only the user may answer this, so it needs a terminal")
	}
	home := settler.Loader.Home
	stdout.line("%s\n", stdout.paint(dim, w.Entry.Time.Local().Format(time.DateTime)+"  "+origin(w.Entry, home)))
	for line := range strings.SplitSeq(w.Dialog.Title, "\n") {
		text := strings.TrimLeft(line, " ")
		stdout.line("%*s%s", len(line)-len(text), "", show.Escape(text))
	}
	choice, ok := choose(w.Dialog.Choices)
	if !ok {
		return errors.New("no answer; the call still waits")
	}
	g, err := settler.Answer(w, choice)
	switch {
	case err != nil:
		return err
	case choice.Answer == dialog.Once:
		stdout.line("allowed once: the agent has %.0f minutes to make the same call again", answers.OnceLife.Minutes())
	case choice.Answer == dialog.ForSession:
		stdout.line("allowed for that session: the agent can make the call again there")
	case choice.Answer == dialog.Always:
		stdout.line("%s", settle.Recorded(g, home))
	default:
		stdout.line("denied")
	}
	return nil
}

const screenWidth = 80

// choose asks until it gets the number of a choice, or nothing.
func choose(choices []dialog.Choice) (dialog.Choice, bool) {
	stdout.line("")
	for i, choice := range choices {
		rows := show.Wrap(fmt.Sprintf("%2d. ", i+1), show.Escape(choice.String()), screenWidth)
		stdout.line("%s", strings.Join(rows, "\n"))
	}
	for lines := bufio.NewScanner(os.Stdin); ; {
		text := prompt(lines, fmt.Sprintf("Your answer (1-%d):", len(choices)))
		if n, _ := strconv.Atoi(text); n >= 1 && n <= len(choices) {
			return choices[n-1], true
		} else if text == "" {
			return dialog.Choice{}, false
		}
	}
}

// prompt returns the next line that the user types, which is empty at the end of the input.
func prompt(lines *bufio.Scanner, question string) string {
	_, _ = fmt.Fprintf(stderr, "\n%s ", question)
	lines.Scan()
	return strings.TrimSpace(lines.Text())
}
