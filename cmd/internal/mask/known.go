package mask

import (
	"cmp"
	"slices"
	"strings"

	"toolgate/runtime"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/secret"
)

// Known is the secrets of a call, found while its words were still apart.
// It masks any text that is made from those words, whatever has become of their quotes and letter case:
// in DB_PASSWORD=a&b make, nothing else says where the secret ends.
// The zero value knows none.
type Known struct {
	values  []value
	tooMany bool
}

type value struct {
	text  string // folded
	after byte   // what it follows in its word: the p of -pSECRET
}

const (
	// maxKnown bounds the passes over a text. Past it, every text is masked whole.
	maxKnown = 256
	// distinctLength is that of a value which is not part of another word by chance.
	distinctLength = 8
)

// Of returns the secrets of a call. Every text that leaves its verdict, to be stored or sent, goes through them.
func Of(v *runtime.Verdict) Known {
	var k Known
	for _, o := range v.Operations {
		if o.Line != nil {
			k.addWords(o.Line.Assigns)
			k.addText(o.Line.Text)
		}
		if o.Code != nil {
			k.addText(o.Code.Text)
		}
		for i, input := range o.Inputs {
			k.addText(input.Name)
			if i < len(o.Labels) && isSecretName(o.Labels[i]) {
				k.add(input.Name, literal(input.Name, 0)...)
			}
		}
		if o.Script != nil {
			k.addCommands(o.Script.Commands)
		}
	}
	return k
}

func (k *Known) addCommands(commands []*op.Command) {
	storing := Storing(commands, func(f *op.File) bool { return secret.Place(&f.Place) })
	for c := range op.All(commands) {
		k.addWords(c.Assigns)
		k.addWords(c.Words, c.Use.Args...)
		k.addPlaces(c.Words, byTable(&c.Use, c.Words)) // a policy may describe programs of its own
		k.addText(cmp.Or(c.HereText, c.Document))
		if storing[c] {
			k.addOutput(c)
		}
		if readsSecret(&c.Use, c.Words) {
			k.addInput(c)
			for _, from := range c.Input[:min(len(c.Input), maxKnown)] {
				k.addOutput(from)
			}
		}
	}
}

func (k *Known) addInput(c *op.Command) {
	text := cmp.Or(c.HereText, c.Document)
	k.add(text, values(text)...)
}

// addOutput takes all that a command spells out for secret.
func (k *Known) addOutput(c *op.Command) {
	k.addInput(c)
	for _, i := range TextWords(c) {
		k.add(c.Words[i], values(c.Words[i])...)
	}
}

// addWords reads a script among the words only as a text: in sh -c 'TOKEN=a make', the token is not all the rest.
func (k *Known) addWords(words []string, args ...program.Arg) {
	plain := slices.Clone(words)
	for _, arg := range args {
		if arg.Role.Is(program.Script|program.Joined|program.Code) && arg.Word > 0 && arg.Word < len(plain) {
			plain[arg.Word] = ""
		}
	}
	k.addPlaces(plain, inWords(plain))
	for _, word := range words {
		k.addText(word)
	}
}

func (k *Known) addPlaces(words []string, places []place) {
	for _, p := range places {
		k.add(words[p.word], literal(words[p.word], p.start)...)
	}
}

// addText leaves out what is so short that it may be the start of a quoted value only.
// That is still masked where it stands.
func (k *Known) addText(text string) {
	const shortest = 4
	text = text[:min(len(text), maxText)] // the rest is masked whole wherever it stands
	k.add(text, slices.DeleteFunc(find(text), func(s span) bool { return s.end-s.start < shortest })...)
}

func (k *Known) add(word string, spans ...span) {
	for _, s := range merged(spans) {
		var after byte
		if s.start > 0 {
			after = word[s.start-1]
		}
		for part := range strings.SplitSeq(word[s.start:s.end], paths.Hole) {
			k.addValue(part, after)
			// A part of it may be taken for a host or a name, and stand alone.
			for piece := range strings.FieldsFuncSeq(part, splitsURL) {
				if len(piece) >= distinctLength && !strings.ContainsAny(piece, " \n") {
					k.addValue(piece, after)
				}
			}
		}
	}
}

func splitsURL(r rune) bool { return strings.ContainsRune(":/@?#=", r) }

func (k *Known) addValue(text string, after byte) {
	v := value{after: after}
	v.text, _ = fold(text)
	if v.text == "" || slices.Contains(k.values, v) {
		return
	}
	if k.tooMany = k.tooMany || len(k.values) == maxKnown; !k.tooMany {
		k.values = append(k.values, v)
	}
}

// fold drops quotes and backslashes, and lowers ASCII letters. It also returns where each byte has come from.
func fold(text string) (string, []int32) {
	folded, source := make([]byte, 0, len(text)), make([]int32, 0, len(text))
	for i := range len(text) {
		if c := text[i]; isLetter(c) {
			folded, source = append(folded, c|0x20), append(source, int32(i))
		} else if !isQuote(c) {
			folded, source = append(folded, c), append(source, int32(i))
		}
	}
	return string(folded), source
}

// Text masks the known secrets in a text, and any others that it shows by itself.
func (k Known) Text(text string) string { return replace(text, k.find(text)) }

// Holds reports whether Text would mask anything.
func (k Known) Holds(text string) bool { return len(k.find(text)) > 0 }

func (k Known) find(text string) []span {
	if k.tooMany && text != "" {
		return []span{{0, len(text)}}
	}
	if len(text) > maxText {
		cut := strings.LastIndexAny(text[:maxText], " \n") + 1 // half a token no longer looks like one
		return append(k.find(text[:cut]), span{cut, len(text)})
	}
	found := find(text)
	if len(k.values) == 0 {
		return found
	}
	folded, source := fold(text)
	for _, v := range k.values {
		for from := 0; ; {
			at := strings.Index(folded[from:], v.text)
			if at < 0 {
				break
			}
			start := from + at
			from = start + len(v.text)
			s := span{int(source[start]), int(source[from-1]) + 1}
			if len(v.text) >= distinctLength || v.standsAlone(text, s) {
				found = append(found, s)
			}
		}
	}
	return found
}

func (v value) standsAlone(text string, s span) bool {
	begins := s.start == 0 || !isAlnum(text[s.start-1]) || text[s.start-1] == v.after
	return begins && (s.end == len(text) || !isAlnum(text[s.end]))
}
