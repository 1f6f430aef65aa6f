package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"toolgate/bundle"
	"toolgate/cmd/internal/journal"
	"toolgate/cmd/internal/settle"
	"toolgate/cmd/internal/show"
	"toolgate/cmd/internal/undo"
	"toolgate/runtime/effect"
	"toolgate/runtime/paths"
	"toolgate/runtime/protect"
)

func reportCommand() *cobra.Command {
	var filter logFilter
	cmd := &cobra.Command{
		Use:   "report",
		Short: "Say what each agent session has done, and how to undo it",
		Long:  "Show one screen for each session: its files, pushes, posts and installs, what was blocked and what waits.",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			l, err := atHome()
			if err != nil {
				return err
			}
			entries, err := journal.Read(l.Store.Dir)
			if err != nil {
				return err
			}
			if err := filter.parse(l.Home); err != nil {
				return err
			}
			h, err := (&undo.Store{Dir: l.Store.Dir}).History(&paths.Workspace{Root: filter.root, Home: l.Home})
			if err != nil {
				return err
			}
			waits := map[string]bool{}
			for _, w := range (&settle.Settler{Loader: l}).Waiting() {
				waits[w.Entry.Code] = true
			}
			calls := slices.DeleteFunc(h.Calls, func(r *undo.Record) bool {
				return r.IsUndo() || r.MayNotHaveRun() || r.Time().Before(filter.from)
			})
			sessions := sessionsOf(filter.apply(entries), calls)
			if len(sessions) == 0 {
				stdout.line("no agent has done anything since %s", filter.from.Local().Format(time.DateTime))
			}
			for _, s := range sessions {
				s.print(l.Home, waits)
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&filter.since, "since", "24h",
		"only what happened since `WHEN`: 30m, 12h, 7d or 2027-01-31T18:00")
	cmd.Flags().StringVar(&filter.project, "project", "", "only the project that holds `DIR`, and those below it")
	return cmd
}

// An agentSession is what one session has done in one project.
type agentSession struct {
	host, id, project string
	first, last       time.Time
	entries           []journal.Entry
	calls             []*undo.Record

	labels []string // in the order in which they are printed
	rows   map[string][]string
}

// sessionsOf joins the log and undo's records, either of which may be off. The latest comes last.
func sessionsOf(entries []journal.Entry, calls []*undo.Record) (sessions []*agentSession) {
	known := map[[3]string]*agentSession{}
	find := func(host, id, project string, at time.Time) *agentSession {
		key := [3]string{host, id, project}
		if known[key] == nil {
			known[key] = &agentSession{host: host, id: id, project: project, first: at}
			sessions = append(sessions, known[key])
		}
		s := known[key]
		s.first = slices.MinFunc([]time.Time{s.first, at}, time.Time.Compare)
		s.last = slices.MaxFunc([]time.Time{s.last, at}, time.Time.Compare)
		return s
	}
	for _, e := range entries {
		s := find(e.Host, e.Session, e.Project, e.Time)
		s.entries = append(s.entries, e)
	}
	for _, r := range calls {
		s := find(r.Host, r.Session, r.Project, r.Time())
		s.calls = append(s.calls, r)
	}
	slices.SortFunc(sessions, func(a, b *agentSession) int { return a.last.Compare(b.last) })
	return sessions
}

func (s *agentSession) add(label string, items ...string) {
	if len(items) > 0 && s.rows[label] == nil {
		s.labels = append(s.labels, label)
	}
	s.rows[label] = append(s.rows[label], items...)
}

// maxRows is how many items of one kind are shown, so that a session fits a screen.
const maxRows = 4

func (s *agentSession) print(home string, waits map[string]bool) {
	s.labels, s.rows = []string{markedLabel}, map[string][]string{markedLabel: {}}
	s.addFiles(home)
	ran := 0
	for _, e := range s.entries {
		if e.Event == journal.Run {
			ran++
			s.addRun(e)
		}
	}
	for _, e := range s.entries {
		s.addStop(e, waits[e.Code])
	}
	title := strings.TrimSpace(s.host+" "+s.id) + " in " + show.Tilde(s.project, home)
	stdout.line("%s", stdout.paint(green, show.Escape(title)))
	stdout.line("  %s to %s; %s that could change something",
		s.first.Local().Format(time.DateTime), s.last.Local().Format(time.DateTime),
		count(max(ran, len(s.calls)), "call"))
	for _, label := range s.labels {
		seen := map[string]bool{}
		items := slices.DeleteFunc(s.rows[label], func(item string) (again bool) {
			again, seen[item] = seen[item], true
			return again
		})
		if len(items) > maxRows+1 && label != markedLabel {
			items = append(items[:maxRows], fmt.Sprintf("and %d more", len(items)-maxRows))
		}
		for _, item := range items {
			stdout.line("  %-15s %s", show.Escape(label), item)
			label = ""
		}
	}
	if len(s.calls) > 0 {
		since := s.calls[0].Time().Format("2006-01-02T15:04:05")
		command := "cd " + undo.Quote(s.project) + " && toolgate undo --since " + since
		if s.id != "" {
			command += " --session " + undo.Quote(s.id)
		}
		stdout.line("  %-16s%s", "to undo", show.Escape(command))
	}
	stdout.line("")
}

// markedLabel is for changes that outlast the session by themselves, all of which are shown.
const markedLabel = "! look at"

func (s *agentSession) addFiles(home string) {
	ws, files := &paths.Workspace{Root: s.project, Home: home}, undo.Files(undo.Net(s.calls))
	for _, verb := range undo.Verbs {
		for _, file := range files[verb] {
			name, inside := paths.Below(s.project, file)
			if !inside {
				name = file
			}
			shown := show.Short(show.Tilde(name, home))
			s.add(verb, shown)
			if protect.MayCover(file) {
				s.add(markedLabel, shown+" ("+verb+"): an agent takes settings from it")
			} else if effect.RunsByItself(name, file, ws) && !strings.HasSuffix(name, ".sample") {
				s.add(markedLabel, shown+" ("+verb+"): git or another program runs it by itself")
			}
		}
	}
	for _, r := range s.calls {
		for _, m := range r.Moves {
			s.add("git", show.Short(m.String()))
		}
	}
}

func (s *agentSession) addRun(e journal.Entry) {
	for _, does := range e.Effects {
		text := show.Short(cmp.Or(does.Target, e.Subject()))
		switch {
		case does.Name == bundle.RunUnknown.String():
			continue
		case e.Failed:
			text += " (the call failed)"
		case does.Possible:
			text += " (perhaps)"
		case !e.Ended:
			text += " (its end was not seen)"
		}
		s.add(does.Name, text)
	}
	for _, in := range e.Inputs {
		// Undo is off, so only what is named is known.
		if len(s.calls) == 0 && !e.Failed && bundle.KindOf(in.Tool).Changes {
			s.add("touched", show.Short(in.Text))
		}
	}
}

func (s *agentSession) addStop(e journal.Entry, waits bool) {
	switch subject := show.Short(cmp.Or(e.Subject(), e.Tool)); {
	case e.Event == journal.Refused:
		for _, does := range e.Effects {
			if does.Name == bundle.RunUnknown.String() { // no path can be opened for it
				s.add("sandbox refused", subject)
			} else {
				s.add("sandbox refused", show.Short(does.Target)+" to "+subject)
			}
		}
	case e.Unanswered && !reportsEnd(e):
		s.add("asked", subject)
	case e.Stopped() && waits:
		s.add("waits", subject+"  "+stdout.paint(dim, "toolgate approve "+show.Escape(e.Code)))
	case e.Stopped():
		s.add("blocked", subject)
	case e.Event == journal.Answer && e.Answer == "deny":
		s.add("you denied", subject)
	}
}
