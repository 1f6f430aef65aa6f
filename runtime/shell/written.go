package shell

import (
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"toolgate/runtime/budget"
)

// writtenWords returns the words of a command unquoted, joined by spaces. Most often the source is just that.
func (w *walker) writtenWords(words []*syntax.Word) string {
	if len(words) == 0 {
		return ""
	}
	out := make([]byte, 0, 256)
	for i, word := range words {
		if i > 0 {
			out = append(out, ' ')
		}
		out = w.appendWritten(out, word.Parts, bare)
	}
	source := w.source[min(int(words[0].Pos().Offset()), len(w.source)):]
	source = source[:min(len(out), len(source))]
	if source == string(out) {
		return source
	}
	return string(out)
}

// written returns a word unquoted, with its expansions as they are in the source.
func (w *walker) written(word *syntax.Word) string {
	if text, ok := plainText(word); ok {
		return text
	}
	return string(w.appendWritten(make([]byte, 0, 256), word.Parts, bare))
}

func (w *walker) appendWritten(out []byte, parts []syntax.WordPart, escapable string) []byte {
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			out = appendUnescaped(out, part.Value, escapable)
		case *syntax.SglQuoted:
			out = append(out, singleQuoted(part)...)
		case *syntax.DblQuoted:
			out = w.appendWritten(out, part.Parts, inQuotes)
		default:
			source := w.sourceOf(part)
			if subst, ok := part.(*syntax.CmdSubst); ok && catsDocument(subst) {
				// The text is in a plain form, unless it is prose.
				source = "$(cat <<" + w.written(subst.Stmts[0].Redirs[0].Word) + ")"
			} else if !w.budget.Borrow(len(source) * budget.Byte) {
				source = "…"
			}
			out = append(out, source...)
		}
	}
	return out
}

func unescape(text, escapable string) string {
	if strings.IndexByte(text, '\\') < 0 {
		return text
	}
	return string(appendUnescaped(make([]byte, 0, 128), text, escapable))
}

func appendUnescaped(out []byte, text, escapable string) []byte {
	if strings.IndexByte(text, '\\') < 0 {
		return append(out, text...)
	}
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && (escapable == bare || strings.IndexByte(escapable, text[i+1]) >= 0) {
			i++
		}
		out = append(out, text[i])
	}
	return out
}

func singleQuoted(part *syntax.SglQuoted) string {
	if !part.Dollar || !strings.Contains(part.Value, `\`) {
		return part.Value
	}
	text, _, _ := expand.Format(&expand.Config{}, part.Value, nil) // without arguments it cannot fail
	text, _, _ = strings.Cut(text, "\x00")
	return text
}

// The characters that a backslash escapes; outside quotes, all.
const (
	inQuotes   = "$`\\\""
	inDocument = "$`\\"
	bare       = ""
)
