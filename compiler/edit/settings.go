package edit

import (
	"bytes"
	"encoding/json"
	"reflect"

	"github.com/tailscale/hujson"
)

// An Item is one entry of a list in another program's settings, such as a hook.
type Item struct {
	Keys []string          // from the top of the file down to the list, spelled exactly
	Is   func([]byte) bool // recognises the entry, of any version, in strict JSON
}

func (it Item) place() place {
	p := place{start: topLevel}
	for _, name := range it.Keys {
		p.keys = append(p.keys, key{name: name, canonical: func(name string) string { return name }})
	}
	return p
}

func (it Item) find(d *document) (elements []hujson.Value, index int) {
	list, index := d.find(it.place(), func(v *hujson.Value) bool { return v.Value.Kind() == '{' && it.Is(strict(v)) })
	if list == nil {
		return nil, 0
	}
	return list.Value.(*hujson.Array).Elements, index
}

func strict(v *hujson.Value) []byte {
	clone := v.Clone()
	clone.Minimize()
	return clone.Pack()
}

// Find returns the entry in strict JSON, with its index. It is nil if it is not there.
func (it Item) Find(src []byte) (entry []byte, index int, err error) {
	d, err := parse(src)
	if err != nil {
		return nil, 0, err
	}
	if elements, index := it.find(d); elements != nil {
		return strict(&elements[index]), index, nil
	}
	return nil, 0, nil
}

// Put appends the entry, or writes it over one that means something else.
func (it Item) Put(entry string) Change {
	return forEach([]string{entry}, func(d *document, entry string) error {
		elements, index := it.find(d)
		switch {
		case elements == nil:
			return d.add(it.place(), entry, func(*hujson.Value) bool { return false })
		case sameJSON(strict(&elements[index]), []byte(entry)):
			return nil
		}
		return d.splice(replace(&elements[index], entry))
	})
}

func sameJSON(a, b []byte) bool {
	var first, second any
	return json.Unmarshal(a, &first) == nil && json.Unmarshal(b, &second) == nil && reflect.DeepEqual(first, second)
}

// Take removes the entry, and each key on the way that is left with nothing.
// A filler, if there is one, stays in its place where the entries after it must keep their indexes.
func (it Item) Take(filler string) Change {
	return forEach([]string{filler}, func(d *document, filler string) error {
		for {
			elements, index := it.find(d)
			var err error
			switch {
			case elements == nil:
				return nil
			case filler != "" && index < len(elements)-1:
				err = d.splice(replace(&elements[index], filler))
			default:
				if err = d.splice(d.removing(elements, index)...); err == nil {
					err = d.prune(it.place().keys)
				}
			}
			if err != nil {
				return err
			}
		}
	})
}

// prune removes the last of some keys if its value is empty, and then the one above it likewise.
func (d *document) prune(keys []key) error {
	if len(keys) == 0 {
		return nil
	}
	var parent *hujson.Value
	value := &d.root
	for _, k := range keys {
		values, _ := k.lookUp([]*hujson.Value{value})
		if len(values) != 1 {
			return nil
		}
		parent, value = value, values[0]
	}
	if len(bytes.TrimSpace([]byte(d.text[value.StartOffset+1:value.EndOffset-1]))) > 0 {
		return nil
	}
	if err := d.removeMember(parent, value); err != nil {
		return err
	}
	return d.prune(keys[:len(keys)-1])
}
