package bundle

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/cespare/xxhash/v2"
	"github.com/vmihailenco/msgpack/v5/msgpcode"

	"toolgate/bundle/pack"
)

// FormatVersion changes with the layout below. Other versions are refused, never migrated.
const FormatVersion = 5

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
	c := coder{Coder: pack.Writer(&out)}
	c.file(b)
	if err := c.End(); err != nil {
		panic(err) // writing to memory does not fail
	}
	sum := xxhash.Sum64(out.Bytes())
	return binary.BigEndian.AppendUint64(append(out.Bytes(), msgpcode.Uint64), sum)
}

// Resembles reports whether data is meant as a bundle, of whatever version and however damaged.
func Resembles(data []byte) bool {
	return bytes.Contains(data[:min(len(data), 2+len(magic))], []byte(magic))
}

// Decode checks and loads a bundle. The result points into data, which must not change afterwards.
func Decode(data []byte) (*Bundle, error) {
	end := len(data) - checksumSize
	if end < 0 || data[end] != msgpcode.Uint64 || binary.BigEndian.Uint64(data[end+1:]) != xxhash.Sum64(data[:end]) {
		return nil, ErrDamaged
	}
	c := coder{Coder: pack.Reader(data[:end])}
	var b Bundle
	c.file(&b)
	err := c.End()
	if err == nil {
		err = b.check()
	}
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return &b, nil
}

// A coder states the layout of a bundle once, for writing and for reading.
type coder struct {
	pack.Coder
	spareTerms  []Term
	spareTables []Table
	paths       pack.Pool[string]
	tables      pack.Pool[*Table]
}

// carve returns n new items, allocating many at a time.
func carve[T any](spare *[]T, n int) []T {
	const batch = 64
	if n > len(*spare) {
		*spare = make([]T, max(n, batch))
	}
	items := (*spare)[:n:n]
	*spare = (*spare)[n:]
	return items
}

func (c *coder) file(b *Bundle) {
	name, version := magic, FormatVersion
	c.Fields(4)
	c.Text(&name)
	pack.Number(&c.Coder, &version, math.MaxInt32)
	if name != magic || version != FormatVersion {
		c.Note(fmt.Errorf("format version %d", version))
	}
	c.Fields(13)
	pack.List(c, &b.Files, (*coder).path)
	pack.List(c, &b.Extended, (*coder).digest)
	c.Flag(&b.HasPolicy)
	c.Flag(&b.HasAutoFile)
	c.Flag(&b.RemoteJudge)
	c.settings(&b.Settings)
	pack.List(c, &b.TrustedProjects, (*coder).Text)
	pack.List(c, &b.Workspace, (*coder).Text)
	c.fallback(&b.Default)
	pack.List(c, &b.Tools, (*coder).tool)
	pack.List(c, &b.Programs, (*coder).program)
	pack.List(c, &b.Diagnostics, (*coder).diagnostic)
	pack.List(c, &b.Tests, (*coder).test)
}

func (c *coder) settings(s *Settings) {
	c.Fields(9)
	c.Flag(&s.NoLog)
	c.Flag(&s.ReplaceHostPrompts)
	c.Flag(&s.ReadOnly)
	pack.Number(&c.Coder, &s.Sandbox, SandboxRequired)
	c.Flag(&s.Undo.Off)
	pack.Number(&c.Coder, &s.Undo.Days, math.MaxInt32)
	c.mebibytes(&s.Undo.Size)
	c.mebibytes(&s.Undo.CallSize)
	pack.Number(&c.Coder, &s.Undo.CallFiles, math.MaxInt32)
}

func (c *coder) mebibytes(size *int64) {
	n := int(*size >> 20)
	pack.Number(&c.Coder, &n, math.MaxInt32)
	if c.Reads() {
		*size = int64(n) << 20
	}
}

func (c *coder) digest(d *Digest) {
	c.Fields(2)
	c.path(&d.Path)
	c.Text(&d.Hash)
}

func (c *coder) fallback(d *Default) {
	c.Fields(3)
	pack.Number(&c.Coder, &d.Mode, Deny)
	pack.Number(&c.Coder, &d.Base, Deny)
	c.position(&d.At)
}

func (c *coder) tool(t *Tool) {
	c.Fields(3)
	c.Text(&t.Name)
	c.fallback(&t.Default)
	pack.List(c, &t.Sets, (*coder).set)
}

func (c *coder) set(s *Set) {
	c.Fields(5 + len(s.Replaced))
	pack.Number(&c.Coder, &s.Origin, Untrusted)
	c.Flag(&s.AutoMode)
	for i := range s.Replaced {
		c.Flag(&s.Replaced[i])
	}
	pack.List(c, &s.Rules, (*coder).rule)
	pack.List(c, &s.Index, (*coder).index)
	c.Bytes((*[]byte)(&s.Unindexed))
}

