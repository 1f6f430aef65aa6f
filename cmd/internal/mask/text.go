package mask

import (
	"strings"

	"toolgate/runtime/secret"
	"toolgate/runtime/wordlist"
)

// webhooks are the URLs whose path is the secret, without their scheme.
const webhooks = "hooks.slack.com/services/ discord.com/api/webhooks/ discordapp.com/api/webhooks/ api.telegram.org/bot"

// queryKeys hold a secret in a URL, though the names are too common to say so elsewhere.
const queryKeys = "key sig signature x-amz-signature x-goog-signature code jwt session sessionid"

// schemes come before the secret in an Authorization header.
const schemes = "bearer basic token bot apikey api-key key digest negotiate oauth ssws"

// inText finds the secrets that need no shell to be seen: in URLs, headers, JSON, YAML and code, and by their shape.
func inText(text string) []span {
	found := byLook(text)
	read := 0 // no value is read twice, which keeps the time linear
	for start := 0; start < len(text); {
		end := skip(text, start, isName)
		if end == start {
			start++
			continue
		}
		found = append(found, tokens(text, start, end)...)
		if end >= read {
			var values []span
			values, read = introduced(text, start, end)
			found = append(found, values...)
		}
		start = end
	}
	return found
}

// introduced finds the secrets that the name at text[start:end] announces, and says how far it has read.
func introduced(text string, start, end int) ([]span, int) {
	name, rest := text[start:end], text[end:]
	switch {
	case strings.HasPrefix(rest, "://"):
		return userInfo(text, name, end+len("://")), end
	case strings.HasSuffix(name, "-----BEGIN"):
		return privateKey(text, end)
	case strings.HasPrefix(rest, "/") && strings.Contains(name, "."):
		for hook := range strings.SplitSeq(webhooks, " ") {
			if from := start + len(hook); strings.HasPrefix(text[start:], hook) {
				to := skip(text, from, func(c byte) bool { return isName(c) || c == '/' || c == ':' })
				return literal(text[:to], from), to
			}
		}
	case strings.EqualFold(name, "bearer"):
		from := skip(text, end, isBlank)
		to := skip(text, from, func(c byte) bool { return isName(c) || strings.IndexByte("~+/=", c) >= 0 })
		if from > end && to-from >= 16 {
			return []span{{from, to}}, to
		}
	case strings.HasPrefix(rest, " '") && (hasSuffixFold(text[:end], "identified by") || strings.EqualFold(name, "password")):
		return valueAt(text, end+1)
	case name == "pass" && strings.HasPrefix(rest, ":") && start > 0 && skip(rest, 1, isBlank) == 1: // openssl's
		return valueAt(text, end+1)
	}
	if found, to := listed(text, start, end); to > end {
		return found, to
	}
	return assigned(text, start, end)
}

// listed finds a secret that is the next item of a list:
// --token x, ["--token", "x"], ("API_KEY", "x"), auth=("me", "x").
func listed(text string, start, end int) ([]span, int) {
	name := text[start:end]
	if hasSuffixFold(name, "auth") || hasSuffixFold(name, "login") || hasSuffixFold(name, "credentials") {
		at := skip(text, end, func(c byte) bool { return strings.IndexByte(`=: "'`, c) >= 0 })
		if at < len(text) && (text[at] == '(' || text[at] == '[') {
			afterUser := skip(text, at+1, func(c byte) bool { return isName(c) || isQuote(c) || c == '@' })
			return afterComma(text, afterUser, end)
		}
	}
	at, isLong := skip(text, end, isQuote), strings.HasPrefix(name, "--")
	switch {
	case at == len(text) || at == end && !isLong || strings.IndexByte(", \t\r\n", text[at]) < 0 || !isSecretName(name):
		return nil, end
	case text[at] == ',':
		return afterComma(text, at, end)
	case !isLong:
		return nil, end
	}
	at = skip(text, at, isBlank)
	if next := skip(text, at, isSpace); next > at && strings.HasPrefix(text[next:], "- ") { // YAML
		at = next + len("- ")
	}
	return valueAt(text, at)
}

// afterComma reads a quoted item, if a comma and one follow. If not, it has read up to none.
func afterComma(text string, at, none int) ([]span, int) {
	value := skip(text, at+1, isSpace)
	if !strings.HasPrefix(text[at:], ",") || value == len(text) || !isQuote(text[value]) {
		return nil, none
	}
	return valueAt(text, value)
}

