package dialog

import (
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/cmd/internal/answers"
	"toolgate/cmd/internal/show"
	"toolgate/compiler/edit"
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
	bundle.SendSecret:     {"sending", never, true},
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

// effectOffers are for the place where an effect happens, and no other.
func effectOffers(e *op.Effect, home string) (offers []Offer) {
	host, place := e.Host(), " on "
	switch {
	case paths.HasHole(host), e.Kind == bundle.SendSecret && host == "": // a rule would let the secret go anywhere
		return nil
	case host == "":
		offers = slices.Concat(targetOffers(e, home), widerOffers(e, home))
		if e.Kind == bundle.RemoteShell && offers != nil {
			offers[0].host = e.Target
			offers = append(offers, hostOffer(e.Target))
		}
		return offers
	case e.On == "":
		place = " to "
	}
	offers = targetOffers(e, "")
	for i := range offers {
		o := &offers[i]
		o.host, o.Rule.On = host, answers.Exactly(host)
		o.Covers, o.kind = o.Covers+place+show.Escape(host), o.kind+place+"that host"
	}
	if e.Kind != bundle.SendSecret {
		offers = append(offers, hostOffer(host))
	}
	return offers
}

func effectOffer(e *op.Effect, pattern string, r reach, text string) Offer {
	rule := effectRules[e.Kind]
	o := newOffer(e.Kind.Tool(), pattern, e.Scope, reach{rule.doing + " " + r.one, rule.doing + " " + r.many}, text)
	o.Weighty = rule.weighty || pattern == "" || runsAnyCommand(e)
	return o
}

func isKnown(e *op.Effect) bool { return e.Target != "" && !e.UnknownTarget() }

// targetOffers returns the offer for an effect's very target, if that can come up again.
func targetOffers(e *op.Effect, home string) []Offer {
	target, r := e.Target, reach{"%s", "just these"}
	if e.Scope == bundle.Outside {
		target = show.Tilde(target, home)
	}
	switch {
	// An id will be another's tomorrow.
	case !isKnown(e), e.Kind == bundle.StopProcess && strings.Trim(target, "0123456789%") == "":
		return nil
	case runsAnyCommand(e):
		r = reach{"anything through %s", "anything through these"}
	case e.Kind == bundle.RunUnknown && isAboutProgram(e) &&
		(interprets(&e.Command.Use) || e.Command.Use.Has(program.Code)):
		r = reach{"any code with %s", "any such code"}
	}
	return []Offer{effectOffer(e, answers.Exactly(target), r, target)}
}

func widerOffers(e *op.Effect, home string) (offers []Offer) {
	name, _, _ := strings.Cut(e.Target, " ")
	switch widen := effectRules[e.Kind].widen; {
	case widen == toEverything:
		offers = append(offers, effectOffer(e, "", reach{"any process", "any process"}, ""))
	case !isKnown(e):
	case widen == toFolder:
		for _, dir := range foldersOf(e.Target, home) {
			dir = show.Tilde(dir, home)
			offers = append(offers, effectOffer(e, startingWith(dir)+"(/|$)", wholeFolder, dir+"/"))
		}
	case e.Kind == bundle.Push && (e.Target == "tags" || strings.HasPrefix(e.Target, "tags/")):
		offers = append(offers, effectOffer(e, "^tags(/|$)", reach{"any tag", "any tag"}, ""))
		offers[0].Weighty = true // a tag often starts a release
	case widen == toOtherBranches && !regexp.MustCompile(mainRefs()).MatchString(e.Target):
		const others = "any but the main branches"
		offers = append(offers, effectOffer(e, ".", reach{others, others}, ""))
		offers[0].Rule.Unless = mainRefs()
	case widen == toProgram && isAboutProgram(e) && mayAllowWhole(e):
		offers = append(offers, effectOffer(e, startingWith(name)+"( |$)",
			reach{"any %s command", "any command of these programs"}, name))
	}
	return offers
}

// mainRefs is the pattern of what others build on: main, a tag, release/1.4, release-2 and 1.x.
func mainRefs() string {
	names := strings.ReplaceAll(program.MainBranches, " ", "|") + "|releases|tags"
	return `^((` + names + `)($|/|[-_.]?v?[0-9])|v[0-9]+$|v?[0-9]+\.[0-9x])`
}

var anythingOn = reach{"anything on %s", "anything on these hosts"}

func hostOffer(host string) Offer {
	o := newOffer(bundle.RemoteShell.Tool(), "", bundle.Anywhere, anythingOn, host)
	o.host, o.Rule.On, o.Weighty = host, answers.Exactly(host), true // the rule only stands for those of rulesFor
	return o
}

// rulesFor returns the rules that allow all work on another machine. To hand it a secret from this one still asks.
func rulesFor(host string) (rules []edit.Rule) {
	for e := range bundle.EffectCount {
		switch rule := (edit.Rule{Tool: e.Tool(), CaseSensitive: true}); {
		case e == bundle.RemoteShell, e == bundle.SendData:
			rule.Pattern = answers.Exactly(host)
			rules = append(rules, rule)
		case op.UsuallyLocal(e) && e != bundle.SendSecret:
			rule.On = answers.Exactly(host)
			rules = append(rules, rule)
		}
	}
	return rules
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

// mayAllowWhole is false of a wrapper or an interpreter, and of a known program whose subcommand is not: that may be an
// alias.
func mayAllowWhole(e *op.Effect) bool {
	chain := e.Command.Use.Chain
	return len(chain) == 0 || e.Kind != bundle.RunUnknown && !runsCode(chain[0])
}

// foldersOf returns the folder of a path outside the workspace, then the repository that it lies in.
func foldersOf(name, home string) (dirs []string) {
	dir, ok := folderOf(name, home)
	if !path.IsAbs(name) { // the session's own folder is the home directory
		if ok {
			return []string{dir}
		}
		return nil
	}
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
