package edit

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding/unicode"

	"toolgate/compiler/jsonc"
)

var (
	allowLs   = AllowRules(Rule{Tool: "terminal", Pattern: "^ls"})
	allowPush = AllowRules(Rule{Tool: "effect:push", Pattern: ".", Unless: "^main$"})
	trustB    = Trust("/b")
)

// In a case, «text» is added by the change and ‹text› is removed.
var cases = []struct {
	name   string
	change Change
	marked string
}{
	{"empty file", allowLs, `«{
  "tools": {
    "terminal": {
      "always_allow": [
        { "pattern": "^ls" }
      ]
    }
  }
}
»`},
	{"only a comment", trustB, "// mine«\n{\n  \"trustedProjects\": [\n    \"/b\"\n  ]\n}»"},
	{"tabs and trailing commas", trustB, "{\n\t\"default\": \"allow\", // why«\n\t\"trustedProjects\": [\n\t\t\"/b\",\n\t],»\n}\n// end"},
	{"comment stays with its item", trustB, "{\"trustedProjects\": [\n    \"/a\"«,» // é \n    // \"/old\"«\n    \"/b\"»\n]}"},
	{"list of comments", trustB, "{\n  \"trustedProjects\": [ // none«\n    \"/b\"»\n  ]\n}"},
	{"one line", trustB, `{"trustedProjects": [ "/a"«,» /* a */« "/b"» ]}`},
	{"one line with a trailing comma", trustB, `{"trustedProjects": ["/a",« "/b",»]}`},
	{"comment ends the line", trustB, "{\"trustedProjects\": [\"/a\"«,» // a«\n  \"/b\"»\n]}"},
	{"lone string", trustB, `{"trusted_projects": «[»"/a"«, "/b"]»}`},
	{"null list", trustB, `{"trustedProjects": ‹null›«["/b"]»}`},
	{"null tool", allowLs, `{"tools": {"terminal": ‹null›«{"always_allow": [{ "pattern": "^ls" }]}»}}`},
	{"other spellings", allowLs, `{"Tools": {"Terminal": {"alwaysAllow": [«{ "pattern": "^ls" }»]}}}`},
	{"Zed's settings", trustB, `{"agent": {"tool_permissions": {"default": "allow"«, "trustedProjects": ["/b"]»}}, "tools": {}}`},
	{"block that holds the policy", trustB, `{"agent": {"tool_permissions": {}}, "default": "deny"«, "trustedProjects": ["/b"]»}`},
	{"empty block", trustB, `{"tool_permissions": {«"trustedProjects": ["/b"]»}}`},
	{"alias", AllowRules(Rule{Tool: "web_search", Pattern: `"\é`, CaseSensitive: true, Scope: "inside"}),
		`{"tools": {"search_web": {«"always_allow": [{ "pattern": "\"\\é", "case_sensitive": true, "scope": "inside" }]»}}}`},
	{"MCP key", AllowRules(Rule{Tool: "mcp__docs_query_all", Pattern: "x"}),
		`{"tools": {"mcp:docs:query-all": {"always_allow": [«{ "pattern": "x" }»]}}}`},
	{"present as a string", allowLs, `{"tools": {"terminal": {"always_allow": "^ls"}}}`},
	{"present under a doubled key", allowLs,
		`{"tools": {"terminal": {"always_allow": [{"Pattern": "^ls", "scope": "Any", "comment": "x"}]}}, "tools": {}}`},
	{"narrower rules are others", allowLs, `{"tools": {"terminal": {"always_allow": [{"pattern": "^ls", "unless": "x"}, ` +
		`{"pattern": "^ls", "caseSensitive": true}, {"pattern": "^ls", "scope": "inside"}«, { "pattern": "^ls" }»]}}}`},
	{"effect", allowPush, `{"effects": {«"push": {"always_allow": [{ "pattern": ".", "unless": "^main$" }]}»}}`},
	{"effect in short", allowPush,
		`{"effects": {"Push": «{ "default": »"confirm"«, "always_allow": [{ "pattern": ".", "unless": "^main$" }] }», /* c */}}`},
	{"new default", AllowRules(Rule{Tool: "eval"}), `{"tools": {«"eval": {"default": "allow"}»}}`},
	{"doubled default", AllowRules(Rule{Tool: "eval"}),
		`{"tools": {"eval": {"default": ‹"confirm"›«"allow"»}, "Eval": {"default": ‹"auto"›«"allow"»}}}`},
	{"tokens", AllowTokens("git diff *", "ls", "ls"), `{"allow": ["git  diff *"«, "ls"»], "deny": []}`},

	{"remove a line", Distrust("/a"), "{\"trustedProjects\": [ // mine‹\n  \"/a\",›\n  \"/b\"\n]}"},
	{"remove the last line", Distrust("/b"), "{\"trustedProjects\": [\n  \"/a\"‹,› // a‹\n  \"/b\"›\n]}"},
	{"remove beside comments", Distrust("/a"), "{\"trustedProjects\": [\n  ‹\"/a\" ›/* x */‹,› // y\n]}"},
	{"remove several", Distrust("/a", "/c"), `{"trustedProjects": [‹"/a", ›"/b",‹ "/c",› "/d"‹, "/a"›]}`},
	{"remove a lone string", Distrust("/a"), `{"trustedProjects": ‹"/a"›«[]», "trusted-projects": [‹"/a"›]}`},
	{"remove nothing", Distrust("/a"), "// nothing\n"},
}

