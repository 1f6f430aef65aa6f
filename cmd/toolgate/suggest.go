package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"toolgate/bundle"
	"toolgate/cmd/internal/journal"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/show"
	"toolgate/cmd/internal/suggest"
	"toolgate/compiler"
	"toolgate/samples"
)

type suggestFlags struct {
	calls              string
	limit              int
	asJSON, write, yes bool
}

func suggestCommand() *cobra.Command {
	var f suggestFlags
	cmd := &cobra.Command{
		Use:   "suggest",
		Short: "Propose the few rules that would have removed most prompts",
		Long: `Replay the log and the agents' own transcripts under today's policy, and propose allow rules
for what came up repeatedly in a project and was never refused, and for what you allow in Claude Code.
Nothing is run, and nothing leaves the machine.`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			if f.yes && !f.write {
				return usage("--yes goes with --write")
			}
			l, err := atHome()
			if err != nil {
				return err
			}
			return f.run(l)
		},
	}
	cmd.Flags().StringVar(&f.calls, "calls", "",
		"replay `FILE` instead, with lines as for check --json; - is standard input")
	cmd.Flags().IntVarP(&f.limit, "rules", "n", 25, "propose at most `N` rules")
	cmd.Flags().BoolVar(&f.asJSON, "json", false, "print the report as JSON")
	cmd.Flags().BoolVar(&f.write, "write", false, "record the rules as your answers, after asking")
	cmd.Flags().BoolVarP(&f.yes, "yes", "y", false, "with --write, do not ask")
	return cmd
}

func (f suggestFlags) run(l *loader.Loader) error {
	s, err := l.Session("")
	if err != nil {
		return err
	}
	printNotices(l)
	if fault := s.Bundle.Fault(""); fault != nil {
		return fmt.Errorf("mend the policy first: %s", show.Diagnostic(*fault))
	}
	if !s.HasGlobalPolicy() {
		if f.write {
			return errors.New("there is no policy to add rules to; `toolgate init` writes one")
		}
		stderr.line("You have no policy yet, so this is what the one of `toolgate init` would have done.")
		if l, err = withBaseline(s); err != nil {
			return err
		}
	}
	report, err := f.replay(l)
	if err != nil {
		return err
	}
	if f.asJSON {
		err = stdout.json(report)
	} else {
		printSuggestions(report, l.Home, f.write)
	}
	if err != nil || !f.write || len(report.Proposals) == 0 {
		return err
	}
	return f.record(report, l)
}

// withBaseline returns a loader for which the starting policy lies beside the user's auto-mode file, if they have one.
func withBaseline(s *loader.Session) (l *loader.Loader, err error) {
	l = loader.New()
	starting := compiler.Source{Path: s.File(loader.Amendment{}), Data: []byte(samples.Baseline)}
	l.Bundle, err = compiler.Compile(append([]compiler.Source{starting}, s.Policy.Global...))
	return l, err
}

func (f suggestFlags) replay(l *loader.Loader) (*suggest.Report, error) {
	history := suggest.NewHistory(l)
	entries, err := journal.Read(l.Store.Dir)
	switch {
	case err != nil:
	case f.calls == "":
		history.ReadClaudeRules()
		progress := progressLine{}
		history.Progress = progress.show
		err = history.ReadTranscripts()
		progress.clear()
	case f.calls == "-":
		err = history.ReadCalls("standard input", os.Stdin)
	default:
		var file *os.File
		if file, err = os.Open(f.calls); err == nil {
			err = errors.Join(history.ReadCalls(f.calls, file), file.Close())
		}
	}
	if err = errors.Join(err, history.ReadLog(entries, f.calls == "")); err != nil {
		return nil, err
	}
	report, err := history.Report(f.limit)
	if err == nil && f.calls != "" && report.Calls == 0 && report.Damaged > 0 {
		err = fmt.Errorf(`%s holds no call; each line is to be {"tool": "name", "input": {...}}`, f.calls)
	}
	return report, err
}

// A progressLine rewrites itself on a terminal, and elsewhere prints a line for each tenth.
type progressLine struct{ tenths int64 }

