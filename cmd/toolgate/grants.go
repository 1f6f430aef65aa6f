package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"toolgate/cmd/internal/answers"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/settle"
	"toolgate/cmd/internal/show"
)

func grantsCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "grants",
		Short: "List your answers that are in force, or take one back",
		Long:  "List what you have allowed for a session, a project or globally, with its date and its call.",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			l, grants, err := grantsInForce()
			if err != nil {
				return err
			}
			if asJSON {
				return stdout.json(append([]answers.Grant{}, grants...))
			}
			listGrants(grants, l.Home)
			return nil
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print them as JSON")
	cmd.AddCommand(&cobra.Command{
		Use:   "revoke ID...",
		Short: "Take answers back, so that their calls ask again",
		Args:  cobra.MinimumNArgs(1),
		RunE:  func(_ *cobra.Command, ids []string) error { return revoke(ids) },
	})
	return cmd
}

func grantsInForce() (*loader.Loader, []answers.Grant, error) {
	l, err := atHome()
	if err != nil {
		return nil, nil, err
	}
	grants, err := (&settle.Settler{Loader: l}).Grants()
	return l, grants, err
}

func listGrants(grants []answers.Grant, home string) {
	var headings []string
	under := map[string][]answers.Grant{}
	for _, g := range grants {
		heading := headingOf(g, home)
		if under[heading] == nil {
			headings = append(headings, heading)
		}
		under[heading] = append(under[heading], g)
	}
	slices.Sort(headings)
	for _, heading := range headings {
		stdout.line("%s", heading)
		for _, g := range under[heading] {
			printGrant(g)
		}
		stdout.line("")
	}
	if len(grants) == 0 {
		stdout.line("no answer is in force")
	} else {
		stdout.line("`toolgate grants revoke ID` takes one back.")
	}
}

func headingOf(g answers.Grant, home string) string {
	project := show.Escape(show.Tilde(cmp.Or(g.Project, g.File), home))
	switch g.Scope {
	case answers.Session:
		return fmt.Sprintf("session %s of %s, in %s", show.Short(g.Session), show.Escape(g.Host), project)
	case answers.Project:
		return "project " + project
	}
	return "global"
}

func printGrant(g answers.Grant) {
	date := strings.Repeat(" ", len(time.DateOnly))
	if !g.Time.IsZero() {
		date = g.Time.Local().Format(time.DateOnly)
	}
	label := "  " + g.ID + "  " + date + "  "
	stdout.line("%s", strings.Join(show.Wrap(label, show.Escape(g.Covers), screenWidth), "\n"))
	if g.Call != "" {
		from := show.Wrap(strings.Repeat(" ", len(label))+"from: ", show.Escape(g.Call), screenWidth)
		stdout.line("%s", stdout.paint(dim, strings.Join(from, "\n")))
	}
}

// revoke takes back none if an id is wrong.
func revoke(ids []string) error {
	l, grants, err := grantsInForce()
	if err != nil {
		return err
	}
	var named []answers.Grant
	for _, id := range ids {
		i := slices.IndexFunc(grants, func(g answers.Grant) bool { return strings.EqualFold(g.ID, id) })
		if i < 0 {
			return fmt.Errorf("no answer in force has the id %q; `toolgate grants` lists them", id)
		}
		named = append(named, grants[i])
	}
	for _, g := range named {
		if err := g.Revoke(l.Store.Dir); err != nil {
			return err
		}
		stdout.line("revoked (%s): %s", g.Scope, show.Escape(g.Covers))
	}
	return nil
}
