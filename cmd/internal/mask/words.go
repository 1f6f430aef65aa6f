package mask

import (
	"slices"
	"strings"
	"sync"

	"toolgate/runtime/secret"
	"toolgate/runtime/wordlist"
)

// inWords returns the secrets in each word of a command.
func inWords(words []string, depth int) [][]span {
	found := make([][]span, len(words))
	var active []*rule
	previous, remote := "", false
	for i, word := range words {
		isScript := remote || strings.HasPrefix(previous, "-") && strings.HasSuffix(previous, "c") && previous[1] != '-'
		if strings.ContainsAny(word, " \t\n'\"") {
			found[i] = find(word, depth+1)
		} else {
			found[i], isScript = inText(word), false
		}
		if !isScript {
			found[i] = append(found[i], named(previous, word)...)
		}
		for _, r := range active {
			found[i] = append(found[i], r.find(words[:i], word)...)
		}
		active = slices.DeleteFunc(active, func(r *rule) bool { return r.once && !isOption(word) })
		if !strings.HasPrefix(previous, "-") || !strings.HasSuffix(previous, "name") { // find -name mysql -print
			active = activate(active, word)
		}
		previous, remote = word, remote || word == "ssh" || word == "eval" || word == "watch"
		if len(found[i]) > 0 { // -pPASS names no option
			previous = ""
		}
	}
	return found
}

// named finds the value that a secret's name introduces, in any program: NAME=x, --name=x, --name x, X-Name: x.
func named(previous, word string) []span {
	if strings.HasPrefix(previous, "-") && skip(previous, 0, isName) == len(previous) && !isOption(word) && secret.Name(previous) {
		return literal(word, 0)
	}
	isHeader := previous == "-H" || previous == "--header"
	for start, tries := 0, 0; tries < 2; tries++ { // the second is for --env=NAME=x
		end := skip(word, start, isName)
		name, rest := word[start:end], word[end:]
		switch {
		case (isHeader && strings.HasPrefix(rest, ":") || isHeaderName(name) && strings.HasPrefix(rest, ": ")) && isSecretName(name):
			return literal(word, afterScheme(word, end+1))
		case !strings.HasPrefix(rest, "=") || strings.HasPrefix(rest, "=="):
			return nil
		case secret.Name(name):
			return literal(word, end+1)
		}
		start, isHeader = end+1, name == "--header"
	}
	return nil
}

func isOption(word string) bool {
	name := strings.TrimLeft(word, "-")
	return name != word && (name == "" || isLower(name[0]) || len(name) == 1)
}

var rulesAfter = sync.OnceValue(func() map[string][]*rule {
	index := make(map[string][]*rule, 4*len(rules))
	for i := range rules {
		for word := range strings.SplitSeq(rules[i].after, " ") {
			index[word] = append(index[word], &rules[i])
		}
	}
	return index
})

// activate adds the rules that a word brings in. Any word may be a program, as in docker exec db mysql -pSECRET.
func activate(active []*rule, word string) []*rule {
	if _, name, found := strings.Cut(word, "bin/"); found {
		word = name
	}
	for _, r := range rulesAfter()[word] {
		if !slices.Contains(active, r) {
			active = append(active, r)
		}
	}
	return active
}

// find returns the secret in a word, given those before it.
func (r *rule) find(before []string, word string) []span {
	isCompanion := func(word string) bool { return wordlist.Has(r.with, word) }
	if r.with != "" && !slices.ContainsFunc(before[:min(len(before), maxSubcommand)], isCompanion) {
		return nil
	}
	previous := before[len(before)-1]
	option, _, hasValue := strings.Cut(word, "=")
	switch {
	case r.takes(previous) && !r.attached && !isOption(word):
		return r.value(word, 0)
	case hasValue && wordlist.Has(r.options, option):
		return r.value(word, len(option)+1)
	case len(word) > 2 && word[0] == '-' && wordlist.Has(r.options, word[:2]) && !r.detached:
		return r.value(word, 2)
	case isOption(word) || isOption(previous) && r.operands != pairs:
	case r.operands == pairs && hasValue:
		return literal(word, len(option)+1)
	case r.operands == afterName && isSecretName(previous[strings.LastIndexByte(previous, ':')+1:]),
		r.operands == first && wordlist.Has(r.after, previous),
		r.operands == second && len(before) > 1 && wordlist.Has(r.after+" "+r.with, before[len(before)-2]) && !isCompanion(previous),
		r.operands == all:
		return r.value(word, 0)
	}
	return nil
}

// maxSubcommand is how far into a command its subcommand is looked for.
const maxSubcommand = 16

// takes reports whether a word is one of the rule's options, or short ones that end in it: -sSu.
func (r *rule) takes(word string) bool {
	isCluster := len(word) > 2 && word[0] == '-' && skip(word, 1, isLetter) == len(word) && !wordlist.Has(r.options, word[:2])
	return wordlist.Has(r.options, word) || isCluster && !r.detached && wordlist.Has(r.options, "-"+word[len(word)-1:])
}

// value returns the secret part of a value that begins at start.
func (r *rule) value(word string, start int) []span {
	if r.separator == "" {
		return literal(word, start)
	}
	user, password, found := strings.Cut(word[start:], r.separator)
	switch {
	case !found || strings.HasPrefix(password, "//"):
		return nil
	case password == "": // a key in place of the user
		return literal(word[:start+len(user)], start)
	case r.separator == "=" && r.whole:
		return literal(word, start)
	}
	return literal(word, len(word)-len(password))
}

// readsSecret reports whether a command takes a secret from its input.
func readsSecret(words []string) bool {
	words = words[:min(len(words), maxSubcommand)]
	for i, word := range words {
		name, isStdin := strings.CutSuffix(word, "-stdin")
		if isStdin && secret.Name(name) || wordlist.Has(secretReaders, word) || i > 0 && wordlist.Has(secretReaders, words[i-1]+","+word) {
			return true
		}
	}
	return false
}

// printed returns the indexes of the words that echo or printf prints.
func printed(words []string) (indexes []int) {
	if len(words) == 0 || words[0] != "echo" && words[0] != "printf" {
		return nil
	}
	for i := 1; i < len(words); i++ {
		if isFormat := words[0] == "printf" && i == 1 && len(words) > 2; !isFormat && !isOption(words[i]) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}
