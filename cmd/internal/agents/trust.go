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

// A trust is the table of Codex's config.toml which says that the user has reviewed a hook.
// Without it, Codex skips the hook in silence.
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

// key names the hook of an event by its file and its place, or the place that it will have.
func (t trust) key(event, binary string) string {
	src, _ := t.hooks.put(binary)(t.hooksFile())
	_, index, _ := t.hooks.item(event).Find(src)
	return fmt.Sprintf("%s:%s:%d:0", t.hooks.path, snakeCase(event), index)
}

func snakeCase(event string) string {
	return strings.ToLower(strings.Replace(event, "ToolUse", "_tool_use", 1))
}

// hash is that of the entry as Codex writes it: compact, with sorted keys and the defaults filled in.
func (t trust) hash(event, binary string) string {
	const entry = `{"event_name":"%s","hooks":[{"async":false,"command":%s,"timeout":30,"type":"command"}]%s}`
	matcher := ""
	if event != t.hooks.host.Hook.Before {
		matcher = `,"matcher":` + quote(t.hooks.matcher())
	}
	text := fmt.Appendf(nil, entry, snakeCase(event), quote(t.hooks.command(event, binary)), matcher)
	return fmt.Sprintf("sha256:%x", sha256.Sum256(text))
}

func (t trust) table(event, binary string) string {
	return fmt.Sprintf("[hooks.state.%s]\ntrusted_hash = %q\n", quote(t.key(event, binary)), t.hash(event, binary))
}

func (t trust) put(binary string) edit.Change {
	var changes []edit.Change
	for _, event := range t.hooks.events() {
		changes = append(changes, t.putOne(event, binary))
	}
	return func(src []byte) ([]byte, error) { return applyAll(src, changes) }
}

func (t trust) gates(src []byte, binary string) bool {
	return changesNothing(t.putOne(t.hooks.host.Hook.Before, binary), src)
}

func (t trust) putOne(event, binary string) edit.Change {
	return func(src []byte) ([]byte, error) {
		key := t.key(event, binary)
		state, _, err := splitState(src, key)
		if err != nil || state["trusted_hash"] == t.hash(event, binary) && state["enabled"] != false {
			return src, err
		}
		rest, table := withoutTable(src, key), t.table(event, binary)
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
	for _, event := range t.hooks.events() {
		key := t.key(event, binary)
		rest := withoutTable(src, key)
		if err := onlyDiffersIn(key, src, rest); err != nil {
			return nil, err
		}
		src = rest
	}
	return src, nil
}

// binary goes by the hook: where that is installed, a missing trust is a fault.
func (t trust) binary([]byte) string { return t.hooks.binary(t.hooksFile()) }

func (t trust) byHand(binary string) string {
	tables, _ := t.put(binary)(nil) // nothing is in the way
	return "Add this to " + t.path + ":\n\n" + strings.TrimSuffix(string(tables), "\n")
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
