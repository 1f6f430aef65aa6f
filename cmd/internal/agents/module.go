package agents

import (
	"bytes"
	"encoding/json"

	"toolgate/cmd/internal/hook"
	"toolgate/compiler/edit"
)

// A module is a file of TypeScript that is all toolgate's: the pipe, and a host's adapter.
type module struct{ path, adapter string }

func (m module) file() string { return m.path }

func (m module) entry() string { return "" }

func (m module) put(binary string) edit.Change {
	return func([]byte) ([]byte, error) { return []byte(hook.Module(m.adapter, binary)), nil }
}

func (m module) take([]byte) ([]byte, error) { return nil, nil }

func (m module) binary(src []byte) (binary string) {
	if _, rest, ok := bytes.Cut(src, []byte("const BINARY: string = ")); ok {
		_ = json.NewDecoder(bytes.NewReader(rest)).Decode(&binary) // it stays empty
	}
	return binary
}

func (m module) gates(src []byte, binary string) bool { return changesNothing(m.put(binary), src) }

func (m module) byHand(string) string {
	return "Install it with HOME set to an empty folder, and have whatever manages this place copy the file from there."
}