// unmark returns a case's text before and after its change.
func unmark(marked string) (before, after string) {
	drop := func(text, opening, closing string) string {
		for {
			head, rest, found := strings.Cut(text, opening)
			if !found {
				return strings.NewReplacer("«", "", "»", "", "‹", "", "›", "").Replace(text)
			}
			_, tail, _ := strings.Cut(rest, closing)
			text = head + tail
		}
	}
	return drop(marked, "«", "»"), drop(marked, "‹", "›")
}

func inUTF16(order unicode.Endianness) func(string) string {
	return func(text string) string {
		encoded, _ := unicode.UTF16(order, unicode.IgnoreBOM).NewEncoder().String("\uFEFF/* 😀 */\n" + text)
		return encoded
	}
}

// savings are the ways in which an editor may have saved the same text.
var savings = map[string]func(string) string{
	"plain":    func(text string) string { return text },
	"BOM":      func(text string) string { return "\uFEFF" + text },
	"CRLF":     func(text string) string { return strings.ReplaceAll("\n"+text, "\n", "\r\n") },
	"CR":       func(text string) string { return strings.ReplaceAll("\n"+text, "\n", "\r") },
	"Latin-1":  func(text string) string { return "// caf\xe9 \xf0\x9f\n" + text },
	"UTF-16LE": inUTF16(unicode.LittleEndian),
	"UTF-16BE": inUTF16(unicode.BigEndian),
}

func TestChanges(t *testing.T) {
	for _, c := range cases {
		before, after := unmark(c.marked)
		for saving, save := range savings {
			for _, src := range []string{before, after} {
				if got, err := c.change([]byte(save(src))); err != nil || string(got) != save(after) {
					t.Errorf("%s, %s: error %v\nfrom %q\n got %q\nwant %q", c.name, saving, err, save(src), got, save(after))
				}
			}
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, tt := range []struct {
		change    Change
		src, want string
	}{
		{allowLs, `{"tools": `, "not valid JSONC"},
		{allowLs, strings.Repeat("[", 1<<20), "deep"},
		{allowLs, `[]`, "the policy is not an object"},
		{allowLs, `{"tools": {"terminal": "deny"}}`, `"terminal" is not an object`},
		{trustB, `{"trustedProjects": 1}`, `"trustedProjects" is not a list`},
		{trustB, "\xff\xfe/\x00/\x00x", "encoding"},
		{Trust("b"), ``, "not absolute"},
		{Trust("/b*"), ``, "glob"},
		{Trust("/caf\xe9"), ``, "UTF-8"},
		{AllowRules(Rule{Pattern: "x"}), ``, "needs a tool"},
		{AllowTokens(" "), ``, "one word"},
	} {
		if _, err := tt.change([]byte(tt.src)); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("%.40q: got %v, want %q", tt.src, err, tt.want)
		}
	}
}

// contents lists a document's comments and its literals other than null, in order.
func contents(t *testing.T, raw []byte) (comments string, literals []string) {
	t.Helper()
	text := jsonc.Decode(raw)
	root, err := jsonc.Parse(text)
	if err != nil {
		t.Fatalf("%q: %v", raw, err)
	}
	for v := range root.All() {
		if literal, ok := v.Value.(hujson.Literal); ok {
			copy(text[v.StartOffset:], bytes.Repeat([]byte{' '}, len(literal)))
			if literal.Kind() != 'n' {
				literals = append(literals, literal.String())
			}
		}
	}
	isLayout := func(r rune) bool { return strings.ContainsRune(" \t\r\n{}[],:", r) }
	return strings.Join(strings.FieldsFunc(string(text), isLayout), ""), literals
}

func isSubsequence[T comparable](part, whole []T) bool {
	for _, item := range whole {
		if len(part) > 0 && part[0] == item {
			part = part[1:]
		}
	}
	return len(part) == 0
}

func FuzzChangesLoseNothing(f *testing.F) {
	for _, c := range cases {
		before, _ := unmark(c.marked)
		for _, save := range savings {
			f.Add([]byte(save(before)), "/a")
		}
	}
	f.Fuzz(func(t *testing.T, src []byte, entry string) {
		for _, change := range []Change{AllowRules(Rule{Tool: "terminal", Pattern: entry}), AllowTokens(entry), Trust(entry)} {
			got, err := change(src)
			if err != nil || bytes.Equal(got, src) {
				continue
			}
			oldComments, oldLiterals := contents(t, src)
			comments, literals := contents(t, got)
			if comments != oldComments || !isSubsequence(oldLiterals, literals) || !slices.Contains(literals, entry) {
				t.Errorf("%q became %q", src, got)
			}
			if !bytes.Contains(jsonc.Decode(src), []byte("null")) && !isSubsequence(src, got) {
				t.Errorf("%q lost bytes in %q", src, got)
			}
			if again, err := change(got); err != nil || !bytes.Equal(again, got) {
				t.Errorf("%q changed again: %q, %v", got, again, err)
			}
		}

		if _, err := parse(src); err != nil {
			return
		}
		got, err := Distrust(entry)(src)
		if err != nil {
			t.Fatalf("removing from %q: %v", src, err)
		}
		oldComments, oldLiterals := contents(t, src)
		comments, literals := contents(t, got)
		others := slices.DeleteFunc(oldLiterals, func(s string) bool { return s == entry })
		if comments != oldComments || !isSubsequence(others, literals) {
			t.Errorf("removing turned %q into %q", src, got)
		}
	})
}
