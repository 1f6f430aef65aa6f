package bundle

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"unsafe"

	"github.com/cespare/xxhash/v2"
	"github.com/vmihailenco/msgpack/v5"
)

// FormatVersion changes with the layout below. Other versions are refused, never migrated.
const FormatVersion = 1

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

// Decode checks and loads a bundle. The result points into data, which must not change afterwards.
func Decode(data []byte) (*Bundle, error) {
	end := len(data) - checksumSize
	if end < 0 || data[end] != 0xcf || binary.BigEndian.Uint64(data[end+1:]) != xxhash.Sum64(data[:end]) {
		return nil, ErrDamaged
	}
	c := coder{data: data[:end], in: bytes.NewReader(data[:end])}
	c.dec = msgpack.NewDecoder(c.in)
	var b Bundle
	c.file(&b)
	if c.err == nil {
		c.err = b.check()
	}
	if c.err != nil {
		return nil, fmt.Errorf("%w: %w", ErrDamaged, c.err)
	}
	return &b, nil
}

// A coder writes or reads each field that it is shown, so the layout is stated once.
// Reflection would cost more than all the rest of a cold start, and would copy the tables.
type coder struct {
	enc *msgpack.Encoder

	dec  *msgpack.Decoder
	in   *bytes.Reader
	data []byte

	err error // the first one; nothing is read after it
}

func (c *coder) file(b *Bundle) {
	name, version := magic, FormatVersion
	c.fields(4)
	c.text(&name)
	number(c, &version, math.MaxInt32)
	if name != magic || version != FormatVersion {
		c.note(fmt.Errorf("format version %d", version))
	}
	c.fields(10)
	list(c, &b.Files, (*coder).text)
	c.flag(&b.HasPolicy)
	c.flag(&b.HasAutoFile)
	c.flag(&b.RemoteJudge)
	c.flag(&b.NoLog)
	list(c, &b.TrustedProjects, (*coder).text)
	c.fallback(&b.Default)
	list(c, &b.Tools, (*coder).tool)
	list(c, &b.Diagnostics, (*coder).diagnostic)
	list(c, &b.Tests, (*coder).test)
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
	c.flag(&s.Tokens)
	for i := range s.Replaced {
		c.flag(&s.Replaced[i])
	}
	list(c, &s.Rules, (*coder).rule)
	list(c, &s.Index, (*coder).table)
	c.bytes((*[]byte)(&s.Unindexed))
}

func (c *coder) rule(r *Rule) {
	c.fields(9)
	number(c, &r.List, Deny)
	number(c, &r.Scope, Outside)
	c.flag(&r.CaseSensitive)
	c.flag(&r.Pipeline)
	c.text(&r.Pattern)
	c.text(&r.Unless)
	c.text(&r.Reason)
	list(c, &r.Terms, (*coder).term)
	c.position(&r.At)
}

func (c *coder) term(t *Term) {
	c.fields(5)
	c.text(&t.Expr)
	c.flag(&t.Negated)
	c.flag(&t.Indexed)
	number(c, &t.Size, math.MaxInt32)
	var tables []Table // none or one
	if t.Table != nil {
		tables = []Table{*t.Table}
	}
	if list(c, &tables, (*coder).table); c.dec != nil && len(tables) > 0 {
		t.Table = &tables[0]
	}
}

func (c *coder) table(t *Table) {
	c.fields(7)
	number(c, &t.Classes, math.MaxUint8+1)
	c.bytes(&t.ASCII)
	c.bytes((*[]byte)(&t.Ranges))
	c.bytes(&t.Next)
	number(c, &t.FirstMatch, math.MaxUint16)
	c.bytes((*[]byte)(&t.Offsets))
	c.bytes((*[]byte)(&t.Matches))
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
	c.text(&p.File)
	number(c, &p.Line, math.MaxInt32)
	number(c, &p.Column, math.MaxInt32)
}

func (c *coder) note(err error) {
	if c.err == nil {
		c.err = err
	}
}

var errRange = errors.New("a number or length is out of range")

// length codes the length of an array.
func (c *coder) length(n int) int {
	if c.enc != nil {
		c.note(c.enc.EncodeArrayLen(n))
		return n
	}
	if c.err != nil {
		return 0
	}
	n, err := c.dec.DecodeArrayLen()
	if c.note(err); n < 0 || n > c.in.Len() {
		c.note(errRange)
		return 0
	}
	return n
}

func (c *coder) fields(n int) {
	if c.length(n) != n {
		c.note(errRange)
	}
}

func list[T any](c *coder, items *[]T, item func(*coder, *T)) {
	n := c.length(len(*items))
	if c.dec != nil && n > 0 {
		*items = make([]T, n)
	}
	for i := 0; i < n && c.err == nil; i++ {
		item(c, &(*items)[i])
	}
}

func number[T ~int | ~uint8](c *coder, v *T, limit T) {
	if c.enc != nil {
		c.note(c.enc.EncodeUint(uint64(*v)))
		return
	}
	n, err := c.dec.DecodeUint64()
	if c.note(err); n > uint64(limit) {
		c.note(errRange)
		return
	}
	*v = T(n)
}

func (c *coder) flag(v *bool) {
	if c.enc != nil {
		c.note(c.enc.EncodeBool(*v))
		return
	}
	var err error
	*v, err = c.dec.DecodeBool()
	c.note(err)
}

func (c *coder) bytes(v *[]byte) {
	if c.enc != nil {
		c.note(c.enc.EncodeBytes(append([]byte{}, *v...))) // a nil slice would be written as nil
		return
	}
	*v = c.slice()
}

func (c *coder) text(v *string) {
	if c.enc != nil {
		c.note(c.enc.EncodeString(*v))
		return
	}
	data := c.slice()
	*v = unsafe.String(unsafe.SliceData(data), len(data))
}

// slice reads a string or a binary without copying it.
func (c *coder) slice() []byte {
	n, err := c.dec.DecodeBytesLen()
	if c.note(err); n < 0 || n > c.in.Len() {
		c.note(errRange)
	}
	if c.err != nil || n == 0 {
		return nil
	}
	end, err := c.in.Seek(int64(n), io.SeekCurrent)
	c.note(err)
	return c.data[int(end)-n : end : end]
}
