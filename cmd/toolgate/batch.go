package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"toolgate/cmd/internal/stream"
	"toolgate/compiler/jsonc"
)

// A batch is the calls that `classify` labels.
type batch struct {
	ProjectDir string      `json:"project_dir"`
	Calls      []batchCall `json:"calls"`
}

type batchCall struct {
	ID    string          `json:"id"`
	Tool  string          `json:"tool"`
	Input json.RawMessage `json:"input"`
}

// readBatch reads a file, or for "-" standard input.
func readBatch(name string) (b batch, err error) {
	file := os.Stdin
	if name != "-" {
		if file, err = os.Open(name); err != nil {
			return b, err
		}
	}
	data, err := io.ReadAll(io.LimitReader(file, stream.MaxLine+1))
	if err := cmp.Or(err, file.Close()); err != nil {
		return b, err
	}
	if len(data) > stream.MaxLine {
		return b, fmt.Errorf("%s is larger than %d MiB", name, stream.MaxLine>>20)
	}
	err = json.Unmarshal(jsonc.Decode(data), &b)
	if _, wrongType := errors.AsType[*json.UnmarshalTypeError](err); wrongType {
		err = errors.New(`it must be {"project_dir", "calls": [{"id", "tool", "input"}]}, with strings for ids`)
	}
	if err != nil {
		return b, fmt.Errorf("%s is not a batch: %w", name, err)
	}
	return b, b.validate()
}

func (b batch) validate() error {
	ids := map[string]bool{}
	for i, call := range b.Calls {
		if call.ID == "" || call.Tool == "" || !strings.HasPrefix(string(call.Input), "{") {
			return fmt.Errorf("call %d needs an id, a tool and an input object", i+1)
		} else if ids[call.ID] {
			return fmt.Errorf("two calls have the id %.40q", call.ID)
		}
		ids[call.ID] = true
	}
	if len(ids) == 0 {
		return errors.New("the batch has no calls")
	}
	return nil
}
