package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"toolgate/cmd/internal/agents"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/show"
	"toolgate/cmd/internal/suggest"
	"toolgate/runtime/host"
	"toolgate/runtime/host/claude"
	"toolgate/runtime/host/hosts"
)

func installCommand() *cobra.Command {
	cmd := hostsCommand("install", func(l *loader.Loader, u agents.User, chosen []*host.Host, named bool) error {
		binary, err := agents.Binary()
		if err != nil {
			return fmt.Errorf("this program's own path is not known: %w", err)
		}
		changed := false
		for _, h := range chosen {
			results := agents.Install(h, u, binary)
			changed = changed || anyChanged(results)
			if !printResults(results, "installed %s", "%s is up to date") {
				err = errNo
			} else {
				printAdvice(l, h)
			}
		}
		if changed && err == nil {
			stdout.line("Restart the agent, if it is running, to load the gate.")
		}
		others := hostsWhere(func(h *host.Host) bool { return agents.Present(h, u) && !agents.Installed(h, u) })
		if !named && others != "" {
			stdout.line("You have other agents too. To gate them: toolgate install %s", others)
		}
		if session, _ := l.Session(l.Home); session != nil && len(session.Bundle.Files) == 0 {
			stdout.line("So far %s.", loader.NoPolicy)
		}
		return cmp.Or(err, l.MarkInstalled())
	})
	cmd.Short = "Hook toolgate into omp, or into other coding agents"
	cmd.Long = `Hook toolgate into each host: ` + strings.Join(hosts.Names(), ", ") + `. With none, it is omp, in every profile.
The host loads it at its next start. Your other settings and hooks stay as they are.
Run this again after an upgrade, or after making a profile.`
	return cmd
}

// printAdvice says what the user should know once a host is gated.
func printAdvice(l *loader.Loader, h *host.Host) {
	if h.Caveat != "" {
		stdout.line("    %s", h.Caveat)
	}
	if h != &claude.Host {
		return
	}
	if asks, total := suggest.ClaudeAsks(l); asks > 0 {
		stdout.line("    toolgate will ask about %d of your %d allow rules in Claude Code. "+
			"`toolgate suggest` proposes answers.", asks, total)
	}
}

func uninstallCommand() *cobra.Command {
	cmd := hostsCommand("uninstall", func(l *loader.Loader, u agents.User, chosen []*host.Host, named bool) (err error) {
		for _, h := range chosen {
			results := agents.Uninstall(h, u)
			if !printResults(results, "removed %s", "%s was not there") {
				err = errNo
			} else if anyChanged(results) {
				stdout.line("    Restart %s, if it is running.", h.Title)
			}
		}
		others := hostsWhere(func(h *host.Host) bool { return agents.Installed(h, u) })
		if !named && others != "" {
			stdout.line("Other agents are still gated. To take it out of them: toolgate uninstall %s", others)
		}
		if err == nil && others == "" && !agents.Installed(hosts.All[0], u) {
			return l.ForgetInstalled()
		}
		return err
	})
	cmd.Short = "Take toolgate out of omp, or out of other coding agents"
	cmd.Long = `Take toolgate out of each host: ` + strings.Join(hosts.Names(), ", ") + `. With none, it is omp.
The policy and the log stay.`
	return cmd
}

// hostsCommand returns a command that takes the names of hosts, and means omp if there are none.
func hostsCommand(verb string, do func(l *loader.Loader, u agents.User, chosen []*host.Host, named bool) error) *cobra.Command {
	return &cobra.Command{
		Use:       verb + " [HOST...]",
		ValidArgs: hosts.Names(),
		Args:      cobra.ArbitraryArgs,
		RunE: func(_ *cobra.Command, names []string) error {
			chosen, err := hostsNamed(names)
			if err != nil {
				return err
			}
			if len(names) == 0 {
				chosen = hosts.All[:1]
			}
			l, err := atHome()
			if err != nil {
				return err
			}
			return do(l, agents.User{Home: l.Home, AgentDir: l.AgentDir(), Getenv: os.Getenv}, chosen, len(names) > 0)
		},
	}
}

func hostsNamed(names []string) (chosen []*host.Host, err error) {
	for _, name := range names {
		h := hosts.Named(name)
		if h == nil {
			return nil, usage("%.40q is no host; these are: %s", name, strings.Join(hosts.Names(), ", "))
		}
		if !slices.Contains(chosen, h) {
			chosen = append(chosen, h)
		}
	}
	return chosen, nil
}

// hostsWhere returns the names of the hosts beside omp that pass a test.
func hostsWhere(test func(*host.Host) bool) string {
	var names []string
	for _, h := range hosts.All[1:] {
		if test(h) {
			names = append(names, h.Name)
		}
	}
	return strings.Join(names, " ")
}

func anyChanged(results []agents.Result) bool {
	return slices.ContainsFunc(results, func(r agents.Result) bool { return r.Changed })
}

func printResults(results []agents.Result, changed, unchanged string) (ok bool) {
	ok = true
	for _, r := range results {
		file := show.Escape(r.File)
		if r.Entry != "" {
			file = r.Entry + " in " + file
		}
		switch {
		case r.Err != nil:
			ok = false
			stderr.line("%s %s", stderr.paint(red, "toolgate:"), show.Escape(r.Err.Error()))
			if r.ByHand != "" {
				stdout.line("%s\n", r.ByHand)
			}
		case r.Changed:
			stdout.line(changed, file)
		default:
			stdout.line(unchanged, file)
		}
	}
	return ok
}
