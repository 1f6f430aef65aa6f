// Command toolgate decides the tool calls of coding agents: allow, confirm or deny.
package main

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"toolgate/cmd/internal/sandbox"
	"toolgate/cmd/internal/settle"
	"toolgate/cmd/internal/show"
)

// version is set by release builds.
var version string

// softMemoryLimit makes the collector work harder well before a huge call takes the process past its stated limit.
const softMemoryLimit = 180 << 20

// Almost nothing lives in the heap, so it may grow further between collections. A stream gains a sixth for 25 MB more.
const gcPercent, streamGCPercent = 200, 800

func main() {
	sandbox.Main()
	if args := os.Args[1:]; len(args) == 2 && args[0] == "hook" && !strings.HasPrefix(args[1], "-") {
		settle.Hook().Main(args[1]) // once for each tool call, so before cobra, and before the settings below, which stop the world
	}
	debug.SetMemoryLimit(softMemoryLimit)
	debug.SetGCPercent(gcPercent)
	os.Exit(run(os.Args[1:]))
}

// An exit ends the program with a code, after an error if it has one.
type exit struct {
	code int
	err  error
}

func (e exit) Error() string { return fmt.Sprint(e.err) }

// errNo is the end of a command that has already said what is wrong.
var errNo = exit{code: 1}

func usage(format string, args ...any) error { return exit{2, fmt.Errorf(format, args...)} }

func run(args []string) int {
	root, started := newRoot(), false
	root.PersistentPreRun = func(*cobra.Command, []string) { started = true }
	if len(args) == 0 || args[0] != "check" && args[0] != "hook" { // to read the build information would slow their start
		root.Version = buildVersion()
	}
	root.SetArgs(args)
	cmd, err := root.ExecuteC()
	if err == nil {
		return 0
	}
	end, ok := errors.AsType[exit](err)
	if !ok {
		end = exit{1, err}
	}
	if end.err != nil {
		stderr.line("%s %s", stderr.paint(red, "toolgate:"), show.Lines(end.err.Error()))
	}
	if !started { // cobra has refused the flags or the arguments
		stderr.line("See `%s --help`.", cmd.CommandPath())
		return 2
	}
	return end.code
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); version == "" && ok {
		return info.Main.Version
	}
	return version
}
