package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"toolgate/bundle"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/show"
	"toolgate/cmd/internal/store"
	"toolgate/compiler/analysis"
	"toolgate/compiler/edit"
)

func trustCommand() *cobra.Command {
	var remove, yes, dryRun bool
	cmd := &cobra.Command{
		Use:   "trust",
		Short: "Let the current project's policy loosen yours",
		Long: `Add the current project to trustedProjects, after showing what its policy would loosen.
On a terminal it asks first. Trust goes to the folder, so it also covers what its files say later.`,
		Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			l, s, err := new(policyFlags).session()
			switch {
			case err != nil:
				return err
			case !s.HasGlobalPolicy():
				return errors.New("trust is kept in the global policy, and there is none; `toolgate init` writes one")
			case s.Bundle.Fault("") != nil && s.Bundle.Fault("").Origin == bundle.Global:
				printErrors(s.Bundle, s.Quotable())
				return errNo
			case remove:
				return distrust(s.View, dryRun)
			}
			return trust(l, s.View, yes, dryRun)
		},
	}
	cmd.Flags().BoolVar(&remove, "remove", false, "take the trust back")
	cmd.Flags().BoolVarP(&yes, "yes", "y", false, "do not ask")
	cmd.Flags().BoolVarP(&dryRun, "dry-run", "n", false, "change nothing")
	return cmd
}

func trust(l *loader.Loader, v *loader.View, yes, dryRun bool) error {
	root := show.Escape(v.Workspace.Root)
	if v.Trusted() {
		stdout.line("%s is already trusted", root)
		return nil
	}
	global, err := l.Load(store.Policy{Global: v.Policy.Global})
	if err != nil {
		return err
	}
	trusted, err := store.MergeAs(global, v.Policy, true)
	if err != nil {
		return err
	}
	if report := analysis.Diff(v.Bundle, trusted); report.Looser() {
		stdout.line("Trusting %s would loosen the policy there:", root)
		printReport(report)
	} else {
		stdout.line("Trusting %s loosens nothing today, but its files could later.", root)
	}
	printReplaced(trusted, l.Home)
	if dryRun {
		return nil
	}
	if !yes && isTerminal(os.Stdin) && !agrees("Trust it?") {
		return errors.New("nothing was changed")
	}
	file, err := v.Record(loader.Amendment{Change: edit.Trust(v.Workspace.Root)})
	if err == nil {
		stdout.line("trusted %s in %s", root, show.Escape(file))
	}
	return err
}

// printReplaced lists the user's rules that a trusted project takes out of force, whether or not that loosens anything today.
func printReplaced(trusted *bundle.Bundle, home string) {
	var lines []string
	for _, tool := range trusted.Tools {
		for _, set := range tool.Sets {
			for _, rule := range set.Rules {
				if set.Replaced[rule.List] {
					lines = append(lines, show.Escape(tool.Name+" "+rule.String())+"  "+stdout.paint(dim, show.Where(rule.At, home)))
				}
			}
		}
	}
	if lines != nil {
		stdout.line("Its lists would replace %s of yours:\n  %s", count(len(lines), "rule"), strings.Join(lines, "\n  "))
	}
}

func agrees(question string) bool {
	_, _ = stdout.WriteString(question + " [y/N] ")
	answer, _ := bufio.NewReader(os.Stdin).ReadString('\n') // no answer is no
	return slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(answer)))
}

// distrust takes out the entries that name just this project. A glob may cover others, so that is for the user to edit.
func distrust(v *loader.View, dryRun bool) error {
	root := show.Escape(v.Workspace.Root)
	entries := v.Policy.Trusting(v.Bundle)
	if i := slices.IndexFunc(entries, func(entry string) bool { return strings.ContainsAny(entry, "*?") }); i >= 0 {
		return fmt.Errorf("%s is trusted by the glob %q, which covers other projects too; edit trustedProjects by hand", root, entries[i])
	}
	if len(entries) == 0 || dryRun {
		stdout.line("%s is %s", root, v.Standing())
		return nil
	}
	for _, source := range v.Policy.Global {
		if !source.AutoMode {
			if err := loader.Amend(source.Path, edit.Distrust(entries...)); err != nil {
				return err
			}
		}
	}
	stdout.line("%s is no longer trusted", root)
	return nil
}
