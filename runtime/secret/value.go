package secret

import (
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"toolgate/runtime/wordlist"
)

const (
	booleans = "true false yes no on off"
	// stages and log levels are the other words that every file of settings holds.
	plainWords = "development dev test testing staging production prod local debug info warn warning error trace"
	// settingWords end the name of a setting whose short value is none: APP_NAME=shop, LOG_DIR=./logs.
	settingWords = "name title region zone level mode env environment stage dir path folder version timeout locale " +
		"lang tz timezone driver bucket model database db schema format"
	// hostWords end the name of a setting whose value may be a host of one label: DB_HOST=postgres.
	hostWords = "host hostname server domain addr address"
)

// Plain reports whether a setting in a file of secrets is plainly none: its name is no secret's, and its value
// is empty, a port, a boolean, a stage, a bare host, or a short text under a name such as APP_NAME. The value has no
// quotes.
func Plain(name, value string) bool {
	if Name(name) {
		return false
	}
	lower := strings.ToLower(value)
	if value == "" || wordlist.Has(booleans, lower) || wordlist.Has(plainWords, lower) {
		return true
	}
	last := ""
	if words := splitWords(name); len(words) > 0 {
		last = words[len(words)-1]
	}
	switch {
	case wordlist.Has("pin otp code seed salt", last): // a short number may be one
		return false
	case wordlist.Has(settingWords, last) && len(value) <= maxLabel && strings.Trim(lower, labelBytes+"./ ") == "":
		return true
	}
	return isPort(value) || isBareHost(value, wordlist.Has(hostWords, last))
}

// PlainLine is Plain for a line of a dotenv file. A blank line is plain too, and a comment is not: it may hold an old
// key.
func PlainLine(line string) bool {
	line = strings.TrimSpace(line)
	name, value, ok := strings.Cut(strings.TrimPrefix(line, "export "), "=")
	if !ok {
		return line == ""
	}
	name = strings.TrimSpace(name)
	return IsVariable(name) && Plain(name, strings.Trim(value, ` "'`))
}

// OnlySettings reports whether each line of a text is one whole NAME=value, blank, or a comment of mere words.
func OnlySettings(text string) bool {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		line, isComment := strings.CutPrefix(line, "#")
		name, value, assigns := strings.Cut(strings.TrimPrefix(strings.TrimSpace(line), "export "), "=")
		switch {
		case assigns && IsVariable(strings.TrimSpace(name)) && !goesOn(strings.TrimSpace(value)):
		case line == "", isComment && isHeading(name):
		default:
			return false
		}
	}
	return true
}

// goesOn reports whether a value runs on into the next line.
func goesOn(value string) bool {
	if value == "" || !strings.ContainsAny(value[:1], "\"'`") {
		return strings.HasSuffix(value, `\`)
	}
	return !strings.Contains(strings.ReplaceAll(value[1:], `\`+value[:1], ""), value[:1])
}

// isHeading is true of "Mail server (local)", and not of "old password: swordfish".
func isHeading(comment string) bool {
	const longestWord = 15
	words := strings.FieldsFunc(comment, func(r rune) bool { return strings.ContainsRune(" \t#-=.,()/", r) })
	return !slices.ContainsFunc(words, func(word string) bool {
		return len(word) > longestWord || Name(strings.ToLower(word)) ||
			strings.ContainsFunc(word, func(r rune) bool { return !unicode.IsLetter(r) })
	})
}

const (
	// plainEndings end the names of variables that hold folders and versions.
	plainEndings = "PATH _HOME _DIR _ROOT _PREFIX _VERSION _ENV FLAGS"
	// plainParts are in no secret's name. HOME and LANG are: HOMEBREW_GITHUB_API_TOKEN, LANGCHAIN_API_KEY.
	plainParts = "SHELL DISPLAY WAYLAND XDG XDG_ LC_ EDITOR PAGER TMPDIR TMUX TERM GOROOT GOBIN CUDA JAVA PYTHON " +
		"SSH_AUTH_SOCK"
)

// PlainSearch reports whether a search of the environment finds only variables that are no secrets: PATH,
// ^(HOME|USER)=.
func PlainSearch(pattern string, anyCase bool) bool {
	pattern = strings.NewReplacer(`\|`, "|", `\(`, "(", `\)`, ")").Replace(pattern)
	before, group, grouped := strings.Cut(pattern, "(")
	group, after, _ := strings.Cut(group, ")")
	if !grouped {
		before, group = "", pattern
	}
	for choice := range strings.SplitSeq(group, "|") {
		name, starts := strings.CutPrefix(before+choice+after, "^")
		name, ends := strings.CutSuffix(name, "=")
		if anyCase {
			name = strings.ToUpper(name)
		}
		isKnown := wordlist.Has(plainParts, name) || hasEnding(name, plainEndings)
		if !IsVariable(name) || !isKnown && (!starts || !ends || Name(name) || Address(name)) {
			return false
		}
	}
	return true
}

// IsVariable reports whether a text is the name of a variable.
func IsVariable(text string) bool {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
	return text != "" && strings.Contains(letters, text[:1]) && strings.Trim(text, letters+"0123456789") == ""
}

func isPort(text string) bool {
	_, err := strconv.ParseUint(text, 10, 16)
	return err == nil
}

// isBareHost takes HOST, HOST:PORT, or a URL that adds at most a short path on this machine. A dotted token
// looks like a host, so unless its name or a scheme says that it is one, only this machine and an IP address count.
func isBareHost(text string, named bool) bool {
	if scheme, rest, ok := strings.Cut(text, "://"); ok && IsVariable(scheme) {
		address, resource, _ := strings.Cut(rest, "/")
		isOwn := wordlist.Has("localhost 127.0.0.1", strings.Split(address, ":")[0])
		if resource != "" && (!isOwn || len(resource) > maxLabel || strings.Trim(resource, labelBytes+"/") != "") {
			return false
		}
		text, named = address, true
	}
	if _, err := netip.ParseAddr(text); err == nil {
		return true
	}
	host, port, hasPort := strings.Cut(text, ":")
	if hasPort && !isPort(port) {
		return false
	}
	if _, err := netip.ParseAddr(host); err == nil || host == "localhost" {
		return true
	}
	for label := range strings.SplitSeq(host, ".") {
		if label == "" || len(label) > maxLabel || strings.Trim(label, labelBytes) != "" {
			return false
		}
	}
	return named
}

const labelBytes = "abcdefghijklmnopqrstuvwxyz0123456789-_"

// maxLabel is longer than the names that people give to hosts, and shorter than a key that serves as a subdomain.
const maxLabel = 24
