package undo

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"mvdan.cc/sh/v3/syntax"

	"toolgate/bundle"
	"toolgate/cmd/internal/show"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
)

const raiseHint = `"undo" in the global policy sets the limits.`

// losses returns a discard_work for each path that a call deletes or overwrites, and of which something cannot be kept.
func (l *look) losses(ws *paths.Workspace) (losses []op.Effect) {
	const maxLosses = 20 // more would only lengthen the prompt
	for _, m := range l.missed {
		isListed := func(e op.Effect) bool { return e.Path == m.change.Path }
		if !m.change.Loses || len(losses) == maxLosses || slices.ContainsFunc(losses, isListed) {
			continue
		}
		place, name := l.ws.LocateLink("/", m.change.Path), cmp.Or(l.ws.LocateLink("/", m.path).Name, ".")
		if place.Scope == bundle.Inside || !ws.Owns(&place) { // a temporary folder is scratch space
			losses = append(losses, op.Effect{
				Kind: bundle.DiscardWork, Target: place.Name, Scope: place.Scope, Path: place.Path,
				Sentence: fmt.Sprintf("it deletes or overwrites %s, of which no copy can be kept: %v", name, m.why),
			})
		}
	}
	return losses
}

// notice tells the user what a look does not cover, once for each project and reason.
func (l *look) notice() (notices []string) {
	told := map[string]bool{}
	for _, m := range l.missed {
		if why := m.why.Error(); !told[why] {
			name := show.Short(show.Tilde(m.path, l.ws.Home))
			text := fmt.Sprintf("undo does not cover %s and its like: %s. %s", name, why, raiseHint)
			told[why], notices = true, append(notices, l.store.once(l.ws.Root+why, text)...)
		}
	}
	return notices
}

