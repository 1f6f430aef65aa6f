package mask

import (
	"slices"
	"strings"

	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/secret"
)

// Known is the secrets of some commands, found while their words were still apart. It masks any text that is made
// from those words: in DB_PASSWORD=a&b make, nothing else says where the secret ends. The zero value knows none.
type Known struct {
	values  []value
	tooMany bool
}

type value struct {
	text  string
	after byte // what it follows in its word: the p of -pSECRET
}

const (
	// maxKnown bounds the passes over a text. Past it, every text is masked whole.
	maxKnown = 256
	// distinctLength is that of a value which is not part of another word by chance.
	distinctLength = 8
)

// In returns the secrets of commands and of all that they run. A nil command has none.
func In(commands ...*op.Command) Known {
	var k Known
	commands = slices.DeleteFunc(slices.Clone(commands), func(c *op.Command) bool { return c == nil })
	storing := Storing(commands, func(f *op.File) bool { return secret.Place(&f.Place) })
	for c := range op.All(commands) {
		if k.addCommand(c); storing[c] {
			k.add(c.Document, values(c.Document)...)
			for _, i := range TextWords(c) {
				k.add(c.Words[i], values(c.Words[i])...)
			}
		}
	}
	return k
}

func (k *Known) addCommand(c *op.Command) {
	for _, words := range [][]string{c.Assigns, c.Words} {
		for i, spans := range inWords(words, 0) {
			k.add(words[i], spans...)
		}
	}
	k.add(c.Document, find(c.Document, 0)...)
	if !readsSecret(c.Words) {
		return
	}
	k.add(c.Document, values(c.Document)...)
	for _, from := range c.Input[:min(len(c.Input), maxKnown)] {
		for _, i := range printed(from.Words) {
			k.add(from.Words[i], literal(from.Words[i], 0)...)
		}
	}
}

func (k *Known) add(word string, spans ...span) {
	for _, s := range merged(spans) {
		v := value{}
		if s.start > 0 {
			v.after = word[s.start-1]
		}
		for v.text = range strings.SplitSeq(word[s.start:s.end], paths.Hole) {
			if k.tooMany = k.tooMany || len(k.values) == maxKnown; !k.tooMany && v.text != "" && !slices.Contains(k.values, v) {
				k.values = append(k.values, v)
			}
		}
	}
}

// Text masks the known secrets in a text, and any others that [Text] finds.
func (k Known) Text(text string) string { return replace(text, k.find(text)) }

// Holds reports whether Text would mask anything.
func (k Known) Holds(text string) bool { return len(k.find(text)) > 0 }

func (k Known) find(text string) []span {
	if k.tooMany && text != "" {
		return []span{{0, len(text)}}
	}
	found := find(text, 0)
	for _, v := range k.values {
		for from := 0; ; {
			at := strings.Index(text[from:], v.text)
			if at < 0 {
				break
			}
			s := span{from + at, from + at + len(v.text)}
			begins := s.start == 0 || !isAlnum(text[s.start-1]) || text[s.start-1] == v.after
			if from = s.end; len(v.text) >= distinctLength || begins && (s.end == len(text) || !isAlnum(text[s.end])) {
				found = append(found, s)
			}
		}
	}
	return found
}
