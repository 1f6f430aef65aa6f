package mask

import (
	"slices"
	"strings"

	"toolgate/runtime/paths"
	"toolgate/runtime/secret"
)

// A splitter cuts a text into commands and words as a shell would. Unlike the parser it takes any text,
// such as a message or a command that was cut short, and it knows where each byte of a word came from.
type splitter struct {
	text      string
	at        int
	depth     int // of quotes that were taken off
	nesting   int // of substitutions
	documents []document
	stores    bool // the current command writes a file of secrets
	found     []span
}

// A word is unquoted, with a hole for each expansion.
type word struct {
	text   []byte
	source []span // of each byte
	braces int    // how many ${ are open
}

type document struct {
	delimiter string
	secret    bool // its command reads a secret from it
}

const maxNesting = 64

func inLine(text string, depth int) []span {
	s := splitter{text: text, depth: depth}
	s.commands(0)
	return s.found
}

// commands reads up to the byte that closes a substitution, or to the end.
func (s *splitter) commands(closer byte) {
	var words, piped []word
	var given []word // as here-strings
	finish := func() {
		s.command(words, piped, given)
		words, piped, given = nil, nil, nil
	}
	defer finish()
	for s.at < len(s.text) {
		switch rest := s.text[s.at:]; {
		case rest[0] == closer && closer != 0:
			s.at++
			return
		case strings.HasPrefix(rest, "\\\n"):
			s.at += 2
		case strings.HasPrefix(rest, "<<<"):
			s.at += 3
			given = append(given, s.word(closer))
		case strings.HasPrefix(rest, "<<"):
			s.at += 2
			delimiter := strings.TrimPrefix(string(s.word(closer).text), "-")
			s.documents = append(s.documents, document{delimiter: delimiter})
		case rest[0] == '#':
			comment, _, _ := strings.Cut(strings.TrimLeft(rest, "#"), "\n")
			s.at += len(rest) - len(strings.TrimLeft(rest, "#"))
			s.passage(len(comment), false)
		case rest[0] == '|':
			writer := words
			finish()
			s.at, piped = s.at+1, writer
		case strings.IndexByte(";&()\n", rest[0]) >= 0:
			finish()
			if s.at++; rest[0] == '\n' {
				s.bodies()
			}
		case rest[0] == '>' && !strings.HasPrefix(rest, ">>"):
			s.at++
			target := s.word(closer)
			s.note(target, inText(string(target.text)))
			s.stores = s.stores || secret.File(string(target.text))
		case strings.IndexByte(" \t\r<>", rest[0]) >= 0:
			s.at++
		default:
			if w := s.word(closer); !strings.HasPrefix(s.text[s.at:], "(") { // token=read() is a call
				words = append(words, w)
			}
		}
	}
}

func (s *splitter) command(words, piped, given []word) {
	plain := texts(words)
	for i, spans := range inWords(plain, s.depth) {
		s.note(words[i], spans)
	}
	for _, w := range given {
		s.note(w, find(string(w.text), s.depth+1))
	}
	s.stores = s.stores || slices.Contains(plain, "tee") && slices.ContainsFunc(plain, secret.File)
	if !s.stores && !readsSecret(plain) {
		return
	}
	for _, source := range [][]word{piped, words} {
		for _, i := range printed(texts(source)) {
			given = append(given, source[i])
		}
	}
	for _, w := range given {
		s.note(w, values(string(w.text)))
	}
	if n := len(s.documents); n > 0 {
		s.documents[n-1].secret = true
	}
	s.stores = false
}

func texts(words []word) []string {
	plain := make([]string, len(words))
	for i := range words {
		plain[i] = string(words[i].text)
	}
	return plain
}

func (s *splitter) note(w word, spans []span) {
	for _, in := range spans {
		s.found = append(s.found, span{w.source[in.start].start, w.source[in.end-1].end})
	}
}

// bodies reads the here-documents that begin at this line.
func (s *splitter) bodies() {
	for _, d := range s.documents {
		length := 0
		for line := range strings.Lines(s.text[s.at:]) {
			if strings.TrimSpace(line) == d.delimiter {
				break
			}
			length += len(line)
		}
		s.passage(len(strings.TrimSuffix(s.text[s.at:s.at+length], "\n")), d.secret)
	}
	s.documents = nil
}

// passage reads a comment or a here-document on its own, so that an apostrophe in it opens no quotation.
func (s *splitter) passage(length int, isSecret bool) {
	text := s.text[s.at : s.at+length]
	found := find(text, s.depth+1)
	if isSecret {
		found = append(found, values(text)...)
	}
	for _, in := range found {
		s.found = append(s.found, span{s.at + in.start, s.at + in.end})
	}
	s.at += length
}

func (s *splitter) word(closer byte) (w word) {
	for s.at < len(s.text) && (s.text[s.at] == ' ' || s.text[s.at] == '\t') {
		s.at++
	}
	var quote byte // ', " or $ for $'
	for s.at < len(s.text) {
		rest := s.text[s.at:]
		switch c := rest[0]; {
		case quote == 0 && (c == closer && closer != 0 || strings.IndexByte(" \t\r\n;&|<>()", c) >= 0):
			return w
		case quote != 0 && c == quote && c != '$', quote == '$' && c == '\'':
			quote, s.at = 0, s.at+1
		case quote == 0 && (c == '\'' || c == '"'):
			quote, s.at = c, s.at+1
		case quote == 0 && strings.HasPrefix(rest, "$'"):
			quote, s.at = '$', s.at+2
		case quote != '\'' && strings.HasPrefix(rest, "\\\n"):
			s.at += 2
		case c == '\\' && len(rest) > 1 && (quote == 0 || quote != '\'' && strings.IndexByte("$`\"'\\", rest[1]) >= 0):
			s.take(&w, rest[1], s.at+2)
		case quote == '\'' || quote == '$' || !s.expansion(&w):
			s.take(&w, c, s.at+1)
		}
	}
	return w
}

// take adds to a word one byte, which stands for the source up to end.
func (s *splitter) take(w *word, c byte, end int) {
	w.text, w.source, s.at = append(w.text, c), append(w.source, span{s.at, end}), end
}

// expansion reads a variable or a substitution, if one begins here. The default in ${x:-default} is left as text.
func (s *splitter) expansion(w *word) bool {
	start, rest := s.at, s.text[s.at:]
	var end int
	switch {
	case rest[0] == '}' && w.braces > 0:
		w.braces, s.at = w.braces-1, s.at+1
		return true
	case s.nesting < maxNesting && (rest[0] == '`' || strings.HasPrefix(rest, "$(")):
		closer := byte('`')
		if s.at++; rest[0] == '$' {
			closer, s.at = ')', s.at+1
		}
		s.nesting++
		s.commands(closer)
		s.nesting, end, s.at = s.nesting-1, s.at, start
	case strings.HasPrefix(rest, "${"):
		end = skip(s.text, start+2, isWord)
		end = skip(s.text, end, func(c byte) bool { return c == ':' || c == '-' || c == '=' })
		w.braces++
	case rest[0] == '$' && len(rest) > 1 && isWord(rest[1]):
		end = skip(s.text, start+1, isWord)
	default:
		return false
	}
	s.take(w, paths.Hole[0], end)
	return true
}