func (p *progressLine) show(done, total int64) {
	text := fmt.Sprintf("reading transcripts: %d of %d MB", done>>20, total>>20)
	if tenths := 1 + 10*done/total; isTerminal(os.Stderr) {
		_, _ = fmt.Fprint(stderr, "\r"+text)
		p.tenths = tenths
	} else if tenths > p.tenths {
		stderr.line("%s", text)
		p.tenths = tenths
	}
}

func (p *progressLine) clear() {
	if p.tenths > 0 && isTerminal(os.Stderr) {
		_, _ = fmt.Fprint(stderr, "\r\x1b[K")
	}
}

func printSuggestions(r *suggest.Report, home string, willWrite bool) {
	if r.Damaged > 0 {
		stdout.line("Skipped %s.", count(r.Damaged, "damaged line"))
	}
	var sources []string
	for _, s := range r.Sources {
		sources = append(sources, fmt.Sprintf("%d from %s", s.Calls, show.Escape(s.Name)))
	}
	share := func(n int) string { return fmt.Sprintf("%d (%.1f%%)", n, 100*float64(n)/float64(r.Calls)) }
	if r.Claude.Asks > 0 {
		stdout.line("toolgate asks about %d of the %s that you have in Claude Code.", r.Claude.Asks,
			count(r.Claude.Total, "allow rule"))
	}
	if r.Calls == 0 {
		stdout.line("There is no past call to replay yet.")
	} else {
		stdout.line("Replayed %s: %s.", count(r.Calls, "call"), strings.Join(sources, ", "))
		stdout.line("Today %s would ask, and %s would be denied.", share(r.AskedBefore), share(r.Denied))
		if len(r.Proposals) == 0 {
			stdout.line("There is no rule to propose.")
		} else {
			stdout.line("With %s, %s would ask.", count(len(r.Proposals), "more rule"), share(r.AskedAfter))
		}
	}
	printProposals(r.Proposals, home)
	if len(r.Claude.Open) > 0 {
		stdout.line("\nOf your rules in Claude Code, these are left to a dialog:\n       %s",
			show.Escape(strings.Join(r.Claude.Open, ", ")))
	}
	printStops("Most often among those that still ask:", bundle.Confirm, r.StillAsks)
	printStops("Most often among those that are denied:", bundle.Deny, r.Denies)
	if len(r.Proposals) > 0 && !willWrite {
		stdout.line("\n`toolgate suggest --write` records the rules as your answers.")
	}
}

func printProposals(proposals []suggest.Proposal, home string) {
	proposals = slices.Clone(proposals)
	slices.SortStableFunc(proposals, func(a, b suggest.Proposal) int { return strings.Compare(a.Project, b.Project) })
	for i, p := range proposals {
		if i == 0 || p.Project != proposals[i-1].Project {
			stdout.line("\nIn %s:", cmp.Or(show.Escape(show.Tilde(p.Project, home)), "every project"))
		}
		stdout.line("%5d  allow %s\n       %s", p.Count, p.Covers, stdout.paint(dim, show.Escape(p.Rule.String())))
		printPastCall(p.Example)
	}
}

func printStops(heading string, mode bundle.Mode, stops []suggest.Stop) {
	if len(stops) > 0 {
		stdout.line("\n%s", heading)
	}
	for _, s := range stops {
		stdout.line("%5d  %s", s.Count, stdout.paint(modeColours[mode], show.Short(s.About)))
		printPastCall(s.Example)
	}
}

func printPastCall(text string) {
	const width = 100
	lines := show.Wrap("       e.g. ", show.Escape(text), width)
	if len(lines) > 1 {
		lines[0] += " …"
	}
	stdout.line("%s", stdout.paint(dim, lines[0]))
}

func (f suggestFlags) record(r *suggest.Report, l *loader.Loader) error {
	rules := count(len(r.Proposals), "rule")
	if !f.yes {
		answer := strings.ToLower(prompt(bufio.NewScanner(os.Stdin), "Add "+rules+"? [y/N]"))
		if answer != "y" && answer != "yes" {
			return errors.New("nothing is written; --yes writes without asking")
		}
	}
	for _, p := range r.Proposals {
		if err := p.Record(l); err != nil {
			return err
		}
	}
	stderr.line("added %s; `toolgate grants` lists them", rules)
	return nil
}
