// Package jsonc reads policy files as people save them. No input overflows
// the stack, and no error repeats the file's text, which may be a linked secret.
package jsonc

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxDepth is far above what settings files need; hujson recurses without a limit of its own.
const maxDepth = 64

// An Error is a syntax error at a byte offset of the text.
type Error struct {
	Offset  int
	Message string
	Hint    string
}

func (e *Error) Error() string { return e.Message }

// Decode returns a file's text as UTF-8, without its byte order mark.
func Decode(raw []byte) []byte {
	if utf8.Valid(raw) { // the usual file needs no decoder, with its buffers
		return bytes.Clone(bytes.TrimPrefix(raw, []byte("\ufeff")))
	}
	// These decoders replace what they cannot read, and so never fail.
	text, _, _ := transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), unicode.UTF8.NewDecoder()), raw)
	return text
}

// Parse parses text. Offsets in the result are offsets in text. If text holds
// only comments and space, the result's Value is nil.
func Parse(text []byte) (hujson.Value, error) {
	text = append(Newlines(text), '\n') // hujson wants a last comment ended
	empty, err := survey(text)
	if empty || err != nil {
		return hujson.Value{}, err
	}
	root, err := hujson.Parse(text)
	if err != nil {
		return hujson.Value{}, explain(text, err)
	}
	root.AfterExtra = bytes.TrimSuffix(root.AfterExtra, []byte("\n"))
	return root, nil
}

// Newlines returns a copy of text in which each lone CR is an LF, so that it ends a comment.
func Newlines(text []byte) []byte {
	text = slices.Clone(text)
	for i, c := range text {
		if c == '\r' && (i+1 == len(text) || text[i+1] != '\n') {
			text[i] = '\n'
		}
	}
	return text
}

// survey checks the depth of nesting, and reports whether there is no value at all.
func survey(text []byte) (empty bool, err error) {
	depth := 0
	empty = true
	for i := 0; i < len(text); i++ {
		switch rest := text[i:]; {
		case bytes.HasPrefix(rest, []byte("//")):
			i += bytes.IndexByte(rest, '\n')
		case bytes.HasPrefix(rest, []byte("/*")):
			end := bytes.Index(rest[2:], []byte("*/"))
			if end < 0 {
				return false, &Error{i, "this comment is never closed", "end it with */"}
			}
			i += end + 3
		case rest[0] == '"':
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
			empty = false
		case rest[0] == '[' || rest[0] == '{':
			if depth++; depth > maxDepth {
				return false, &Error{i, fmt.Sprintf("nested more than %d levels deep", maxDepth), "a policy needs fewer than ten"}
			}
			empty = false
		case rest[0] == ']' || rest[0] == '}':
			depth--
			empty = false
		case !bytes.ContainsAny(rest[:1], " \t\r\n"):
			empty = false
		}
	}
	return empty, nil
}

// causes names the usual mistakes by how the text goes on at the error.
var causes = []struct{ prefix, message, hint string }{
	{"{{", "this looks like an unrendered template", "compile the file that chezmoi or your template tool writes"},
	{"'", "single quotes are not JSON", "use double quotes"},
	{"“", "typographic quotes are not JSON", `use plain double quotes: "`},
	{"”", "typographic quotes are not JSON", `use plain double quotes: "`},
	{"\u00a0", "a no-break space stands between values", "replace it with an ordinary space"},
	{"#", "# does not start a comment", "use //"},
	{"\x00", "the file holds NUL bytes", "save it as UTF-8"},
}

func explain(text []byte, err error) *Error {
	var line, column int
	_, _ = fmt.Sscanf(err.Error(), "hujson: line %d, column %d:", &line, &column) // else the start of the file
	offset := 0
	for range line - 1 {
		offset += bytes.IndexByte(text[offset:], '\n') + 1
	}
	offset = min(offset+max(column-1, 0), len(text)-1)

	// hujson takes a template's braces for objects, and fails on what follows them.
	braces := len(bytes.TrimRight(bytes.TrimRight(text[:offset], " -"), "{"))
	for _, from := range []int{offset, braces} {
		for _, cause := range causes {
			if bytes.HasPrefix(text[from:], []byte(cause.prefix)) {
				return &Error{from, cause.message, cause.hint}
			}
		}
	}
	_, message, _ := strings.Cut(strings.TrimPrefix(err.Error(), "hujson: "), ": ")
	switch {
	case strings.HasPrefix(message, `invalid literal: "`):
		return &Error{offset, "this string has a bad escape, a tab or a line break",
			`in JSON a regex's backslash is doubled: "\\s", not "\s"`}
	case strings.HasPrefix(message, "invalid literal"):
		return &Error{offset, "this is not a JSON value", "put keys and strings in double quotes"}
	case strings.HasSuffix(message, "unexpected EOF"):
		return &Error{offset, "the file ends too soon", "look for an unclosed quote, bracket or brace"}
	}
	return &Error{offset, message, "look for a missing or extra comma, colon or bracket just before"}
}
