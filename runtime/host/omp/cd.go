package omp

import "strings"

// leadingCd reads `cd TARGET && REST`, which omp runs as REST with TARGET for its cwd.
func leadingCd(line string) (target, rest string, ok bool) {
	if !hasAnyPrefix(line, "cd ", "cd\t") {
		return "", "", false
	}
	target, rest = cutWord(strings.TrimLeft(line[len("cd"):], " \t"))
	rest, ok = strings.CutPrefix(strings.TrimLeft(rest, " \t"), "&&")
	return target, rest, ok && target != "" && !strings.ContainsAny(target, "$`(")
}

// cutWord takes the first word off a line, unquoted but not expanded.
func cutWord(line string) (word, rest string) {
	text := make([]byte, 0, 128)
	var quote byte
	for i := 0; i < len(line); i++ {
		c := line[i]
		escapes := c == '\\' && i+1 < len(line) && (quote == 0 || quote == '"' && strings.ContainsRune("\"\\$`", rune(line[i+1])))
		switch {
		case escapes:
			i++
			text = append(text, line[i])
		case quote != 0 && c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case quote == 0 && strings.ContainsRune(" \t\n\r;&|<>", rune(c)):
			return string(text), line[i:]
		default:
			text = append(text, c)
		}
	}
	return string(text), ""
}

// shellAgrees reports whether a shell would take a leading cd to the same place as omp does.
func (m *mapper) shellAgrees(line, target string) bool {
	if strings.Contains(target, "..") && len(m.dirs(target)) > 1 {
		return false
	}
	plainHome := (target == "~" || strings.HasPrefix(target, "~/")) && strings.HasPrefix(strings.TrimLeft(line[len("cd"):], " \t"), target)
	return plainHome || m.expand(target) == target
}
