package script

import (
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/secret"
	"toolgate/runtime/wordlist"
)

// The functions that many languages name alike, in lower case.
const (
	runningNames  = "system exec execute popen spawn shell_exec passthru proc_open capture2 capture3 script cmd sh"
	deletingNames = "unlink rm rm_r rm_rf rm_f rmtree rmdir remove remove_tree remove_dir remove_entry delete"
	writingNames  = "write binwrite file_put_contents writelines"
	variableNames = "env getenv fetch $env $_env"
)

// guess reads a language that has no reader of its own, by its quoted texts and the name before each.
func (f *Facts) guess(code string) {
	f.unknown("its language is not read")
	name := ""
	for code != "" && len(f.Commands)+len(f.Mentions) < maxItems {
		n := max(1, len(leadingName(code)))
		switch c := code[0]; {
		case isNamePart(c) && wordlist.Has(variableNames, name) && secret.Name(code[:n]): // $ENV{TOKEN}
			f.mayShow(code[:n])
		case isWholeEnvironment(code[:n], code[n:]):
			f.mayShow(environment)
		case wordlist.Has(wipingMethods, code[:n]):
			f.mayWipe(code[:n])
		case isNamePart(c):
			name = strings.ToLower(code[:n])
		case (name == "qx" || name == "x") && (c == '(' || c == '{'):
			n = lengthTo(code, 1, string(")}"[strings.IndexByte("({", c)]))
			f.guessAt("system", []string{code[1:max(1, n-1)]})
		case c == '`':
			n, name = quotedLength(code, true), ""
			f.guessAt("system", []string{strings.Trim(code[:n], "`")})
		case c == '"' || c == '\'':
			var texts []string
			texts, n = quotedList(code)
			f.guessAt(name, texts)
			name = ""
		case !strings.ContainsRune(" \t([{", rune(c)):
			name = ""
		}
		code = code[n:]
	}
}

func isWholeEnvironment(name, rest string) bool {
	picksOne := strings.HasPrefix(rest, "[") || strings.HasPrefix(rest, "{") || strings.HasPrefix(rest, ".fetch")
	return wordlist.Has("ENV $_ENV", name) && !picksOne || name == "getenv" && strings.HasPrefix(rest, "()")
}

// quotedList reads texts with commas between them, and returns their length.
func quotedList(code string) (texts []string, n int) {
	for {
		length := quotedLength(code[n:], true)
		texts, n = append(texts, strings.TrimSuffix(code[n+1:n+length], code[n:n+1])), n+length
		rest := strings.TrimLeft(code[n:], ", ")
		if rest == "" || rest[0] != '"' && rest[0] != '\'' || len(texts) == lookahead {
			return texts, n
		}
		n = len(code) - len(rest)
	}
}

func (f *Facts) guessAt(name string, texts []string) {
	command := Command{Possible: true}
	switch {
	case wordlist.Has(runningNames, name) && len(texts) == 1:
		command.Text = texts[0]
	case wordlist.Has(runningNames, name):
		command.Words = texts
	case wordlist.Has(deletingNames, name):
		command.Words, command.Call = append([]string{"rm", "-r", "--"}, texts...), name+"("+short(texts[0])+")"
	case wordlist.Has(writingNames, name) && len(texts) > 1:
		command.Words, command.Call = []string{"tee", "--", texts[0]}, name+"("+short(texts[0])+")"
	case wordlist.Has(variableNames, name) && secret.Name(texts[0]):
		f.mayShow(texts[0])
		return
	default:
		for _, text := range texts {
			f.Mentions = append(f.Mentions, strings.TrimLeft(text, "< "))
		}
		return
	}
	f.Commands = append(f.Commands, command)
}

func (f *Facts) mayShow(name string) {
	e := showing(name)
	e.Possible = true
	f.effect(e)
}

// wipingMethods empty a table or drop a schema, in the common mappers of objects to rows.
const wipingMethods = "delete_all destroy_all drop_all drop_table drop_tables drop_database drop_collection delete_many " +
	"deleteMany dropDatabase dropAllTables truncate"

func (f *Facts) mayWipe(method string) {
	sentence := "it deletes data of a database, with " + method
	f.effect(op.Effect{Kind: bundle.DestroyData, Target: paths.Hole, Possible: true, Sentence: sentence})
}
