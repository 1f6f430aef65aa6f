package program

import (
	"slices"
	"strings"

	"toolgate/runtime/wordlist"
)

// A Risk is what a command may do beyond opening the files that its arguments name. Worse risks are greater.
type Risk uint8

// The risks. A subcommand or mode that has none takes its program's.
const (
	Looks      Risk = iota + 1 // nothing more, wherever it runs
	Fetches                    // it reads from the network, and sends what has the role Sent
	Works                      // it builds, tests or changes the project that it runs in
	Unsure                     // it depends on things that the arguments do not show
	Installs                   // it fetches and runs other people's code
	Discards                   // it can drop work or data
	Shows                      // it may print secrets
	Disrupts                   // it stops processes, or is hard to undo
	Configures                 // it changes the machine, or the user's settings
	Sends                      // it sends data to another machine
	Provisions                 // it changes what others use, or what costs money
	Overwrites                 // it replaces a remote branch's history
	Reveals                    // it prints a secret
	Erases                     // it wipes a disk

	Rehearses // a mode that makes any command harmless
)

// Risk returns the risk of a command line.
func (u *Use) Risk() Risk {
	if len(u.Chain) == 0 {
		return Unsure
	}
	given := slices.ContainsFunc(u.Args, func(a Arg) bool {
		return a.Role.Is(Subject) && !isLocal(a.Text) || a.Role.Is(Module) && strings.Contains(a.Text, "@")
	})
	own, modes := Unsure, Risk(0)
	for _, p := range u.Chain {
		risk := p.Risk
		if given && p.Given != 0 {
			risk = p.Given
		}
		if p.IsMode() {
			modes = max(modes, risk)
		} else if risk != 0 {
			own = risk
		}
	}
	switch {
	case u.OnlyReports():
		return Looks
	case u.UnknownSubcommand:
		return max(Unsure, modes)
	}
	return max(own, modes)
}

// OnlyReports reports whether the command is a dry run, or asks for help.
func (u *Use) OnlyReports() bool {
	return slices.ContainsFunc(u.Chain, func(p *Program) bool { return p.Risk == Rehearses }) || u.AsksForHelp()
}

// Escalates reports whether one more option or subcommand could make the command worse than Works.
func (u *Use) Escalates() bool {
	worse := func(p Program) bool { return p.Risk > Works && p.Risk != Rehearses }
	for _, p := range slices.Backward(u.Chain) {
		if !p.IsMode() {
			return slices.ContainsFunc(p.Modes, worse) || slices.ContainsFunc(p.Sub, worse)
		}
	}
	return false
}

// IsMode tells a mode from a program or a subcommand.
func (p *Program) IsMode() bool { return strings.HasPrefix(p.Name, "-") }

// isLocal tells the project's own package from one that is fetched.
func isLocal(subject string) bool {
	return subject == "." || strings.HasPrefix(subject, "./") || strings.HasPrefix(subject, ".[")
}

// AsksForHelp reports whether the last word, and the only option, asks for help or a version.
func (u *Use) AsksForHelp() bool {
	first := slices.IndexFunc(u.Args, func(a Arg) bool { return a.Option != "" })
	return first >= 0 && wordlist.Has("--help --version -help -version", u.Args[first].Option) && u.Args[first].Text == "" &&
		!slices.ContainsFunc(u.Args, func(a Arg) bool {
			return a.Word > u.Args[first].Word || a.Word > 0 && a.Role.Is(Files|Command|Script|Joined|Code|Task)
		})
}
