package main

import (
	"bufio"
	"bytes"
	"errors"
	"os"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/spf13/cobra"

	"toolgate/cmd/internal/journal"
	"toolgate/cmd/internal/mask"
	"toolgate/cmd/internal/show"
	"toolgate/cmd/internal/undo"
	"toolgate/runtime/secret"
)

func undoCommand() *cobra.Command {
	var choice undo.Choice
	var since string
	var yes, onlyDiff bool
	var last int
	cmd := &cobra.Command{
		Use:   "undo [ID] [PATH...]",
		Short: "Bring back files that an agent has changed or deleted",
		Long: `With no ID, --since or --session, list the recent calls that changed files in this project.
Otherwise show what would change, ask, and restore the files as they were before. An undo can itself be undone.
A file that someone has changed since is skipped, unless it is named.`,
		Example: `  toolgate undo 3fa81c02               # one call
  toolgate undo --since 1h src         # all that the last hour did to src
  toolgate undo --since 1h --diff      # only show it`,
		RunE: func(_ *cobra.Command, args []string) (err error) {
			if choice.Since, err = journal.ParseSince(since, time.Now()); err != nil {
				return exit{2, err}
			}
			h, err := historyHere()
			if err != nil {
				return err
			}
			if choice.Paths = args; since == "" && choice.Session == "" {
				if len(args) == 0 && (yes || onlyDiff) {
					return usage("say what to undo: an ID, --since or --session")
				} else if len(args) == 0 {
					printLines(h.List(max(last, 0)))
					return nil
				}
				choice.IDs, choice.Paths = args[:1], args[1:]
			}
			plan, err := h.Plan(choice)
			if err != nil {
				return err
			}
			if printLines(plan.Lines()); onlyDiff {
				printDiffs(h, plan)
				return nil
			}
			return restore(plan, yes)
		},
	}
	cmd.Flags().StringVar(&since, "since", "",
		"undo all calls since `WHEN`: 30m, 12h, 7d, 2027-01-31 or 2027-01-31T18:00")
	cmd.Flags().StringVar(&choice.Session, "session", "", "undo the calls of the agent's session `ID`")
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask")
	cmd.Flags().BoolVar(&onlyDiff, "diff", false, "only show the lines that would change")
	cmd.Flags().IntVarP(&last, "lines", "n", 20, "list `N` calls; 0 lists all")
	return cmd
}

func historyHere() (*undo.History, error) {
	l, err := atHome()
	if err != nil {
		return nil, err
	}
	session, err := l.Session("")
	if err != nil {
		return nil, err
	}
	return (&undo.Store{Dir: l.Store.Dir, Limits: session.Bundle.Undo}).History(session.Workspace)
}

func printLines(lines []string) {
	for _, line := range lines {
		stdout.line("%s", line)
	}
}

func restore(plan *undo.Plan, yes bool) error {
	if !yes && !plan.Empty() {
		if !isTerminal(os.Stdin) {
			return errors.New("nothing is restored: there is no terminal to ask in, so give --yes")
		}
		answer := strings.ToLower(prompt(bufio.NewScanner(os.Stdin), "Go on? [y/N]"))
		if answer != "y" && answer != "yes" {
			return errors.New("nothing is restored")
		}
	}
	lines, err := plan.Apply()
	printLines(lines)
	return err
}

// maxDiffed is the size of the largest file whose lines are shown.
const maxDiffed = 256 << 10

func printDiffs(h *undo.History, plan *undo.Plan) {
	secrets := map[undo.ID]bool{} // a copy of .env is a secret under any name
	for _, r := range h.Calls {
		for _, c := range r.Changes {
			if secret.File(c.Path) {
				secrets[c.Before.ID], secrets[c.After.ID] = true, true
			}
		}
	}
	delete(secrets, undo.ID{})
	for _, s := range plan.Steps {
		if s.Skip != nil || !s.Now.HasContent() && !s.To.HasContent() {
			continue
		}
		stdout.line("\n%s", stdout.paint(yellow, "--- "+h.Name(s.Path)))
		if s.Now.Exists && s.To.Exists && s.Now.Mode != s.To.Mode {
			stdout.line("mode %v becomes %v", s.Now.Mode, s.To.Mode)
		}
		switch {
		case secret.File(s.Path) || secrets[s.Now.ID] || secrets[s.To.ID]:
			stdout.line("it holds secrets, which are not shown")
		case max(s.Now.Size, s.To.Size) > maxDiffed:
			stdout.line("%d bytes become %d", s.Now.Size, s.To.Size)
		default:
			printDiff(h.Contents(s))
		}
	}
}

func printDiff(now, to []byte) {
	if both := slices.Concat(now, to); !utf8.Valid(both) || bytes.IndexByte(both, 0) >= 0 {
		stdout.line("%d bytes become %d", len(now), len(to))
		return
	}
	// Each is masked whole, since a key spans lines.
	text := diff.Diff("", []byte(mask.Text(string(now))), "", []byte(mask.Text(string(to))))
	_, hunks, _ := strings.Cut(string(text), "\n+++ \n")
	for line := range strings.Lines(hunks) {
		rest := strings.ReplaceAll(strings.TrimSuffix(line[1:], "\n"), "\t", "    ")
		indent := len(rest) - len(strings.TrimLeft(rest, " "))
		line = line[:1] + rest[:indent] + show.Escape(rest[indent:])
		if colour, ok := map[byte]colour{'-': red, '+': green, '@': dim}[line[0]]; ok {
			line = stdout.paint(colour, line)
		}
		stdout.line("%s", line)
	}
}
