package program

import (
	"slices"
	"strings"
)

// redactions are the usual ways to list NAME=value lines without their values.
// Each glob must fit one argument, as OPTION=VALUE or alone.
var redactions = []struct {
	program string
	globs   []string
}{
	{"cut", []string{"-d== --delimiter==", "-f=1 --fields=1"}},
	{"awk", []string{"-F==", "{print?$1} {?print?$1?}"}},
	{"sed", []string{"s/=.[*]/*/ s/=.[*]$/*/ s/=.[*]/*/p s/=.[*]$/*/p"}},
	{"grep", []string{"-o= --only-matching=",
		`^\[A-Z_][*+] ^\[A-Z_][*+]= ^\[A-Z0-9_][*+] ^\[A-Z0-9_][*+]= ^\[A-Za-z_][*+] ^\[A-Za-z_][*+]= ` +
			`^\[A-Za-z0-9_][*+] ^\[A-Za-z0-9_][*+]= ^\[^=][*+] ^\[^=][*+]=`}},
}

// Redacts reports whether a command drops what follows the first = of each line.
func (u *Use) Redacts() bool {
	if slices.ContainsFunc(u.Args, func(a Arg) bool {
		return a.Option == "--complement" || a.Option == "-e" || a.Option == "-v" || strings.ContainsAny(a.Text, `&\;`)
	}) {
		return false
	}
	lacks := func(globs string) bool {
		return !slices.ContainsFunc(u.Args, func(a Arg) bool {
			return matchesAny(globs, strings.TrimPrefix(a.Option+"="+a.Text, "="))
		})
	}
	for _, r := range redactions {
		if r.program == u.Program() && !slices.ContainsFunc(r.globs, lacks) {
			return true
		}
	}
	return false
}
