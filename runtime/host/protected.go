package host

import "strings"

// A Protection lists the ways to switch the gate off in a host, or to have it run code without a tool call.
// The gate asks before an agent takes one, in whichever host, and doctor looks for those that are taken.
// Lists are separated by spaces.
type Protection struct {
	// ConfigDir returns the folder of the user's settings.
	// If a variable moves it, it still goes by its usual name in Files and Switches.
	ConfigDir func(home string, getenv func(string) string) string
	// Gate is the file in that folder that loads the gate.
	Gate  string
	Files []Files

	// Variables change which settings and hooks the host loads, or what it runs.
	Variables string
	// EnvFiles are the files of a project that the host fills its environment from:
	// dotenv files, or JSON with an env block.
	EnvFiles string
	// EnvAbove says that it looks for them in the folders above, too.
	EnvAbove bool

	// FolderFiles are the files of a project in which FolderKey, the end of a setting's name,
	// adds folders to a session.
	FolderFiles, FolderKey string

	// Programs are the names of the host's command and of its package.
	Programs string
	// Flags start it without the gate, or with other settings.
	// FLAG=word does so only if its value holds the word, and FLAG!=word if not.
	Flags string

	Switches []Switch
}

// UsualDir returns ConfigDir where no variable moves it.
func (p *Protection) UsualDir(home string) string {
	return p.ConfigDir(home, func(string) string { return "" })
}

// Files are protected files and folders. Letter case does not matter: their names are written in lower case.
type Files struct {
	// In are the folders that hold them. One that begins with a dot counts wherever it lies,
	// since a host can be started anywhere.
	// A * stands for one name. With none, every folder counts.
	In string
	// Names are the entries of those folders. With none, all are protected but those of Except.
	Names, Except string

	// OnlyRun says that the host runs them, and that the gate does not need them: deleting one is harmless.
	OnlyRun bool
	// Keys, if there are any, limit the protection to a file that holds one of these words, or may come to.
	Keys string
	// Heeded, if it is set, returns the part of a whole file's text in which the keys count.
	Heeded func(text string) string
}

// A Switch is a setting that keeps a host from gating its calls.
type Switch struct {
	// Files are relative to the project, or begin with / or ~/. They may be globs.
	// With none, Key is a variable of the user's.
	Files string
	// Key is the path of the setting, such as hooksConfig.enabled.
	// With none, any such file counts, or a folder that is not empty.
	Key string
	// Holds is a text that the setting's value must hold, if not every value counts.
	Holds string
	// NoList says that only a value that is no list counts.
	NoList bool

	Does string // such as "turns all hooks off"
	Fix  string // another than taking it out, if there is one
	// Mild says that the gate still loads.
	Mild bool
}

// RewritesCalls is what a project's own hooks can do.
const RewritesCalls = "has hooks that could change a call after its verdict"

// MayHideKey reports whether a text has an escape, of JSON, TOML, YAML or printf, that stands for an ASCII letter.
func MayHideKey(text string) bool {
	for escape := range strings.FieldsSeq(`\u00 \U000000 \u000000 \x`) {
		for rest, found := text, true; found; {
			if _, rest, found = strings.Cut(rest, escape); found && rest != "" && '4' <= rest[0] && rest[0] <= '7' {
				return true
			}
		}
	}
	return false
}
