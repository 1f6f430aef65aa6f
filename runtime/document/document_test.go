package document

import (
	"errors"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
)

func TestEverySpellingGivesTheSameValue(t *testing.T) {
	for name, texts := range map[string][]string{
		"a.yml": {
			"a:\n  b: x y", "a: {b: x y} # b: z", "a:\n  b:\n    x\n    y\n", "a:\n  b: >-\n    x\n    y\n", "c: &c x y\na: {b: *c}",
			"c: &c {b: x y}\na:\n  <<: *c", "c: &c {b: z}\na: {b: 'x y', <<: [*c]}", "%YAML 1.2\n---\na:\n  ? b\n  : !!str \"x\\x20y\"\n---\na: 1",
			"# note\n---\n\"a\":\n  b: [x y]",
		},
		"a.json": {`{"a": {"b": "x y"}}`, "// c\n{\"a\": {\"b\": \"z\", \"b\": [\"x\\u0020y\\u0000\",],},} // d"},
		"a.toml": {"a.b = 'x y'", "[a]\nb = ['''x y''']", "a = {b = \"x y\"}", "[[c]]\n[c.d]\n[a.e]\n[a]\n'b' = 'x y' # z"},
	} {
		for _, text := range texts {
			root, err := Parse(name, text, &budget.Budget{})
			if got := root.Get("a", "b").Strings(); err != nil || len(got) != 1 || got[0] != "x y" {
				t.Errorf("%q: got %q, %v", text, got, err)
			}
		}
	}
}

func TestLines(t *testing.T) {
	for name, text := range map[string]string{
		"a.yml": "a:\n  b: |\n    x", "a.json": "{\n\"a\":\n{\"b\": 1}}", "a.toml": "[a]\n\nb = 1",
	} {
		if root, err := Parse(name, text, &budget.Budget{}); err != nil || root.Get("a", "b").Line != 3 {
			t.Errorf("%s: got %+v, %v", name, root.Get("a", "b"), err)
		}
	}
}

func TestWhatCannotBeReadWholeIsAnError(t *testing.T) {
	for name, texts := range map[string][]string{
		"a.yml":  {"a: [b", "a: *none", "a: &a [*a]", strings.Repeat("- ", 100_000), strings.Repeat("a: b\n", 20_000)},
		"a.json": {`{"a": 1} b`, strings.Repeat("[", 100_000)},
		"a.toml": {"a = 1\nb", "a = " + strings.Repeat("[", 100_000)},
	} {
		for _, text := range texts {
			if root, err := Parse(name, text, &budget.Budget{}); err == nil || root != nil {
				t.Errorf("%.40q: got %+v", text, root)
			}
		}
	}
}

func TestText(t *testing.T) {
	long := strings.Repeat("é\n", headSize)
	wide := func(order unicode.Endianness, text string) string {
		data, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
		return data
	}
	for _, c := range []struct {
		data, want string
		err        error
	}{
		{"\uFEFFa\r\nb", "a\nb", nil},
		{"a\xff", "a\xff", nil},
		{wide(unicode.BigEndian, "a\r\nb"), "a\nb", nil},
		{wide(unicode.LittleEndian, long), long, nil},
		{"\x7fELF\x00\n", "", ErrBinary},
		{"a\n" + strings.Repeat("b", MaxText), "a\n", ErrHuge},
	} {
		name := t.TempDir() + "/file"
		if err := os.WriteFile(name, []byte(c.data), 0o644); err != nil {
			t.Fatal(err)
		}
		if got, err := Text(&paths.Workspace{}, name); got != c.want || !errors.Is(err, c.err) {
			t.Errorf("%.20q: got %.20q, %v", c.data, got, err)
		}
	}
}
