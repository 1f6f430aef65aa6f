package omp

import (
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/op"
)

// code reads an eval cell, in which the browser and the desktop are globals and raise no event of their own.
func code(m *mapper, r *row) {
	text, language := m.text(r.key), "python"
	if m.text("language") == "js" {
		language = "javascript"
	}
	m.append(op.Operation{Tool: r.virtual, Code: &op.Code{Language: language, Text: text}})
	if !strings.Contains(text, bundle.Browser) && !strings.Contains(text, bundle.Computer) {
		return
	}
	text = withoutProse(text, m.text("language") != "js")
	for _, global := range []string{bundle.Browser, bundle.Computer} {
		if usesGlobal(text, global) {
			m.append(op.Operation{Tool: global})
		}
	}
}

func usesGlobal(code, name string) bool {
	for from := 0; ; {
		at := strings.Index(code[from:], name)
		if at < 0 {
			return false
		}
		before := code[:from+at]
		from += at + len(name)
		inLongerName := from < len(code) && isNamePart(code[from]) || before != "" && isNamePart(before[len(before)-1])
		ofAnotherObject := strings.HasSuffix(before, ".") && !hasAnySuffix(before, "globalThis.", "globalThis?.", "global.", "self.", "builtins.", "...")
		if !inLongerName && !ofAnotherObject && !strings.HasSuffix(before, "typeof ") {
			return true
		}
	}
}

func isNamePart(c byte) bool {
	return c == '_' || c == '$' || c >= '0' && c <= '9' || isLetter(c)
}

// withoutProse drops comments and strings. It keeps a string that may hold code or name a member.
func withoutProse(code string, python bool) string {
	comments := [][2]string{{"//", "\n"}, {"/*", "*/"}}
	if python {
		comments = [][2]string{{"#", "\n"}}
	}
	var out []byte
	for at := 0; at < len(code); {
		rest, n, keep := code[at:], 1, true
		for _, marks := range comments {
			if strings.HasPrefix(rest, marks[0]) {
				text, _, _ := strings.Cut(rest[len(marks[0]):], marks[1])
				n, keep = len(marks[0])+len(text), false
			}
		}
		if c := rest[0]; c == '"' || c == '\'' || c == '`' {
			var closed bool
			n, closed = stringLength(rest, python)
			keep = !closed || strings.Contains(rest[:n], "{") || hasAnySuffix(code[:at], "globalThis[", "globals()[", "eval(", "exec(")
		}
		if keep {
			out = append(out, rest[:n]...)
		} else {
			out = append(out, ' ')
		}
		at += n
	}
	return string(out)
}

// stringLength measures the string that code starts with. One that is not closed runs to the end of its line.
func stringLength(code string, python bool) (n int, closed bool) {
	quote := code[:1]
	if triple := quote + quote + quote; python && strings.HasPrefix(code, triple) {
		quote = triple
	}
	for n = len(quote); n < len(code); n++ {
		switch {
		case code[n] == '\\':
			n++
		case strings.HasPrefix(code[n:], quote):
			return n + len(quote), true
		case code[n] == '\n' && (quote == `"` || quote == "'"):
			return n, false
		}
	}
	return len(code), false
}
