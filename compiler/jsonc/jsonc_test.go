package jsonc

import (
	"bytes"
	"errors"
	"strings"
	"testing"
)

func TestDecode(t *testing.T) {
	for raw, want := range map[string]string{
		"é":                     "é",
		"\xef\xbb\xbfé":         "é",
		"\xff\xfe\xe9\x00":      "é",
		"\xfe\xff\x00\xe9":      "é",
		"a\xe9":                 "a\ufffd",
		"\xef\xbb\xbfa\xe9":     "a\ufffd",
		"\xff\xfea\x00\x00\xd8": "a\ufffd",
	} {
		if got := string(Decode([]byte(raw))); got != want {
			t.Errorf("Decode(%q) = %q, want %q", raw, got, want)
		}
	}
}

var syntaxErrors = []struct {
	text    string
	offset  int
	message string
}{
	{`{{ if .work }}`, 0, "template"},
	{"{\n{{- end }}", 2, "template"},
	{`{'a': 1}`, 1, "single quotes"},
	{`{“a”: 1}`, 1, "typographic quotes"},
	{"{\u00a0}", 1, "no-break space"},
	{"# a\n{}", 0, "does not start a comment"},
	{"{\x00}\x00", 1, "NUL"},
	{"\x00\x00", 0, "NUL"},
	{"\x1a", 0, "invalid character"},
	{`{secret: 1}`, 1, "not a JSON value"},
	{`["secret\s"]`, 1, "bad escape"},
	{"[1,\r2 3]", 6, "invalid character"},
	{`{"a": [`, 7, "ends too soon"},
	{`{} /* secret`, 3, "never closed"},
	{strings.Repeat(`[`, 1<<20), maxDepth, "levels deep"},
	{`["\"", /* " */` + strings.Repeat(`[`, 100), 13 + maxDepth, "levels deep"},
}

func TestSyntaxErrors(t *testing.T) {
	for _, tc := range syntaxErrors {
		_, err := Parse([]byte(tc.text))
		e, ok := errors.AsType[*Error](err)
		if !ok || e.Offset != tc.offset || !strings.Contains(e.Message, tc.message) || e.Hint == "" ||
			strings.Contains(e.Message, "secret") {
			t.Errorf("%.30q: the error is %#v", tc.text, err)
		}
	}
}

func TestBracketsInStringsAndCommentsAreNoNesting(t *testing.T) {
	many := strings.Repeat("[", 100)
	if _, err := Parse([]byte(`["\\", "` + many + `" /*` + many + `*/] //` + many)); err != nil {
		t.Error(err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte("// a\r{\"tool_permissions\": {\"tools\": [1,],},} // b"))
	for _, tc := range syntaxErrors {
		f.Add([]byte(tc.text[:min(len(tc.text), 100)]))
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		text := Decode(raw)
		root, err := Parse(text)
		if e, ok := errors.AsType[*Error](err); err != nil && (!ok || e.Offset < 0 || e.Offset > len(text)) {
			t.Fatalf("the error is %#v", err)
		}
		if root.Value != nil && (!bytes.Equal(root.Pack(), Newlines(text)) || len(Blocks(&root)) == 0) {
			t.Fatalf("the tree holds %q", root.Pack())
		}
	})
}
