package program

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/paths"
	"toolgate/runtime/wordlist"
)

// A Behavior is a set of things that a command does beyond opening the files that its arguments name.
type Behavior uint32

// The effects that a table can state.
const (
	ReadSecret     Behavior = 1 << bundle.ReadSecret
	ChangeSecret   Behavior = 1 << bundle.ChangeSecret
	PlantCode      Behavior = 1 << bundle.PlantCode
	DiscardWork    Behavior = 1 << bundle.DiscardWork
	DestroyData    Behavior = 1 << bundle.DestroyData
	Push           Behavior = 1 << bundle.Push
	ForcePush      Behavior = 1<<bundle.ForcePush | Push
	Post           Behavior = 1 << bundle.Post
	Publish        Behavior = 1 << bundle.Publish
	ChangeRemote   Behavior = 1 << bundle.ChangeRemote
	SendData       Behavior = 1 << bundle.SendData
	RemoteShell    Behavior = 1 << bundle.RemoteShell
	InstallPackage Behavior = 1 << bundle.InstallPackage
	RunDownloaded  Behavior = 1 << bundle.RunDownloaded
	ChangeSystem   Behavior = 1 << bundle.ChangeSystem
	StopProcess    Behavior = 1 << bundle.StopProcess
	RunUnknown     Behavior = 1 << bundle.RunUnknown

	// Effects are all of those.
	Effects Behavior = 1<<bundle.EffectCount - 1
)

// What is no effect by itself.
const (
	Nothing Behavior = 1 << (iota + bundle.EffectCount) // whatever its program does
	Builds                                              // it writes where it runs, and maybe where its arguments point
	Fetches                                             // it prints or saves what it gets from the network

	Maybe   // the entry's effects are only possible
	Severe  // nothing could take them back, so the judge blocks them
	Instead // of a mode: it does not do what its program does
	DryRun  // of a mode: the command does nothing at all
)

// Is reports whether d has any of the values.
func (d Behavior) Is(values Behavior) bool { return d&values != 0 }

// Has reports whether d has an effect.
func (d Behavior) Has(e bundle.Effect) bool { return d.Is(1 << e) }

// Effects returns what a command surely does, and what it may do besides.
func (u *Use) Effects() (sure, possible Behavior) {
	if len(u.Chain) == 0 {
		return RunUnknown, 0
	}
	return u.sure, u.possible
}

func (u *Use) does() (sure, possible Behavior) {
	if u.OnlyReports() {
		return Nothing, 0
	}
	add := func(d Behavior) {
		if d.Is(Maybe) {
			possible |= d & Effects
			d &^= Effects | Severe
		}
		sure |= d
	}
	own, given := Behavior(0), u.hasSubject()
	for _, p := range u.Chain {
		if d := p.does(given); d != 0 {
			own = d
		}
	}
	if u.UnknownSubcommand {
		own = own&Effects | own&Maybe
		sure = RunUnknown
	}
	if u.ComputedSubcommand {
		possible = u.last().below()
	}
	for _, mode := range u.Modes {
		if add(mode.does(given)); mode.does(given).Is(Instead) {
			own = 0
		}
	}
	add(own)
	return sure, possible &^ sure
}

func (p *Program) does(given bool) Behavior {
	if given && p.WithSubject != 0 {
		return p.WithSubject
	}
	return p.Effect
}

// below returns the effects of all subcommands.
func (p *Program) below() (all Behavior) {
	for _, sub := range p.Subcommands() {
		all |= sub.Effect&Effects | sub.below()
	}
	return all
}

// ModeHas reports whether one of the command's modes has an effect of its own.
func (u *Use) ModeHas(e bundle.Effect) bool {
	return slices.ContainsFunc(u.Modes, func(mode *Program) bool { return mode.Effect.Has(e) })
}

// Phrase returns the table's own words for an effect of the command, if it has any.
func (u *Use) Phrase(e bundle.Effect) string {
	for _, list := range [][]*Program{u.Modes, u.Chain} {
		for _, p := range slices.Backward(list) {
			if (p.Effect | p.WithSubject).Has(e) {
				return p.Phrase
			}
		}
	}
	return ""
}

func (u *Use) hasSubject() bool {
	return u.Has(Subject|Module) && slices.ContainsFunc(u.Args, Arg.IsSubject) || u.Has(Sent|Method) && u.posts()
}

