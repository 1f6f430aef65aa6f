package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"toolgate/cmd/internal/journal"
	"toolgate/cmd/internal/show"
)

func logCommand() *cobra.Command {
	var summarize, asJSON bool
	var last int
	cmd := &cobra.Command{
		Use:   "log",
		Short: "Show the prompts, answers and blocks of omp sessions",
		Long:  `Show the log in ~/.omp/toolgate, the newest last. "log": false in the global policy turns it off.`,
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			k, err := atHome()
			if err != nil {
				return err
			}
			entries, err := journal.Read(k.Store.Dir)
			switch {
			case err != nil:
				return err
			case len(entries) == 0 && !asJSON:
				stdout.line("nothing has been asked or blocked yet")
				return nil
			case summarize:
				tallies := journal.Summarize(entries)
				if last > 0 {
					tallies = tallies[:min(last, len(tallies))]
				}
				return printEach(tallies, asJSON, printTally)
			case last > 0:
				entries = entries[max(0, len(entries)-last):]
			}
			return printEach(entries, asJSON, printEntry)
		},
	}
	cmd.Flags().BoolVar(&summarize, "summary", false, "show the rules that ask most, and how they were answered")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON lines")
	cmd.Flags().IntVarP(&last, "lines", "n", 50, "show `N` entries or rules; 0 shows all")
	return cmd
}

func printEach[T any](items []T, asJSON bool, printOne func(T)) error {
	for _, item := range items {
		if !asJSON {
			printOne(item)
		} else if err := json.NewEncoder(stdout).Encode(item); err != nil {
			return err
		}
	}
	return nil
}

func printEntry(e journal.Entry) {
	stdout.line("%s  %-6s  %s", stdout.paint(dim, e.Time.Local().Format(time.DateTime)), show.Escape(e.Event), show.Escape(strings.TrimSpace(e.Tool+" in "+e.Project)))
	if e.Event == journal.Answer {
		stdout.line("    %s", show.Escape(e.Answer))
		return
	}
	for _, f := range e.Findings {
		stdout.line("    %s: %s  %s", show.Short(strings.TrimSpace(f.Tool+" "+f.Input)), show.Short(f.Rule), stdout.paint(dim, show.Escape(f.Where)))
	}
}

func printTally(t journal.Tally) {
	var answers []string
	for _, answer := range slices.Sorted(maps.Keys(t.Answers)) {
		answers = append(answers, fmt.Sprintf("%s: %d", show.Escape(answer), t.Answers[answer]))
	}
	stdout.line("%5d  %s %s  %s", t.Prompts, show.Escape(t.Tool), show.Short(t.Rule), stdout.paint(dim, show.Escape(t.Where)))
	stdout.line("       %s; latest: %s", strings.Join(answers, ", "), show.Short(t.Example))
}
