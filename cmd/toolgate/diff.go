package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"toolgate/bundle"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/show"
	"toolgate/cmd/internal/store"
	"toolgate/cmd/internal/stream"
	"toolgate/compiler"
	"toolgate/compiler/analysis"
	"toolgate/runtime/host"
	"toolgate/runtime/protect"
)

func diffCommand() *cobra.Command {
	var asJSON bool
	var calls string
	cmd := &cobra.Command{
		Use:   "diff [flags] OLD NEW",
		Short: "Show what a change of policy tightens and loosens",
		Long: `Compare two policy files or bundles over every possible input of each tool and effect.

The exit code is 0 if nothing is looser, 1 if something is or may be, and 2 if
a policy cannot be read.`,
		Example: `  toolgate diff <(git show main:policy.json) policy.json
  toolgate diff --calls calls.jsonl old.json new.json`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 {
				return errors.New("name two policies: the old one and the new")
			}
			return nil
		},
		RunE: func(_ *cobra.Command, args []string) error {
			var sides [2]*bundle.Bundle
			for i, name := range args {
				var err error
				if sides[i], err = loadSide(name, args[1-i]); err != nil {
					return exit{2, err}
				}
			}
			warnOfShared(sides[0], sides[1])
			result := comparison{Report: analysis.Diff(sides[0], sides[1])}
			if calls != "" {
				if err := result.replay(calls, sides); err != nil {
					return exit{2, err}
				}
			}
			result.Loosens = result.Looser() ||
				slices.ContainsFunc(result.Calls, func(c changedCall) bool { return c.Change == analysis.Looser })
			if !asJSON {
				result.print()
			} else if err := stdout.json(result); err != nil {
				return err
			}
			if result.Loosens {
				return errNo
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the comparison as JSON")
	cmd.Flags().StringVar(&calls, "calls", "", "also replay the calls in `FILE`, one JSON line each")
	return cmd
}

// loadSide reads a policy or a bundle, from a pipe too. If either side is an auto-mode file, both are.
func loadSide(name, other string) (*bundle.Bundle, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, store.MaxBundleSize))
	if err != nil {
		return nil, err
	}
	if bundle.Resembles(data) {
		b, err := bundle.Decode(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		return b, nil
	}
	source := compiler.Source{Path: name, Data: data, AutoMode: isAutoFile(name) || isAutoFile(other)}
	if !isRegular(name) { // what a pipe extends is sought beside the other file
		if source.Path = "(pipe)"; isRegular(other) {
			source.Path = filepath.Join(filepath.Dir(other), source.Path)
		}
	}
	b, err := store.Compile(source)
	if err != nil {
		return nil, err
	}
	for _, d := range b.Diagnostics {
		if d.Severity > bundle.Warning {
			stderr.diagnostic(d, []compiler.Source{source})
		}
	}
	if b.Fault("") != nil {
		return nil, errors.New(name + " cannot be compared until it loads")
	}
	return b, nil
}

func isRegular(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular()
}

// warnOfShared is for `git show main:policy.json`, whose text is old while the files that it extends are new.
func warnOfShared(before, after *bundle.Bundle) {
	for _, digest := range before.Extended {
		if slices.Contains(after.Extended, digest) && slices.Contains(after.Files, digest.Path) {
			stderr.line("toolgate: both sides extend %s as it is now, so a change to it does not show", show.Escape(digest.Path))
		}
	}
}

func isAutoFile(name string) bool { return strings.HasSuffix(name, protect.AutoFile) }

type comparison struct {
	Loosens bool `json:"looser"`
	analysis.Report
	Replayed int           `json:"replayed,omitempty"`
	Ungated  int           `json:"ungated,omitempty"` // of those, the calls that no policy decides
	Calls    []changedCall `json:"calls,omitempty"`
}

type changedCall struct {
	Line   int             `json:"call"`
	Tool   string          `json:"tool"`
	Input  string          `json:"input"`
	Old    string          `json:"old"`
	New    string          `json:"new"`
	Change analysis.Change `json:"change"`
}

const callsHint = `each line must be {"tool": "bash", "input": {...}}; the log keeps too little of a call to replay it`

func (c *comparison) replay(name string, sides [2]*bundle.Bundle) error {
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	loaders := [2]*loader.Loader{loader.New(), loader.New()}
	for lines := stream.NewReader(file); ; {
		line, err := lines.Next()
		switch {
		case errors.Is(err, io.EOF) && c.Replayed == c.Ungated:
			return fmt.Errorf("%s holds no call that a policy decides; %s", name, callsHint)
		case errors.Is(err, io.EOF):
			return nil
		case line.Err == nil && host.Get(line.Fields, "input") == nil:
			line.Err = errors.New(`the line has no "input", so it is not a call; ` + callsHint)
		}
		c.Replayed++
		gated := false
		var modes [2]bundle.Mode
		for i, k := range loaders {
			k.Bundle, k.Alone = sides[i], true
			s, failure := k.Session(line.Cwd)
			if failure := cmp.Or(err, line.Err, failure); failure != nil {
				return fmt.Errorf("%s: call %d: %w", name, c.Replayed, failure)
			}
			verdict := s.Decide(line.Call)
			modes[i], gated = verdict.Mode, gated || len(verdict.Operations) > 0
		}
		if !gated {
			c.Ungated++
		}
		if modes[0] == modes[1] {
			continue
		}
		changed := changedCall{c.Replayed, line.Tool, summary(line.Call), modes[0].String(), modes[1].String(), analysis.Tighter}
		if modes[1] < modes[0] {
			changed.Change = analysis.Looser
		}
		c.Calls = append(c.Calls, changed)
	}
}

func summary(call host.Call) string {
	return show.Short(cmp.Or(host.Text(host.Get(call.Input, "command")), host.Text(host.Get(call.Input, "path")),
		string(host.JSON(call.Input))))
}

// maxCallsShown is for each direction; --json has all.
const maxCallsShown = 20

func (c *comparison) print() {
	printReport(c.Report)
	for _, change := range []analysis.Change{analysis.Looser, analysis.Tighter} {
		calls := slices.DeleteFunc(slices.Clone(c.Calls), func(call changedCall) bool { return call.Change != change })
		if c.Replayed > 0 {
			stdout.line("%d of %s %s", len(calls), count(c.Replayed, "call"), change)
		}
		for _, call := range calls[:min(len(calls), maxCallsShown)] {
			stdout.line("  %s -> %s: %s %s", call.Old, call.New, show.Short(call.Tool), call.Input)
		}
	}
	if c.Ungated > 0 {
		stdout.line("%d of %s to tools that no policy decides", c.Ungated, count(c.Replayed, "call"))
	}
}
