package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/valyala/fastjson"

	"toolgate/bundle"
	"toolgate/cmd/internal/jev"
	"toolgate/cmd/internal/lifecycle"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/show"
	"toolgate/compiler/analysis"
	"toolgate/runtime"
	"toolgate/runtime/host"
	"toolgate/runtime/host/hosts"
	"toolgate/runtime/program"
	"toolgate/runtime/rights"
)

func checkCommand() *cobra.Command {
	var flags policyFlags
	var asJSON, explain bool
	cmd := &cobra.Command{
		Use:   "check [flags] (-- COMMAND | TOOL INPUT | --json)",
		Short: "Say what the policy decides for a call",
		Long: `Say what the policy decides for a call made in the current directory. Nothing is run.

TOOL is bash, read, write, edit, delete, fetch, grep or glob with a text, or any
omp tool with its arguments as a JSON object. The exit code is 0 for allow, 1 for
confirm or deny, and 2 for wrong usage.

With --json, each line of standard input is {"tool", "input", "cwd"?, "host"?}, and is
answered by a line with "decision" and the call's "effects". The exit code is then 0.
For a tool of another agent, "host" is its name, such as claude.`,
		Example: `  toolgate check -- git push --force
  toolgate check --explain -- 'cd lib && cat ../.env | wc -l'
  toolgate check read ~/.ssh/config
  toolgate check web_search '{"query": "toolgate"}'
  toolgate check --json < calls.jsonl`,
		ValidArgsFunction: func(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
			if len(args) == 0 {
				return strings.Fields(hosts.Shorthands), cobra.ShellCompDirectiveNoFileComp
			}
			return nil, cobra.ShellCompDirectiveDefault
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if asJSON && len(args) == 0 {
				l, err := flags.loader()
				if err != nil {
					return err
				}
				if s, err := l.Session(""); err == nil && flags.policy != "" { // any error is in each answer
					printDiagnostics(s, s.Bundle.Diagnostics)
				}
				return answerLines(l, os.Stdin, os.Stdout, explain)
			}
			call, err := callOfArgs(args, cmd.ArgsLenAtDash())
			if err != nil {
				return err
			}
			l, s, err := flags.session()
			if err != nil {
				return err
			}
			if flags.policy != "" {
				printDiagnostics(s, slices.Concat(s.Bundle.Diagnostics, analysis.Lint(s.Bundle, program.Wrappers())))
			}
			v := decide(l, s, call, explain || !asJSON)
			if asJSON {
				_, err = os.Stdout.Write(appendAnswer(nil, v, rights.Sealable(s.Gate, v)))
			} else {
				printVerdict(l, s, v, explain)
			}
			if err == nil && v.Mode != bundle.Allow {
				return errNo
			}
			return err
		},
	}
	cmd.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return fmt.Errorf("%w\n%s", err, commandHint) })
	flags.addBoth(cmd)
	cmd.Flags().BoolVar(&asJSON, "json", false, "answer in JSON; with no call, answer each line of standard input")
	cmd.Flags().BoolVar(&explain, "explain", false, "show each command, file and effect, and what met it")
	return cmd
}

func printDiagnostics(s *loader.Session, all []bundle.Diagnostic) {
	for i, d := range all {
		if !slices.Contains(all[:i], d) {
			stderr.diagnostic(d, s.Quotable())
		}
	}
}

const commandHint = "for a shell command, write `toolgate check -- COMMAND`"

func callOfArgs(args []string, dash int) (host.Call, error) {
	switch {
	case dash == 0 && len(args) > 0:
		return shellCall(commandOf(args)), nil
	case len(args) > 2 && args[0] == "bash":
		return shellCall(commandOf(args[1:])), nil
	case len(args) != 2:
		return host.Call{}, usage("name one call: `toolgate check -- COMMAND`, `toolgate check read PATH`, or --json")
	}
	input, err := host.Parse(new(fastjson.Parser), []byte(args[1]))
	if err != nil || input.Type() != fastjson.TypeObject {
		input = new(fastjson.Arena).NewStringBytes([]byte(args[1]))
	}
	call, err := callOf(args[0], input)
	if err != nil {
		return call, usage("%w\n%s", err, commandHint)
	}
	return call, nil
}

// commandOf joins words into a command line. Of several, one that holds a space was quoted, and is again.
func commandOf(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		wasQuoted := word == "" || strings.ContainsAny(word, " \t\n'")
		if quoted[i] = word; wasQuoted && len(words) > 1 {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

func decide(l *loader.Loader, s *loader.Session, call host.Call, explain bool) (v runtime.Verdict) {
	if explain {
		v = s.Explain(call)
	} else {
		v = s.Decide(call)
	}
	if jev.WantsOpinion(s, v) {
		v = jev.SecondOpinion(l, s, "")(v)
	}
	if v.Mode == bundle.Confirm && l.UsesOwnFiles() {
		v = (&lifecycle.Call{Call: call, Loader: l, Session: s}).Answers().Apply(v)
	}
	return v
}

func printVerdict(l *loader.Loader, s *loader.Session, v runtime.Verdict, explain bool) {
	var lines []string
	switch {
	case len(s.Bundle.Files) == 0 && v.Mode == bundle.Allow:
		lines = []string{loader.NoPolicy}
	case len(v.Operations) == 0 && v.Mode == bundle.Allow:
		lines = []string{"this call is not gated"}
	case explain:
		lines = show.Explanation(v, rights.Explain(s.Gate, l.Getenv, v))
	default:
		lines = strings.Split(show.Reason(v), "\n")
	}
	stdout.line("%s\n  %s", stdout.mode(v.Mode), strings.Join(lines, "\n  "))
}
