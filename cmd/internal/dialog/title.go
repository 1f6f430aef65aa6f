package dialog

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/cmd/internal/answers"
	"toolgate/cmd/internal/show"
	"toolgate/runtime"
	"toolgate/runtime/op"
)

// What omp's frame leaves of a terminal of 80 by 24, for the title's lines after the first and for the choices.
const (
	width  = 76
	height = 16
)

const labelWidth = 8

// A rank says what stays in a title that is too tall: the lowest does.
type rank int

const (
	essential rank = iota
	explaining
	previewing
	noting
)

// A field is a labelled text, wrapped.
type field struct {
	rank  rank
	lines []string
	about string // the effect or the tool, to name if there is no room for it
}

func newField(r rank, label, text string) field {
	return field{rank: r, lines: show.Wrap(fmt.Sprintf("%-*s", labelWidth, label+":"), text, width)}
}

// A title says what a call does, and why it asks.
type title struct {
	Question
	hide func(string) string
}

func (t title) write(notes []string, rows int) string {
	findings, spare := t.findings(), rows
	for _, f := range findings {
		spare -= len(f.lines)
	}
	if t.Undo != "" {
		findings = append(findings, newField(explaining, "undo", show.Short(t.hide(t.Undo))))
	}
	fields := slices.Concat(t.call(spare), findings, preview(t.Verdict, max(spare, minQuoted+1)))
	for _, note := range notes {
		fields = append(fields, newField(noting, "note", note))
	}
	return strings.Join(append([]string{t.heading()}, fit(fields, rows)...), "\n")
}

// essentialRows counts those that it takes to show the call and all that is asked about.
func (t title) essentialRows() (rows int) {
	for _, f := range slices.Concat(t.call(0), t.findings()) {
		if f.rank == essential {
			rows += len(f.lines)
		}
	}
	return rows
}

func (t title) heading() string {
	var names []string
	for f := range answers.Asked(t.Verdict) {
		if f.Tool != "" && !show.IsImplied(f, t.Verdict) {
			names = appendNew(names, nameOf(f))
		}
	}
	heading := "toolgate: "
	if t.Subagent != "" {
		heading += "subagent " + clip(show.Escape(t.Subagent), width/3) + " asks to "
	}
	return clip(heading+"confirm "+cmp.Or(strings.Join(names, ", "), "this call"), width-2)
}

func nameOf(f *runtime.Finding) string {
	if f.Effect != nil {
		return f.Effect.Kind.String()
	}
	return show.Short(f.Tool)
}

// text returns a call's command line, its code, or what it searches for.
func (t title) text() string {
	for _, o := range t.Verdict.Operations {
		switch {
		case o.Line != nil:
			return strings.Join(append(slices.Clip(o.Line.Assigns), o.Line.Text+strings.Join(o.Line.Words, " ")), " ")
		case o.Code != nil:
			return o.Code.Text
		case o.Search != nil && o.Search.Pattern != "":
			return "search for " + o.Search.Pattern
		}
	}
	return ""
}

// call shows the text, unless it is itself a target.
// One of several lines takes the rows that are spare, or else runs on.
func (t title) call(spare int) []field {
	text := t.text()
	words := strings.Join(strings.Fields(text), " ")
	isTarget := func(f runtime.Finding) bool { return f.Effect == nil && (f.Input == text || f.Input == words) }
	lines := linesOf(t.hide(text))
	switch {
	case text == "" || slices.ContainsFunc(t.Verdict.Findings, isTarget):
		return nil
	case len(lines) > 1 && spare >= minQuoted:
		return []field{{rank: essential, lines: quote("call:", lines, spare)}}
	}
	return []field{newField(essential, "call", show.Short(strings.Join(lines, " ↵ ")))}
}

// findings lists what is asked about. Neighbours with one reason share it.
func (t title) findings() (fields []field) {
	var cause []field
	for i := range t.Verdict.Findings {
		f := t.Verdict.Findings[i]
		if f.Mode == bundle.Allow || show.IsImplied(&f, t.Verdict) {
			continue
		}
		f.Input, f.Spelled, f.Reason = t.hide(f.Input), t.hide(f.Spelled), t.hide(f.Reason)
		if f.Scope == bundle.Outside && f.Rule == nil { // a rule is shown beside the text that it has matched
			f.Input = show.Tilde(f.Input, t.Loader.Home)
		}
		if next := t.cause(&f); !slices.EqualFunc(cause, next, sameField) {
			fields, cause = append(fields, cause...), next
		}
		for _, subject := range t.subject(&f) {
			if !slices.ContainsFunc(fields, func(other field) bool { return sameField(subject, other) }) {
				fields = append(fields, subject)
			}
		}
	}
	return append(fields, cause...)
}

