package script

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"toolgate/runtime/program"
)

// LengthTo measures a text through the next end mark after an offset, or to its own end.
func LengthTo(text string, from int, end string) int {
	before, _, _ := strings.Cut(text[from:], end)
	return min(len(text), from+len(before)+len(end))
}

// QuotedLength measures the string that a text begins with, and reports whether it ends.
func QuotedLength(text string, escapes bool) (n int, ends bool) {
	for n = 1; n < len(text); n++ {
		if text[n] == text[0] {
			return n + 1, true
		}
		if escapes && text[n] == '\\' {
			n++
		}
	}
	return len(text), false
}

// IsNamePart reports whether a byte can be in a name or a number.
func IsNamePart(c byte) bool {
	return c == '_' || c == '$' || c >= utf8.RuneSelf || IsDigit(c) || c|0x20 >= 'a' && c|0x20 <= 'z'
}

// IsDigit reports whether a byte is one.
func IsDigit(c byte) bool { return c >= '0' && c <= '9' }

// LeadingName returns the name or the number that a text begins with.
func LeadingName(text string) string {
	n := 0
	for n < len(text) && IsNamePart(text[n]) {
		n++
	}
	return text[:n]
}

// Interpreter returns the language that a script's #! line names. That of a shell, or of no such line, is none.
func Interpreter(text string) program.Language {
	line, _, _ := strings.Cut(text, "\n")
	line, ok := strings.CutPrefix(line, "#!")
	words := strings.Fields(line)
	if len(words) > 0 && path.Base(words[0]) == "env" {
		isSetting := func(word string) bool { return word[0] == '-' || strings.Contains(word, "=") }
		words = slices.DeleteFunc(words[1:], isSetting)
	}
	if !ok || len(words) == 0 {
		return 0
	}
	name := path.Base(words[0])
	use := program.Parse(name, []string{name})
	switch language := use.Language(); {
	case use.Traits.Is(program.Shell):
		return 0
	case name == "uv":
		return program.Python
	case language == program.PackageScripts: // bun
		return program.JavaScript
	case language == 0 || language.OfTasks() || language.OfPatches():
		return program.OtherCode
	default:
		return language
	}
}
