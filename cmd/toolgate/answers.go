package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"

	"toolgate/bundle"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/show"
	"toolgate/cmd/internal/stream"
	"toolgate/runtime"
	"toolgate/runtime/judge"
)

// answerLines answers each call of a stream. Calls that arrive together are judged against one look at the disk.
func answerLines(k *loader.Loader, in io.Reader, out io.Writer, explain bool) error {
	lines, answers := stream.NewReader(in), bufio.NewWriterSize(out, 32<<10)
	for {
		if !lines.Ready() {
			if err := answers.Flush(); err != nil {
				return err
			}
			printNotices(k)
			k.Refresh()
		}
		line, err := lines.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if _, err := answers.Write(appendAnswer(answers.AvailableBuffer(), decideLine(k, line, explain))); err != nil {
			return err
		}
	}
}

func decideLine(k *loader.Loader, line stream.Line, explain bool) runtime.Verdict {
	if line.Err != nil {
		return runtime.Failure(line.Err)
	}
	s, err := k.Session(line.Cwd)
	if err != nil {
		return runtime.Failure(err)
	}
	return decide(k, s, line.Call, explain)
}

type answer struct {
	Decision string          `json:"decision"`
	Reason   string          `json:"reason"`
	Findings []answerFinding `json:"findings"`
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

// maxEchoed keeps the answer to a huge call small.
const maxEchoed = 4096

func appendAnswer(out []byte, v runtime.Verdict) []byte {
	if len(v.Findings) == 0 && v.Mode == bundle.Allow {
		return append(out, `{"decision":"allow"}`+"\n"...)
	}
	a := answer{Decision: v.Mode.String(), Reason: show.Reason(v)}
	for _, f := range v.Findings {
		shown := answerFinding{Decision: f.Mode.String(), Cause: f.Cause, Tool: f.Tool, Input: f.Input, At: f.At.String(), Reason: f.Reason, Hazards: f.Hazards}
		if len(f.Input) > maxEchoed {
			shown.Input = f.Input[:maxEchoed] + "…"
		}
		if f.Scope != bundle.Anywhere {
			shown.Scope = f.Scope.String()
		}
		if f.Rule != nil {
			shown.Rule = f.Rule.String()
		}
		a.Findings = append(a.Findings, shown)
	}
	line, _ := json.Marshal(a) // it is all strings
	return append(append(out, line...), '\n')
}
