package op

import (
	"strings"

	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/wordlist"
)

// RunsUnread reports whether the command itself runs code that the gate has not read in full: a test, a build, a
// script. A script counts even if it was followed, since it may compute its paths. What git's hooks run is not
// considered here.
func (c *Command) RunsUnread() bool {
	if c.Redirect || c.Elsewhere || c.NeedsNoRule || len(c.Words) == 0 {
		return false
	}
	use := &c.Use
	sure, possible := use.Effects()
	switch does := sure | possible; {
	case len(c.Gaps) > 0, isLocalProgram(c.Words[0]):
		return true
	case len(use.Chain) == 0 && c.IsBuiltin():
		return false
	case does.Is(program.RunUnknown):
		return true
	case len(use.Owns())+len(use.Reads()) > 0 && program.Find(c.Name()) == nil:
		return true // the policy gives it rights, to be held to
	case use.Program() == "git":
		return false
	case does.Is(program.Builds), does.Is(program.InstallPackage) && !does.Is(program.ChangeSystem):
		return true
	case use.Toolchain() && does.Is(program.InstallPackage|program.Publish|program.ChangeRemote|program.DestroyData):
		return true
	case use.Language().OfTasks() && use.OnlyReports(): // make -n still runs $(shell ...)
		return true
	case use.Traits.Is(program.SameShell), use.Language().OfQueries():
		return !c.Followed && use.Has(program.Runs)
	case use.Traits.Is(program.Shell):
		return use.Has(program.Runs) || len(c.Inner) == 0
	}
	hasUnreadCode := use.Has(program.Code) && !c.Followed
	return hasUnreadCode || use.Traits.Is(program.Interpreter) || use.Has(program.Runs|program.Task)
}

// builtins are those of bash's and zsh's own commands that no program can stand in for.
const builtins = ". : alias bg break builtin cd command continue declare dirs disown eval exec exit export fg " +
	"getopts hash jobs let local mapfile popd pushd read readarray readonly return set shift shopt source trap " +
	"type typeset ulimit umask unalias unset wait bind caller compgen complete enable fc help history times " +
	"autoload emulate functions noglob print rehash setopt unsetopt whence where"

// IsBuiltin reports whether a command is the shell's own.
func (c *Command) IsBuiltin() bool { return len(c.Words) > 0 && wordlist.Has(builtins, c.Words[0]) }

// isLocalProgram is true of ./ls, which only shares its name with a known program.
func isLocalProgram(word string) bool {
	top, _, _ := strings.Cut(strings.TrimPrefix(word, "/"), "/")
	isSystems := wordlist.Has(paths.ProgramFolders, top) && top != "dev" && top != "proc"
	isInstalled := strings.HasPrefix(word, "/") && isSystems && !strings.Contains(word, "..")
	return strings.Contains(word, "/") && !isInstalled
}

// Outermost returns the command of the line that leads to this one.
func (c *Command) Outermost() *Command {
	for c.Parent != nil {
		c = c.Parent
	}
	return c
}

// Is reports whether two commands are the same one, though they may come from two readings of a line.
func (c *Command) Is(other *Command) bool { return c.Written == other.Written && c.Dir == other.Dir }
