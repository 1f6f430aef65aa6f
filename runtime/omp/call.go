package omp

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/valyala/fastjson"
)

// A Call is a tool's name and its arguments, as omp gives them.
type Call struct {
	Tool  string
	Input *fastjson.Value // nil if there are none
}

// NewCall returns a call whose arguments are strings, given as keys and values in turn.
func NewCall(tool string, pairs ...string) Call {
	var arena fastjson.Arena
	input := arena.NewObject()
	for i := 0; i+1 < len(pairs); i += 2 {
		input.Set(pairs[i], arena.NewStringBytes([]byte(pairs[i+1])))
	}
	return Call{tool, input}
}

// maxValues is far more than any call holds. A parsed value takes some hundred bytes, however short its text.
const maxValues = 200_000

var errManyValues = fmt.Errorf("it holds more than %d values", maxValues)

// Parse reads JSON in bounded memory. The result is good until the parser is used again.
func Parse(parser *fastjson.Parser, data []byte) (*fastjson.Value, error) {
	values, quoted := 0, false
	for i := 0; len(data) > maxValues && i < len(data); i++ {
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
			if values++; values > maxValues {
				return nil, errManyValues
			}
		}
	}
	return parser.ParseBytes(data)
}

const devicePrefix = "xd://"

// Unwrap returns the call that a write to xd://NAME makes, and whether it is one.
func (c Call) Unwrap() (inner Call, device bool) {
	c.Tool, _ = cutPrefixFold(c.Tool, devicePrefix)
	for c.Tool == "write" {
		name, ok := cutPrefixFold(unbracket(Text(Get(c.Input, "path"))), devicePrefix)
		if !ok {
			break
		}
		content := strings.TrimSpace(Text(Get(c.Input, "content")))
		if content == "" || content == "?" || strings.EqualFold(content, "help") {
			return Call{}, true // it only returns documentation
		}
		c.Tool, device = strings.Trim(strings.TrimSpace(name), "/"), true
		c.Input, _ = Parse(new(fastjson.Parser), []byte(content)) // no arguments at all are of an unknown shape too
	}
	return c, device
}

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
	if v != nil && v.Type() == fastjson.TypeString {
		each(v.GetStringBytes())
	}
	for _, item := range v.GetArray() {
		Strings(item, each)
	}
	v.GetObject().Visit(func(_ []byte, member *fastjson.Value) { Strings(member, each) })
}

// list returns the scalars of a list as omp would coerce them. A lone one is a list of one.
func list(v *fastjson.Value) (texts []string) {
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

func cutPrefixFold(text, prefix string) (string, bool) {
	if len(text) >= len(prefix) && strings.EqualFold(text[:len(prefix)], prefix) {
		return text[len(prefix):], true
	}
	return text, false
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
