package agents

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
	"mvdan.cc/sh/v3/shell"

	"toolgate/compiler/edit"
	"toolgate/runtime/host"
)

// A setting is an entry in the list of hooks of a JSON file.
type setting struct {
	path    string
	host    *host.Host
	format  string // of the entry, for the command
	inShell bool   // the host gives the command to a shell
	filler  string // as for [edit.Item.Take]
}

// onFailure turns a crash or a missing binary into a block, which takes exit code 2 and a message. It is valid in fish too.
const onFailure = ` || /bin/sh -c 'echo "toolgate failed, so the call is blocked; run: toolgate doctor" >&2; exit 2'`

func (s setting) file() string { return s.path }

func (s setting) entry() string { return "the hook" }

func (s setting) command(binary string) string {
	if !s.inShell {
		return binary
	}
	return "'" + strings.ReplaceAll(binary, "'", `'\''`) + "' hook " + s.host.Name + onFailure
}

func (s setting) text(binary string) string {
	return fmt.Sprintf(s.format, quote(s.command(binary)))
}

func (s setting) item() edit.Item {
	return edit.Item{Keys: []string{"hooks", s.host.Hook.Before}, Is: func(entry []byte) bool { return s.binaryOf(entry) != "" }}
}

// binaryOf returns the program that an entry starts, if the entry is toolgate's and holds no other hook.
func (s setting) binaryOf(entry []byte) string {
	var group struct {
		Hooks []struct {
			Command string
			Args    []string
		}
	}
	if json.Unmarshal(entry, &group) != nil || len(group.Hooks) != 1 {
		return ""
	}
	hook := group.Hooks[0]
	words := append([]string{hook.Command}, hook.Args...)
	command, wrapped := strings.CutSuffix(hook.Command, onFailure)
	if hook.Args == nil {
		words, _ = shell.Fields(command, func(string) string { return "" }) // what is no list of words is not ours
	}
	if len(words) == 0 || !slices.Equal(words[1:], []string{"hook", s.host.Name}) {
		return ""
	}
	// Other gates are started with the same words. One that is renamed has written the entry itself.
	if self, _ := Binary(); wrapped || strings.Contains(words[0][strings.LastIndexByte(words[0], '/')+1:], "toolgate") || words[0] == self {
		return words[0]
	}
	return ""
}

func (s setting) put(binary string) edit.Change { return s.item().Put(s.text(binary)) }

func (s setting) take(src []byte) ([]byte, error) {
	rest, err := s.item().Take(s.filler)(src)
	return append([]byte{}, rest...), err
}

func (s setting) binary(src []byte) string {
	entry, _, _ := s.item().Find(src) // a host loads no hook from a file that does not parse
	return s.binaryOf(entry)
}

func (s setting) byHand(binary string) string {
	return fmt.Sprintf("Add this to %s:\n\n\"hooks\": {\n  %q: [\n    %s\n  ]\n}", s.path, s.host.Hook.Before, s.text(binary))
}

// quote writes a string of JSON, which is one of TOML too. Like Codex, it leaves > and & as they are.
func quote(text string) string { return string(hujson.String(text)) }
