// Package project reads what a project says of itself: its manifests, its workspace and the packages that it declares.
package project

import (
	"io/fs"
	"iter"
	"path"
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/document"
	"toolgate/runtime/paths"
	"toolgate/runtime/secret"
)

// A Disk is the files as they will be when a command runs.
type Disk struct {
	*paths.Workspace
	// Content returns a file's text, which is empty if it is not there. If it is nil, files are read as they are now.
	Content func(*paths.Place) (string, error)
	// Added are the scripts that earlier commands of the line have put into a package.json.
	Added []AddedScript
	// Failures are the files that were asked for and could not be read.
	Failures []Failure

	listings map[string][]fs.DirEntry
}

// A Failure says why a file that is there could not be read.
type Failure struct{ File, Cause string }

// Fail notes a failure.
func (d *Disk) Fail(file, cause string) {
	const most = 16 // each of them is enough to ask
	if failure := (Failure{file, cause}); len(d.Failures) < most && !slices.Contains(d.Failures, failure) {
		d.Failures = append(d.Failures, failure)
	}
}

// Text returns a file's text, or nothing. No file of secrets is read, so that none can get into a verdict.
func (d *Disk) Text(file string) (text string) {
	place := d.Locate("/", file)
	var err error
	switch {
	case d.Content != nil:
		text, err = d.Content(&place)
	case place.Exists && !place.Dir && !secret.Place(&place):
		text, err = document.Text(d.Workspace, place.Path)
	}
	if err != nil {
		d.Fail(file, err.Error())
	}
	return text
}

// Find returns the first of some names that is a file in a folder, or nothing.
func (d *Disk) Find(dir, names string) string {
	for name := range strings.FieldsSeq(names) {
		if file := paths.Join(dir, name); d.Text(file) != "" {
			return file
		}
	}
	return ""
}

// Document returns the values of a YAML, JSON or TOML file, or nil.
func (d *Disk) Document(file string) *document.Node {
	type key struct{ format, text string }
	type result struct {
		root *document.Node
		err  error
	}
	text := d.Text(file)
	if text == "" || !d.Budget.Spend(len(text)) {
		return nil
	}
	r := paths.Cached(d.Workspace, key{path.Ext(file), text}, func() result {
		root, err := document.Parse(file, text, &d.Budget)
		return result{root, err}
	})
	if r.err != nil {
		d.Fail(file, r.err.Error())
	}
	return r.root
}

// Upward yields a folder and those above it, as far as the project's root if it lies in the project.
func (d *Disk) Upward(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		if !path.IsAbs(dir) || paths.HasHole(dir) {
			return
		}
		for at := d.Resolve(dir); path.IsAbs(at) && yield(at) && at != d.Root && at != "/"; {
			at = path.Dir(at)
		}
	}
}

// Glob returns what a pattern matches from a folder. Wildcards stay out of hidden folders and installed packages.
func (d *Disk) Glob(dir, pattern string) (names []string) {
	if !d.Budget.Spend(budget.Word + len(pattern)*budget.Byte) {
		return nil
	}
	if rest, ok := strings.CutPrefix(pattern, "/"); ok {
		return d.Glob("/", rest)
	}
	if end := strings.IndexByte(pattern, '}'); end > 0 && strings.Contains(pattern[:end], "{") {
		start := strings.LastIndexByte(pattern[:end], '{')
		for choice := range strings.SplitSeq(pattern[start+1:end], ",") {
			names = append(names, d.Glob(dir, pattern[:start]+choice+pattern[end+1:])...)
		}
		return names
	}
	part, rest, _ := strings.Cut(pattern, "/")
	switch {
	case pattern == "":
		return []string{dir}
	case part == "**":
		names, rest = d.Glob(dir, rest), pattern
	case !strings.ContainsAny(part, "*?[("):
		if !d.Locate(dir, part).Exists {
			return nil
		}
		return d.Glob(path.Join(dir, part), rest)
	}
	for _, name := range d.matching(dir, part) {
		names = append(names, d.Glob(path.Join(dir, name), rest)...)
	}
	return names
}

// matching returns the entries of a folder that fit one part of a pattern. An extended glob fits them all.
func (d *Disk) matching(dir, part string) (names []string) {
	for _, e := range d.list(dir) {
		fits, _ := path.Match(part, e.Name())
		skipped := e.Name()[0] == '.' && part[0] != '.' || e.Name() == "node_modules" || part == "**" && !e.IsDir()
		if (fits || strings.Contains(part, "(")) && !skipped {
			names = append(names, e.Name())
		}
	}
	slices.Sort(names)
	return names
}

// list reads a folder once. What cannot be listed holds nothing.
func (d *Disk) list(dir string) []fs.DirEntry {
	entries, known := d.listings[dir]
	if known && d.Budget.Spend(len(entries)*budget.Word) || !d.Locate("/", dir).Dir {
		return entries
	}
	if d.listings == nil {
		d.listings = map[string][]fs.DirEntry{}
	}
	d.listings[dir], _ = d.ReadDir(dir)
	return d.listings[dir]
}