func (c *coder) rule(r *Rule) {
	c.Fields(12)
	pack.Number(&c.Coder, &r.List, Deny)
	pack.Number(&c.Coder, &r.Scope, Outside)
	c.Flag(&r.CaseSensitive)
	c.Flag(&r.Pipeline)
	c.Text(&r.Pattern)
	c.Text(&r.Unless)
	c.Text(&r.Argument)
	c.Text(&r.On)
	pack.List(c, &r.OnTerms, (*coder).term)
	c.Text(&r.Reason)
	n := c.Length(len(r.Terms))
	if c.Reads() && n > 0 {
		r.Terms = carve(&c.spareTerms, n)
	}
	for i := range r.Terms {
		c.term(&r.Terms[i])
	}
	c.position(&r.At)
}

func (c *coder) term(t *Term) {
	c.Fields(2)
	c.search(t)
	if !c.Absent(t.Home == nil) {
		if c.Reads() {
			t.Home = &carve(&c.spareTerms, 1)[0]
		}
		c.search(t.Home)
	}
}

func (c *coder) search(t *Term) {
	c.Fields(5)
	c.Text(&t.Expr)
	c.Flag(&t.Negated)
	c.Flag(&t.Indexed)
	pack.Number(&c.Coder, &t.Size, math.MaxInt32)
	if !c.Absent(t.Table == nil) {
		c.table(&t.Table)
	}
}

func (c *coder) index(t *Table) {
	shared := t
	if c.table(&shared); c.Reads() {
		*t = *shared
	}
}

func (c *coder) table(shared **Table) {
	if c.tables.Repeat(&c.Coder, shared, func() string { return (*shared).key() }) {
		return
	}
	if c.Reads() {
		*shared = &carve(&c.spareTables, 1)[0]
	}
	t := *shared
	c.tables.Values = append(c.tables.Values, t)
	c.Fields(9)
	pack.Number(&c.Coder, &t.Classes, math.MaxUint8+1)
	c.Bytes(&t.ASCII)
	c.Bytes((*[]byte)(&t.Ranges))
	c.Bytes((*[]byte)(&t.Heads))
	c.Bytes(&t.Rows)
	c.Bytes((*[]byte)(&t.Slots))
	pack.Number(&c.Coder, &t.FirstMatch, math.MaxUint16)
	c.Bytes((*[]byte)(&t.Offsets))
	c.Bytes((*[]byte)(&t.Matches))
	if c.Reads() && !t.valid() {
		c.Note(errIndex)
	}
}

// key is the same for equal tables, such as those of path tools with the same rules.
func (t *Table) key() string {
	return fmt.Sprintf("%d %d %x", t.Classes, t.FirstMatch, [][]byte{t.ASCII, t.Ranges, t.Heads, t.Rows, t.Slots, t.Offsets, t.Matches})
}

func (c *coder) program(p *Program) {
	c.Fields(6)
	c.Text(&p.Names)
	pack.Number(&c.Coder, &p.Origin, Untrusted)
	c.Bytes(&p.Entry)
	c.Text(&p.Source)
	pack.List(c, &p.Examples, (*coder).example)
	c.position(&p.At)
}

func (c *coder) example(e *Example) {
	c.Fields(2)
	c.Text(&e.Text)
	c.position(&e.At)
}

func (c *coder) diagnostic(d *Diagnostic) {
	c.Fields(7)
	pack.Number(&c.Coder, &d.Severity, Error)
	pack.Number(&c.Coder, &d.Origin, Untrusted)
	c.Text(&d.Tool)
	pack.Number(&c.Coder, &d.List, Deny)
	c.position(&d.At)
	c.Text(&d.Message)
	c.Text(&d.Hint)
}

func (c *coder) test(t *Test) {
	c.Fields(4)
	c.Text(&t.Tool)
	c.Text(&t.Input)
	pack.Number(&c.Coder, &t.Expect, Deny)
	c.position(&t.At)
}

func (c *coder) position(p *Position) {
	c.Fields(3)
	c.path(&p.File)
	pack.Number(&c.Coder, &p.Line, math.MaxInt32)
	pack.Number(&c.Coder, &p.Column, math.MaxInt32)
}

func (c *coder) path(path *string) {
	if !c.paths.Repeat(&c.Coder, path, func() string { return *path }) {
		c.Text(path)
		c.paths.Values = append(c.paths.Values, *path)
	}
}
