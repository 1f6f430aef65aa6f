// Package script reads what is not a command line: package scripts, recipes, Python and JavaScript, SQL, patches.
//
// Each reader takes text and returns plain facts, in time that grows with the text alone. None runs anything.
// They show what a careless program does; one that hides its purpose is only found to be unknown.
package script

import (
	"bytes"
	"errors"
	"iter"
	"path"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
)

// MaxFile is the size of the largest file that is read.
const MaxFile = 4 << 20

// Why a file has no text, if it is there.
var (
	ErrHuge   = errors.New("it is larger than 4 MiB")
	ErrBinary = errors.New("it is not text")
)

type textKey string

// Text returns the text of a file, without a byte order mark. Of one that is too large it returns the first lines, and ErrHuge.
func Text(ws *paths.Workspace, name string) (string, error) {
	type result struct {
		text string
		err  error
	}
	r := paths.Cached(ws, textKey(name), func() result {
		text, err := readText(ws, name)
		return result{text, err}
	})
	return r.text, r.err
}

// headSize is enough to tell a program from a script, and to hold most scripts whole.
const headSize = 16 << 10

func readText(ws *paths.Workspace, name string) (string, error) {
	ws.Budget.Spend(10 * budget.Lookup)
	data, err := paths.ReadFile(name, headSize)
	if first, _, _ := bytes.Cut(data, []byte("\n")); bytes.IndexByte(first, 0) >= 0 { // as bash tells them apart
		return "", ErrBinary
	}
	if len(data) > headSize && ws.Budget.Spend(headSize) {
		data, err = paths.ReadFile(name, MaxFile)
		ws.Budget.Spend(len(data))
	}
	if len(data) > MaxFile {
		data, err = data[:bytes.LastIndexByte(data[:headSize], '\n')+1], ErrHuge
	}
	return strings.ReplaceAll(strings.TrimPrefix(string(data), "\uFEFF"), paths.Hole, ""), err
}

// textIn returns the text of a file in a folder, or nothing.
func textIn(ws *paths.Workspace, dir, name string) string {
	place := ws.Locate(dir, name)
	if !place.Exists || place.Dir {
		return ""
	}
	text, _ := Text(ws, place.Path) // what cannot be read declares nothing
	return text
}

// upward yields a folder and those above it, as far as the project's root if it lies in the project.
func upward(ws *paths.Workspace, dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if !path.IsAbs(dir) || paths.HasHole(dir) {
			return
		}
		for dir = ws.Resolve(dir); path.IsAbs(dir) && yield(dir) && dir != ws.Root && dir != "/"; {
			dir = path.Dir(dir)
		}
	}
}

// lineAt returns the number of the line that holds an offset.
func lineAt(text string, offset int) int { return 1 + strings.Count(text[:offset], "\n") }
