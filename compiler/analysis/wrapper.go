package analysis

import (
	"fmt"
	"slices"
	"strings"

	"toolgate/bundle"
)

// wrapperForms says what goes around the command that a program runs, where that is more than a space.
var wrapperForms = []struct {
	programs string
	forms    []string
}{
	{"sh bash zsh dash ksh ash mksh fish csh tcsh python python2 python3 pypy pwsh", []string{"-c %s", "%s"}},
	{"su runuser script", []string{"-c %s"}},
	{"node nodejs bun tsx ts-node perl ruby lua luajit osascript", []string{"-e %s", "%s"}},
	{"php", []string{"-r %s", "%s"}},
	{"deno", []string{"eval %s", "run %s"}},
	{"timeout gtimeout taskset chrt", []string{"5 %s"}},
	{"flock chroot", []string{"x %s"}},
	{"ssh", []string{"host %s"}},
	{"find", []string{". -exec %s {} +", ". -execdir %s {} +"}},
}

func formsOf(program string) []string {
	for _, known := range wrapperForms {
		if slices.Contains(strings.Fields(known.programs), program) {
			return known.forms
		}
	}
	return []string{"%s"}
}

// A probe is one way to run a command behind a program, with each of two stand-ins.
type probe struct{ program, shown, other string }

func probesOf(wrappers []string) (probes []probe) {
	for _, program := range wrappers {
		for _, form := range formsOf(program) {
			probes = append(probes, probe{program, program + " " + fmt.Sprintf(form, anyCommand),
				program + " " + fmt.Sprintf(form, otherCommand)})
		}
	}
	return probes
}

// wrapper finds an allow rule that lets a program run any command.
func (l *linter) wrapper(rule *bundle.Rule) *finding {
	terms := termsOf(rule, "")
	for _, p := range l.probes {
		if l.holds(terms, p.other) == found && l.allows(rule, p.shown) {
			return &finding{
				fmt.Sprintf("%s runs whatever it is given, and this rule allows %q", p.program, p.shown),
				"spell out in the pattern what it may run",
			}
		}
	}
	return nil
}
