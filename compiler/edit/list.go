package edit

import (
	"fmt"
	"slices"

	"github.com/tailscale/hujson"

	"toolgate/bundle"
	"toolgate/compiler/jsonc"
)

// A place says where a value is: the objects to start from, and the keys down from them.
type place struct {
	start func(root *hujson.Value) []*hujson.Value
	keys  []key
}

func topLevel(root *hujson.Value) []*hujson.Value { return []*hujson.Value{root} }

// A key is a name to write, and the function under which its spellings agree.
type key struct {
	name      string
	canonical func(string) string
	short     string // the member that a lone string stands for: "push": "deny" is {"default": "deny"}
}

func field(name string) key { return key{name: name, canonical: bundle.Fold} }

func (p place) below(name string) place {
	return place{p.start, append(slices.Clip(p.keys), field(name))}
}

// lookUp returns the values that the objects give k: several if it is doubled.
func (k key) lookUp(objects []*hujson.Value) (values, nulls []*hujson.Value) {
	for _, v := range objects {
		object, ok := v.Value.(*hujson.Object)
		if !ok {
			continue
		}
		for i := range object.Members {
			switch member := &object.Members[i]; {
			case k.canonical(jsonc.Text(&member.Name)) != k.canonical(k.name):
			case member.Value.Value.Kind() == 'n':
				nulls = append(nulls, &member.Value)
			default:
				values = append(values, &member.Value)
			}
		}
	}
	return values, nulls
}

// at returns the values at p.
func (d *document) at(p place) []*hujson.Value {
	if d.root.Value == nil {
		return nil
	}
	values := p.start(&d.root)
	for _, k := range p.keys {
		values, _ = k.lookUp(values)
	}
	return values
}

// find returns the first item at p that matches, with the list that holds it.
// A lone string is its own list.
func (d *document) find(p place, matches func(*hujson.Value) bool) (list *hujson.Value, index int) {
	for _, list := range d.at(p) {
		if list.Value.Kind() == '"' && matches(list) {
			return list, 0
		}
		if array, ok := list.Value.(*hujson.Array); ok {
			if i := slices.IndexFunc(array.Elements, func(v hujson.Value) bool { return matches(&v) }); i >= 0 {
				return list, i
			}
		}
	}
	return nil, 0
}

// add appends item to the list at p, unless an equal one is there.
func (d *document) add(p place, item string, equal func(*hujson.Value) bool) error {
	if list, _ := d.find(p, equal); list != nil {
		return nil
	}
	values, err := d.reach(p, "[]")
	if err != nil {
		return err
	}
	switch list := values[len(values)-1]; list.Value.Kind() {
	case '[':
		return d.splice(d.appending(list, item)...)
	case '"':
		if err := d.splice(insert(list.StartOffset, "["), insert(list.EndOffset, "]")); err != nil {
			return err
		}
		return d.add(p, item, equal)
	}
	return fmt.Errorf("%s is not a list", quote(p.keys[len(p.keys)-1].name))
}

// set gives p a value, which is JSON, in each place if its key is doubled.
func (d *document) set(p place, value string) error {
	values, err := d.reach(p, value)
	if err != nil {
		return err
	}
	var patches []patch
	for _, v := range values {
		patches = append(patches, replace(v, value))
	}
	slices.SortFunc(patches, func(a, b patch) int { return a.start - b.start })
	return d.splice(patches...)
}

// reach returns the values at p. It adds what is missing on the way, and at the end an initial value.
func (d *document) reach(p place, initial string) ([]*hujson.Value, error) {
	for {
		values, repair, err := d.approach(p, initial)
		if repair == nil {
			return values, err
		}
		if err := d.splice(repair...); err != nil {
			return nil, err
		}
	}
}

// approach returns the values at p or, if there are none, the patches that bring them one level nearer.
func (d *document) approach(p place, initial string) (level []*hujson.Value, repair []patch, err error) {
	if d.root.Value == nil {
		return nil, d.starting(), nil
	}
	level, name := p.start(&d.root), "the policy"
	for i, k := range p.keys {
		object := level[len(level)-1]
		if object.Value.Kind() != '{' {
			return nil, nil, fmt.Errorf("%s is not an object", name)
		}
		empty := "{}"
		if i == len(p.keys)-1 {
			empty = initial
		}
		values, nulls := k.lookUp(level)
		short := slices.IndexFunc(values, func(v *hujson.Value) bool { return k.short != "" && v.Value.Kind() == '"' })
		switch {
		case short >= 0:
			return nil, []patch{insert(values[short].StartOffset, "{ "+quote(k.short)+": "),
				insert(values[short].EndOffset, " }")}, nil
		case len(values) > 0:
			level, name = values, quote(k.name)
		case len(nulls) > 0:
			return nil, []patch{replace(nulls[0], empty)}, nil
		default:
			return nil, d.appending(object, quote(k.name)+": "+empty), nil
		}
	}
	return level, nil, nil
}

// remove takes every matching item out of the lists at p.
func (d *document) remove(p place, matches func(*hujson.Value) bool) error {
	for {
		list, index := d.find(p, matches)
		if list == nil {
			return nil
		}
		patches := []patch{replace(list, "[]")}
		if array, ok := list.Value.(*hujson.Array); ok {
			patches = d.removing(array.Elements, index)
		}
		if err := d.splice(patches...); err != nil {
			return err
		}
	}
}

// unset takes a key out of the objects at p.
func (d *document) unset(p place, k key) error {
	for _, parent := range d.at(p) {
		if values, _ := k.lookUp([]*hujson.Value{parent}); len(values) > 0 {
			if err := d.removeMember(parent, values[0]); err != nil {
				return err
			}
			return d.unset(p, k)
		}
	}
	return nil
}

// removeMember takes out the member of an object that has a value, as an element that starts at its name.
func (d *document) removeMember(object, value *hujson.Value) error {
	var members []hujson.Value
	for _, member := range object.Value.(*hujson.Object).Members {
		member.Value.StartOffset = member.Name.StartOffset
		members = append(members, member.Value)
	}
	index := slices.IndexFunc(members, func(member hujson.Value) bool { return member.EndOffset == value.EndOffset })
	return d.splice(d.removing(members, index)...)
}
