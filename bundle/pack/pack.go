// Package pack writes and reads msgpack by one description of the layout. No data makes it panic.
//
// Every process begins by reading a bundle and a program, so reading works on the bytes in place:
// it copies no string or table, and uses neither reflection nor an io.Reader.
package pack

import (
	"bytes"
	"errors"
	"unsafe"

	"github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"
)

var errLayout = errors.New("a value is of the wrong type or out of range")

// A Coder writes or reads each field that it is shown.
type Coder struct {
	enc *msgpack.Encoder // nil when reading

	data []byte
	at   int

	err error // the first one
}

// Writer returns a coder that appends to out.
func Writer(out *bytes.Buffer) Coder { return Coder{enc: msgpack.NewEncoder(out)} }

// Reader returns a coder whose results point into data.
func Reader(data []byte) Coder { return Coder{data: data} }

// Reads reports whether the coder is a Reader.
func (c *Coder) Reads() bool { return c.enc == nil }

// Note records an error, unless there is one already.
func (c *Coder) Note(err error) {
	if c.err == nil {
		c.err = err
	}
}

// End returns the first error. Data that is left unread is one.
func (c *Coder) End() error {
	if c.at != len(c.data) {
		c.Note(errLayout)
	}
	return c.err
}

// A family is the msgpack types that can stand for one another.
type family uint8

const (
	null family = iota + 1
	boolean
	unsigned
	array
	blob // a string or a binary
)

// header says how a msgpack code gives its value or length: in its own bits, or in width bytes that follow.
func header(code byte) (f family, bits byte, width int) {
	switch {
	case code <= msgpcode.PosFixedNumHigh:
		return unsigned, code, 0
	case msgpcode.IsFixedArray(code):
		return array, code & msgpcode.FixedArrayMask, 0
	case msgpcode.IsFixedString(code):
		return blob, code & msgpcode.FixedStrMask, 0
	}
	switch code {
	case msgpcode.Nil:
		return null, 0, 0
	case msgpcode.False, msgpcode.True:
		return boolean, code - msgpcode.False, 0
	case msgpcode.Uint8, msgpcode.Uint16, msgpcode.Uint32, msgpcode.Uint64:
		return unsigned, 0, 1 << (code - msgpcode.Uint8)
	case msgpcode.Str8, msgpcode.Str16, msgpcode.Str32:
		return blob, 0, 1 << (code - msgpcode.Str8)
	case msgpcode.Bin8, msgpcode.Bin16, msgpcode.Bin32:
		return blob, 0, 1 << (code - msgpcode.Bin8)
	case msgpcode.Array16, msgpcode.Array32:
		return array, 0, 2 << (code - msgpcode.Array16)
	}
	return 0, 0, 0
}

// next reports whether a value of a family is next to be read.
func (c *Coder) next(want family) bool {
	if c.at >= len(c.data) {
		return false
	}
	f, _, _ := header(c.data[c.at])
	return f == want
}

// read returns the number, or the length, with which the next value begins.
func (c *Coder) read(want family) uint64 {
	if c.at >= len(c.data) {
		return c.fail()
	}
	f, bits, width := header(c.data[c.at])
	n, end := uint64(bits), c.at+1+width
	if f != want || end > len(c.data) {
		return c.fail()
	}
	for _, b := range c.data[c.at+1 : end] {
		n = n<<8 | uint64(b)
	}
	c.at = end
	if f >= array && n > uint64(len(c.data)-end) {
		return c.fail()
	}
	return n
}

// fail skips to the end, so that all later values read as zero.
func (c *Coder) fail() uint64 {
	c.Note(errLayout)
	c.at = len(c.data)
	return 0
}

// Length codes the length of an array.
func (c *Coder) Length(n int) int {
	if c.Reads() {
		return int(c.read(array))
	}
	c.Note(c.enc.EncodeArrayLen(n))
	return n
}

// Fields begins an array of a fixed length.
func (c *Coder) Fields(n int) {
	if c.Length(n) != n {
		c.fail()
	}
}

// List codes a slice, which is read as nil if it is empty. C is a *Coder, or a type that embeds one.
func List[C interface{ coder() *Coder }, T any](c C, items *[]T, item func(C, *T)) {
	base := c.coder()
	n := base.Length(len(*items))
	if base.Reads() && n > 0 {
		*items = make([]T, n)
	}
	for i := 0; i < n && base.err == nil; i++ {
		item(c, &(*items)[i])
	}
}

func (c *Coder) coder() *Coder { return c }

// Number codes a number from zero to limit.
func Number[T ~int | ~uint8 | ~uint16 | ~uint32 | ~uint64](c *Coder, v *T, limit T) {
	if !c.Reads() {
		c.Note(c.enc.EncodeUint(uint64(*v)))
	} else if n := c.read(unsigned); n <= uint64(limit) {
		*v = T(n)
	} else {
		c.fail()
	}
}

// Flag codes a boolean.
func (c *Coder) Flag(v *bool) {
	if c.Reads() {
		*v = c.read(boolean) == 1
		return
	}
	c.Note(c.enc.EncodeBool(*v))
}

// Absent codes a nil in place of an optional value, and reports whether it did.
func (c *Coder) Absent(isNil bool) bool {
	switch {
	case !c.Reads() && isNil:
		c.Note(c.enc.EncodeNil())
	case c.next(null):
		c.at++
	default:
		return false
	}
	return true
}

// Bytes codes a binary.
func (c *Coder) Bytes(v *[]byte) {
	if c.Reads() {
		*v = c.blob()
		return
	}
	c.Note(c.enc.EncodeBytes(append([]byte{}, *v...))) // a nil slice would be written as nil
}

// Text codes a string.
func (c *Coder) Text(v *string) {
	if c.Reads() {
		data := c.blob()
		*v = unsafe.String(unsafe.SliceData(data), len(data))
		return
	}
	c.Note(c.enc.EncodeString(*v))
}

func (c *Coder) blob() []byte {
	n := int(c.read(blob))
	if n == 0 {
		return nil
	}
	c.at += n
	return c.data[c.at-n : c.at : c.at]
}

// A Pool holds values that are written out once. Where one comes again, its number stands for it.
type Pool[T any] struct {
	Values  []T
	numbers map[string]int // by key, when writing
}

// Repeat codes a value by its number if it has one. If not, the caller codes it and adds it to Values.
func (p *Pool[T]) Repeat(c *Coder, v *T, key func() string) bool {
	if c.Reads() {
		if !c.next(unsigned) {
			return false
		}
		if n := c.read(unsigned); n < uint64(len(p.Values)) {
			*v = p.Values[n]
			return true
		}
		c.fail()
		return false
	}
	if p.numbers == nil {
		p.numbers = map[string]int{}
	}
	name := key()
	n, known := p.numbers[name]
	if known {
		c.Note(c.enc.EncodeUint(uint64(n)))
	} else {
		p.numbers[name] = len(p.Values)
	}
	return known
}
