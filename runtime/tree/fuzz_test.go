package tree

import (
	"encoding/binary"
	"os"
	"regexp"
	"strings"
	"testing"

	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

func FuzzIndex(f *testing.F) {
	for version := range uint32(3) {
		data := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32([]byte("DIRC"), version+2), 2)
		entry := strings.Repeat("\x00", 62) + "\x00src/a.go\x00"
		f.Add(append(data, entry+entry...))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		parsed := parseIndex(data, 20)
		for _, e := range parsed.files {
			if !parsed.whole || len(e.header) != atID+20 || len(e.name) > 2*maxName {
				t.Fatalf("got %+v", e)
			}
		}
	})
}

// A pattern that is a text with its operators escaped finds that text, in every dialect.
func FuzzPattern(f *testing.F) {
	for _, text := range []string{`a\(b\|c\)*`, `[[:alpha:]\]+`, "a{1,2}$", `\<é.\b`, "(?i)x"} {
		f.Add(text, "a line")
	}
	basicOperator := regexp.MustCompile(`[.*\[\]^$\\]`)
	f.Fuzz(func(t *testing.T, text, line string) {
		for each := range fixed + 1 {
			d := New(&paths.Workspace{})
			d.selects(&pattern{texts: []string{text}, dialect: each, word: true}, line)
			if text == "" || strings.ContainsAny(text, "\r\n") {
				continue
			}
			quoted := map[dialect]string{
				perl: regexp.QuoteMeta(text), extended: regexp.QuoteMeta(text), basic: basicOperator.ReplaceAllString(text, `\$0`), fixed: text,
			}
			if quoted[each] != "" && d.selects(&pattern{texts: []string{quoted[each]}, dialect: each}, line+" "+text) == No {
				t.Errorf("%q in dialect %d misses %q", quoted[each], each, text)
			}
		}
	})
}

// Whatever its words, find stays below its root, and so do git's pathspecs and the ignore rules.
func FuzzWords(f *testing.F) {
	root := f.TempDir()
	for _, name := range []string{"/.git", "/a/b"} {
		if err := os.MkdirAll(root+name, 0o755); err != nil {
			f.Fatal(err)
		}
	}
	f.Add("-name *.go -o ( ! -path */a -prune , -regex .* ) -exec cat {} +")
	f.Add(":!a :/b/* ../c [a-")
	f.Fuzz(func(t *testing.T, text string) {
		if err := os.WriteFile(root+"/.gitignore", []byte(strings.ReplaceAll(text, " ", "\n")), 0o644); err != nil {
			t.Fatal(err)
		}
		ws := &paths.Workspace{Home: root}
		ws.Root = ws.Resolve(root)
		d, words := New(ws), strings.Fields(text)
		top := Only(d.At(ws.Root, "."))
		for _, entries := range []Entries{
			d.found(parseFind(append([]string{"find"}, words...)), top, func(program.Primary) bool { return true }, nil),
			d.inGit(gitFiles{dir: ws.Root, pathspecs: words, status: clean | modified | untracked}, nil, All),
			d.Files(top, &Filter{GitIgnore: true, Globs: []Glob{{Text: text}}}, All),
		} {
			for e := range entries {
				if !paths.Holds(ws.Root, e.Path) {
					t.Errorf("got %s", e.Path)
				}
			}
		}
	})
}
