package jev

import (
	"encoding/json"
	"errors"
	"strings"

	"toolgate/bundle"
	"toolgate/cmd/internal/mask"
	"toolgate/runtime"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
)

// ErrNotSent marks a call that stayed on this machine, as opposed to a failure of the service.
var ErrNotSent = errors.New("not sent to Jev")

var (
	errTooLong = errors.New("the call is too long to send whole")
	errUnknown = errors.New("this tool's arguments are unknown, and may hold file contents")
	errScript  = errors.New("what is unknown lies in a file that it runs")
)

// An operation is all that may leave the machine of one [op.Operation].
type operation struct {
	Tool     string   `json:"tool"`
	Command  string   `json:"command,omitempty"`
	Dir      []string `json:"cwd,omitempty"`
	Env      []string `json:"env,omitempty"`
	Language string   `json:"language,omitempty"`
	Code     string   `json:"code,omitempty"`
	Inputs   []string `json:"inputs,omitempty"`
}

// show returns what the model may see of a call.
func show(v *runtime.Verdict, projectDir string) (json.RawMessage, error) {
	for _, concern := range v.Concerns {
		if c := concern.Command; !concern.Sure && c != nil && inFile(c) {
			return nil, errScript
		}
	}
	var all []operation
	for i := range v.Operations {
		shown, err := showOperation(v, &v.Operations[i], projectDir)
		if err != nil {
			return nil, err
		}
		all = append(all, shown)
	}
	if len(all) == 0 {
		return nil, errUnknown
	}
	encoded := encode(all[0])
	if len(all) > 1 {
		encoded = encode(map[string]any{"operations": all})
	}
	if len(encoded) > maxCall {
		return nil, errTooLong
	}
	return encoded, nil
}

func showOperation(v *runtime.Verdict, o *op.Operation, projectDir string) (shown operation, err error) {
	shown.Tool = o.Tool
	switch {
	case o.UnknownShape, o.Tool == bundle.SpawnAgent, strings.HasPrefix(o.Tool, bundle.MCPPrefix):
		return shown, errUnknown
	case o.Line != nil && o.Script != nil:
		known := mask.Of(v)
		shown.Tool, shown.Env = "bash", mask.Record(known, o.Line.Assigns)
		if dirs := o.Line.Dirs; len(dirs) != 1 || dirs[0] != projectDir {
			for _, dir := range dirs {
				shown.Dir = append(shown.Dir, known.Text(paths.Show(dir)))
			}
		}
		shown.Command, err = showLine(v, o, known)
	case o.Code != nil:
		shown.Language = o.Code.Language
		shown.Code, err = showCode(o.Code.Text)
	case len(o.Inputs) == 0:
		return shown, errUnknown
	}
	for _, input := range o.Inputs {
		name, err := showCode(paths.Show(input.Name))
		if err != nil {
			return shown, err
		}
		shown.Inputs = append(shown.Inputs, name)
	}
	return shown, err
}

func showCode(text string) (string, error) {
	if len(text) > maxCall {
		return "", errTooLong
	}
	if masked := mask.Text(text); hidesOnlyWords(text, masked) {
		return masked, nil
	}
	return "", errors.New("a secret in it cannot be masked without hiding what may be code")
}

// hidesOnlyWords is false if masking has taken more than single words. That could be code, dressed up as a secret to pass unseen.
func hidesOnlyWords(text, masked string) bool {
	for _, separator := range " \t\n;&|<>()`'\"" {
		if strings.Count(masked, string(separator)) != strings.Count(text, string(separator)) {
			return false
		}
	}
	return true
}