func sameField(a, b field) bool { return slices.Equal(a.lines, b.lines) }

// subject says what is done, and by what way down if the call does not show it.
func (t title) subject(f *runtime.Finding) (fields []field) {
	command, severalTools := f.Command, slices.ContainsFunc(t.Verdict.Findings, func(other runtime.Finding) bool {
		return other.Effect == nil && other.Tool != "" && other.Tool != f.Tool
	})
	switch {
	case f.Effect != nil:
		command, fields = f.Effect.Command, []field{newField(essential, "does", show.Short(t.sentence(f.Effect)))}
	case severalTools && f.Tool != "":
		fields = []field{newField(essential, "target", show.Subject(f))}
	case show.Target(f) != "":
		fields = []field{newField(essential, "target", show.Target(f))}
	default:
		return nil
	}
	fields[0].about = nameOf(f)
	mayBeCut := len(t.text()) > 3*width || strings.Contains(t.text(), "\n")
	if liesInFile(command) || mayBeCut && f.Effect != nil && command != nil {
		steps := slices.Compact(command.Way())
		for i, step := range steps {
			steps[i] = clip(show.Short(t.hide(step)), width)
		}
		fields = append(fields, newField(explaining, "via", strings.Join(steps, " → ")))
	}
	return fields
}

func (t title) sentence(e *op.Effect) string {
	return t.hide(strings.Replace(show.Sentence(e), " "+t.Loader.Home+"/", " ~/", 1))
}

func liesInFile(c *op.Command) bool { return c != nil && (c.Source != "" || liesInFile(c.Parent)) }

// cause says why a finding asks: what is at stake, or the rule's or the floor's own reason.
func (t title) cause(f *runtime.Finding) []field {
	switch {
	case f.Cause == runtime.Rule:
		reason := "your policy has " + show.Decider(f)
		if f.Reason != "" {
			reason = show.Short(f.Reason) + " (" + show.Decider(f) + ")"
		}
		return []field{newField(explaining, "reason", reason)}
	case f.Cause == runtime.Fault:
		where := newField(explaining, "from", show.Where(f.At, t.Loader.Home))
		return []field{newField(essential, "reason", show.Why(f)), where}
	case f.Effect == nil && f.Cause == runtime.Default:
		return []field{newField(explaining, "reason", show.Plain(f))}
	case f.Effect == nil:
		return []field{newField(essential, "reason", show.Plain(f))}
	case f.Cause != runtime.Judge && f.Reason != "" && !f.Effect.Refused:
		return []field{newField(explaining, "reason", show.Short(f.Reason))}
	}
	return []field{newField(explaining, "risk", show.Stake(f.Effect))}
}

// fit returns the lines of as many fields as some rows hold. If anything essential is left out, the last line says so.
func fit(fields []field, rows int) (lines []string) {
	used := 0
	for _, f := range fields {
		used += len(f.lines)
	}
	var left []string
	for r := noting; r >= essential; r-- {
		for i := len(fields) - 1; i >= 0 && used > rows && (r > essential || i > 0); i-- {
			if f := fields[i]; f.rank == r {
				if r == essential && left == nil {
					used, left = used+1, []string{}
				}
				if r == essential && f.about != "" {
					left = slices.Insert(left, 0, f.about)
				}
				used, fields = used-len(f.lines), slices.Delete(fields, i, i+1)
			}
		}
	}
	for _, f := range fields {
		lines = append(lines, f.lines...)
	}
	if len(left) > 0 {
		lines = append(lines, clip(fmt.Sprintf("and %d more: %s", len(left),
			strings.Join(slices.Compact(left), ", ")), width))
	}
	return lines
}

// clip cuts escaped text to some columns.
func clip(text string, columns int) string {
	if len(show.Wrap("", text, columns)) == 1 {
		return text
	}
	return show.Wrap("", text, columns-1)[0] + "…"
}
