package program

import "strings"

// What an option that the table lacks is for, by the globs that its name fits.
const (
	outputNames = "o out* dest* target* save* export* write* log-file logfile *-out *-output *-dest"
	loadedNames = "env env-file* envfile env-path dotenv* *key *key-file *keyfile *cert *cert-file *certfile " +
		"*credentials *credentials-file kubeconfig identity*"
)

// SaysOutput reports whether an option's name says that its value is where to write.
func SaysOutput(option string) bool { return isNamed(option, outputNames) }

// SaysLoaded reports whether it says that its value is a file that is only loaded, as --env-file does.
func SaysLoaded(option string) bool { return isNamed(option, loadedNames) }

func isNamed(option, globs string) bool {
	return strings.HasPrefix(option, "-") && matchesAny(globs, strings.ToLower(strings.TrimLeft(option, "-")))
}
