// Package secret knows the names under which secrets are kept.
package secret

import (
	"slices"
	"strings"
	"unicode"

	"toolgate/runtime/wordlist"
)

const (
	// secretEndings say secret even when run into another word: PGPASSWORD.
	secretEndings = "password passwd passphrase secret token apikey credential credentials"
	// secretWords say so only on their own: DB_PASS, but not BYPASS.
	secretWords = "pass pwd pw pat auth storepass keypass sshpass"
	// keyKinds make a secret of "key", which alone is as often a sort key or a map's.
	keyKinds = "access account admin api app client deploy encryption functions license master private service " +
		"session signing subscription"
	// plainKeys make none of it in a variable's name: CACHE_KEY.
	plainKeys = "cache foreign idempotency issue jira object partition project public publishable sort ticket"
	// aboutWords end the name of a fact about a secret: TOKEN_FILE.
	aboutWords = "arn cmd command count dir enabled endpoint env expiry fd file format header helper host id length " +
		"limit method mode name path port provider size sock stdin store timeout ttl type uri url user username " +
		"version"
	// plainNames would say secret by the tables above, but do not.
	plainNames = "PWD with-token"
)

// Name reports whether a variable, option or key of this name holds a secret.
func Name(name string) bool {
	words := splitWords(name)
	if len(words) == 0 || words[0] == "no" || wordlist.Has(plainNames, name) {
		return false
	}
	if wordlist.Has(aboutWords, words[len(words)-1]) {
		return false
	}
	isVariable := name == strings.ToUpper(name)
	for i, word := range words {
		isSecretKey := word == "key" && (isVariable && (i == 0 || !wordlist.Has(plainKeys, words[i-1])) ||
			i > 0 && wordlist.Has(keyKinds, words[i-1]))
		if isSecretKey || wordlist.Has(secretWords, word) || hasEnding(word, secretEndings) {
			return true
		}
	}
	return false
}

func hasEnding(word, endings string) bool {
	for ending := range strings.SplitSeq(endings, " ") {
		if strings.HasSuffix(word, ending) {
			return true
		}
	}
	return false
}

// stores have addresses that most often hold a password.
const stores = "database db postgres postgresql pg mysql mongo mongodb redis " +
	"amqp rabbitmq broker webhook"

// Address reports whether a variable of this name may hold a secret within an address: DATABASE_URL.
func Address(name string) bool {
	if !strings.HasSuffix(name, "_URL") && !strings.HasSuffix(name, "_URI") {
		return strings.HasSuffix(name, "_DSN") || strings.HasSuffix(name, "CONNECTION_STRING")
	}
	return slices.ContainsFunc(splitWords(name), func(word string) bool { return wordlist.Has(stores, word) })
}

// splitWords splits snake_case, kebab-case and camelCase into lower-case words.
func splitWords(name string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		previous = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
}
