package journal

import (
	"cmp"
	"strings"
	"time"

	"toolgate/bundle"
	"toolgate/cmd/internal/mask"
	"toolgate/cmd/internal/show"
	"toolgate/runtime"
	"toolgate/runtime/paths"
)

// Of returns an entry with all that a verdict says. The caller adds who made the call.
func Of(event string, ws *paths.Workspace, v runtime.Verdict) Entry {
	e := Entry{Time: time.Now(), Event: event, Project: ws.Root, Cwd: ws.Cwd, Secrets: mask.Of(&v)}
	e.Line, e.Inputs = Describe(v)
	for _, does := range v.Effects {
		e.Effects = append(e.Effects, Effect{does.Kind.String(), paths.Show(does.Target), does.Possible})
	}
	for i := range v.Findings {
		e.Findings = append(e.Findings, findingOf(&v.Findings[i]))
	}
	if event == Run && len(v.Findings) == 0 && v.AllowedBy.Cause != runtime.Nothing {
		e.Findings = []Finding{findingOf(&v.AllowedBy)}
	}
	return e
}

func findingOf(f *runtime.Finding) Finding {
	tool, input, rule := f.Tool, f.Input, show.Decider(f)
	if f.Effect != nil {
		tool, input = f.Effect.Kind.Tool(), f.Effect.Target
	}
	if f.Cause == runtime.Floor {
		rule = show.Why(f)
	}
	return Finding{Mode: f.Mode.String(), Tool: tool, Input: paths.Show(input), Rule: rule, Where: f.At.String()}
}

// Describe returns a call's command line, or else its code, paths, addresses and what it searches for.
func Describe(v runtime.Verdict) (line string, inputs []Input) {
	for _, o := range v.Operations {
		if o.Line != nil {
			return o.Line.Text + strings.Join(o.Line.Words, " "), nil
		}
		if o.Code != nil {
			inputs = append(inputs, Input{o.Tool, o.Code.Text})
		}
		for _, place := range o.Inputs {
			if place.Scope != bundle.Anywhere || o.Tool == bundle.Fetch || o.Tool == bundle.Grep {
				inputs = append(inputs, Input{o.Tool, cmp.Or(place.Name, ".")})
			}
		}
	}
	return "", inputs
}
