package bundle

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/cespare/xxhash/v2"
	"github.com/vmihailenco/msgpack/v5"
)

// FormatVersion changes with the layout below. Other versions are refused, never migrated.
const FormatVersion = 4

const (
	magic = "toolgate bundle"
	// The checksum is the last element: a msgpack uint64, which is a tag and eight bytes.
	checksumSize = 9
)

// ErrDamaged is returned for data that is not a whole bundle of this format version.
var ErrDamaged = errors.New("not a bundle of this toolgate version, or a damaged one")

// Encode returns one msgpack array: magic, version, the bundle, and the xxHash64 of all before it.
func (b *Bundle) Encode() []byte {
	var out bytes.Buffer
	c := coder{enc: msgpack.NewEncoder(&out)}
	c.file(b)
	c.note(c.enc.EncodeUint64(xxhash.Sum64(out.Bytes())))
	if c.err != nil {
		panic(c.err) // writing to memory does not fail
	}
	return out.Bytes()
}

// Resembles reports whether data is meant as a bundle, of whatever version and however damaged.
func Resembles(data []byte) bool {
	return bytes.Contains(data[:min(len(data), 2+len(magic))], []byte(magic))
}

// Decode checks and loads a bundle. The result points into data, which must not change afterwards.
func Decode(data []byte) (*Bundle, error) {
	end := len(data) - checksumSize
	if end < 0 || data[end] != 0xcf || binary.BigEndian.Uint64(data[end+1:]) != xxhash.Sum64(data[:end]) {
		return nil, ErrDamaged
	}
	c := coder{data: data[:end]}
	var b Bundle
	c.file(&b)
	if c.at != end {
		c.note(errLayout)
	}
	if c.err == nil {
		c.err = b.check()
	}
	if c.err != nil {
		return nil, fmt.Errorf("%w: %w", ErrDamaged, c.err)
	}
	return &b, nil
}

func (c *coder) file(b *Bundle) {
	name, version := magic, FormatVersion
	c.fields(4)
	c.text(&name)
	number(c, &version, math.MaxInt32)
	if name != magic || version != FormatVersion {
		c.note(fmt.Errorf("format version %d", version))
	}
	c.fields(12)
	list(c, &b.Files, (*coder).path)
	list(c, &b.Extended, (*coder).digest)
	c.flag(&b.HasPolicy)
	c.flag(&b.HasAutoFile)
	c.flag(&b.RemoteJudge)
	c.settings(&b.Settings)
	list(c, &b.TrustedProjects, (*coder).text)
	list(c, &b.Workspace, (*coder).text)
	c.fallback(&b.Default)
	list(c, &b.Tools, (*coder).tool)
	list(c, &b.Diagnostics, (*coder).diagnostic)
	list(c, &b.Tests, (*coder).test)
}

func (c *coder) settings(s *Settings) {
	c.fields(9)
	c.flag(&s.NoLog)
	c.flag(&s.ReplaceHostPrompts)
	c.flag(&s.ReadOnly)
	number(c, &s.Sandbox, SandboxRequired)
	c.flag(&s.Undo.Off)
	number(c, &s.Undo.Days, math.MaxInt32)
	c.mebibytes(&s.Undo.Size)
	c.mebibytes(&s.Undo.CallSize)
	number(c, &s.Undo.CallFiles, math.MaxInt32)
}

func (c *coder) mebibytes(size *int64) {
	n := int(*size >> 20)
	number(c, &n, math.MaxInt32)
	if c.enc == nil {
		*size = int64(n) << 20
	}
}

func (c *coder) digest(d *Digest) {
	c.fields(2)
	c.path(&d.Path)
	c.text(&d.Hash)
}

func (c *coder) fallback(d *Default) {
	c.fields(3)
	number(c, &d.Mode, Deny)
	number(c, &d.Base, Deny)
	c.position(&d.At)
}

func (c *coder) tool(t *Tool) {
	c.fields(3)
	c.text(&t.Name)
	c.fallback(&t.Default)
	list(c, &t.Sets, (*coder).set)
}

