package agents

import (
	"os/exec"

	"toolgate/cmd/internal/sandbox"
	"toolgate/compiler/edit"
	"toolgate/runtime/paths"
)

// A prefix is the script through which Claude Code starts its commands, so that the sandbox can hold them.
type prefix struct {
	path  string
	hooks setting // whose first value names it
}

func (p prefix) file() string { return p.path }

func (p prefix) entry() string { return "" }

func (p prefix) settings() []byte {
	src, _ := paths.ReadFile(p.hooks.path, maxSettings) // installing that part says what is wrong
	return src
}

func (p prefix) put(binary string) edit.Change {
	return func([]byte) ([]byte, error) { return []byte(sandbox.PrefixScript(binary)), nil }
}

func (p prefix) take([]byte) ([]byte, error) { return nil, nil }

func (p prefix) binary([]byte) string { return p.hooks.binary(p.settings()) }

// gates is false if the settings name a script that cannot be run, since then no command can.
func (p prefix) gates([]byte, string) bool {
	named := p.hooks.values[0]
	_, err := exec.LookPath(p.path)
	return err == nil || !named.isOurs(named.lookUp(p.settings()))
}

func (p prefix) byHand(binary string) string {
	return "For the sandbox, save this as an executable " + p.path + ", and run this command again:\n\n" +
		sandbox.PrefixScript(binary)
}
