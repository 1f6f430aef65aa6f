package program

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"maps"
	"math"
	"slices"
	"sort"
	"strings"

	"toolgate/bundle/pack"
)

// Encode returns an entry as msgpack.
func (p *Program) Encode() []byte {
	var out bytes.Buffer
	codeProgram(new(pack.Writer(&out)), p)
	return out.Bytes()
}

// decode panics at damaged data, which the checksum of a bundle keeps out. The gate turns a panic into a refusal.
func decode(data []byte) *Program {
	var p Program
	c := pack.Reader(data)
	codeProgram(&c, &p)
	if err := c.End(); err != nil {
		panic(err)
	}
	return &p
}

func codeProgram(c *pack.Coder, p *Program) {
	c.Fields(18)
	c.Text(&p.Name)
	pack.Number(c, &p.Syntax, math.MaxUint16)
	pack.Number(c, &p.Traits, math.MaxUint64)
	pack.Number(c, &p.Effect, math.MaxUint32)
	pack.Number(c, &p.WithSubject, math.MaxUint32)
	pack.Number(c, &p.Language, math.MaxUint8)
	pack.Number(c, &p.Prints, math.MaxUint8)
	if !c.Absent(p.Walk == nil) {
		p.Walk = cmp.Or(p.Walk, &Walk{})
		codeWalk(c, p.Walk)
	}
	c.Text(&p.Phrase)
	c.Text(&p.Example)
	c.Text(&p.Context)
	pack.List(c, &p.Owns, (*pack.Coder).Text)
	pack.List(c, &p.Reads, (*pack.Coder).Text)
	pack.List(c, &p.Options, codeOption)
	pack.List(c, &p.Operands, codeRole)
	pack.List(c, &p.Modes, codeProgram)
	pack.List(c, &p.Sub, func(c *pack.Coder, sub *Packed) {
		c.Fields(2)
		c.Text(&sub.Name)
		c.Bytes(&sub.data)
	})
	pack.List(c, &p.acting, codeOption)
}

func codeWalk(c *pack.Coder, w *Walk) {
	c.Fields(5)
	pack.Number(c, &w.Kind, math.MaxUint8)
	pack.Number(c, &w.Always, math.MaxUint64)
	pack.List(c, &w.Options, func(c *pack.Coder, m *WalkOption) {
		c.Fields(2)
		c.Text(&m.Names)
		pack.Number(c, &m.Meaning, math.MaxUint64)
	})
	c.Text(&w.OptionsVariable)
	c.Text(&w.IgnoreFile)
}

func codeOption(c *pack.Coder, o *Option) {
	c.Fields(2)
	c.Text(&o.Names)
	codeRole(c, &o.Role)
}

func codeRole(c *pack.Coder, r *Role) { pack.Number(c, r, math.MaxUint64) }

// An archive holds encoded entries, which are found by name without reading the others.
type archive struct {
	records []byte // one for each name, sorted
	names   string
	entries []byte
}

// A record is four numbers of four bytes: where a name starts and ends in names, and its entry in entries.
const recordSize = 16

func (a *archive) code(c *pack.Coder) {
	c.Fields(3)
	c.Bytes(&a.records)
	c.Text(&a.names)
	c.Bytes(&a.entries)
}

// EncodeAll returns the built-in table as it is embedded.
func EncodeAll(table map[string]*Program) []byte {
	var a archive
	starts := map[string]int{} // names with equal entries share one
	for _, name := range slices.Sorted(maps.Keys(table)) {
		entry := table[name].Encode()
		start, ok := starts[string(entry)]
		if !ok {
			start = len(a.entries)
			starts[string(entry)], a.entries = start, append(a.entries, entry...)
		}
		for _, n := range [...]int{len(a.names), len(a.names) + len(name), start, start + len(entry)} {
			a.records = binary.BigEndian.AppendUint32(a.records, uint32(n))
		}
		a.names += name
	}
	var out bytes.Buffer
	a.code(new(pack.Writer(&out)))
	return out.Bytes()
}

func (a *archive) len() int { return len(a.records) / recordSize }

func (a *archive) number(record, field int) uint32 {
	return binary.BigEndian.Uint32(a.records[record*recordSize+4*field:])
}

func (a *archive) name(record int) string { return a.names[a.number(record, 0):a.number(record, 1)] }

func (a *archive) entry(record int) []byte { return a.entries[a.number(record, 2):a.number(record, 3)] }

func (a *archive) find(name string) (record int, found bool) {
	return sort.Find(a.len(), func(i int) int { return strings.Compare(name, a.name(i)) })
}
