package secret

import (
	"net/netip"
	"strconv"
	"strings"

	"toolgate/runtime/wordlist"
)

const (
	booleans = "true false yes no on off"
	// stages and log levels are the other words that every file of settings holds.
	plainWords = "development dev test testing staging production prod local debug info warn warning error trace"
	// hostWords end the name of a setting whose value may be a host of one label: DB_HOST=postgres.
	hostWords = "host hostname server domain addr address"
)

// Plain reports whether a setting in a file of secrets is plainly none: its name is no secret's, and its value
// is empty, a port, a boolean, a stage or a bare host. The value has no quotes.
func Plain(name, value string) bool {
	if Name(name) {
		return false
	}
	lower := strings.ToLower(value)
	if value == "" || wordlist.Has(booleans, lower) || wordlist.Has(plainWords, lower) {
		return true
	}
	words := splitWords(name)
	if len(words) > 0 && wordlist.Has("pin otp code seed salt", words[len(words)-1]) { // a short number may be one
		return false
	}
	return isPort(value) || isBareHost(value, len(words) > 0 && wordlist.Has(hostWords, words[len(words)-1]))
}

// PlainLine is Plain for a line of a dotenv file. A blank line is plain too, and a comment is not: it may hold an old key.
func PlainLine(line string) bool {
	line = strings.TrimSpace(line)
	name, value, ok := strings.Cut(strings.TrimPrefix(line, "export "), "=")
	if !ok {
		return line == ""
	}
	name = strings.TrimSpace(name)
	return IsVariable(name) && Plain(name, strings.Trim(value, ` "'`))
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

// isBareHost takes HOST, HOST:PORT, or a URL that says no more than that. A dotted token looks like a host,
// so unless its name or a scheme says that it is one, only this machine and an IP address count.
func isBareHost(text string, named bool) bool {
	if scheme, rest, ok := strings.Cut(text, "://"); ok && IsVariable(scheme) {
		text, named = strings.TrimSuffix(rest, "/"), true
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
		if label == "" || len(label) > maxLabel || strings.Trim(label, "abcdefghijklmnopqrstuvwxyz0123456789-_") != "" {
			return false
		}
	}
	return named
}

// maxLabel is longer than the names that people give to hosts, and shorter than a key that serves as a subdomain.
const maxLabel = 24
