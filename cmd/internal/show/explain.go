package show

import (
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime"
	"toolgate/runtime/op"
)

// Explanation lays out a verdict from Explain: each command with its forms, its directory and its files, and what met each.
func Explanation(v runtime.Verdict) []string {
	e := explanation{findings: map[*op.Command][]*runtime.Finding{}}
	for i := range v.Findings {
		f := &v.Findings[i]
		e.findings[f.Command] = append(e.findings[f.Command], f)
	}
	for _, op := range v.Operations {
		if op.Script == nil {
			continue
		}
		for _, c := range op.Script.Commands {
			e.command(c, "")
		}
		for _, pipeline := range op.Script.Pipelines {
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
	lines    []string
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
	e.add(indent, "command", Short(c.Written))
	indent += "  "
	for _, form := range c.Plain {
		e.add(indent, "form", Short(form))
	}
	if c.Elsewhere {
		e.add(indent, "in", "another machine or a container")
	} else if c.Dir != "" {
		e.add(indent, "in", Short(c.Dir))
	}
	own := slices.DeleteFunc(slices.Clone(e.findings[c]), func(f *runtime.Finding) bool { return f.Tool != bundle.Terminal })
	for _, f := range own {
		if f.Cause != runtime.Judge || f.Mode != bundle.Allow || len(own) == 1 {
			e.outcome(indent, f)
		}
	}
	for _, f := range e.findings[c] {
		if f.Tool != bundle.Terminal {
			e.add(indent, "file", Subject(f))
			e.outcome(indent+"  ", f)
		}
	}
	for _, inner := range c.Inner {
		e.command(inner, indent)
	}
}
