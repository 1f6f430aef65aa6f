package show

import (
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime"
	"toolgate/runtime/op"
)

// stakes say why an effect is worth a question.
var stakes = [bundle.EffectCount]string{
	bundle.ReadSecret:     "the model, and the service that runs it, may see the secret",
	bundle.SendSecret:     "a secret that has left this machine has to be replaced",
	bundle.ChangeSecret:   "the old secrets may exist nowhere else",
	bundle.ChangeOutside:  "that lies outside the project, where its git restores nothing",
	bundle.PlantCode:      "what is put there runs later, without a question",
	bundle.DiscardWork:    "git may not be able to bring that work back",
	bundle.DestroyData:    "only a backup brings that data back",
	bundle.Push:           "others can fetch what is pushed, and it may start a deployment",
	bundle.ForcePush:      "commits that others have pushed may be lost",
	bundle.Post:           "others see it, under your name",
	bundle.Publish:        "a release can seldom be withdrawn",
	bundle.ChangeRemote:   "others may depend on what it changes",
	bundle.SendData:       "what is sent cannot be called back",
	bundle.RemoteShell:    "it acts there with your rights",
	bundle.InstallPackage: "a stranger's code would run with your rights",
	bundle.RunDownloaded:  "nobody has read that code, and it runs with your rights",
	bundle.ChangeSystem:   "the change reaches past this project",
	bundle.StopProcess:    "that process may be another's, or hold unsaved work",
	bundle.RunUnknown:     "toolgate cannot tell what it does",
}

// Stake says what could go wrong with an effect.
func Stake(e *op.Effect) string { return stakes[e.Kind] }

// Sentence says what an effect does, and where if that is another machine.
func Sentence(e *op.Effect) string {
	if e.On == "" || strings.Contains(e.Sentence, " on "+e.On) {
		return e.Sentence
	}
	return e.Sentence + " on " + e.On
}

// Plain is Why for someone who has not read the policy.
func Plain(f *runtime.Finding) string {
	wholeTool := f.Input == "" && f.Scope == bundle.Anywhere
	switch {
	case f.Cause == runtime.Floor && f.Effect != nil && f.Reason != f.Effect.Sentence:
		return Short(Sentence(f.Effect)) + "; " + Short(f.Reason)
	case f.Cause == runtime.Floor:
		return Short(f.Reason)
	case f.Cause != runtime.Default || f.Mode == bundle.Allow || f.Reason != "" || f.Operand && f.Effect == nil:
		return Why(f)
	case f.Effect != nil && f.Mode == bundle.Deny:
		return Short(Sentence(f.Effect)) + "; the policy denies that"
	case f.Effect != nil:
		return Short(Sentence(f.Effect)) + "; " + Stake(f.Effect)
	case wholeTool && f.Mode == bundle.Deny:
		return "the policy denies every " + Short(f.Tool) + " call"
	case wholeTool:
		return "the policy asks about every " + Short(f.Tool) + " call"
	}
	return "no rule allows it"
}

// Line puts a finding on one line. Only an error has a place in the policy, since the user must go there.
func Line(f *runtime.Finding) string {
	line := Plain(f)
	unmarked := *f // only someone who is to approve needs a slow search for the match
	unmarked.Rule = nil
	if f.Effect != nil {
		line = f.Effect.Kind.String() + ": " + line
	} else if subject := Subject(&unmarked); subject != "" {
		line = subject + ": " + line
	}
	if way := Way(f.Command); way != nil && (f.Command.InScript || f.Effect != nil) {
		line += "; by way of " + strings.Join(way, " > ")
	}
	if f.Cause == runtime.Fault && f.At.File != "" {
		line += " (" + Where(f.At, "") + ")"
	}
	return line
}

// IsImplied reports whether a finding is part of another: the push in a force push, or the reading of a secret that is
// sent.
func IsImplied(f *runtime.Finding, v runtime.Verdict) bool {
	return f.Effect != nil && slices.ContainsFunc(v.Findings, func(other runtime.Finding) bool {
		return other.Effect != nil && implies(other.Effect, f.Effect) && other.Mode >= f.Mode
	})
}

func implies(whole, part *op.Effect) bool {
	forces := whole.Kind == bundle.ForcePush && part.Kind == bundle.Push
	sends := whole.Kind == bundle.SendSecret && part.Kind == bundle.ReadSecret
	return (forces || sends) && whole.Target == part.Target && whole.On == part.On
}

// maxLines is enough for a model to see what to change.
const maxLines = 10

// Reason gives the findings that made a verdict what it is, one to a line.
func Reason(v runtime.Verdict) string {
	var lines []string
	for i := range v.Findings {
		f := &v.Findings[i]
		if f.Mode != v.Mode || f.Cause == runtime.Default && IsImplied(f, v) {
			continue
		}
		if len(lines) == maxLines {
			lines = append(lines, "and more")
			break
		}
		if line := Line(f); !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}
