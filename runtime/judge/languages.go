package judge

import (
	"strings"

	"toolgate/runtime/paths"
)

// plainAwk reports whether an awk program surely runs no command and opens no file.
func plainAwk(code string) bool {
	if strings.HasPrefix(code, paths.Hole) || strings.Contains(code, "system") || strings.Contains(code, "getline") || strings.Contains(code, "ENVIRON") || strings.Contains(code, "@") {
		return false
	}
	// Only print and printf redirect, and only outside parentheses.
	printing, depth, quoted := false, 0, false
	for i := 0; i < len(code); i++ {
		switch c := code[i]; {
		case c == '\\':
			i++
		case c == '"' && printing:
			quoted = !quoted
		case quoted:
		case strings.HasPrefix(code[i:], "print"):
			printing, depth = true, 0
		case c == '(':
			depth++
		case c == ')':
			depth--
		case depth <= 0 && (c == ';' || c == '}'):
			printing = false
		case printing && depth <= 0 && (c == '>' || c == '|'):
			return false
		}
	}
	return !quoted
}

// plainSed reports whether a sed script surely runs no command and opens no file.
func plainSed(script string) bool {
	if strings.Trim(script, paths.Hole) == "" && script != "" {
		return false
	}
	for script != "" {
		c, rest := script[0], script[1:]
		switch {
		case c == '/':
			rest = after(rest, '/')
		case c == '\\' && rest != "":
			rest = after(rest[1:], rest[0])
		case (c == 's' || c == 'y') && rest != "":
			rest = strings.TrimLeft(after(after(rest[1:], rest[0]), rest[0]), "gpiImM0123456789") // the flags e and w are then met as commands
		case strings.IndexByte("aic#", c) >= 0:
			rest = after(rest, '\n')
		case strings.IndexByte("btT:", c) >= 0:
			rest = rest[strings.IndexAny(rest+";", ";\n}"):]
		case !strings.ContainsRune("0123456789,$~+!{}; \t\nIMpPdDnNgGhHxlqQz="+paths.Hole, rune(c)):
			return false
		}
		script = rest
	}
	return true
}

// after returns what follows the next delimiter that is not escaped.
func after(text string, delimiter byte) string {
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case delimiter:
			return text[i+1:]
		}
	}
	return ""
}
