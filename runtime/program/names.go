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

const (
	// checkingOptions make a formatter or a compiler report, and write nothing.
	checkingOptions = "--check --check-only --diff --dry-run --noEmit --list-different --verify-no-changes -check"
	// rewritingOptions make a linter change the files that it is given.
	rewritingOptions = "--fix --write --in-place --autocorrect"
)

// OnlyChecks reports whether a command that would write its operands is told not to: black --check.
func (u *Use) OnlyChecks() bool {
	return u.hasFlag(checkingOptions) && !u.hasFlag(rewritingOptions) &&
		!u.hasFlag("-w -i --no-check --no-diff --no-dry-run")
}

// Rewrites reports whether a command changes its operands in place, as a formatter does.
func (u *Use) Rewrites() bool {
	return (u.Traits.Is(Formats) || u.hasFlag(rewritingOptions)) && !u.OnlyChecks()
}

func (u *Use) hasFlag(names string) bool {
	return slices.ContainsFunc(u.Args, func(a Arg) bool {
		return a.Option != "" && a.Text == "" && wordlist.Has(names, a.Option)
	})
}

// AsksForHelp is true of the arguments `--version`, `help build` and `build --help`. It is for a program with no entry.
func AsksForHelp(args []string) bool {
	switch n := len(args); {
	case n == 0:
		return false
	case n == 1 && wordlist.Has("-h -v -V version", args[0]), args[0] == "help":
		return true
	default:
		return (isHelp(args[n-1]) || args[n-1] == "-h") &&
			!slices.ContainsFunc(args[:n-1], func(word string) bool { return !IsName(word) })
	}
}

// IsName reports whether a word can name a subcommand.
func IsName(word string) bool {
	return word != "" && word[0] >= 'a' && len(word) <= 64 &&
		strings.Trim(word, "abcdefghijklmnopqrstuvwxyz0123456789_-:") == ""
}
