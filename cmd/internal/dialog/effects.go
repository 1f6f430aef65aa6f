package dialog

import (
	"strings"

	"toolgate/bundle"
	"toolgate/cmd/internal/show"
	"toolgate/runtime/op"
	"toolgate/runtime/program"
)

// A widening is how a rule on an effect can reach past its own target.
type widening uint8

const (
	never widening = iota
	toFolder
	toOtherBranches
	toProgram
	toEverything
)

// effectRules says how a rule on each effect reads, and how far it may reach.
var effectRules = [bundle.EffectCount]struct {
	doing string // the target follows
	widen widening
}{
	bundle.ReadSecret:     {"reading", never},
	bundle.ChangeSecret:   {"changing", never},
	bundle.ChangeOutside:  {"changing", toFolder},
	bundle.PlantCode:      {"changing", never},
	bundle.DiscardWork:    {"discarding work in", never},
	bundle.DestroyData:    {"destroying the data in", never},
	bundle.Push:           {"pushing to", toOtherBranches},
	bundle.ForcePush:      {"force-pushing to", toOtherBranches},
	bundle.Post:           {"posting with", toProgram},
	bundle.Publish:        {"publishing with", never},
	bundle.ChangeRemote:   {"remote changes with", never},
	bundle.SendData:       {"sending data to", never},
	bundle.RemoteShell:    {"running commands on", never},
	bundle.InstallPackage: {"installing", never},
	bundle.RunDownloaded:  {"running code from", never},
	bundle.ChangeSystem:   {"system changes with", toProgram},
	bundle.StopProcess:    {"stopping", toEverything},
	bundle.RunUnknown:     {"running", toProgram},
}

func effectOffers(e *op.Effect, home string) (offers []Offer, whyNot string) {
	tool, rule := e.Kind.Tool(), effectRules[e.Kind]
	add := func(pattern, one, many, text string) {
		offers = append(offers, newOffer(tool, pattern, e.Scope, reach{rule.doing + " " + one, rule.doing + " " + many}, text))
	}
	known := e.Target != "" && !e.UnknownTarget()
	isProcessID := e.Kind == bundle.StopProcess && strings.Trim(e.Target, "0123456789%") == "" // it will be another's tomorrow
	target := e.Target
	if e.Scope == bundle.Outside {
		target = show.Tilde(target, home)
	}
	if known && e.Kind == bundle.RunUnknown && e.Command != nil && interprets(&e.Command.Use) && strings.HasPrefix(target, e.Command.Use.Name()) {
		add(exactly(target), "any code with %s", "any such code", target)
	} else if known && !isProcessID {
		add(exactly(target), "%s", "just these", target)
	}
	switch name, _, _ := strings.Cut(target, " "); {
	case rule.widen == toEverything:
		add("", "any process", "any process", "")
	case !known:
	case rule.widen == toFolder:
		if dir, ok := folderOf(e.Target, home); ok {
			dir = show.Tilde(dir, home) + "/"
			add(startingWith(dir), "anything in %s", "anything in their folders", dir)
		}
	case rule.widen == toOtherBranches:
		const others = "any but the main branches"
		add(".", others, others, "")
		last := &offers[len(offers)-1].Rule
		if last.Unless = "^(" + strings.ReplaceAll(program.MainBranches, " ", "|") + ")$"; !Matcher(*last, home)(Target{tool, target, e.Scope}) {
			offers = offers[:len(offers)-1]
		}
	case rule.widen == toProgram && mayAllowWhole(e):
		add(startingWith(name)+"( |$)", "any %s command", "any command of these programs", name)
	}
	return offers, "what it is aimed at is only known when it runs."
}

// mayAllowWhole is false of a script, a wrapper or an interpreter, and of a known program whose subcommand is not: that may be an alias.
func mayAllowWhole(e *op.Effect) bool {
	if e.Command == nil || strings.Contains(e.Target, "/") || !strings.HasPrefix(e.Target, e.Command.Name()) {
		return false
	}
	chain := e.Command.Use.Chain
	return len(chain) == 0 || e.Kind != bundle.RunUnknown && !runsCode(chain[0])
}
