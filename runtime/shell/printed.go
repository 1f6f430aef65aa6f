package shell

import (
	"strconv"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
)

// echoes returns what echo or printf prints, less echo's last newline.
func (w *walker) echoes(c *op.Command) (field, bool) {
	switch name := c.Name(); {
	case name != "echo" && name != "printf", !w.budget.Borrow(len(c.Words) * budget.Word):
		return field{}, false
	case name == "echo":
		return holed(echoed(c.Words[1:])), true
	}
	return holed(w.formatted(c.Words[1:])), true
}

// echoed gives both readings of an escape unless an option chooses: sh and zsh decode it, bash and brush do not.
func echoed(args []string) string {
	options := ""
	for len(args) > 0 && len(args[0]) > 1 && args[0][0] == '-' && strings.Trim(args[0][1:], "neE") == "" {
		options, args = options+args[0], args[1:]
	}
	text := strings.Join(args, " ")
	decoded, _ := decode(text, echoEscapes)
	switch on, off := strings.LastIndexByte(options, 'e'), strings.LastIndexByte(options, 'E'); {
	case on > off:
		return decoded
	case off > on, decoded == text:
		return text
	}
	return text + "\n" + decoded
}

// formatted is printf.
func (w *walker) formatted(args []string) string {
	if len(args) > 0 && args[0] == "--" {
		args = args[1:]
	}
	if len(args) == 0 || args[0] == "-v" {
		return ""
	}
	var out strings.Builder
	format, args := args[0], args[1:]
	if separator, ok := strings.CutSuffix(format, `\0`); ok { // for xargs -0
		format = separator + "\n"
	}
	for w.budget.Spend(len(format) * budget.Byte) {
		given := len(args)
		for rest := format; rest != ""; {
			text, after, converts := strings.Cut(rest, "%")
			text, _ = decode(text, formatEscapes)
			out.WriteString(text)
			end := strings.IndexFunc(after, func(r rune) bool { return !strings.ContainsRune("-+ #.0123456789", r) })
			if !converts || end < 0 {
				break
			}
			arg := ""
			rest = after[end+1:]
			if after[end] != '%' && len(args) > 0 {
				arg, args = args[0], args[1:]
			}
			text, stops := convert(after[:end+1], arg)
			out.WriteString(text)
			if stops || !w.budget.Spend(len(text)*budget.Byte) {
				return out.String()
			}
		}
		if len(args) == 0 || len(args) == given {
			break
		}
	}
	return out.String()
}

// convert applies one conversion. Any but the plainest leaves a hole.
func convert(conversion, arg string) (text string, stops bool) {
	switch conversion {
	case "%":
		return "%", false
	case "s":
		return arg, false
	case "b":
		return decode(arg, argumentEscapes)
	}
	return paths.Hole, false
}

// escapes says which of the three sets applies. They differ in octal numbers, in quotes and in \c.
type escapes int

const (
	formatEscapes   escapes = iota // \101, \'
	echoEscapes                    // \0101; \c ends the output
	argumentEscapes                // of %b: \101 and \0101; \c ends the output
)

// decode replaces backslash escapes, and reports whether one has ended the output.
func decode(text string, kind escapes) (string, bool) {
	if !strings.Contains(text, `\`) {
		return text, false
	}
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(text, `\`)
		out.WriteString(before)
		if rest == "" {
			if found {
				out.WriteByte('\\')
			}
			return out.String(), false
		}
		digits, base, most := rest[1:], 16, 0
		switch c, named := rest[0], strings.IndexByte(`abeEfnrtv\'"?`, rest[0]); {
		case c == 'c' && kind != formatEscapes:
			return out.String(), true
		case named >= 0 && (kind == formatEscapes || strings.IndexByte(`'"?`, c) < 0):
			out.WriteByte("\a\b\x1b\x1b\f\n\r\t\v\\'\"?"[named])
			text = rest[1:]
			continue
		case c == '0' && kind != formatEscapes:
			digits, base, most = rest, 8, 4
		case kind != echoEscapes && c >= '0' && c <= '7':
			digits, base, most = rest, 8, 3
		case c == 'x', c == 'u', c == 'U':
			most = 2 << strings.IndexByte("xuU", c)
		}
		length, value := leadingNumber(digits, base, most)
		text = digits[length:]
		switch {
		case length == 0:
			out.WriteByte('\\')
			text = rest
		case most >= 4 && base == 16:
			out.WriteRune(rune(value))
		default:
			out.WriteByte(byte(value))
		}
	}
}

// leadingNumber reads at most so many digits.
func leadingNumber(text string, base, most int) (length int, value uint64) {
	for ; length < min(most, len(text)); length++ {
		longer, err := strconv.ParseUint(text[:length+1], base, 32)
		if err != nil {
			break
		}
		value = longer
	}
	return length, value
}
