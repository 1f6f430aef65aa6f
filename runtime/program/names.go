package program

import (
	"slices"
	"strings"

	"toolgate/runtime/wordlist"
)

// What an option that the table lacks is for, by the globs that its name fits.
const (
	outputNames  = "o out* dest* target* save* export* write* log log-* logfile *-log *-out *-output *-dest warc-file"
	commandNames = "command cmd exec *-command *-cmd *-program *-exec"
	loadedNames  = "env env-file* envfile env-path dotenv* *key *key-file *keyfile *cert *cert-file *certfile " +
		"*credentials *credentials-file kubeconfig identity*"
)

// SaysOutput reports whether an option's name says that its value is where to write.
func SaysOutput(option string) bool { return isNamed(option, outputNames) }

// SaysCommand reports whether it says that its value is a command, as --diff-program does.
func SaysCommand(option string) bool { return isNamed(option, commandNames) }

// SaysLoaded reports whether it says that its value is a file that is only loaded, as --env-file does.
func SaysLoaded(option string) bool { return isNamed(option, loadedNames) }

func isNamed(option, globs string) bool {
	return strings.HasPrefix(option, "-") && matchesAny(globs, strings.ToLower(strings.TrimLeft(option, "-")))
}

// checkingOptions make a formatter or a compiler report, and write nothing.
const checkingOptions = "--check --check-only --diff --dry-run --noEmit --list-different --verify-no-changes -check"

// OnlyChecks reports whether a command that would write its operands is told not to: black --check.
func (u *Use) OnlyChecks() bool {
	has := func(names string) bool {
		return slices.ContainsFunc(u.Args, func(a Arg) bool { return wordlist.Has(names, a.Option) && a.Text == "" })
	}
	return has(checkingOptions) && !has("--fix --write -w -i --in-place --no-check --no-diff --no-dry-run")
}
