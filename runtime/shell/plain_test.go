package shell

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
)

// checkPlain holds a plain line's tree to the general parser's, positions included, and reports whether the line is plain.
func checkPlain(t *testing.T, p *plainParser, text string) bool {
	t.Helper()
	p.reset()
	got, plain := p.parse(text)
	if want, err := parse(text); plain && (err != nil || !reflect.DeepEqual(got, want)) {
		t.Errorf("the trees of %.200q differ; the general parser's error is %v", text, err)
	}
	return plain
}

func TestPlainLines(t *testing.T) {
	var p plainParser
	for _, text := range []string{
		`cd web && CI=1 npm test 2>&1 | tail -20`, `grep -rn "a\|b" --include='*.go' . 2>/dev/null || echo "no $x"`, "a\n\nb;c",
		`find . -name \*.o -exec rm {} \;`, `x=$(git rev-parse "${ref}"); [ -f é ] >> log`, "git commit -m 'a\nb' -m \"c\nd\" e",
		strings.Repeat("ls -l && ", 4000) + "ls",
	} {
		if !checkPlain(t, &p, text) {
			t.Errorf("%.200q is not taken for plain", text)
		}
	}
}

func TestPlainParserAgreesWithTheGeneralOne(t *testing.T) {
	common := []string{"a", "ls ", " ", " ", "b ", "-x ", "2", " | ", " && ", "; ", "'q'", `"d"`, "$v", "x=", "$(a)"}
	rare := strings.Split(`if|fi|then|elif|do|in|time|export|let|function|coproc|select|esac|!|{|}|{}|[|]|[[|]]|(|)|`+
		`$(|${|${v}|$|$1|$?|'|"|\|\\|\ |#|`+"=|+=|*|@|?|~|>|>>|>&|<|<<|&|;|-|é|\xff|\n|\t|`|\\\n|@test", "|")
	rare = append(rare, "|", "||")
	var p plainParser
	random, plain := rand.New(rand.NewPCG(1, 2)), 0
	for range 100_000 {
		var text strings.Builder
		for range 1 + random.IntN(9) {
			pieces := [][]string{common, common, rare}[random.IntN(3)]
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		if checkPlain(t, &p, text.String()) {
			plain++
		}
	}
	if plain < 10_000 {
		t.Errorf("only %d lines were plain", plain)
	}
}

func FuzzPlainParser(f *testing.F) {
	f.Add(`x=$(a "b $c" 'd') e >f 2>&1 | g && h; i`)
	f.Fuzz(func(t *testing.T, text string) {
		if !strings.ContainsAny(text, "\x00\r") { // the walker has taken those out
			checkPlain(t, new(plainParser), text)
		}
	})
}
