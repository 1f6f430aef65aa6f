package bundle

import (
	"errors"
	"unsafe"

	"github.com/vmihailenco/msgpack/v5"
	"github.com/vmihailenco/msgpack/v5/msgpcode"
)

var errLayout = errors.New("a value is of the wrong type or out of range")

// A coder writes or reads each field that it is shown, so the layout is stated once.
//
// Every process begins by reading a bundle, so reading works on the bytes in place:
// it copies no string or table, and uses neither reflection nor an io.Reader.
type coder struct {
	enc *msgpack.Encoder // nil when reading

	data        []byte
	at          int
	spareTerms  []Term
	spareTables []Table

	paths  pool[string]
	tables pool[*Table]

	err error // the first one
}

func (c *coder) note(err error) {
	if c.err == nil {
		c.err = err
	}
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

// A header says how a msgpack code gives its value or length: in its own bits, or in the bytes that follow.
type header struct {
	family      family
	bits, width uint8
}

var headers = func() (all [256]header) {
	for n := range msgpcode.PosFixedNumHigh + 1 {
		all[n] = header{unsigned, n, 0}
		all[msgpcode.FixedArrayLow|n&msgpcode.FixedArrayMask] = header{array, n & msgpcode.FixedArrayMask, 0}
		all[msgpcode.FixedStrLow|n&msgpcode.FixedStrMask] = header{blob, n & msgpcode.FixedStrMask, 0}
	}
	for i := range uint8(3) {
		all[msgpcode.Uint8+i] = header{unsigned, 0, 1 << i}
		all[msgpcode.Str8+i], all[msgpcode.Bin8+i] = header{blob, 0, 1 << i}, header{blob, 0, 1 << i}
	}
	all[msgpcode.Array16], all[msgpcode.Array32] = header{array, 0, 2}, header{array, 0, 4}
	all[msgpcode.False], all[msgpcode.True] = header{boolean, 0, 0}, header{boolean, 1, 0}
	all[msgpcode.Nil] = header{null, 0, 0}
	return all
}()

// next reports whether a value of a family is next to be read.
func (c *coder) next(f family) bool {
	return c.at < len(c.data) && headers[c.data[c.at]].family == f
}

// read returns the number, or the length, with which the next value begins.
func (c *coder) read(f family) int {
	if !c.next(f) {
		return c.fail()
	}
	h := headers[c.data[c.at]]
	n, end := int(h.bits), c.at+1+int(h.width)
	if end > len(c.data) {
		return c.fail()
	}
	for _, b := range c.data[c.at+1 : end] {
		n = n<<8 | int(b)
	}
	if c.at = end; f >= array && n > len(c.data)-end {
		return c.fail()
	}
	return n
}

// fail skips to the end, so that all later values read as zero.
func (c *coder) fail() int {
	c.note(errLayout)
	c.at = len(c.data)
	return 0
}

// length codes the length of an array.
func (c *coder) length(n int) int {
	if c.enc != nil {
		c.note(c.enc.EncodeArrayLen(n))
		return n
	}
	return c.read(array)
}

func (c *coder) fields(n int) {
	if c.length(n) != n {
		c.fail()
	}
}

func list[T any](c *coder, items *[]T, item func(*coder, *T)) {
	n := c.length(len(*items))
	if c.enc == nil && n > 0 {
		*items = make([]T, n)
	}
	for i := 0; i < n && c.err == nil; i++ {
		item(c, &(*items)[i])
	}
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

func number[T ~int | ~uint8](c *coder, v *T, limit T) {
	if c.enc != nil {
		c.note(c.enc.EncodeUint(uint64(*v)))
	} else if n := c.read(unsigned); n <= int(limit) {
		*v = T(n)
	} else {
		c.fail()
	}
}

func (c *coder) flag(v *bool) {
	if c.enc != nil {
		c.note(c.enc.EncodeBool(*v))
		return
	}
	*v = c.read(boolean) == 1
}

// absent codes a nil in place of an optional value, and reports whether it did.
func (c *coder) absent(isNil bool) bool {
	switch {
	case c.enc != nil && isNil:
		c.note(c.enc.EncodeNil())
	case c.next(null):
		c.at++
	default:
		return false
	}
	return true
}

func (c *coder) bytes(v *[]byte) {
	if c.enc != nil {
		c.note(c.enc.EncodeBytes(append([]byte{}, *v...))) // a nil slice would be written as nil
		return
	}
	*v = c.blob()
}

func (c *coder) text(v *string) {
	if c.enc != nil {
		c.note(c.enc.EncodeString(*v))
		return
	}
	data := c.blob()
	*v = unsafe.String(unsafe.SliceData(data), len(data))
}

func (c *coder) blob() []byte {
	n := c.read(blob)
	if n == 0 {
		return nil
	}
	c.at += n
	return c.data[c.at-n : c.at : c.at]
}

// A pool holds values that are written out once. Where one comes again, its number stands for it.
type pool[T any] struct {
	values  []T
	numbers map[string]int // by key, when writing
}

// repeat codes a value by its number if it has one. If not, the caller codes it and adds it to values.
func (p *pool[T]) repeat(c *coder, v *T, key func() string) bool {
	if c.enc == nil {
		if !c.next(unsigned) {
			return false
		}
		if n := c.read(unsigned); n < len(p.values) {
			*v = p.values[n]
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
		c.note(c.enc.EncodeUint(uint64(n)))
	} else {
		p.numbers[name] = len(p.values)
	}
	return known
}
