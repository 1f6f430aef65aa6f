package edit

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/tailscale/hujson"

	"toolgate/compiler/jsonc"
)

// A document is a file's bytes with their reading. Edits are planned on the text
// and made on the bytes, so what decoding would lose is never written back.
type document struct {
	raw  []byte
	text string
	root hujson.Value
}

func parse(raw []byte) (*document, error) {
	text := jsonc.Decode(raw)
	root, err := jsonc.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("not valid JSONC: %w", err)
	}
	return &document{raw, string(text), root}, nil
}

// A patch replaces text[start:end]. Each offset lies before an ASCII character or at the end.
type patch struct {
	start, end int
	text       string
}

func insert(at int, text string) patch { return patch{at, at, text} }

func replace(v *hujson.Value, text string) patch { return patch{v.StartOffset, v.EndOffset, text} }

// splice makes the patches, given in the order of the text, and reads the document again.
func (d *document) splice(patches ...patch) error {
	raw, want := d.raw, d.text
	for _, p := range slices.Backward(patches) {
		if !utf8.ValidString(p.text) {
			return fmt.Errorf("cannot write %q: a policy holds only UTF-8 text", p.text)
		}
		raw = slices.Concat(raw[:d.rawOffset(p.start)], d.encode(p.text), raw[d.rawOffset(p.end):])
		want = want[:p.start] + p.text + want[p.end:]
	}
	edited, err := parse(raw)
	if err != nil {
		return err
	}
	if edited.text != want {
		return errors.New("the file's encoding is damaged; save it as UTF-8")
	}
	*d = *edited
	return nil
}

// rawOffset finds an offset of the text in the bytes by counting ASCII
// characters, the only ones that decoding keeps one for one.
func (d *document) rawOffset(offset int) int {
	before := 0
	for _, c := range []byte(d.text[:offset]) {
		if c < utf8.RuneSelf {
			before++
		}
	}
	width, unit := 1, func(b []byte) uint16 { return uint16(b[0]) }
	if order := d.utf16Order(); order != nil {
		width, unit = 2, order.Uint16
	}
	for i := 0; i+width <= len(d.raw); i += width {
		if unit(d.raw[i:]) < utf8.RuneSelf {
			if before == 0 {
				return i
			}
			before--
		}
	}
	return len(d.raw)
}

func (d *document) encode(text string) []byte {
	order := d.utf16Order()
	if order == nil {
		return []byte(text)
	}
	encoded, _ := binary.Append(nil, order, utf16.Encode([]rune(text))) // A []uint16 always encodes.
	return encoded
}

// utf16Order returns nil for a file that is not UTF-16.
func (d *document) utf16Order() binary.ByteOrder {
	switch {
	case bytes.HasPrefix(d.raw, []byte{0xFF, 0xFE}):
		return binary.LittleEndian
	case bytes.HasPrefix(d.raw, []byte{0xFE, 0xFF}):
		return binary.BigEndian
	}
	return nil
}
