package jev

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/valyala/fastjson"
	"mvdan.cc/sh/v3/syntax"

	"toolgate/cmd/internal/mask"
	"toolgate/runtime/host"
	"toolgate/runtime/host/omp"
)

// ErrNotSent marks a call that stayed on this machine, as opposed to a failure of the service.
var ErrNotSent = errors.New("not sent to Jev")

var (
	errTooLong = errors.New("the call is too long to send whole")
	errShape   = errors.New("its arguments have an unexpected shape")
)

// A field is an argument that may leave the machine, and the filter that it goes through.
type field struct {
	name   string
	filter func(value any) (any, error)
}

// sendable lists all that may leave the machine. A tool's first field is required.
var sendable = [...]struct {
	tool   string
	fields []field
}{
	{"bash", []field{{"command", script}, {"cwd", plain}, {"env", environment}}},
	{"eval", []field{{"code", plain}, {"language", plain}}},
	{"write", []field{{"path", plain}}},
	{"edit", []field{{"operations", plain}}},
	{"ast_edit", []field{{"paths", plain}}},
	{"read", []field{{"path", plain}}},
	{"grep", []field{{"pattern", plain}, {"path", plain}}},
	{"glob", []field{{"path", plain}}},
	{"find", []field{{"query", plain}, {"path", plain}}},
	{"ast_grep", []field{{"pat", plain}, {"path", plain}}},
	{"web_search", []field{{"query", plain}}},
	{"tts", []field{{"output_path", plain}}},
	{"manage_skill", []field{{"action", plain}, {"name", plain}}},
	{"lsp", []field{{"action", plain}, {"file", plain}, {"new_name", plain}, {"apply", plain}, {"query", plain}}},
	{"ida", []field{{"action", plain}, {"db", plain}, {"code", plain}}},
	{"github", []field{
		{"op", plain}, {"repo", plain}, {"branch", plain}, {"pr", plain}, {"path", plain}, {"force", plain}, {"forceWithLease", plain},
	}},
	{"hub", []field{
		{"op", plain}, {"name", plain}, {"application", plain}, {"args", arguments}, {"cwd", plain}, {"env", environment},
		{"text", script}, {"keys", plain}, {"signal", plain},
	}},
	{"debug", []field{
		{"action", plain}, {"program", plain}, {"args", arguments}, {"cwd", plain}, {"pid", plain}, {"host", plain}, {"port", plain},
		{"expression", plain}, {"condition", plain}, {"hit_condition", plain}, {"command", plain}, {"arguments", plain},
	}},
}

// show returns what the model may see of a call.
func show(call Call) (json.RawMessage, error) {
	tool, input, err := unwrap(call)
	if err != nil {
		return nil, err
	}
	shown := map[string]any{}
	for i, f := range fieldsOf(tool) {
		switch value := input[f.name]; {
		case value != nil:
			if shown[f.name], err = f.filter(value); err != nil {
				return nil, err
			}
		case i == 0:
			return nil, fmt.Errorf("it has no %s", f.name)
		}
	}
	if len(shown) == 0 {
		return nil, errors.New("this tool's arguments are unknown, and may hold file contents")
	}
	shown["tool"] = tool
	if encoded := encode(shown); len(encoded) <= maxCall {
		return encoded, nil
	}
	return nil, errTooLong
}

func fieldsOf(tool string) []field {
	for _, entry := range sendable {
		if entry.tool == tool {
			return entry.fields
		}
	}
	return nil
}

// maxChanges is more files than fit in a request.
const maxChanges = 1000

// unwrap returns the call that omp really makes: a write to xd://NAME calls
// that tool, and one to proc://NAME types into a process.
func unwrap(outer Call) (tool string, input map[string]any, err error) {
	arguments, _ := host.Parse(new(fastjson.Parser), outer.Input) // then there are none
	call, _ := omp.Unwrap(host.Call{Tool: outer.Tool, Input: arguments})
	if call.Input == nil || json.Unmarshal(host.JSON(call.Input), &input) != nil {
		return "", nil, errShape
	}
	scheme, name, isURI := strings.Cut(strings.TrimSpace(host.Text(host.Get(call.Input, "path"))), "://")
	switch {
	case call.Tool == "write" && isURI && strings.EqualFold(scheme, "proc"):
		return "hub", map[string]any{"op": "send", "name": name, "text": input["content"]}, nil
	case call.Tool == "edit":
		changes, whole := omp.DescribeEdit(call.Input, maxChanges)
		if input = nil; !whole {
			err = errTooLong
		} else if changes != nil {
			input = map[string]any{"operations": strings.Join(changes, "; ")}
		}
	}
	return call.Tool, input, err
}

// plain passes text, numbers, switches and lists of them. An object could hold anything.
func plain(value any) (any, error) {
	switch value := value.(type) {
	case string:
		return masked(value)
	case bool, float64:
		return value, nil
	case []any:
		shown := make([]any, len(value))
		for i, item := range value {
			var err error
			if shown[i], err = plain(item); err != nil {
				return nil, err
			}
		}
		return shown, nil
	}
	return nil, errShape
}

func script(value any) (any, error) {
	text, ok := value.(string)
	if !ok {
		return nil, errShape
	}
	text, err := withoutFileContents(text)
	if err != nil {
		return nil, err
	}
	return masked(text)
}

// arguments joins a list into a line, because a secret is known by the option before it.
func arguments(value any) (any, error) {
	list, ok := value.([]any)
	if !ok {
		return nil, errShape
	}
	words := make([]string, len(list))
	for i, item := range list {
		var err error
		if words[i], err = shellWord(item); err != nil {
			return nil, err
		}
	}
	return script(strings.Join(words, " "))
}

// environment writes variables as assignments, because a secret is known by its name.
func environment(value any) (any, error) {
	variables, ok := value.(map[string]any)
	if !ok {
		return nil, errShape
	}
	assignments := []any{}
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		word, err := shellWord(variables[name])
		if err != nil {
			return nil, err
		}
		assignments = append(assignments, name+"="+word)
	}
	return plain(assignments)
}

func shellWord(value any) (string, error) {
	text, ok := value.(string)
	if !ok {
		return "", errShape
	}
	return syntax.Quote(text, syntax.LangBash)
}

// masked hides the secrets in text. If that hides more than single words, the
// "secret" could be code or operands dressed up to get past the judge unseen.
func masked(text string) (string, error) {
	if len(text) > maxCall {
		return "", errTooLong
	}
	hidden := mask.Secrets(text)
	for _, separator := range " \t\n;&|<>()`'\"" {
		if strings.Count(hidden, string(separator)) != strings.Count(text, string(separator)) {
			return "", errors.New("a secret in it cannot be masked without hiding what may be code")
		}
	}
	return hidden, nil
}
