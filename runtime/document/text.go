// Package document reads a file as text, and YAML, JSON and TOML as one kind of tree that keeps line numbers.
// A file that cannot be read whole is an error, never a shorter file.
package document

import (
	"bytes"
	"errors"
	"io/fs"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
)

// MaxText is the size of the largest file that is read.
const MaxText = 4 << 20

// Why a file that is there has no text.
var (
	ErrHuge   = errors.New("it is larger than 4 MiB")
	ErrBinary = errors.New("it is not text")
)

// headSize is enough to tell a program from a script, and to hold most scripts whole.
const headSize = 16 << 10

// Text returns a file's text as UTF-8 with plain line ends. With ErrHuge it returns the first lines.
func Text(ws *paths.Workspace, name string) (string, error) {
	type key string
	type result struct {
		text string
		err  error
	}
	r := paths.Cached(ws, key(name), func() result {
		text, err := read(ws, name)
		return result{text, err}
	})
	return r.text, r.err
}

func read(ws *paths.Workspace, name string) (string, error) {
	ws.Budget.Spend(10 * budget.Lookup)
	data, err := paths.ReadFile(name, headSize)
	text := decode(data)
	if first, _, _ := bytes.Cut(text, []byte("\n")); bytes.IndexByte(first, 0) >= 0 { // as bash tells them apart
		return "", ErrBinary
	}
	if len(data) > headSize && ws.Budget.Spend(headSize) {
		data, err = paths.ReadFile(name, MaxText)
		ws.Budget.Spend(len(data) * budget.Scan)
		if len(data) > MaxText {
			text, err = text[:bytes.LastIndexByte(text, '\n')+1], ErrHuge
		} else {
			text = decode(data)
		}
	}
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err // the caller names the file
	}
	return strings.ReplaceAll(strings.ReplaceAll(string(text), "\r\n", "\n"), paths.Hole, ""), err
}

func decode(data []byte) []byte {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data) // bad bytes are replaced, and are no error
	return text
}