// failed tells the user once a day that nothing can be kept.
func (s *Store) failed(err error) []string {
	if err == nil {
		return nil
	}
	return s.once(time.Now().Format(time.DateOnly), "undo cannot keep copies: "+show.Escape(err.Error()))
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Name returns a path as the user would type it here.
func (h *History) Name(file string) string {
	if name, ok := paths.Below(h.ws.Cwd, file); ok && name != "" {
		return show.Escape(name)
	}
	return show.Escape(show.Tilde(file, h.ws.Home))
}

// Verb says what became of a path.
func (c *Change) Verb() string {
	switch {
	case !c.Before.Exists:
		return "created"
	case !c.After.Exists:
		return "deleted"
	}
	return "changed"
}

// Files returns the changes to files and links by their verbs, or if there are none, those to folders.
func Files(changes []Change) map[string][]string {
	isFile := func(c Change) bool { return c.Before.HasContent() || c.After.HasContent() }
	files, some := map[string][]string{}, slices.ContainsFunc(changes, isFile)
	for _, c := range changes {
		if isFile(c) || !some {
			files[c.Verb()] = append(files[c.Verb()], c.Path)
		}
	}
	return files
}

// Verbs are the keys of [Files], the gravest first.
var Verbs = [...]string{"deleted", "changed", "created"}

// List returns the last n calls, or all if n is 0, the newest last.
func (h *History) List(n int) (lines []string) {
	for _, r := range h.Calls[max(0, len(h.Calls)-cmp.Or(n, len(h.Calls))):] {
		var did []string
		files := Files(r.Changes)
		for _, verb := range Verbs {
			if names := files[verb]; len(names) == 1 {
				did = append(did, verb+" "+h.Name(names[0]))
			} else if len(names) > 1 {
				did = append(did, fmt.Sprintf("%s %s and %d more", verb, h.Name(names[0]), len(names)-1))
			}
		}
		for _, m := range r.Moves[:min(len(r.Moves), 3)] {
			did = append(did, show.Short(m.String()))
		}
		if r.MayNotHaveRun() {
			did = append(did, "it may not have run")
		} else if r.End == 0 {
			did = append(did, "its end was not seen")
		}
		when := r.Time().Format(time.DateTime)
		lines = append(lines, fmt.Sprintf("%s  %s  %s: %s", r.ID, when, show.Short(r.Host+" "+r.Tool), r.Subject))
		lines = append(lines, "          "+strings.Join(did, "; "))
	}
	if len(lines) == 0 {
		lines = append(lines, "no call has changed files here")
	}
	for _, d := range h.damaged {
		lines = append(lines, "a call may be missing: "+show.Escape(d.err.Error()))
	}
	return lines
}

func (p *Plan) subject() string {
	if len(p.calls) == 1 {
		return p.calls[0].ID
	}
	return count(len(p.calls), "call") + " from " + p.calls[0].ID + " on"
}

// Lines says what the plan would do.
func (p *Plan) Lines() (lines []string) {
	for _, s := range p.Steps {
		verb := "restore"
		if !s.To.Exists {
			verb = "remove"
		}
		lines = append(lines, p.line(verb, s))
	}
	if len(lines) == 0 {
		lines = append(lines, "no file would change")
	}
	return append(lines, p.gitCommands()...)
}

func (p *Plan) line(verb string, s Step) string {
	name := p.history.Name(s.Path)
	if s.To.isDir() || !s.To.Exists && s.Now.isDir() {
		name += "/"
	}
	if s.Skip != nil {
		verb, name = "skip", name+": "+show.Escape(s.Skip.Error())
	}
	return fmt.Sprintf("%-8s %s", verb, name)
}

// outcome says what has become of the steps that were tried.
func (p *Plan) outcome(steps []*Step, id string) (lines []string) {
	done := 0
	for _, s := range steps {
		if s.Skip == nil {
			done++
		} else {
			lines = append(lines, p.line("", *s))
		}
	}
	if done == 0 {
		return lines
	}
	return append(lines, fmt.Sprintf("restored %s; `toolgate undo %s` takes this back", count(done, "path"), id))
}

// gitCommands returns those that put refs back. Undo itself never writes to .git's store.
func (p *Plan) gitCommands() (lines []string) {
	seen, l := map[Move]bool{}, look{ws: p.history.ws}
	slices.SortStableFunc(p.moves, func(a, b Move) int { return cmp.Compare(b.Ref, a.Ref) }) // HEAD comes last
	for _, m := range p.moves {
		key := Move{Folder: m.Folder, Ref: m.Ref}
		now := l.repository(m.Folder).refs()
		if first := !seen[key]; first && now[m.Ref] != m.Before {
			lines = append(lines, "  "+show.Escape(m.command(now["HEAD"], p.history.ws.Root)))
		}
		seen[key] = true
	}
	if len(lines) == 0 {
		return nil
	}
	return append([]string{"To put git's branches and stash back too, run afterwards:"}, lines...)
}

func (m Move) String() string {
	name := strings.TrimPrefix(m.Ref, branches)
	short := func(id string) string { return id[:min(len(id), 8)] }
	switch {
	case strings.HasPrefix(m.Ref, stashes):
		return "took from the stash: " + m.Before
	case m.After == "":
		return "deleted " + name + ", which was at " + short(m.Before)
	case m.Ref == "HEAD":
		return "switched to " + strings.TrimPrefix(m.After, symbolic+branches)
	}
	return "moved " + name + " from " + short(m.Before) + " to " + short(m.After)
}

func (m Move) command(head, here string) string {
	git := "git "
	if m.Folder != here {
		git += "-C " + Quote(m.Folder) + " "
	}
	branch, isSymbolic := strings.CutPrefix(m.Before, symbolic)
	switch commit, isStash := strings.CutPrefix(m.Ref, stashes); {
	case isStash:
		return git + "stash store -m " + Quote(m.Before) + " " + Quote(commit)
	case m.Ref == "HEAD" && isSymbolic:
		return git + "symbolic-ref HEAD " + Quote(branch) + " && " + git + "reset -q"
	case m.Ref == "HEAD":
		return git + "update-ref --no-deref HEAD " + Quote(m.Before) + " && " + git + "reset -q"
	case head == symbolic+m.Ref:
		return git + "reset -q " + Quote(m.Before)
	}
	return git + "branch -f " + Quote(strings.TrimPrefix(m.Ref, branches)) + " " + Quote(m.Before)
}

// Quote makes a text one word of a command that is printed for the user to run.
func Quote(text string) string {
	quoted, _ := syntax.Quote(strings.ReplaceAll(text, "\x00", ""), syntax.LangBash) // only a NUL cannot be quoted
	return quoted
}
