package sandbox

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"toolgate/runtime/host"
	"toolgate/runtime/op"
)

// Claude Code starts each shell tool call, hook and MCP server through a prefix, with one argument: a script. A call's
// script is `... && eval 'LINE' && pwd -P >| FILE`. It tells no call's id, so a ticket is named for its folder and
// line.

const (
	prefixVariable  = "CLAUDE_CODE_SHELL_PREFIX"
	sessionVariable = "CLAUDE_CODE_SESSION_ID"
	prefixFlag      = "--shell"
	wholeFlag       = "--shell-whole" // takes a ticket and a script

	// waiting ends the name of a ticket whose line has not yet run. The ticket of a line that runs free is empty.
	waiting = ".waiting"
)

// PrefixFile is the prefix, in Claude Code's folder. For an MCP server the variable must be a file's name, with no
// option after it.
const PrefixFile = "hooks/toolgate-shell"

// PrefixScript returns the text of PrefixFile.
func PrefixScript(binary string) string {
	return "#!/bin/sh\n# toolgate's sandbox. `toolgate install claude` writes this file.\n" +
		"[ -x " + quote(binary) + " ] && exec " + quote(binary) + " " + prefixFlag + ` "$@"` + "\n" +
		`exec "${SHELL:-sh}" -c "$*"` + "\n"
}

// IsPrefix reports whether a value of CLAUDE_CODE_SHELL_PREFIX names toolgate's.
func IsPrefix(value string) bool {
	return filepath.IsAbs(value) && strings.HasSuffix(value, "/"+PrefixFile)
}

// lostPrefix reports whether a project's settings have blanked the prefix, or put their own.
func (c *Call) lostPrefix() bool {
	_, isSet := os.LookupEnv(prefixVariable)
	return c.usesPrefix() && isSet && c.Getenv(prefixVariable) == "" && Missing() == ""
}

func (c *Call) usesPrefix() bool { return c.Host == "claude" }

func (c *Call) prefixTicket(line string) string {
	dir := c.Dir
	if dir == "" && c.Gate != nil {
		dir = c.Gate.Workspace.Cwd
	}
	return prefixTicket(c.Store, c.Session, dir, line)
}

func prefixTicket(store, session, dir, line string) string {
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	return ticketsOf(store, session) + "/" + digest(dir) + "-" + digest(line)
}

// markFree tells the prefix that a line needs no confining, and so is not one whose text the host has changed.
func (c *Call) markFree(o *op.Operation) {
	_ = save(c.prefixTicket(o.Line.Text)+waiting, nil, ticketLife) // without it, the line is at worst confined
}

// ranTicket returns the ticket with which a call has run. Its line may have left the folder that it began in.
func (c *Call) ranTicket() string {
	return newest(ticketsOf(c.Store, c.Session), "-"+digest(c.text("command")))
}

// newest returns the file of a folder that is not empty, has some ending, and was written last.
func newest(folder, ending string) (file string) {
	entries, _ := os.ReadDir(folder) // a session with no tickets has none
	var latest time.Time
	for _, entry := range entries {
		if !strings.HasSuffix(entry.Name(), ending) {
			continue
		}
		if info, err := entry.Info(); err == nil && info.Size() > 0 && info.ModTime().After(latest) {
			file, latest = folder+"/"+entry.Name(), info.ModTime()
		}
	}
	return file
}

// runPrefix runs a script of Claude Code's. Only a call with a ticket is changed.
func runPrefix(args []string) error {
	if len(args) != 1 { // omp reads the same variable, and puts it before a line's words
		return become(args)
	}
	script := args[0]
	if !strings.Contains(script, "eval ") || !strings.Contains(script, "pwd -P") {
		return become([]string{"/bin/sh", "-c", script})
	}
	_ = os.Unsetenv(prefixVariable) // an omp that the call starts would take it for its own; this cannot fail on Unix
	shell := claudeShell(script)
	file, start, end := findTicket(script)
	if file == "" {
		return become([]string{shell, "-c", script})
	}
	t, err := load[ticket](file)
	binary, missing := os.Executable()
	switch {
	case err != nil || missing != nil:
		return errors.Join(err, missing)
	case len(t.Grants) == 0 && !t.Whole:
		return become([]string{shell, "-c", script})
	case end == 0:
		return runWhole(file, script)
	}
	w := wrapper{binary, file}
	line, _ := unquote(script[start:])
	before, spliced := script[:start-len("eval ")], "eval "+quote(w.splice(t, line))+script[end:]
	if t.Whole {
		return runWhole(file, before+spliced)
	}
	return become([]string{shell, "-c", before + w.guard(t) + spliced, shell, script})
}

