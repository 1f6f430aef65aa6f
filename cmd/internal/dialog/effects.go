package dialog

import (
	"os"
	"strings"

	"toolgate/bundle"
	"toolgate/cmd/internal/show"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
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

// effectRules says how a rule on each effect reads, how far it may reach, and whether it is [Offer.Weighty].
var effectRules = [bundle.EffectCount]struct {
	doing   string // the target follows
	widen   widening
	weighty bool
}{
	bundle.ReadSecret:     {"reading", never, true},
	bundle.ChangeSecret:   {"changing", never, true},
	bundle.ChangeOutside:  {"changing", toFolder, false},
	bundle.PlantCode:      {"changing", never, true},
	bundle.DiscardWork:    {"discarding work:", never, true},
	bundle.DestroyData:    {"destroying data:", never, true},
	bundle.Push:           {"pushing to", toOtherBranches, false},
	bundle.ForcePush:      {"force-pushing to", toOtherBranches, true},
	bundle.Post:           {"posting with", toProgram, false},
	bundle.Publish:        {"publishing with", never, false},
	bundle.ChangeRemote:   {"remote changes with", never, false},
	bundle.SendData:       {"sending data to", never, false},
	bundle.RemoteShell:    {"running commands on", never, false},
	bundle.InstallPackage: {"installing", never, false},
	bundle.RunDownloaded:  {"running code from", never, true},
	bundle.ChangeSystem:   {"system changes with", toProgram, false},
	bundle.StopProcess:    {"stopping", toEverything, false},
	bundle.RunUnknown:     {"running", toProgram, false},
}

func effectOffers(e *op.Effect, home string) (offers []Offer, whyNot string) {
	rule := effectRules[e.Kind]
	add := func(pattern string, r reach, text string) *Offer {
		o := newOffer(e.Kind.Tool(), pattern, e.Scope, reach{rule.doing + " " + r.one, rule.doing + " " + r.many}, text)
		o.Weighty = rule.weighty || pattern == "" || runsAnyCommand(e)
		offers = append(offers, o)
		return &offers[len(offers)-1]
	}
	known, target := e.Target != "" && !e.UnknownTarget(), e.Target
	if e.Scope == bundle.Outside {
		target = show.Tilde(target, home)
	}
	switch {
	case !known, e.Kind == bundle.StopProcess && strings.Trim(target, "0123456789%") == "": // an id will be another's tomorrow
	case runsAnyCommand(e):
		add(exactly(target), reach{"anything through %s", "anything through these"}, target)
	case e.Kind == bundle.RunUnknown && isAboutProgram(e) && (interprets(&e.Command.Use) || e.Command.Use.Has(program.Code)):
		add(exactly(target), reach{"any code with %s", "any such code"}, target)
	default:
		add(exactly(target), reach{"%s", "just these"}, target)
	}
	switch name, _, _ := strings.Cut(target, " "); {
	case rule.widen == toEverything:
		add("", reach{"any process", "any process"}, "")
	case !known:
	case rule.widen == toFolder:
		for _, dir := range foldersOf(e.Target, home) {
			dir = show.Tilde(dir, home)
			add(startingWith(dir)+"(/|$)", wholeFolder, dir+"/")
		}
	case rule.widen == toOtherBranches && !program.IsMainBranch(target):
		const others = "any but the main branches"
		add(".", reach{others, others}, "").Rule.Unless = "^(" + strings.ReplaceAll(program.MainBranches, " ", "|") + ")$"
	case rule.widen == toProgram && isAboutProgram(e) && mayAllowWhole(e):
		add(startingWith(name)+"( |$)", reach{"any %s command", "any command of these programs"}, name)
	}
	return offers, "what it is aimed at is only known when it runs."
}

// isAboutProgram reports whether a target is a program and its subcommand, and not a script or an MCP tool.
func isAboutProgram(e *op.Effect) bool {
	name, _, _ := strings.Cut(e.Target, " ")
	return e.Command != nil && name != "" && (name == e.Command.Name() || name == e.Command.Use.Program())
}

// runsAnyCommand is true of sudo, and of a shell whose script cannot be read: the target does not say what runs.
func runsAnyCommand(e *op.Effect) bool {
	if e.Kind != bundle.RunUnknown && e.Kind != bundle.ChangeSystem || !isAboutProgram(e) {
		return false
	}
	use := &e.Command.Use
	return use.Traits.Is(program.Shell) || use.Has(program.Command|program.Script|program.Joined)
}

// mayAllowWhole is false of a wrapper or an interpreter, and of a known program whose subcommand is not: that may be an alias.
func mayAllowWhole(e *op.Effect) bool {
	chain := e.Command.Use.Chain
	return len(chain) == 0 || e.Kind != bundle.RunUnknown && !runsCode(chain[0])
}

// foldersOf returns the folder of a path outside the workspace, then the repository that it lies in.
func foldersOf(name, home string) (dirs []string) {
	dir, ok := folderOf(name, home)
	root := paths.FindRoot(name, home)
	_, err := os.Lstat(root + "/.git")
	inRepository := err == nil && !paths.Holds(root, home)
	if ok && (!inRepository || paths.Holds(root, dir)) {
		dirs = append(dirs, dir)
	}
	if inRepository {
		dirs = appendNew(dirs, root)
	}
	return dirs
}