// assigned finds the value in NAME=x, "name": "x", name := "x", and a header or a line of YAML.
func assigned(text string, start, end int) ([]span, int) {
	name := text[start:end]
	at := skip(text, end, func(c byte) bool { return isQuote(c) || c == ']' })
	at = skip(text, at, isBlank)
	from := skip(text, at, func(c byte) bool { return c == ':' || c == '=' || c == '>' })
	operator := text[at:from]
	if !wordlist.Has("= : := =>", operator) {
		return nil, end
	}
	isParameter := start > 0 && (text[start-1] == '?' || text[start-1] == '&')
	inQuery := isParameter && wordlist.Has(queryKeys, strings.ToLower(name))
	if !inQuery && !isSecretName(name) {
		return nil, end
	}
	value := skip(text, from, isBlank)
	switch {
	case isAuthorization(name):
		return valueAt(text, afterScheme(text, skip(text, value, isQuote)))
	case strings.EqualFold(name, "cookie") && value < len(text) && !isQuote(text[value]):
		return cookies(text, value)
	case at == end && operator == "=" && value == from, value < len(text) && isQuote(text[value]):
		return valueAt(text, value)
	case operator == ":" && value == from: // npm run auth:login
		return nil, end
	case operator == ":" && isHeaderName(name):
		return valueAt(text, afterScheme(text, value))
	case !beginsLine(text[:start]) || operator != ":" && at == end:
		return nil, end
	}
	found, to := valueAt(text, value)
	if stop := skip(text, to, isBlank); stop == len(text) || strings.IndexByte("\r\n\"'\\,}#", text[stop]) >= 0 {
		return found, to
	}
	if hasSuffixFold(name, "password") || hasSuffixFold(name, "passphrase") { // of several words
		to = skip(text, to, func(c byte) bool { return c != '\n' && !isQuote(c) })
		return literal(text[:to], value), to
	}
	return nil, to
}

func beginsLine(before string) bool {
	before = strings.TrimRight(before, " \t-")
	return before == "" || strings.IndexByte("\n\"'{,", before[len(before)-1]) >= 0
}

// secretLabels announce a secret, beside the names of variables that hold one.
const secretLabels = "cookie authkey auth-key auth_key otp totp passcode"

func isSecretName(name string) bool {
	lower := strings.ToLower(strings.TrimLeft(name, "-"))
	return isAuthorization(name) || wordlist.Has(secretLabels, lower) || secret.Name(name) ||
		strings.HasPrefix(lower, "x-") && strings.HasSuffix(lower, "-key")
}

func isHeaderName(name string) bool { return strings.Contains(name, "-") || isAuthorization(name) }

func isAuthorization(name string) bool { return hasSuffixFold(name, "authorization") }

// afterScheme returns where a header's secret begins: past blanks, and past Bearer or its like.
func afterScheme(text string, at int) int {
	at = skip(text, at, isBlank)
	end := skip(text, at, isName)
	if next := skip(text, end, isBlank); next > end && wordlist.Has(schemes, strings.ToLower(text[at:end])) {
		return next
	}
	return at
}

// cookies reads a=1; b=2.
func cookies(text string, start int) ([]span, int) {
	end := start
	for at := start; ; at = skip(text, end+1, isBlank) {
		if at = skip(text, at, isName); !strings.HasPrefix(text[at:], "=") {
			break
		}
		end = skip(text, at, func(c byte) bool { return c > ' ' && c != ';' && !isQuote(c) })
		if !strings.HasPrefix(text[end:], ";") {
			break
		}
	}
	return literal(text[:end], start), end
}

// userInfo finds the password in a URL, and a user's name that is long enough to be a token.
func userInfo(text, scheme string, start int) (found []span) {
	const tokenLength = 20
	end := skip(text, start, func(c byte) bool { return (c > ' ' || c == 0) && c != '/' && c != '"' && c != '\'' })
	at := strings.LastIndexByte(text[start:end], '@')
	if at < 0 {
		return nil
	}
	user, _, hasPassword := strings.Cut(text[start:start+at], ":")
	if strings.HasPrefix(scheme, "http") && len(user) >= tokenLength && !strings.Contains(user, ".") {
		found = literal(text[:start+len(user)], start)
	}
	if from := start + len(user) + 1; hasPassword && !isVariable(text[from:start+at]) {
		found = append(found, literal(text[:start+at], from)...)
	}
	return found
}

// privateKey reads what follows -----BEGIN. A key whose end is missing stops at the first short word,
// so that a BEGIN line does not swallow the commands after it.
func privateKey(text string, at int) ([]span, int) {
	const shortestLine = 16
	label := skip(text, at, func(c byte) bool { return isAlnum(c) || c == ' ' })
	if !strings.Contains(text[at:label], "PRIVATE KEY") || !strings.HasPrefix(text[label:], "-----") {
		return nil, at
	}
	start := skipGaps(text, label+len("-----"))
	end, sure, whole := start, start, true
	for at = start; !strings.HasPrefix(text[at:], "-----"); at = skipGaps(text, end) {
		end = skip(text, at, func(c byte) bool { return isAlnum(c) || strings.IndexByte("+/=:,", c) >= 0 })
		if strings.HasPrefix(text[end:], "-") && !strings.HasPrefix(text[end:], "--") { // Proc-Type
			end++
		}
		if end == at {
			return literalKey(start, sure), at
		}
		if whole = whole && end-at >= shortestLine; whole {
			sure = end
		}
	}
	return literalKey(start, end), at
}

func literalKey(start, end int) []span {
	if start == end {
		return nil
	}
	return []span{{start, end}}
}

// skipGaps passes white space, and \n written as two bytes.
func skipGaps(text string, at int) int {
	for {
		if at = skip(text, at, isSpace); !strings.HasPrefix(text[at:], `\n`) {
			return at
		}
		at += 2
	}
}
