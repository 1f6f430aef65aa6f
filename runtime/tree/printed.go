package tree

import (
	"bytes"
	"strings"

	"toolgate/runtime/op"
	"toolgate/runtime/program"
	"toolgate/runtime/secret"
)

// This file says what a search prints of one file.

// maxSearched is the size of the largest file that a pattern is tried on.
const maxSearched = 4 << 20

// addPrinted gives a guard the files of which a search would print a line.
func (d *Disk) addPrinted(g *guard, files Entries, p *pattern) {
	for e := range keep(files, func(e Entry) Truth { return d.prints(e, p) }) {
		if file := g.add(e); file != nil && secret.Place(&file.Place) {
			file.Harmless = d.printsNoSecret(file.Path, p)
		}
	}
}

// prints reports whether a search would print a line of a file. It passes over a link that has not been followed.
func (d *Disk) prints(e Entry, p *pattern) Truth {
	if e.Type != 0 {
		return No
	}
	if len(p.texts) == 0 {
		return Maybe
	}
	data, ok := d.contents(e.Path, maxSearched)
	// rg decodes UTF-16.
	if !ok || bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff")) {
		return Maybe
	}
	prints := d.selects(p, string(data))
	// rg drops a BOM, and takes a NUL for the end of a line.
	plain := bytes.ReplaceAll(bytes.TrimPrefix(data, []byte(bom)), []byte{0}, []byte("\n"))
	if !bytes.Equal(plain, data) {
		prints = max(prints, d.selects(p, string(plain)))
	}
	return prints
}

const bom = "\ufeff"

func isSecretOperand(file op.File) bool {
	isFile := file.Exists && !file.Dir && !file.Unknown
	return file.Role == program.Read && isFile && !file.Below && secret.Place(&file.Place)
}

// printsNoSecret reports whether each line that a search could print of a file is plainly no secret,
// as REDIS_HOST=localhost is.
func (d *Disk) printsNoSecret(name string, p *pattern) bool {
	data, ok := d.contents(name, maxSearched)
	if !ok || bytes.IndexByte(data, 0) >= 0 {
		return false
	}
	for text := range strings.Lines(string(data)) {
		bare := strings.TrimPrefix(text, bom)
		if !secret.PlainLine(bare) && (p.context || p.multiline || max(d.selects(p, text), d.selects(p, bare)) != No) {
			return false
		}
	}
	return true
}
