package compiler

import (
	"bytes"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"toolgate/bundle"
)

const cleanPolicy = `{
  // Règles de l'équipe
  "default": "allow",
  "tools": {
    "terminal": {
      "always_deny": ["^rm\\b"], // never
      "always_confirm": [{ "pattern": "^(?=.*git)(?=.*push)", "case_sensitive": true }]
    },
    "write_file": {
      "default": "deny",
      "always_allow": [{ "pattern": "^café/", "scope": "inside" }]
    }
  }
}
`

func inUTF16(order unicode.Endianness) func(string) string {
	return func(text string) string {
		encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
		if err != nil {
			panic(err)
		}
		return encoded
	}
}

func TestAPolicyAsPeopleSaveIt(t *testing.T) {
	same := func(text string) string { return text }
	replacing := func(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }
	names := func(change func(string) string) func(string) string {
		name := regexp.MustCompile(`"[a-z_]+"`)
		return func(text string) string { return name.ReplaceAllStringFunc(text, change) }
	}
	// One habit of each kind is applied, in this order.
	habits := [][]func(string) string{
		{same, replacing(`["^rm\\b"]`, `"^rm\\b"`), replacing("}]", ",},]")},
		{same, replacing(`"default"`, `"default_mode"`)},
		{same, names(strings.ToUpper), names(replacing("_", "-")), names(replacing("_", "")), names(replacing(`"d`, `" D`, "_", " "))},
		{same, replacing("  ", "\t"), replacing("  ", "", ": ", ":"), replacing(": ", " /* is */ :\n\n ")},
		{same, strings.TrimSpace, func(text string) string { return text + "// the end" }},
		{same, replacing("\n", "\r\n"), replacing("\n", "\r")},
		{same, func(text string) string { return "\ufeff" + text }, inUTF16(unicode.LittleEndian), inUTF16(unicode.BigEndian),
			replacing("è", "\xe8")},
	}
	want := []string{"default allow", `terminal always_deny /^rm\b/`, "terminal always_confirm /^(?=.*git)(?=.*push)/ case-sensitive",
		"write_file default deny", "write_file always_allow /^café// scope inside"}
	random := rand.New(rand.NewPCG(6, 6))
	for range 300 {
		text := cleanPolicy
		for _, kind := range habits {
			text = pick(random, kind)(text)
		}
		b := compiled(t, global(text))
		wantLines(t, inForce(b), want...)
		if wantLines(t, messages(b)); t.Failed() {
			t.Fatalf("saved as %q", text)
		}
		if line := global(text).Line(b.Tool(bundle.Terminal).Sets[0].Rules[0].At.Line); !strings.Contains(line, "^rm") {
			t.Fatalf("saved as %q, the first rule is said to be in %q", text, line)
		}
	}
}

func TestTheSameSourcesGiveTheSameBytes(t *testing.T) {
	build := func() []byte {
		base := compiled(t, variedPolicy(100), tokens(`{"deny": ["a *"], "x": 1}`))
		return merged(t, base, false, project(cleanPolicy)).Encode()
	}
	first := build()
	for range 5 {
		if !bytes.Equal(build(), first) {
			t.Fatal("the bytes differ")
		}
	}
}

func FuzzLoading(f *testing.F) {
	for _, text := range []string{
		cleanPolicy, inUTF16(unicode.BigEndian)(cleanPolicy), "", "{{ .x }}", "/*", `["\`,
		`{"allow": ["git diff *"], "deny": "a * b"}`,
		`{"agent": {"tool_permissions": {"trustedProjects": ["~/*"], "log": false, "tools": {"mcp:a:b": {"default": 1}}}}}`,
		`{"tests": [{"tool": "bash", "input": {}, "expect": "deny"}], ` +
			`"tools": {"grep": {"always_deny": [{"scope": "any", "unless": "\\u0041"}]}}}`,
	} {
		f.Add([]byte(text))
	}
	base := compiled(f, global(cleanPolicy))
	f.Fuzz(func(t *testing.T, data []byte) {
		source := project(string(data))
		untrusted := merged(t, base, false, source, tokens(string(data)))
		for _, text := range []string{"rm x", "git push", "ls"} {
			if verdict(t, untrusted, text) < verdict(t, base, text) {
				t.Errorf("the verdict on %q is looser", text)
			}
		}
		for _, b := range []*bundle.Bundle{untrusted, merged(t, base, true, source), compiled(t, source)} {
			for _, d := range b.Diagnostics {
				if d.Message == "" || d.Hint == "" || d.At.File == "" || strings.ContainsFunc(d.Message+d.Hint, isControl) {
					t.Errorf("the diagnostic %#v is not fit to print", d)
				}
			}
		}
	})
}

func isControl(r rune) bool { return r < ' ' || r >= 0x7f && r < 0xa0 }
