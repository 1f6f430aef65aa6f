package mask

import (
	"path"
	"slices"
	"strings"

	"toolgate/runtime/program"
	"toolgate/runtime/secret"
	"toolgate/runtime/wordlist"
)

// A place is where a secret begins in the words of a command. It runs to the end of its word.
type place struct{ word, start int }

// maxWords is how far after a program's name its secret is looked for, if the program is not the command's own.
const maxWords = 32

// inWords finds the secrets that a command's programs and other words announce.
// Any word may be a program, as in `tsh ssh db mysql -pSECRET`.
func inWords(words []string) (found []place) {
	setting := false
	for i, word := range words {
		if name := programAt(words, i); program.Find(name) != nil {
			rest := words[i:min(len(words), i+maxWords)]
			for _, p := range byTable(new(program.Parse(name, rest)), rest) {
				found = append(found, place{i + p.word, p.start})
			}
		}
		followsSecret := len(found) > 0 && found[len(found)-1].word == i-1 // -pPASS names no option
		if start, ok := labelled(words[:i], word); ok && (start > 0 || !followsSecret) {
			found = append(found, place{i, start})
		}
		if name, _, ok := strings.Cut(word, "="); ok && setting && !isOption(word) {
			found = append(found, place{i, len(name) + 1})
		}
		if i > 0 && wordlist.Has("secret secrets", words[i-1]) && wordlist.Has("set create put add update", word) {
			setting = true
		}
	}
	return found
}

// programAt returns the program that a word may name. In find /var/mysql -name mysql -print, only the first does.
func programAt(words []string, i int) string {
	switch {
	case i == 0 || strings.Contains(words[i], "bin/"):
		return path.Base(words[i])
	case strings.HasSuffix(words[i-1], "name"):
		return ""
	}
	return words[i]
}

// byTable finds the arguments that the table of programs calls secret.
func byTable(use *program.Use, words []string) (found []place) {
	for _, arg := range use.Args {
		if arg.Word == 0 || arg.Word >= len(words) || !strings.HasSuffix(words[arg.Word], arg.Text) {
			continue
		}
		start := len(words[arg.Word]) - len(arg.Text)
		if arg.Role.Is(program.Secret) {
			found = append(found, place{arg.Word, start})
		} else if at, ok := afterUser(arg.Text); ok && arg.Role.Is(program.Login) {
			found = append(found, place{arg.Word, start + at})
		}
	}
	return found
}

// afterUser returns where the secret begins in USER:SECRET and its like. With none after the colon, the user is a key.
func afterUser(login string) (start int, ok bool) {
	at := strings.IndexAny(login, ":=")
	if at < 0 {
		at = strings.IndexAny(login, ",%")
	}
	if at == len(login)-1 {
		return 0, at > 0
	}
	return at + 1, at >= 0
}

// settingWords come before the name of a setting and its value: config set token SECRET.
const settingWords = "config configure setenv setx env:set env variable variables " +
	"redis-cli valkey-cli mysqladmin mariadb-admin"

// labelled returns where a secret begins in a word that any program would take for one.
func labelled(before []string, word string) (start int, ok bool) {
	previous := ""
	if len(before) > 0 {
		previous = before[len(before)-1]
	}
	follows := func(list string) bool {
		first := before[:min(len(before), maxWords)]
		return slices.ContainsFunc(first, func(word string) bool { return wordlist.Has(list, word) })
	}
	name := word[:skip(word, 0, isName)]
	label := previous[strings.LastIndexByte(previous, ':')+1:]
	switch isHeader := previous == "-H" || previous == "--header"; {
	case isHeader && strings.HasPrefix(word[len(name):], ":") && isSecretName(name):
		return afterScheme(word, len(name)+1), true
	case strings.HasPrefix(word[len(name):], "=") && !strings.HasPrefix(word[len(name):], "==") && isSecretName(name):
		return len(name) + 1, true
	case strings.HasPrefix(word[len(name):], "=") && isOption(name): // --env=NAME=SECRET
		start, ok = labelled([]string{name}, word[len(name)+1:])
		return len(name) + 1 + start, ok
	case isOption(word) || skip(label, 0, isName) < len(label):
		return 0, false
	case previous == "password" && len(before) > 3 && !isOption(before[len(before)-2]): // connect home password SECRET
		return 0, true
	case previous == "-p":
		return 0, follows("login")
	}
	isValue := isSecretName(label) && (isOption(previous) || follows(settingWords))
	return 0, isValue || strings.HasSuffix(previous, "authtoken")
}

func isOption(word string) bool {
	name := strings.TrimLeft(word, "-")
	return name != word && (name == "" || isLower(name[0]) || len(name) == 1)
}

// readsSecret reports whether a command takes a secret from its input.
func readsSecret(use *program.Use, words []string) bool {
	return use.Traits.Is(program.SecretInput) || slices.ContainsFunc(words, func(word string) bool {
		name, isStdin := strings.CutSuffix(word, "-stdin")
		return isStdin && secret.Name(name)
	})
}

// inFields finds the secrets of commands in a text that no parser has read:
// a message, a file, a line with a quote missing.
// It only splits at blanks, so a quoted word of several fields is then read as a value.
func inFields(text string) (found []span) {
	var printed []span // by the command before
	for start := 0; start < len(text); start++ {
		end := skip(text, start, func(c byte) bool { return strings.IndexByte(";&|()`\n", c) < 0 })
		var words []string
		var starts []int
		for at := skip(text[:end], start, isGap); at < end; at = skip(text[:end], at, isGap) {
			word := text[at:skip(text[:end], at, func(c byte) bool { return !isBlank(c) })]
			words, starts, at = append(words, strings.TrimRight(word, `"'\`)), append(starts, at), at+len(word)
		}
		for _, p := range inWords(words) {
			found = append(found, fieldAt(text, starts[p.word]+p.start)...)
		}
		if start = end; len(words) == 0 {
			continue
		}
		use := program.Parse(path.Base(words[0]), words[:min(len(words), maxWords)])
		if readsSecret(&use, words) {
			found = append(found, printed...)
		}
		printed = nil
		isText := func(word string) bool { return !isOption(word) && !isReference(word) }
		first := 1 + slices.IndexFunc(words[1:], isText)
		if first > 0 && use.Traits.Is(program.Echoes) && strings.HasPrefix(text[end:], "|") {
			printed = fieldAt(text, starts[first])
		}
	}
	return found
}

func isGap(c byte) bool { return isBlank(c) || isQuote(c) }

// fieldAt reads a value with the quote that opens it.
func fieldAt(text string, start int) []span {
	if start > 1 && isQuote(text[start-1]) && isBlank(text[start-2]) {
		start--
	}
	found, _ := valueAt(text, start)
	return found
}
