package agents

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
	"github.com/valyala/fastjson"
	"mvdan.cc/sh/v3/shell"

	"toolgate/compiler/edit"
	"toolgate/compiler/jsonc"
	"toolgate/runtime/host"
)

// A setting is toolgate's share of a JSON file: an entry in the list of hooks of each event, and some values.
type setting struct {
	path          string
	host          *host.Host
	before, after string // the formats of the entries, for the command and the matcher
	inShell       bool   // the host gives the command to a shell
	filler        string // as for [edit.Item.Take]
	values        []value
}

// A value is set only where the user has none of their own.
type value struct {
	keys edit.Member
	text string                 // as JSON
	ours func(text string) bool // nil if it stays once it is there
}

// onFailure turns a crash or a missing binary into a block, which takes exit code 2 and a message.
// It is valid in fish too.
const onFailure = ` || /bin/sh -c 'echo "toolgate failed, so the call is blocked; run: toolgate doctor" >&2; exit 2'`

func (s setting) file() string { return s.path }

func (s setting) entry() string { return "the hook" }

// events begins with the one before a call.
func (s setting) events() []string {
	return strings.Fields(s.host.Hook.Before + " " + s.host.Hook.After)
}

func (s setting) command(event, binary string) string {
	if !s.inShell {
		return binary
	}
	command := "'" + strings.ReplaceAll(binary, "'", `'\''`) + "' hook " + s.host.Name
	if event == s.host.Hook.Before {
		command += onFailure
	}
	return command
}

// matcher picks the tools that can change something, so that a read starts no second process.
func (s setting) matcher() string {
	mcp := s.host.MCP.Prefix + ".+"
	if s.host.MCP.Prefix == "" {
		mcp += s.host.MCP.Separator + ".+"
	}
	return "^(" + strings.Join(append(s.host.ChangingTools(), mcp), "|") + ")$"
}

func (s setting) text(event, binary string) string {
	if event == s.host.Hook.Before {
		return fmt.Sprintf(s.before, quote(s.command(event, binary)))
	}
	return fmt.Sprintf(s.after, quote(s.matcher()), quote(s.command(event, binary)))
}

func (s setting) item(event string) edit.Item {
	return edit.Item{Keys: []string{"hooks", event}, Is: func(entry []byte) bool { return s.binaryOf(entry) != "" }}
}

// binaryOf returns the program that an entry starts, if the entry is toolgate's and holds no other hook.
func (s setting) binaryOf(entry []byte) string {
	type command struct {
		Command string
		Args    []string
	}
	var group struct {
		command // Cursor's entries are no groups
		Hooks   []command
	}
	if json.Unmarshal(entry, &group) != nil || len(group.Hooks) > 1 {
		return ""
	}
	hook := append(group.Hooks, group.command)[0]
	words := append([]string{hook.Command}, hook.Args...)
	line, wrapped := strings.CutSuffix(hook.Command, onFailure)
	if hook.Args == nil {
		words, _ = shell.Fields(line, func(string) string { return "" }) // what is no list of words is not ours
	}
	if len(words) == 0 || !slices.Equal(words[1:], []string{"hook", s.host.Name}) {
		return ""
	}
	if wrapped || isToolgate(words[0]) {
		return words[0]
	}
	return ""
}

// isToolgate tells it from other gates, which are started with the same words.
// One that is renamed has written the entry itself.
func isToolgate(program string) bool {
	self, _ := Binary() // without it, only the name counts
	isSelf := self != "" && strings.TrimSuffix(program, "-hook") == self
	return isSelf || strings.Contains(filepath.Base(program), "toolgate")
}

// lookUp returns what a file has at a value's keys, or nil.
func (v value) lookUp(src []byte) *fastjson.Value {
	tree, failure := jsonc.Parse(jsonc.Decode(src))
	if failure != nil || tree.Value == nil {
		return nil
	}
	tree.Standardize()
	found, _ := fastjson.ParseBytes(tree.Pack()) // it has just been parsed
	for _, key := range v.keys {
		found = host.Get(found, key)
	}
	return found
}

func (v value) isOurs(found *fastjson.Value) bool { return v.ours != nil && v.ours(host.Text(found)) }

func (s setting) put(binary string) edit.Change {
	return func(src []byte) ([]byte, error) {
		var changes []edit.Change
		for _, event := range s.events() {
			changes = append(changes, s.item(event).Put(s.text(event, binary)))
		}
		for _, v := range s.values {
			if found := v.lookUp(src); found == nil || v.isOurs(found) && quote(host.Text(found)) != v.text {
				changes = append(changes, v.keys.Put(v.text))
			}
		}
		return applyAll(src, changes)
	}
}

func (s setting) take(src []byte) ([]byte, error) {
	var changes []edit.Change
	for _, event := range s.events() {
		changes = append(changes, s.item(event).Take(s.filler))
	}
	for _, v := range s.values {
		if v.isOurs(v.lookUp(src)) {
			changes = append(changes, v.keys.Take())
		}
	}
	rest, err := applyAll(src, changes)
	return append([]byte{}, rest...), err
}

func applyAll(src []byte, changes []edit.Change) (_ []byte, err error) {
	for _, change := range changes {
		if src, err = change(src); err != nil {
			return nil, err
		}
	}
	return src, nil
}

func (s setting) binary(src []byte) string {
	entry, _, _ := s.item(s.host.Hook.Before).Find(src) // a host loads no hook from a file that does not parse
	return s.binaryOf(entry)
}

func (s setting) gates(src []byte, binary string) bool {
	event := s.host.Hook.Before
	return changesNothing(s.item(event).Put(s.text(event, binary)), src)
}

func (s setting) byHand(binary string) string {
	whole, _ := s.put(binary)(nil) // nothing is in the way
	lines := strings.Split(strings.TrimSpace(string(whole)), "\n")
	return "Add this to " + s.path + ":\n\n" + strings.Join(lines[1:len(lines)-1], "\n")
}

// quote writes a string of JSON, which is one of TOML too. Like Codex, it leaves > and & as they are.
func quote(text string) string { return string(hujson.String(text)) }
