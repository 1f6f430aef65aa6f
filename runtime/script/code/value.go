package code

import (
	"slices"
	"strings"

	"toolgate/runtime/paths"
	"toolgate/runtime/script"
)

// A value is what is known of an expression. The zero value is unknown data.
type value struct {
	texts  []string  // what it may be, as a text or a path, with holes
	items  []value   // of a list, an object, or a call's arguments
	others [][]value // the items that it may have instead
	name   string    // of the variable that holds it
	key    string    // its name among such items
	list   bool      // its items are all there is, in order
	path   bool      // it is an object that stands for a file

	member  string // a part of a library, such as os.path.join
	unbound string // the name that it was reached by, which nothing has given a value

	secrets []string // the variables whose values it may hold
	files   []string // of secrets, that it may hold a part of
	fetched string   // the URL that it came from
	scratch bool     // it is a database that lives in memory
}

// The limits keep a value small, however often it is doubled.
const (
	maxTexts = 16
	maxText  = 16 << 10
	maxItems = 256
)

func text(s string) value { return value{texts: []string{s}} }

// spellings returns the texts that a value may be, of which there is always one.
func (v value) spellings() []string {
	if len(v.texts) == 0 {
		return []string{paths.Hole}
	}
	return v.texts
}

// literal returns a value's text, if it has just one and all of that is known.
func (v value) literal() (string, bool) {
	if len(v.texts) != 1 || strings.ContainsAny(v.texts[0], paths.Hole+given) {
		return "", false
	}
	return v.texts[0], true
}

// from returns v, noting that it was made from other values.
func (v value) from(sources ...value) value {
	for i := range sources {
		v.secrets, v.scratch = merged(v.secrets, sources[i].secrets), v.scratch || sources[i].scratch
		if v.files = merged(v.files, sources[i].files); v.fetched == "" {
			v.fetched = sources[i].fetched
		}
	}
	return v
}

// derived returns unknown data that is made from some values.
func derived(sources ...value) value { return value{}.from(sources...) }

func merged(a, b []string) []string {
	for _, s := range b {
		if len(a) <= maxTexts && !slices.Contains(a, s) {
			a = append(slices.Clip(a), s)
		}
	}
	if len(a) > maxTexts {
		return append(a[:maxTexts-1:maxTexts-1], paths.Hole)
	}
	return a
}

// either returns a value that may be one or the other.
func either(a, b value) value {
	v := derived(a, b)
	if v.path = a.path || b.path; len(a.texts)+len(b.texts) > 0 {
		v.texts = merged(a.spellings(), b.spellings())
	}
	v.items, v.list, v.others = b.items, b.list, slices.Concat(a.others, b.others)
	if len(b.items) == 0 {
		v.items, v.list = a.items, a.list
	} else if len(a.items) > 0 {
		v.others = append(v.others[:min(len(v.others), maxTexts)], a.items)
	}
	return v
}

// combine joins each text of one value to each of another.
func combine(a, b value, join func(a, b string) string) value {
	v := derived(a, b)
	for _, left := range a.spellings() {
		for _, right := range b.spellings() {
			joined := paths.Hole
			if len(left)+len(right) <= maxText && len(v.texts) < maxTexts {
				joined = join(left, right)
			}
			v.texts = merged(v.texts, []string{joined})
		}
	}
	return v
}

func concatenate(a, b string) string {
	return a + strings.TrimPrefix(b, a[len(strings.TrimSuffix(a, paths.Hole)):])
}

// mapped returns a value with each of its texts changed.
func (v value) mapped(change func(string) string) value {
	return combine(v, text(""), func(s, _ string) string { return change(s) })
}

func (v value) asPath(path bool) value {
	v.path = path
	return v
}

func listOf(items []value) value {
	if len(items) > maxItems {
		items = append(items[:maxItems:maxItems], derived(items[maxItems:]...))
	}
	return value{items: items, list: true}.from(items...)
}

// element returns what a loop over a value meets. The value of a glob stands for each of its matches.
func (v value) element() value {
	if len(v.items) == 0 {
		if len(v.texts) > 0 && strings.Contains(v.texts[0], script.Pattern) {
			return v
		}
		return derived(v)
	}
	element := v.items[0]
	for _, item := range slices.Concat(v.items[1:], slices.Concat(v.others...)) {
		element = either(element, item)
	}
	element.key = ""
	return element
}

// named returns the item that has one of some keys, among arguments or in an object of options among them.
func named(items []value, keys ...string) (value, bool) {
	for _, item := range items {
		if slices.Contains(keys, item.key) {
			return item, true
		}
		i := slices.IndexFunc(item.items, func(option value) bool { return slices.Contains(keys, option.key) })
		if i >= 0 && item.key == "" {
			return item.items[i], true
		}
	}
	return value{}, false
}

// argument returns the one at a position, or else the one that has one of some keys.
func argument(args []value, i int, keys ...string) (value, bool) {
	if i < len(args) && args[i].key == "" {
		return args[i], true
	}
	return named(args, keys...)
}

// first returns a call's first argument, whatever its key.
func first(args []value) value {
	if len(args) == 0 {
		return value{}
	}
	return args[0]
}