// IsSubject reports whether an argument makes a program do its WithSubject effect. The project's own package does not.
func (a Arg) IsSubject() bool {
	isLocal := a.Text == "." || strings.HasPrefix(a.Text, "./") || strings.HasPrefix(a.Text, ".[")
	if extension := path.Ext(a.Text); extension == ".whl" || extension == ".tgz" { // one that it has built
		isLocal = filepath.IsLocal(a.Text) && !IsRemote(a.Text)
	}
	if a.Role.Is(OrRemote) {
		isLocal = !IsRemote(a.Text)
	}
	return a.Role.Is(Subject) && !isLocal || a.Role.Is(Module) && strings.Contains(a.Text, "@")
}

// posts reports whether a request changes something or carries data.
func (u *Use) posts() bool {
	for _, arg := range u.Args {
		if arg.Role.Is(Method) && !wordlist.Has("GET HEAD OPTIONS", strings.ToUpper(arg.Text)) {
			return !u.isGraphQuery()
		}
	}
	// With an explicit GET, an API client's fields become its query.
	isQuery := u.Has(Method) && !u.Has(URL) && !slices.ContainsFunc(u.Args, sendsFile)
	return slices.ContainsFunc(u.Args, isData) && !isQuery && !u.isGraphQuery()
}

// isData is false of HTTPie's Header:value and name==value, which go with a GET.
func isData(a Arg) bool {
	at := strings.IndexAny(a.Text, ":=@")
	if a.Option != "" || !a.Role.Is(AtFile) || at < 0 {
		return a.Role.Is(Sent)
	}
	isHeader := a.Text[at] == ':' && !strings.HasPrefix(a.Text[at:], ":=")
	return a.Role.Is(Sent) && !isHeader && !strings.HasPrefix(a.Text[at:], "==")
}

func sendsFile(a Arg) bool {
	return a.Role.Is(Sent) && a.Role.Is(Read) && (!a.Role.Is(AtFile) || strings.Contains(a.Text, "=@"))
}

// isGraphQuery reports whether a request is GraphQL that only reads, which is posted all the same.
func (u *Use) isGraphQuery() bool {
	return slices.ContainsFunc(u.Args, func(a Arg) bool { return a.Text == "graphql" }) &&
		!slices.ContainsFunc(u.Args, sendsFile) &&
		slices.ContainsFunc(u.Args, func(a Arg) bool {
			query, ok := strings.CutPrefix(a.Text, "query=")
			return ok && !strings.Contains(query, "mutation") && !strings.HasPrefix(query, paths.Hole)
		})
}

// OnlyReports reports whether the command is a dry run, or asks for help.
func (u *Use) OnlyReports() bool { return slices.ContainsFunc(u.Modes, isDryRun) || u.AsksForHelp() }

func isDryRun(mode *Program) bool { return mode.Effect.Is(DryRun) }

// Escalates reports whether one more option could give the command an effect.
func (u *Use) Escalates() bool {
	return len(u.Chain) > 0 && slices.ContainsFunc(u.last().Modes, func(mode Program) bool {
		return mode.Effect.Is(Effects) && !mode.Effect.Is(Maybe)
	})
}

// AsksForHelp reports whether the last word, and the only option, asks for help or a version.
func (u *Use) AsksForHelp() bool {
	first := slices.IndexFunc(u.Args, func(a Arg) bool { return a.Option != "" })
	if len(u.Args) == 1 && len(u.Modes) == 0 {
		switch only := u.Args[0]; {
		case only.Option == "":
			return only.Text == "help" && u.Chain[0].Syntax.Is(HelpLast)
		case only.Text != "":
		case only.Option == "-h": // but shutdown -h halts
			return len(u.Chain) > 1 || u.last().Sub != nil || !u.last().Effect.Is(ChangeSystem)
		case u.last().Sub != nil && wordlist.Has("-v -V", only.Option): // it has no subcommand to run
			return true
		}
	}
	return first >= 0 && isHelp(u.Args[first].Option) && u.Args[first].Text == "" &&
		!slices.ContainsFunc(u.Args, func(a Arg) bool {
			return a.Word > u.Args[first].Word || a.Word > 0 && a.Role.Is(Files|Command|Script|Joined|Code|Task)
		})
}

func isHelp(option string) bool {
	return option == "--help" || option == "--version" || option == "-help" || option == "-version"
}
