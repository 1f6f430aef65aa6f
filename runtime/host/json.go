package host

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/valyala/fastjson"
)

// MaxValues is far more than any call holds. A parsed value takes some hundred bytes, however short its text.
const MaxValues = 200_000

var errManyValues = fmt.Errorf("it holds more than %d values", MaxValues)

// Parse reads JSON in bounded memory. The result is good until the parser is used again.
func Parse(parser *fastjson.Parser, data []byte) (*fastjson.Value, error) {
	count := func(c byte) int { return bytes.Count(data, []byte{c}) }
	mayBeMany := len(data) > MaxValues && count(',')+count('[')+count('{') > MaxValues // also those in strings
	values, quoted := 0, false
	for i := 0; mayBeMany && i < len(data); i++ {
		switch c := data[i]; {
		case quoted:
			end := bytes.IndexByte(data[i:], '"')
			if end < 0 {
				return nil, io.ErrUnexpectedEOF
			}
			quoted = (end-len(bytes.TrimRight(data[i:i+end], `\`)))%2 == 1
			i += end
		case c == '"':
			quoted = true
		case c == ',' || c == '[' || c == '{':
			if values++; values > MaxValues {
				return nil, errManyValues
			}
		}
	}
	return parser.ParseBytes(withoutLoneSurrogates(data))
}

// TrimBOM drops the mark with which some editors, and Cursor, begin UTF-8.
func TrimBOM(data []byte) []byte { return bytes.TrimPrefix(data, []byte("\ufeff")) }

// withoutLoneSurrogates writes half of a surrogate pair as U+FFFD, which is what JavaScript hands to the kernel for it.
// fastjson would keep its escape as text, or swallow the escape after it.
func withoutLoneSurrogates(data []byte) []byte {
	const size = len(`\ud800`)
	if !bytes.Contains(data, []byte(`\ud`)) && !bytes.Contains(data, []byte(`\uD`)) {
		return data
	}
	copied := false
	for at := 0; at < len(data); at += len(`\n`) {
		next := bytes.IndexByte(data[at:], '\\')
		if next < 0 {
			break
		}
		at += next
		switch first := escapedRune(data[at:]); {
		case !utf16.IsSurrogate(first):
		case utf16.DecodeRune(first, escapedRune(data[at+size:])) != utf8.RuneError:
			at += size
		default:
			if !copied {
				data, copied = bytes.Clone(data), true
			}
			copy(data[at:], `\ufffd`)
		}
	}
	return data
}

// escapedRune reads the \uXXXX that a text begins with, and is 0 for anything else.
func escapedRune(text []byte) rune {
	if len(text) < len(`\uXXXX`) || text[0] != '\\' || text[1] != 'u' {
		return 0
	}
	code, _ := strconv.ParseUint(string(text[2:6]), 16, 16)
	return rune(code)
}

// IsLimit tells JSON that Parse will not read from JSON that a host cannot read either.
func IsLimit(err error) bool {
	return errors.Is(err, errManyValues) || err != nil && strings.Contains(err.Error(), "too big depth")
}

// IsGiven is false for a member that is absent or null.
func IsGiven(v *fastjson.Value) bool { return v != nil && v.Type() != fastjson.TypeNull }

// Get returns an object's member. Of two with one key it is the last, as in JavaScript.
func Get(object *fastjson.Value, key string) (value *fastjson.Value) {
	object.GetObject().Visit(func(k []byte, v *fastjson.Value) {
		if string(k) == key {
			value = v
		}
	})
	return value
}

// Text returns a string's text, and "" for any other value.
func Text(v *fastjson.Value) string { return string(v.GetStringBytes()) }

// Strings calls each with every string in a value, however deep.
func Strings(v *fastjson.Value, each func([]byte)) {
	leaves(nil, v, func(_ []byte, leaf *fastjson.Value) {
		if leaf.Type() == fastjson.TypeString {
			each(leaf.GetStringBytes())
		}
	})
}

// leaves calls each with every string, number and boolean in the value of a key,
// and with the innermost key that it lies under.
func leaves(key []byte, v *fastjson.Value, each func(key []byte, leaf *fastjson.Value)) {
	switch {
	case !IsGiven(v):
	case v.Type() == fastjson.TypeArray:
		for _, item := range v.GetArray() {
			leaves(key, item, each)
		}
	case v.Type() == fastjson.TypeObject:
		v.GetObject().Visit(func(key []byte, member *fastjson.Value) { leaves(key, member, each) })
	default:
		each(key, v)
	}
}

// List returns the scalars of a list as a host would coerce them. A lone one is a list of one.
func List(v *fastjson.Value) (texts []string) {
	items := v.GetArray()
	if v != nil && v.Type() != fastjson.TypeArray {
		items = []*fastjson.Value{v}
	}
	for _, item := range items {
		if item.Type() == fastjson.TypeString {
			texts = append(texts, Text(item))
		} else if item.Type() != fastjson.TypeNull {
			texts = append(texts, item.String())
		}
	}
	return texts
}

// JSON writes a value as strict JSON. fastjson's own writer quotes as Go does, which JSON does not always accept.
func JSON(v *fastjson.Value) []byte {
	data, _ := json.Marshal(native(v)) // strings, lists and maps cannot fail
	return data
}

func native(v *fastjson.Value) any {
	switch v.Type() {
	case fastjson.TypeObject:
		members := map[string]any{}
		v.GetObject().Visit(func(key []byte, member *fastjson.Value) { members[string(key)] = native(member) })
		return members
	case fastjson.TypeArray:
		items := []any{}
		for _, item := range v.GetArray() {
			items = append(items, native(item))
		}
		return items
	case fastjson.TypeString:
		return Text(v)
	}
	if raw := v.MarshalTo(nil); json.Valid(raw) {
		return json.RawMessage(raw)
	}
	return nil
}
