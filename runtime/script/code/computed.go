package code

import (
	"path"
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
	"toolgate/runtime/script"
	"toolgate/runtime/secret"
	"toolgate/runtime/wordlist"
)

// suspects are the paths that a program's literals name and that matter wherever they are used.
// A path that the program computes is possibly one of them.
type suspects struct {
	secrets []string
	sql     []string // files of statements
	home    []string // the home directory, if a literal names it
}

// loadingNames are given a file of secrets in order to load it, and show nothing of it.
const loadingNames = "load_dotenv find_dotenv config loadEnvFile"

func (s *suspects) gather(tokens []token, home string) {
	c := &cursor{tokens}
	for i := range tokens {
		t := &tokens[i]
		name := output(t.text)
		if rest, ok := strings.CutPrefix(name, "~"); ok && (rest == "" || rest[0] == '/') {
			name = home + rest
		}
		switch {
		case t.is("(") && c.at(i-1).among(loadingNames):
		case t.kind != stringToken:
			s.gather(t.children, home)
		case name == "" || strings.ContainsAny(name, " \n*"+paths.Hole):
		case path.Clean(name) == home, wordlist.Has("HOME $HOME ${HOME}", name):
			s.home = []string{home}
		case path.Ext(name) == ".sql":
			s.sql = merged(s.sql, []string{name})
		case secret.File(name):
			if strings.HasPrefix(name, "/.") { // it is to follow a folder's name
				name = name[1:]
			}
			s.secrets = merged(s.secrets, []string{name})
		}
	}
}

// guesses returns a step as it would be with each suspect in the place of what it computes.
func (r *reader) guesses(step script.Step) (steps []script.Step) {
	words := step.Words
	if words == nil {
		words = strings.Fields(step.Text)
	}
	names := r.secrets
	if slices.Contains(words, "rm") {
		names = slices.Concat(names, r.home)
	}
	if len(words) == 0 || !slices.ContainsFunc(words[1:], isComputed) {
		return nil
	}
	for _, name := range names {
		guess := step
		guess.Possible, guess.Words = true, slices.Clone(words)
		for i, word := range words {
			if i > 0 && isComputed(word) {
				guess.Words[i] = name
			}
		}
		if step.Words == nil {
			guess.Text, guess.Words = strings.Join(guess.Words, " "), nil
		}
		if r.Budget.Spend(budget.Command + len(words)*budget.Kept) {
			steps = append(steps, guess)
		}
	}
	return steps
}

// isComputed reports whether nothing is known of a path's last part.
func isComputed(name string) bool {
	return paths.HasHole(name) && isBlank(path.Base(strings.Trim(name, `"'`)))
}
