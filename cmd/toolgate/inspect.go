package main

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"toolgate/bundle"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/show"
	"toolgate/compiler"
)

func schemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "schema",
		Short: "Print the policy's JSON Schema, for editors",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			_, err := stdout.WriteString(compiler.Schema)
			return err
		},
	}
}

func inspectCommand() *cobra.Command {
	var flags policyFlags
	cmd := &cobra.Command{
		Use:   "inspect",
		Short: "Print the merged policy that is in force here",
		Long:  "Print each rule in force with its origin, what was discarded and why, and the bundle's size and tables.",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			l, s, err := flags.session()
			if err == nil {
				inspect(l, s)
			}
			return err
		},
	}
	flags.addBoth(cmd)
	return cmd
}

func inspect(l *loader.Loader, s *loader.Session) {
	v, b := s.View, s.Bundle
	where := func(at bundle.Position) string { return stdout.paint(dim, cmp.Or(show.Where(at, l.Home), "implied")) }
	if len(b.Files) == 0 {
		stdout.line("%s", loader.NoPolicy)
		return
	}
	stdout.line("project  %s (%s)", show.Escape(v.Workspace.Root), v.Standing())
	for _, file := range b.Files {
		stdout.line("file     %s", show.Escape(file))
	}
	for _, other := range s.Views[1:] { // an enclosing project, or one that a repository's .env points to
		for _, file := range other.Bundle.Files {
			if !slices.Contains(b.Files, file) {
				stdout.line("also     %s, whose rules are not listed here", show.Escape(file))
			}
		}
	}
	for _, dir := range b.Workspace {
		stdout.line("folder   %s", show.Escape(dir))
	}
	stdout.line("default  %s  %s", stdout.mode(b.Default.Mode), where(b.Default.At))
	stdout.line("sandbox  %s\nundo     %s", b.Sandbox, describeUndo(b.Undo))
	if b.ReplaceHostPrompts {
		stdout.line("prompts  what toolgate allows skips the host's own prompt")
	}
	if b.ReadOnly {
		stdout.line("changes  all are denied")
	}

	tools := slices.Clone(b.Tools)
	for _, kind := range bundle.Kinds {
		if kind.Judged && b.HasAutoFile && !slices.ContainsFunc(tools, func(t bundle.Tool) bool { return t.Name == kind.Name }) {
			tools = append(tools, bundle.Tool{Name: kind.Name})
		}
	}
	for _, tool := range tools {
		fallback := b.DefaultOf(b.Tool(tool.Name)) // a wildcard may give it
		if stdout.line("\n%s", show.Escape(tool.Name)); fallback.Mode != bundle.Unset {
			stdout.line("  default %s  %s", stdout.mode(fallback.Mode), where(fallback.At))
		}
		if b.Fault(tool.Name) != nil {
			stdout.line("  every call is denied, for an error below")
		}
		for _, list := range []bundle.Mode{bundle.Deny, bundle.Confirm, bundle.Allow} {
			for _, set := range tool.Sets {
				origin := set.Origin.String()
				if set.Replaced[list] {
					origin += ", not in force: the trusted project replaces this list"
				}
				for _, rule := range set.Rules {
					if rule.List == list {
						stdout.line("  %s  (%s)  %s", show.Escape(rule.String()), origin, where(rule.At))
					}
				}
			}
		}
	}
	for _, p := range b.Programs {
		origin := p.Origin.String()
		if p.Origin == bundle.Untrusted {
			origin += ", only tightens"
		}
		stdout.line("\nprogram %s  (%s)  %s\n  %s", show.Escape(p.Names), origin, where(p.At), show.Escape(p.Source))
	}
	if len(b.Diagnostics) > 0 {
		stdout.line("\ndiscarded, or in error")
	}
	for _, d := range b.Diagnostics {
		stdout.line("  %s", show.Diagnostic(d))
	}
	stdout.line("\nbundle   %s", describeBundle(b))
	if l.Store.Dir != "" && l.Bundle == nil {
		stdout.line("         %s", show.Escape(l.Store.Path(v.Policy)))
	}
}

func describeUndo(u bundle.Undo) string {
	if u.Off {
		return "off"
	}
	return fmt.Sprintf("%s and %d MiB; %s and %d MiB for one call",
		count(u.Days, "day"), u.Size>>20, count(u.CallFiles, "file"), u.CallSize>>20)
}

func describeBundle(b *bundle.Bundle) string {
	tables, states, untabled := map[*bundle.Table]bool{}, 0, 0
	add := func(t *bundle.Table) {
		if !tables[t] {
			tables[t], states = true, states+t.States()
		}
	}
	for _, tool := range b.Tools {
		for set, rule := range tool.Rules {
			for i := range set.Index {
				add(&set.Index[i])
			}
			for _, term := range rule.Terms {
				if term.Table != nil {
					add(term.Table)
				} else if !term.Indexed {
					untabled++
				}
			}
		}
	}
	return fmt.Sprintf("%s; %s in %s of %s; %s left to RE2",
		count(len(b.Encode()), "byte"), count(countRules(b), "rule"), count(len(tables), "table"), count(states, "state"),
		count(untabled, "pattern"))
}
