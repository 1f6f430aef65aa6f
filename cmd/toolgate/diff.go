package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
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
	"toolgate/runtime"
	"toolgate/runtime/host"
)

func diffCommand() *cobra.Command {
	var asJSON bool
	var calls string
	cmd := &cobra.Command{
		Use:   "diff [flags] OLD NEW",
		Short: "Show what a change of policy tightens and loosens",
		Long: `Compare two policy files or bundles over every possible input of each tool.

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
			result := comparison{Report: analysis.Diff(sides[0], sides[1])}
			if calls != "" {
				if err := result.replay(calls, sides); err != nil {
					return exit{2, err}
				}
			}
			result.Loosens = result.Looser() || slices.ContainsFunc(result.Calls, func(c changedCall) bool { return c.Change == analysis.Looser })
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
	sources := []compiler.Source{{Path: name, Data: data, Tokens: isAutoFile(name) || isAutoFile(other)}}
	b, err := compiler.Compile(sources)
	if err == nil && printErrors(b, sources) && b.Fault("") != nil {
		return nil, errors.New(name + " cannot be compared until it loads")
	}
	return b, err
}

func isAutoFile(name string) bool { return strings.HasSuffix(name, runtime.AutoFile) }

type comparison struct {
	Loosens bool `json:"looser"`
	analysis.Report
	Replayed int           `json:"replayed,omitempty"`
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

func (c *comparison) replay(name string, sides [2]*bundle.Bundle) error {
	file, err := os.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	keepers := [2]*loader.Loader{loader.New(), loader.New()}
	for lines := stream.NewReader(file); ; {
		line, err := lines.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		c.Replayed++
		var modes [2]bundle.Mode
		for i, k := range keepers {
			k.Bundle, k.Alone = sides[i], true
			s, failure := k.Session(line.Cwd)
			if failure := cmp.Or(err, line.Err, failure); failure != nil {
				return fmt.Errorf("%s: call %d: %w", name, c.Replayed, failure)
			}
			modes[i] = s.Decide(line.Call).Mode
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
	return show.Short(cmp.Or(host.Text(host.Get(call.Input, "command")), host.Text(host.Get(call.Input, "path")), string(loader.JevCall(call).Input)))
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
}
