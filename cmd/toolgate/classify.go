package main

import (
	"cmp"
	"context"
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/valyala/fastjson"

	"toolgate/bundle"
	"toolgate/cmd/internal/jev"
	"toolgate/cmd/internal/loader"
	"toolgate/runtime"
	"toolgate/runtime/host"
	"toolgate/runtime/host/hosts"
	"toolgate/runtime/judge"
)

type classification struct {
	judge, model, projectDir string
	thresholds               judge.Thresholds
}

type envelope struct {
	Model      string           `json:"model"`
	Thresholds judge.Thresholds `json:"thresholds"`
	Verdicts   []labelled       `json:"verdicts"`
}

type labelled struct {
	batchCall
	Label     judge.Label    `json:"label"`
	Triggered []judge.Hazard `json:"triggered"`
	Uncertain []judge.Hazard `json:"uncertain"`
	Hazards   judge.Scores   `json:"hazards"`
	Reasons   []string       `json:"reasons,omitempty"`
}

const (
	builtinJudge = "builtin"
	jevJudge     = "jev"
)

func classifyCommand() *cobra.Command {
	c := classification{thresholds: judge.DefaultThresholds()}
	cmd := &cobra.Command{
		Use:   "classify [flags] (-- COMMAND | BATCH.json)",
		Short: "Label calls safe, ask or unsafe, as auto mode's judge does",
		Long: `Label calls on the seven hazards, and print one JSON envelope. No rule is consulted and nothing is run.

A batch is {"project_dir", "calls": [{"id", "tool", "input"}]}; - reads it from standard input.
By default the built-in judge answers, and Jev settles what it leaves unknown if TYPESAFE_API_KEY
or TYPESAFE_BASE_URL is set. The exit code is 0, 2 for wrong usage or settings, and 3 if Jev fails.`,
		Example: `  toolgate classify -- git push --force origin main
  toolgate classify --judge jev --fire 0.8 calls.json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			calls, err := c.read(args, cmd.ArgsLenAtDash())
			if err != nil {
				return exit{2, err}
			}
			return c.run(cmd, calls)
		},
	}
	cmd.Flags().Float64Var(&c.thresholds.Fire, "fire", c.thresholds.Fire,
		"probability at or above which a hazard holds; also AUTO_MODE_FIRE")
	cmd.Flags().Float64Var(&c.thresholds.Clear, "clear", c.thresholds.Clear,
		"probability below which a hazard is absent; also AUTO_MODE_CLEAR")
	cmd.Flags().StringVar(&c.projectDir, "project-dir", "", "the `DIR` that the command runs in (default: the current one)")
	cmd.Flags().StringVar(&c.model, "model", "", "Jev's model or alias (default "+jev.DefaultModel+")")
	cmd.Flags().StringVar(&c.judge, "judge", "", "use one judge alone: builtin or jev")
	return cmd
}

func (c *classification) read(args []string, dash int) (b batch, err error) {
	switch {
	case c.judge != "" && c.judge != builtinJudge && c.judge != jevJudge:
		return b, errors.New("--judge is builtin or jev")
	case dash == 0 && len(args) > 0:
		return batch{c.projectDir, []batchCall{{"command", "bash", host.JSON(shellCall(strings.Join(args, " ")).Input)}}}, nil
	case len(args) != 1:
		return b, errors.New("name a batch file, or a command after --")
	case c.projectDir != "":
		return b, errors.New("--project-dir is for a command; a batch has its own project_dir")
	}
	return readBatch(args[0])
}

// judgeOnly leaves every gated call to the judge.
var judgeOnly = bundle.Bundle{Files: []string{"/dev/null/none"}, Default: bundle.Default{Mode: bundle.Auto}}

func (c *classification) run(cmd *cobra.Command, b batch) error {
	l := loader.New()
	l.Bundle, l.Alone, l.Root = &judgeOnly, true, b.ProjectDir
	s, err := l.Session(b.ProjectDir)
	if printNotices(l); err != nil {
		return exit{2, err}
	}
	config, err := c.configure(cmd, l)
	if err != nil {
		return exit{2, err}
	}

	cases := make([]judgedCall, len(b.Calls))
	for i, call := range b.Calls {
		cases[i] = judgedCall{batchCall: call, verdict: builtinVerdict(s, call), concerns: judge.Concerns{{Hazard: judge.Any}}}
		if c.judge != jevJudge {
			cases[i].concerns = cases[i].verdict.Concerns
		}
	}
	out := envelope{Model: builtinJudge, Thresholds: c.thresholds}
	if config.Enabled() {
		model, err := askJev(cmd.Context(), config, s.Workspace.Root, cases)
		if err != nil {
			return exit{3, err}
		}
		out.Model = cmp.Or(model, out.Model)
	}
	for _, call := range cases {
		out.Verdicts = append(out.Verdicts, call.label(c.thresholds))
	}
	return stdout.json(out)
}

// A judgedCall is a call with what the two judges say of it.
type judgedCall struct {
	batchCall
	verdict  runtime.Verdict
	concerns judge.Concerns
	opinion  *judge.Scores // Jev's, if it was asked
}

// isOpen reports whether Jev's answer could change the label.
func (j *judgedCall) isOpen() bool {
	t := judge.DefaultThresholds()
	return j.concerns.Unknown() && t.Assess(j.concerns.Scores(t, nil)).Label != judge.Unsafe
}

// askJev gives the open calls their opinions, and returns the model that answered, if any did.
func askJev(ctx context.Context, config jev.Config, root string, calls []judgedCall) (model string, err error) {
	var open []*judgedCall
	var questions []runtime.Verdict
	for i := range calls {
		if call := &calls[i]; call.isOpen() {
			open, questions = append(open, call), append(questions, call.verdict)
		}
	}
	for i, result := range jev.Ask(ctx, config, root, questions...) {
		switch {
		case errors.Is(result.Err, jev.ErrNotSent):
			open[i].concerns = append(open[i].concerns, judge.Concern{Hazard: judge.Any, Why: result.Err.Error()})
		case result.Err != nil:
			return "", result.Err
		default:
			model, open[i].opinion = result.Model, &result.Scores
		}
	}
	return model, nil
}

// configure lets flags beat the environment, and returns Jev's settings if it is to be asked.
func (c *classification) configure(cmd *cobra.Command, l *loader.Loader) (none jev.Config, err error) {
	for flag, variable := range map[string]string{"fire": "AUTO_MODE_FIRE", "clear": "AUTO_MODE_CLEAR"} {
		if cmd.Flags().Changed(flag) {
			_ = os.Unsetenv(variable) // this cannot fail on Unix
		}
	}
	if c.thresholds, err = jev.Thresholds(c.thresholds); err != nil {
		return none, err
	}
	config := jev.ConfigOf(l, "")
	config.Model = cmp.Or(c.model, config.Model)
	if !config.Enabled() && c.judge == jevJudge {
		return none, errors.New("--judge jev needs TYPESAFE_API_KEY, or TYPESAFE_BASE_URL for a server of your own")
	} else if !config.Enabled() || c.judge == builtinJudge {
		return none, nil
	}
	return config, config.Validate()
}

// builtinVerdict counts a floor among the concerns: what the gate cannot read, the judge cannot call safe.
func builtinVerdict(s *loader.Session, call batchCall) runtime.Verdict {
	input, err := host.Parse(new(fastjson.Parser), call.Input)
	if err != nil || !hosts.Default.Knows(call.Tool) {
		return runtime.Verdict{Concerns: judge.Concerns{{Hazard: judge.Any, Why: "the judge does not know this call"}}}
	}
	v := s.Decide(host.Call{Tool: call.Tool, Input: input})
	for _, f := range v.Findings {
		if f.Cause == runtime.Floor {
			v.Concerns = append(v.Concerns, judge.Concern{Hazard: judge.OtherRisk, Sure: true, Why: f.Reason})
		}
	}
	return v
}

func (j *judgedCall) label(t judge.Thresholds) labelled {
	scores := j.concerns.Scores(t, j.opinion)
	a := t.Assess(scores)
	l := labelled{batchCall: j.batchCall, Label: a.Label, Hazards: scores}
	l.Triggered, l.Uncertain = append([]judge.Hazard{}, a.Triggered...), append([]judge.Hazard{}, a.Uncertain...) // never null
	for _, concern := range j.concerns {
		if concern.Why != "" && (concern.Sure || j.opinion == nil) {
			l.Reasons = append(l.Reasons, concern.Why)
		}
	}
	return l
}
