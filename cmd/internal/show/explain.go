package show

import (
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime"
	"toolgate/runtime/op"
)

// Explanation lays out a verdict from Explain: each command with its forms, its directory and its files, and what met
// each.
// Rights, if given, say what the sandbox lets a command do.
func Explanation(v runtime.Verdict, rights ...func(*op.Command) []string) []string {
	e := explanation{findings: map[*op.Command][]*runtime.Finding{}, rights: rights}
	for i := range v.Findings {
		f := &v.Findings[i]
		e.findings[f.Command] = append(e.findings[f.Command], f)
	}
	for _, o := range v.Operations {
		if o.Script == nil {
			continue
		}
		for _, c := range o.Script.Commands {
			e.command(c, "")
		}
		for _, pipeline := range o.Script.Pipelines {
			e.add("", "pipeline", Short(pipeline))
		}
	}
	for _, f := range e.findings[nil] {
		if subject := Subject(f); subject != "" {
			e.lines = append(e.lines, subject)
		}
		e.outcome("  ", f)
	}
	return e.lines
}

type explanation struct {
	findings map[*op.Command][]*runtime.Finding
	rights   []func(*op.Command) []string
	lines    []string
}

func kindOf(f *runtime.Finding) string {
	if f.Effect != nil {
		return "effect"
	}
	return "file"
}

func (e *explanation) add(indent, label, text string) {
	e.lines = append(e.lines, indent+label+strings.Repeat(" ", max(1, len("pipeline ")-len(label)))+text)
}

func (e *explanation) outcome(indent string, f *runtime.Finding) {
	text := Why(f)
	if f.At.File != "" {
		text += " (" + Where(f.At, "") + ")"
	}
	e.add(indent, f.Mode.String(), text)
}

func (e *explanation) command(c *op.Command, indent string) {
	label := "command"
	if c.Possible {
		label = "possibly"
	}
	e.add(indent, label, Short(c.Written))
	indent += "  "
	if c.Source != "" {
		e.add(indent, "from", Short(c.Source))
	}
	for _, form := range c.Plain {
		e.add(indent, "form", Short(form))
	}
	if c.Elsewhere {
		e.add(indent, "in", "another machine or a container")
	} else if c.Dir != "" {
		e.add(indent, "in", Short(c.Dir))
	}
	for _, of := range e.rights {
		for _, right := range of(c) {
			e.add(indent, "rights", Escape(right))
		}
	}
	own := slices.DeleteFunc(slices.Clone(e.findings[c]), func(f *runtime.Finding) bool {
		return f.Tool != bundle.Terminal
	})
	for _, f := range own {
		if f.Cause != runtime.Judge || f.Mode != bundle.Allow || len(own) == 1 {
			e.outcome(indent, f)
		}
	}
	for _, f := range e.findings[c] {
		if f.Tool != bundle.Terminal {
			e.add(indent, kindOf(f), Subject(f))
			e.outcome(indent+"  ", f)
		}
	}
	for _, inner := range c.Inner {
		e.command(inner, indent)
	}
}
