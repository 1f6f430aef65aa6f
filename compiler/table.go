package compiler

import (
	"cmp"
	"strings"

	"github.com/tailscale/hujson"

	"toolgate/bundle"
	"toolgate/runtime/program"
)

// A family is a file of the built-in table.
type family struct {
	*programReader
	effect           program.Behavior // of its programs that state none
	programs, extend *hujson.Value
}

// A sharedValue is a part of the built-in table that is written once, with the reader of its file.
type sharedValue struct {
	*programReader
	value *hujson.Value
}

// ProgramTable compiles the files of the built-in table.
func ProgramTable(sources []Source) ([]byte, []bundle.Diagnostic) {
	l, shared := newLayer(bundle.Global), map[string]sharedValue{}
	var families []family
	for _, source := range sources {
		r := programReader{reader: &reader{layer: l, source: source}, shared: shared}
		families = append(families, readFamily(&r))
	}
	table := map[string]*program.Program{}
	for _, f := range families {
		f.each(f.programs, func(r *programReader, m member) {
			p := r.program(m)
			p.Effect = cmp.Or(p.Effect, f.effect, program.Nothing)
			for name := range strings.FieldsSeq(strings.ReplaceAll(p.Name, "~", "")) {
				if table[name] != nil {
					r.mistake(fault(r.at(m.key), quote(name)+" has two entries", `put one under "extend"`))
				}
				table[name] = &p
			}
		})
	}
	for _, f := range families {
		f.each(f.extend, func(r *programReader, m member) {
			p := r.program(m)
			for name := range strings.FieldsSeq(p.Name) {
				if table[name] == nil {
					r.mistake(fault(r.at(m.key), quote(name)+" has no entry to extend", `add one under "programs"`))
					continue
				}
				table[name] = table[name].Extended(&p)
			}
		})
	}
	return program.EncodeAll(table), l.Diagnostics
}

func readFamily(r *programReader) family {
	none := &hujson.Value{Value: &hujson.Object{}}
	f := family{programReader: r, programs: none, extend: none}
	for _, m := range members(r.root()) {
		switch m.folded {
		case "effect":
			f.effect = r.effects(m.value)
		case "shared":
			for _, m := range members(m.value) {
				r.shared[m.name] = sharedValue{r, m.value}
			}
		case "programs":
			f.programs = m.value
		case "extend":
			f.extend = m.value
		default:
			r.mistake(fault(r.at(m.key), "unknown key "+quote(m.name),
				`use "effect", "shared", "programs" or "extend"`))
		}
	}
	return f
}