// runWhole confines a script as one. It may still say where it has ended, in the file that Claude Code has chosen.
func runWhole(file, script string) error {
	t, err := load[ticket](file)
	if err != nil {
		return err
	}
	r := t.Line
	name, _ := unquote(script[strings.LastIndex(script, ">| ")+len(">| "):])
	if folder, err := filepath.EvalSymlinks(filepath.Dir(name)); err == nil && strings.HasSuffix(name, "-cwd") {
		name = folder + "/" + filepath.Base(name)
		r.NewFiles, r.Write = append(r.NewFiles, name), append(r.Write, name)
	}
	return Exec(r, []string{claudeShell(script), "-c", script})
}

// guard has the shell confine the whole script, which is its $1, if the user has an alias or a function for a wrapped
// name.
func (w wrapper) guard(t *ticket) string {
	tests := "false"
	for _, g := range t.Grants {
		tests += " || alias -- " + quote(g.Name) + " || typeset -f -- " + quote(g.Name)
	}
	again := quote(w.program) + " " + wholeFlag + " " + quote(w.ticket)
	return "if { " + tests + "; } >/dev/null 2>&1; then exec " + again + ` "$1"; fi && set -- && `
}

// findTicket returns the ticket for a script, if it is to be confined, and where the quoted line stands in it. If no
// ticket is for that very line, the host may have changed its text: then one that waits holds for the whole script.
func findTicket(script string) (file string, start, end int) {
	home, _ := os.UserHomeDir() // without it, no hook has written one
	store, session := home+"/"+host.StoreDir, os.Getenv(sessionVariable)
	dir, _ := syscall.Getwd()
	for {
		at := strings.Index(script[start:], "eval ")
		if at < 0 {
			break
		}
		start += at + len("eval ")
		line, length := unquote(script[start:])
		file = prefixTicket(store, session, dir, line)
		if info, err := os.Stat(file + waiting); err == nil && info.Size() == 0 {
			_, _ = os.Remove(file+waiting), os.Remove(file) // so that the call is not taken for an earlier one
			return "", 0, 0
		} else if err == nil {
			return use(file + waiting), start, start + length
		}
		if info, err := os.Stat(file); err == nil && time.Since(info.ModTime()) < time.Minute {
			return file, start, start + length // the same call was sent twice at once
		}
		start += length
	}
	if file = newest(ticketsOf(store, session), waiting); file == "" {
		return "", 0, 0
	}
	return use(file), 0, 0
}

// use marks a ticket as one that has run, and returns its name. In Claude Code's own sandbox, the store cannot be
// written.
func use(file string) string {
	if used := strings.TrimSuffix(file, waiting); os.Rename(file, used) == nil {
		return used
	}
	return file
}

// claudeShell returns the shell that Claude Code has written a script for.
func claudeShell(script string) string {
	name := "bash"
	_, snapshot, found := strings.Cut(script[:strings.Index(script, "eval ")+1], "/snapshot-")
	if strings.HasPrefix(snapshot, "zsh-") || !found && strings.HasSuffix(os.Getenv("SHELL"), "zsh") {
		name = "zsh"
	}
	for _, shell := range []string{os.Getenv("CLAUDE_CODE_SHELL"), os.Getenv("SHELL")} {
		if strings.Contains(filepath.Base(shell), name) {
			return shell
		}
	}
	return name
}

// unquote reads the shell word that a text begins with, and returns it with its length there. It expands nothing.
func unquote(text string) (word string, length int) {
	var out []byte
	var open byte
	for ; length < len(text); length++ {
		switch c, next := text[length], text[min(length+1, len(text)-1)]; {
		case open != 0 && c == open:
			open = 0
		case open == 0 && (c == '\'' || c == '"'):
			open = c
		case open == 0 && (c == ' ' || c == '\n'):
			return string(out), length
		case c == '\\' && (open == 0 || open == '"' && strings.IndexByte("\"\\$`", next) >= 0):
			out, length = append(out, next), length+1
		default:
			out = append(out, c)
		}
	}
	return string(out), min(length, len(text))
}