func (c *coder) set(s *Set) {
	c.fields(5 + len(s.Replaced))
	number(c, &s.Origin, Untrusted)
	c.flag(&s.AutoMode)
	for i := range s.Replaced {
		c.flag(&s.Replaced[i])
	}
	list(c, &s.Rules, (*coder).rule)
	list(c, &s.Index, (*coder).index)
	c.bytes((*[]byte)(&s.Unindexed))
}

func (c *coder) rule(r *Rule) {
	c.fields(12)
	number(c, &r.List, Deny)
	number(c, &r.Scope, Outside)
	c.flag(&r.CaseSensitive)
	c.flag(&r.Pipeline)
	c.text(&r.Pattern)
	c.text(&r.Unless)
	c.text(&r.Argument)
	c.text(&r.On)
	list(c, &r.OnTerms, (*coder).term)
	c.text(&r.Reason)
	n := c.length(len(r.Terms))
	if c.enc == nil && n > 0 {
		r.Terms = carve(&c.spareTerms, n)
	}
	for i := range r.Terms {
		c.term(&r.Terms[i])
	}
	c.position(&r.At)
}

func (c *coder) term(t *Term) {
	c.fields(2)
	c.search(t)
	if !c.absent(t.Home == nil) {
		if c.enc == nil {
			t.Home = &carve(&c.spareTerms, 1)[0]
		}
		c.search(t.Home)
	}
}

func (c *coder) search(t *Term) {
	c.fields(5)
	c.text(&t.Expr)
	c.flag(&t.Negated)
	c.flag(&t.Indexed)
	number(c, &t.Size, math.MaxInt32)
	if !c.absent(t.Table == nil) {
		c.table(&t.Table)
	}
}

func (c *coder) index(t *Table) {
	shared := t
	if c.table(&shared); c.enc == nil {
		*t = *shared
	}
}

func (c *coder) table(shared **Table) {
	if c.tables.repeat(c, shared, func() string { return (*shared).key() }) {
		return
	}
	if c.enc == nil {
		*shared = &carve(&c.spareTables, 1)[0]
	}
	t := *shared
	c.tables.values = append(c.tables.values, t)
	c.fields(9)
	number(c, &t.Classes, math.MaxUint8+1)
	c.bytes(&t.ASCII)
	c.bytes((*[]byte)(&t.Ranges))
	c.bytes((*[]byte)(&t.Heads))
	c.bytes(&t.Rows)
	c.bytes((*[]byte)(&t.Slots))
	number(c, &t.FirstMatch, math.MaxUint16)
	c.bytes((*[]byte)(&t.Offsets))
	c.bytes((*[]byte)(&t.Matches))
	if c.enc == nil && !t.valid() {
		c.note(errIndex)
	}
}

// key is the same for equal tables, such as those of path tools with the same rules.
func (t *Table) key() string {
	return fmt.Sprintf("%d %d %x", t.Classes, t.FirstMatch, [][]byte{t.ASCII, t.Ranges, t.Heads, t.Rows, t.Slots, t.Offsets, t.Matches})
}

func (c *coder) diagnostic(d *Diagnostic) {
	c.fields(7)
	number(c, &d.Severity, Error)
	number(c, &d.Origin, Untrusted)
	c.text(&d.Tool)
	number(c, &d.List, Deny)
	c.position(&d.At)
	c.text(&d.Message)
	c.text(&d.Hint)
}

func (c *coder) test(t *Test) {
	c.fields(4)
	c.text(&t.Tool)
	c.text(&t.Input)
	number(c, &t.Expect, Deny)
	c.position(&t.At)
}

func (c *coder) position(p *Position) {
	c.fields(3)
	c.path(&p.File)
	number(c, &p.Line, math.MaxInt32)
	number(c, &p.Column, math.MaxInt32)
}

func (c *coder) path(path *string) {
	if !c.paths.repeat(c, path, func() string { return *path }) {
		c.text(path)
		c.paths.values = append(c.paths.values, *path)
	}
}
