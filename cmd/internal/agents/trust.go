package agents

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"toolgate/compiler/edit"
	"toolgate/runtime/paths"
)

// A trust is the table of Codex's config.toml which says that the user has reviewed a hook. Without it, Codex skips the hook in silence.
type trust struct {
	path  string
	hooks setting
}

func (t trust) file() string { return t.path }

func (t trust) entry() string { return "the hook's trust" }

func (t trust) hooksFile() []byte {
	src, _ := paths.ReadFile(t.hooks.path, maxSettings) // installing that part has said what is wrong
	return src
}

// key names the hook by its file and its place, or the place that it will have.
func (t trust) key(binary string) string {
	src, _ := t.hooks.put(binary)(t.hooksFile())
	_, index, _ := t.hooks.item().Find(src)
	return fmt.Sprintf("%s:pre_tool_use:%d:0", t.hooks.path, index)
}

// hash is that of the entry as Codex writes it: compact, with sorted keys and the defaults filled in.
func (t trust) hash(binary string) string {
	const entry = `{"event_name":"pre_tool_use","hooks":[{"async":false,"command":%s,"timeout":30,"type":"command"}]}`
	return fmt.Sprintf("sha256:%x", sha256.Sum256(fmt.Appendf(nil, entry, quote(t.hooks.command(binary)))))
}

func (t trust) table(binary string) string {
	return fmt.Sprintf("[hooks.state.%s]\ntrusted_hash = %q\n", quote(t.key(binary)), t.hash(binary))
}

func (t trust) put(binary string) edit.Change {
	return func(src []byte) ([]byte, error) {
		key := t.key(binary)
		state, _, err := splitState(src, key)
		if err != nil || state["trusted_hash"] == t.hash(binary) && state["enabled"] != false {
			return src, err
		}
		rest, table := withoutTable(src, key), t.table(binary)
		if len(rest) > 0 && !bytes.HasSuffix(rest, []byte("\n")) {
			table = "\n" + table
		}
		if len(rest) > 0 {
			table = "\n" + table
		}
		if bytes.Contains(src, []byte("\r\n")) {
			table = strings.ReplaceAll(table, "\n", "\r\n")
		}
		edited := slices.Concat(rest, []byte(table))
		return edited, onlyDiffersIn(key, src, edited)
	}
}

func (t trust) take(src []byte) ([]byte, error) {
	binary := t.binary(src)
	if binary == "" {
		return append([]byte{}, src...), nil
	}
	key := t.key(binary)
	rest := withoutTable(src, key)
	return rest, onlyDiffersIn(key, src, rest)
}

// binary goes by the hook: where that is installed, a missing trust is a fault.
func (t trust) binary([]byte) string { return t.hooks.binary(t.hooksFile()) }

func (t trust) byHand(binary string) string {
	return "Add this to " + t.path + ":\n\n" + strings.TrimSuffix(t.table(binary), "\n")
}

// splitState returns the state of one hook, and all else that a file says.
func splitState(src []byte, key string) (state, rest map[string]any, err error) {
	rest = map[string]any{}
	if err := toml.Unmarshal(bytes.TrimPrefix(src, []byte("\ufeff")), &rest); err != nil {
		return nil, nil, fmt.Errorf("not valid TOML: %w", err)
	}
	hooks, _ := rest["hooks"].(map[string]any)
	states, _ := hooks["state"].(map[string]any)
	state, _ = states[key].(map[string]any)
	if delete(states, key); len(states) == 0 {
		delete(hooks, "state")
	}
	if hooks != nil && len(hooks) == 0 {
		delete(rest, "hooks")
	}
	return state, rest, nil
}

// withoutTable drops the header and the keys of a hook's table, with the blank line above it. Comments stay.
func withoutTable(src []byte, key string) []byte {
	rest, previous, inside := []byte{}, []byte{}, false
	for line := range bytes.Lines(src) {
		text := bytes.TrimSpace(line)
		if bytes.HasPrefix(text, []byte("[")) {
			state, _, _ := splitState(text, key)
			if inside = state != nil; inside && len(bytes.TrimSpace(previous)) == 0 {
				rest = bytes.TrimSuffix(rest, previous)
			}
		}
		if !inside || len(text) == 0 || text[0] == '#' {
			rest = append(rest, line...)
		}
		previous = line
	}
	return rest
}

// onlyDiffersIn checks an edit that was made on lines against what the parser reads.
func onlyDiffersIn(key string, before, after []byte) error {
	_, old, err := splitState(before, key)
	if err != nil {
		return err
	}
	if _, edited, err := splitState(after, key); err != nil || !reflect.DeepEqual(old, edited) {
		return errors.New("its hooks are written as an inline table, which toolgate does not edit")
	}
	return nil
}
