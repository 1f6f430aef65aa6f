package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"toolgate/bundle"
	"toolgate/cmd/internal/journal"
	"toolgate/cmd/internal/show"
	"toolgate/runtime/host/hosts"
	"toolgate/runtime/paths"
)

// A logFilter narrows the log.
type logFilter struct {
	since, project string
	blocked        bool

	from time.Time
	root string
}

func logCommand() *cobra.Command {
	var filter logFilter
	var summarize, asJSON bool
	var last int
	cmd := &cobra.Command{
		Use:   "log",
		Short: "Show what has run, and what has been asked, answered and blocked",
		Long:  `Show the log in ~/.omp/toolgate, the newest last. "log": false in the global policy turns it off.`,
		Example: `  toolgate log --blocked --since 12h   # what did the night's run not get to do?
  toolgate log --summary --project .   # what asks most here?`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			l, err := atHome()
			if err != nil {
				return err
			}
			all, err := journal.Read(l.Store.Dir)
			if err != nil {
				return err
			}
			if err := filter.parse(l.Home); err != nil {
				return err
			}
			entries := filter.apply(all)
			switch {
			case len(all) == 0 && !asJSON:
				stdout.line("nothing has been asked, blocked or run yet")
			case len(entries) == 0 && !asJSON:
				stdout.line("no entry fits; the log has %d in all", len(all))
			case summarize:
				tallies := journal.Summarize(entries)
				if last > 0 {
					tallies = tallies[:min(last, len(tallies))]
				}
				return printEach(tallies, asJSON, func(t journal.Tally) { printTally(t, l.Home) })
			case last > 0:
				entries = entries[max(0, len(entries)-last):]
			}
			return printEach(entries, asJSON, func(e journal.Entry) { printEntry(e, l.Home) })
		},
	}
	cmd.Flags().StringVar(&filter.since, "since", "",
		"only entries since `WHEN`: 30m, 12h, 7d, 2027-01-31 or 2027-01-31T18:00")
	cmd.Flags().StringVar(&filter.project, "project", "",
		"only entries of the project that holds `DIR`, or of those below it")
	cmd.Flags().BoolVar(&filter.blocked, "blocked", false,
		"only calls that were blocked, refused by the sandbox, or left unanswered")
	cmd.Flags().BoolVar(&summarize, "summary", false,
		"show the rules that ask and block most, and how they were answered")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON lines")
	cmd.Flags().IntVarP(&last, "lines", "n", 50, "show `N` entries or rules; 0 shows all")
	return cmd
}

// parse reads the flags into from and root.
func (f *logFilter) parse(home string) (err error) {
	if f.from, err = journal.ParseSince(f.since, time.Now()); err != nil {
		return exit{2, err}
	}
	if f.root = "/"; f.project == "" {
		return nil
	}
	dir, err := filepath.Abs(f.project)
	disk := paths.Workspace{Root: "/"}
	f.root = paths.FindRoot(disk.Resolve(dir), disk.Resolve(home))
	return err
}

func (f *logFilter) apply(entries []journal.Entry) []journal.Entry {
	return slices.DeleteFunc(journal.Fold(entries), func(e journal.Entry) bool {
		return e.Time.Before(f.from) || f.blocked && !e.Stopped() || f.project != "" && !paths.Holds(f.root, e.Project)
	})
}

func printEach[T any](items []T, asJSON bool, printOne func(T)) error {
	encoder := json.NewEncoder(stdout)
	encoder.SetEscapeHTML(false)
	for _, item := range items {
		if !asJSON {
			printOne(item)
		} else if err := encoder.Encode(item); err != nil {
			return err
		}
	}
	return nil
}

// origin says whose call an entry is about.
func origin(e journal.Entry, home string) string {
	text := e.Tool + " in " + show.Tilde(e.Project, home) + " (" + e.Host
	if e.Subagent != "" {
		text += ", subagent " + e.Subagent
	}
	return show.Escape(text + ")")
}

func printEntry(e journal.Entry, home string) {
	stdout.line("%s  %-6s  %s", stdout.paint(dim, e.Time.Local().Format(time.DateTime)), show.Escape(e.Event), origin(e, home))
	if e.Event == journal.Answer {
		stdout.line("    %s: %s", show.Escape(e.Answer), show.Short(e.Subject()))
		return
	}
	if e.Line != "" {
		stdout.line("    $ %s", show.Short(e.Line))
	} else if len(e.Inputs) > 0 {
		stdout.line("    %s", show.Short(e.Subject()))
	}
	for _, f := range e.Findings {
		stdout.line("    %s", decided(strings.TrimSpace(f.Tool+" "+f.Input), f.Rule, show.Tilde(f.Where, home)))
	}
	for _, effect := range e.Effects {
		isListed := func(f journal.Finding) bool {
			return f.Tool == bundle.EffectPrefix+effect.Name && f.Input == effect.Target
		}
		if (e.Event == journal.Run || e.Event == journal.Refused) && !slices.ContainsFunc(e.Findings, isListed) {
			stdout.line("    %s", show.Short(effect.Name+" "+effect.Target))
		}
	}
	switch {
	case e.Answer == journal.InHost:
		stdout.line("    allowed at the agent's own prompt")
	case e.Answer != "":
		stdout.line("    your answer: %s", show.Escape(e.Answer))
	case e.Unanswered && !reportsEnd(e):
		stdout.line("    the agent does not report the answer")
	case e.Unanswered:
		stdout.line("    not answered, or refused at the agent's own prompt")
	}
	if e.Failed {
		stdout.line("    it failed")
	}
	if e.Code != "" {
		stdout.line("    toolgate approve %s", show.Escape(e.Code))
	}
}

// reportsEnd is false of a tool that only reads, after which no hook is run.
func reportsEnd(e journal.Entry) bool {
	h := hosts.Named(e.Host)
	return h == nil || !h.Lists(e.Tool) || slices.Contains(h.ChangingTools(), e.Tool)
}

// decided says what a rule has stopped, and where the rule stands.
func decided(subject, rule, where string) string {
	text := show.Short(strings.TrimPrefix(subject, bundle.EffectPrefix)) + ": " + show.Short(rule)
	if where != "" {
		text += "  " + stdout.paint(dim, show.Escape(where))
	}
	return text
}

func printTally(t journal.Tally, home string) {
	var outcomes []string
	if t.Blocks > 0 {
		outcomes = append(outcomes, fmt.Sprintf("blocked: %d", t.Blocks))
	}
	for _, answer := range slices.Sorted(maps.Keys(t.Answers)) {
		outcomes = append(outcomes, fmt.Sprintf("%s: %d", show.Escape(answer), t.Answers[answer]))
	}
	if t.Example != "" {
		outcomes = append(outcomes, "latest: "+show.Short(t.Example))
	}
	stdout.line("%5d  %s", t.Prompts+t.Blocks, decided(t.Tool, t.Rule, show.Tilde(t.Where, home)))
	stdout.line("       %s", strings.Join(outcomes, ", "))
}
