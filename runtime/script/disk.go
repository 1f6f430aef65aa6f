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
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
	"toolgate/runtime/secret"
)

// MaxFile is the size of the largest file that is read.
const MaxFile = 4 << 20

// Why a file has no text, if it is there.
var (
	ErrHuge   = errors.New("it is larger than 4 MiB")
	ErrBinary = errors.New("it is not text")
)

type textKey string

// Text returns the text of a file, without a byte order mark or CRs. Of one that is too large it returns the first lines, and ErrHuge.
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
	text := strings.ReplaceAll(strings.TrimPrefix(string(data), "\uFEFF"), "\r\n", "\n")
	return strings.ReplaceAll(text, paths.Hole, ""), err
}

// A Disk is the files as they will be when a command runs.
type Disk struct {
	*paths.Workspace
	// Written returns what the line has put into a file, if that is known. It may be nil.
	Written func(name string) (text string, ok bool)
	// Added are the scripts that earlier commands of the line have put into a package.json.
	Added []AddedScript
}

func (d Disk) written(name string) (string, bool) {
	if d.Written == nil {
		return "", false
	}
	return d.Written(name)
}

// text returns the text of a file in a folder, or nothing. No file of secrets is read, so that none can get into a verdict.
func (d Disk) text(dir, name string) string {
	place := d.Locate(dir, name)
	if text, ok := d.written(place.Path); ok {
		return text
	}
	if !place.Exists || place.Dir || secret.Place(&place) {
		return ""
	}
	text, err := Text(d.Workspace, place.Path) // what cannot be opened declares nothing
	if errors.Is(err, ErrHuge) {
		d.Budget.Exhaust()
	}
	return text
}

// find returns the first of some names that is a file in a folder.
func (d Disk) find(dir, names string) (file, text string) {
	for name := range strings.FieldsSeq(names) {
		if text := d.text(dir, name); text != "" {
			return dir + "/" + name, text
		}
	}
	return "", ""
}

// maxParsed bounds memory: a parsed value takes some hundred bytes, however short its text.
const maxParsed = 1 << 20

type parsedKey[T any] struct{ name string }

// parsed returns what a parser makes of a file, which is remembered for as long as the rest of the disk is.
func parsed[T any](d Disk, dir, name string, parse func(string) T) T {
	load := func() (none T) {
		text := d.text(dir, name)
		if len(text) > maxParsed {
			d.Budget.Exhaust()
		}
		if text == "" || !d.Budget.Spend(len(text)*budget.Byte) {
			return none
		}
		return parse(text)
	}
	if d.Written != nil {
		if _, ok := d.Written(d.Locate(dir, name).Path); ok {
			return load()
		}
	}
	return paths.Cached(d.Workspace, parsedKey[T]{dir + "/" + name}, load)
}

// upward yields a folder and those above it, as far as the project's root if it lies in the project.
func (d Disk) upward(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if !path.IsAbs(dir) || paths.HasHole(dir) {
			return
		}
		for dir = d.Resolve(dir); path.IsAbs(dir) && yield(dir) && dir != d.Root && dir != "/"; {
			dir = path.Dir(dir)
		}
	}
}

// maxGlobDepth is how far ** goes.
const maxGlobDepth = 4

// glob returns what a relative pattern matches in a folder. It stays out of hidden folders and installed packages.
func (d Disk) glob(dir, pattern string) (names []string) {
	part, rest, more := strings.Cut(pattern, "/")
	below := func(name string) []string {
		if more {
			return d.glob(dir+"/"+name, rest)
		}
		return []string{dir + "/" + name}
	}
	switch {
	case !d.Budget.Spend(len(pattern) * budget.Byte):
	case part == "**":
		for depth := range maxGlobDepth {
			names = append(names, d.glob(dir, strings.TrimSuffix(strings.Repeat("*/", depth)+rest, "/"))...)
		}
	case !strings.ContainsAny(part, "*?["):
		if d.Locate(dir, part).Exists {
			return below(part)
		}
	default:
		entries, _ := d.ReadDir(dir) // what cannot be listed holds nothing
		for _, e := range entries {
			if ok, _ := path.Match(part, e.Name()); ok && (e.Name()[0] != '.' || part[0] == '.') && e.Name() != "node_modules" {
				names = append(names, below(e.Name())...)
			}
		}
		slices.Sort(names)
	}
	return names
}

// lineAt returns the number of the line that holds an offset.
func lineAt(text string, offset int) int { return 1 + strings.Count(text[:offset], "\n") }
