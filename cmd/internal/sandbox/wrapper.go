package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"

	"toolgate/runtime/rights"
	"toolgate/runtime/secret"
)

// opencode starts the wrapper as its shell. The plugin names the real one, and the line to run in place of the call's.
const (
	shellVariable = "TOOLGATE_SHELL"
	lineVariable  = "TOOLGATE_LINE"
)

// Main returns unless the process was started as the wrapper. Then it becomes a command, or ends as a shell would.
func Main() {
	args, first := os.Args[1:], ""
	if len(args) > 0 {
		first = args[0]
	}
	switch {
	case strings.HasPrefix(first, ticketArgument):
		fail(runTicket(strings.TrimPrefix(first, ticketArgument), args[1:]))
	case first == prefixFlag:
		fail(runPrefix(args[1:]))
	case first == wholeFlag && len(args) == 3:
		fail(runWhole(args[1], args[2]))
	case first == "-c", first == "" && os.Getenv(shellVariable) != "" && isTerminal(os.Stdin):
		fail(runShell(args)) // but no pipe is to hand it text that was not judged
	}
}

func isTerminal(file *os.File) bool {
	info, err := file.Stat()
	return err == nil && info.Mode()&fs.ModeCharDevice != 0
}

func fail(err error) {
	fmt.Fprintln(os.Stderr, "toolgate:", err)
	os.Exit(ExitCode(err))
}

var errNotFound = errors.New("command not found")

// ExitCode returns a shell's code for a command that could not be started.
func ExitCode(err error) int {
	if errors.Is(err, errNotFound) {
		return 127
	}
	return 126
}

func runTicket(argument string, words []string) error {
	at := strings.LastIndexByte(argument, '#')
	index, err := strconv.Atoi(argument[at+1:])
	if at < 0 || err != nil {
		return errors.New("the sandbox's ticket is malformed")
	}
	t, err := load[ticket](argument[:at])
	if err != nil || index < wholeLine || index >= len(t.Grants) {
		return errors.New("the sandbox's ticket for this command is gone; send the call again")
	}
	if index != wholeLine {
		return Exec(t.Grants[index].Rights, words)
	}
	return Exec(t.Line, words)
}

func runShell(args []string) error {
	shell, line := cmp.Or(os.Getenv(shellVariable), os.Getenv("SHELL"), "/bin/sh"), os.Getenv(lineVariable)
	if line != "" && len(args) > 1 {
		args[len(args)-1] = line
	}
	if err := errors.Join(os.Unsetenv(shellVariable), os.Unsetenv(lineVariable)); err != nil {
		return err
	}
	return become(append([]string{shell}, args...))
}

// Exec replaces the process with a command that is held to some rights. It returns only if that fails.
func Exec(r rights.Rights, words []string) error {
	// What cannot be made cannot be granted, and then the command says what it lacks.
	for _, folder := range r.NewFolders {
		mode := fs.FileMode(0o777)
		if folder == r.Temp {
			mode = 0o700
		}
		_ = os.MkdirAll(folder, mode)
	}
	for _, name := range r.NewFiles {
		if file, err := os.OpenFile(name, os.O_CREATE|os.O_EXCL, 0o666); err == nil {
			_ = file.Close()
		}
	}
	if r.Temp != "" {
		_ = os.Setenv("TMPDIR", r.Temp) // it fails only on a NUL
	}
	for _, variable := range os.Environ() {
		if name, value, _ := strings.Cut(variable, "="); r.Sealed && isSecret(name, value) {
			_ = os.Unsetenv(name) // this cannot fail on Unix
		}
	}
	if err := restrict(&r); err != nil {
		return fmt.Errorf("the sandbox cannot start, so the command has not run: %w", err)
	}
	return become(words)
}

// isSecret is also true of an address with a password in it.
func isSecret(name, value string) bool {
	_, address, _ := strings.Cut(value, "://")
	return secret.Name(name) || secret.Address(name) || strings.Contains(address, "@")
}

// become starts a command in place of this process, as a shell would.
func become(words []string) error {
	if len(words) == 0 {
		return errNotFound
	}
	file := words[0]
	if !strings.Contains(file, "/") {
		var err error
		if file, err = exec.LookPath(file); err != nil && !errors.Is(err, exec.ErrDot) {
			return fmt.Errorf("%s: %w", words[0], errNotFound)
		}
	}
	err := syscall.Exec(file, words, os.Environ())
	if errors.Is(err, syscall.ENOEXEC) { // a script with no #! line
		return become(slices.Concat([]string{"bash", file}, words[1:]))
	}
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: %w: %w", words[0], errNotFound, err)
	}
	return fmt.Errorf("%s: %w", words[0], err)
}
