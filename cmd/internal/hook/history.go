package hook

import (
	"fmt"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/cmd/internal/dialog"
	"toolgate/cmd/internal/lifecycle"
	"toolgate/cmd/internal/mask"
	"toolgate/cmd/internal/show"
)

// A history holds the last verdicts, for /toolgate, and the blocks, for the end of an unattended run.
type history struct {
	latest  []verdictNote
	blocks  []verdictNote // the first few that differ
	blocked int
}

type verdictNote struct{ outcome, tool, input, code string }

const (
	maxLatest = 10
	maxBlocks = 20
	maxNoted  = 400 // bytes of a call; more than is shown, so that a secret is masked whole
)

func (h *history) note(tool string, out lifecycle.Outcome) {
	if len(out.Verdict.Operations) == 0 {
		return
	}
	input := ""
	if o := &out.Verdict.Operations[0]; o.Line != nil {
		input = o.Line.Text
	} else if o.Code != nil {
		input = o.Code.Text
	} else if len(o.Inputs) > 0 {
		input = o.Inputs[0].Name
	}
	if len(out.Verdict.Effects) > 0 || out.Mode != bundle.Allow { // its words may show secrets that its text does not
		input = mask.Of(&out.Verdict).Text(input)
	}
	note := verdictNote{outcomeWord(out), tool, strings.Clone(input[:min(len(input), maxNoted)]), out.Code}
	h.latest = append(h.latest[max(0, len(h.latest)-maxLatest+1):], note)
	if out.Mode == bundle.Deny && out.Answer == "" {
		if h.blocked++; len(h.blocks) < maxBlocks && !slices.Contains(h.blocks, note) {
			h.blocks = append(h.blocks, note)
		}
	}
}

func outcomeWord(out lifecycle.Outcome) string {
	switch {
	case out.Answer == string(dialog.Deny):
		return "refused"
	case out.Answer != "":
		return "approved"
	case out.Mode == bundle.Deny:
		return "blocked"
	}
	return "allowed"
}

// line puts a call on one line, after a word.
func (n verdictNote) line(word string) string {
	line := fmt.Sprintf("  %-8s %s %s", word, show.Short(n.tool), show.Escape(mask.Text(n.input)))
	if wrapped := show.Wrap("", line, statusWidth-1); len(wrapped) > 1 {
		return wrapped[0] + "…"
	}
	return line
}

// summary lists the blocks since the last summary, each with its code. It is empty if there were none.
func (h *history) summary() string {
	if h.blocked == 0 {
		return ""
	}
	lines, hint := []string{fmt.Sprintf("toolgate blocked %d of this run's calls:", h.blocked)}, ""
	for _, note := range h.blocks {
		word := "denied"
		if note.code != "" {
			word, hint = note.code, "`toolgate approve CODE` answers one; "
		}
		lines = append(lines, note.line(word))
	}
	h.blocks, h.blocked = nil, 0
	return strings.Join(append(lines, hint+"`toolgate log --blocked` says why."), "\n")
}
