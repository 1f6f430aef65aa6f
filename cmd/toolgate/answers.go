package main

import (
	"encoding/json"
	"io"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"toolgate/bundle"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/show"
	"toolgate/cmd/internal/stream"
	"toolgate/runtime"
	"toolgate/runtime/judge"
	"toolgate/runtime/paths"
	"toolgate/runtime/rights"
)

// answerLines answers each call of a stream. Calls that arrive together are judged against one look at the disk.
func answerLines(l *loader.Loader, in io.Reader, out io.Writer, explain bool) error {
	debug.SetGCPercent(streamGCPercent)
	unused, policy, compiled, told := l, l.Policy, l.Bundle, new(sync.Map)
	return stream.Answer(in, out, func() stream.Worker {
		own := unused
		if unused = nil; own == nil {
			own = loader.New()
			own.Policy, own.Bundle = policy, compiled
		}
		return answerer{own, explain, told}
	})
}

type answerer struct {
	*loader.Loader
	explain bool
	told    *sync.Map // the warnings, which each loader has for itself
}

func (a answerer) Answer(out []byte, line stream.Line) []byte {
	v, sealable := decideLine(a.Loader, line, a.explain)
	out = appendAnswer(out, v, sealable)
	if len(a.Notices) > 0 {
		a.Notices = slices.DeleteFunc(a.Notices, func(n loader.Notice) bool {
			_, told := a.told.LoadOrStore(n, true)
			return told && n.Level != loader.Info
		})
		printNotices(a.Loader)
	}
	return out
}

func decideLine(l *loader.Loader, line stream.Line, explain bool) (v runtime.Verdict, sealable bool) {
	if line.Err != nil {
		return runtime.Failure(line.Err), false
	}
	s, err := l.Session(line.Cwd)
	if err != nil {
		return runtime.Failure(err), false
	}
	v = decide(l, s, line.Call, explain)
	if len(v.Operations) == 0 || strings.Contains(line.Tool, ":") {
		if err := misnamed(line.Call); err != nil {
			return runtime.Failure(err), false
		}
	}
	return v, rights.Sealable(s.Gate, v)
}

type answer struct {
	Decision string          `json:"decision"`
	Reason   string          `json:"reason,omitempty"`
	Sealable bool            `json:"sealable,omitempty"`
	Findings []answerFinding `json:"findings,omitempty"`
	Effects  []answerEffect  `json:"effects,omitempty"`
}

type answerEffect struct {
	Effect string   `json:"effect"`
	Target string   `json:"target"`
	On     string   `json:"on,omitempty"`
	Sure   bool     `json:"sure"`
	Says   string   `json:"says"`
	Via    []string `json:"via,omitempty"`
}

type answerFinding struct {
	Decision string         `json:"decision"`
	Cause    runtime.Cause  `json:"cause,omitempty"`
	Tool     string         `json:"tool,omitempty"`
	Input    string         `json:"input,omitempty"`
	Scope    string         `json:"scope,omitempty"`
	Rule     string         `json:"rule,omitempty"`
	At       string         `json:"at,omitempty"`
	Reason   string         `json:"reason,omitempty"`
	Hazards  []judge.Hazard `json:"hazards,omitempty"`
}

// These keep the answer to a huge call small.
const maxEchoed, maxEffects = 4096, 200

func echoed(text string) string {
	if len(text) > maxEchoed {
		return text[:maxEchoed] + "…"
	}
	return text
}

func appendAnswer(out []byte, v runtime.Verdict, sealable bool) []byte {
	if len(v.Findings)+len(v.Effects) == 0 && v.Mode == bundle.Allow {
		return append(out, `{"decision":"allow"}`+"\n"...)
	}
	a := answer{Decision: v.Mode.String(), Reason: show.Reason(v), Sealable: sealable}
	for _, f := range v.Findings {
		shown := answerFinding{
			Decision: f.Mode.String(), Cause: f.Cause, Tool: f.Tool, Input: echoed(f.Input),
			At: f.At.String(), Reason: echoed(f.Reason), Hazards: f.Hazards,
		}
		if f.Scope != bundle.Anywhere {
			shown.Scope = f.Scope.String()
		}
		if f.Rule != nil {
			shown.Rule = f.Rule.String()
		}
		a.Findings = append(a.Findings, shown)
	}
	for i := range v.Effects[:min(len(v.Effects), maxEffects)] {
		e := &v.Effects[i]
		target := echoed(paths.Show(e.Target))
		a.Effects = append(a.Effects, answerEffect{e.Kind.String(), target, echoed(paths.Show(e.On)), !e.Possible,
			echoed(e.Sentence), show.Way(e.Command)})
	}
	line, _ := json.Marshal(a) // it is all strings
	return append(append(out, line...), '\n')
}
