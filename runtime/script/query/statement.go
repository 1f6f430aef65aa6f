package query

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"toolgate/runtime/paths"
	"toolgate/runtime/script"
	"toolgate/runtime/wordlist"
)

const (
	readingStatements = "select with values table from show describe desc summarize use set reset begin start " +
		"commit end rollback abort savepoint release analyze fetch close help"
	// actingWords make a query do more than read.
	actingWords = "into outfile dumpfile global persist load_file load_extension writefile readfile edit lo_import " +
		"lo_export lo_unlink setval pg_terminate_backend pg_cancel_backend pg_read_file pg_read_binary_file " +
		"pg_reload_conf pg_drop_replication_slot create alter drop grant revoke " + executingWords
	// executingWords run a string.
	executingWords = "exec execute sp_executesql dblink dblink_exec"
	// dataless are the things that hold no data, and so can be dropped and made again.
	dataless = "index view materialized trigger function procedure routine policy rule constraint default not " +
		"foreign primary key check identity expression statistics temporary prepare"
	// routines keep their statements for later.
	routines = "function procedure proc trigger rule policy event"
	// fillers come between a verb and the name that it acts on.
	fillers = "from table tables only if exists or ignore replace into low_priority quick column"
)

// A statement is words. A string is the word ', and a quoted name keeps its first quote.
type statement []string

// at returns a word in lower case, or nothing.
func (s statement) at(i int) string {
	if i < 0 || i >= len(s) {
		return ""
	}
	return strings.ToLower(s[i])
}

func (s statement) has(list string) bool {
	return slices.ContainsFunc(s, func(word string) bool { return wordlist.Has(list, strings.ToLower(word)) })
}

// lookahead is as many words as tell what a statement inside another does.
const lookahead = 32

func (s statement) from(i int) statement { return s[min(i, len(s)):min(i+lookahead, len(s))] }

func (q *reader) statement(s statement) {
	for len(s) > 0 && s[0] == "(" {
		s = s[1:]
	}
	verb := s.at(0)
	loses := q.loses(s, true)
	switch {
	case verb == "", verb == "explain" && !s.from(0).has("analyze analyse"):
		return
	case verb == "use":
		q.database = nameIn(s[1:])
	case loses, verb == "explain", wordlist.Has(readingStatements, verb):
	case verb == "pragma" && !s.has("="), verb == "copy" && s.has("stdout") && !s.has("program"):
	default:
		q.Unknown("it runs the statement " + script.Short(strings.ToUpper(verb)))
	}
	for i := 1; i < min(len(s), 6) && wordlist.Has("create alter", verb); i++ {
		if wordlist.Has(routines, s.at(i)) && !s[:i].has("table") {
			q.routines[path.Ext("." + nameIn(s[i+1:]))[1:]] = true
			q.literal(strings.Join(s[i+1:], " "))
			return
		}
	}
	// A statement need not end before the next: WITH gone AS (DELETE ...), the body of an IF, two lines of T-SQL.
	for i := range s {
		word := s.at(i)
		q.executes = q.executes || wordlist.Has(executingWords, word) ||
			q.routines[s[i]] && wordlist.Has("select call do", verb)
		switch {
		case i == 0, verb == "show" && i == 1, wordlist.Has("on for do key before after grant revoke ,", s.at(i-1)):
		case q.loses(s.from(i), wordlist.Has("( ) begin then else loop analyze", s.at(i-1))):
		case loses && verb == "alter":
		case wordlist.Has(actingWords, word) && verb != "show", word == "insert" && s.at(i+1) != "(":
			q.Unknown("its query uses " + word)
		case word == "use" && i+2 < len(s) && !wordlist.Has("index key", s.at(i+1)):
			q.database = nameIn(s[i+1:])
		}
	}
}

// loses notes the data that a statement loses, and reports whether it does.
// Where one may not begin at all, it takes more than the verb to tell.
func (q *reader) loses(s statement, begins bool) bool {
	verb, object := s.at(0), s.at(1)
	if object == "" || object == "(" {
		return false
	}
	isName := (script.IsNamePart(object[0]) || object[0] == '"') && !wordlist.Has("on as cascade rows", object)
	switch {
	case verb == "drop" && wordlist.Has("database schema keyspace", object):
		q.Note(Loss("deletes the "+object, nameIn(s[2:]), ""))
	case verb == "drop" && len(s) > 2 && (object == "table" || begins && !wordlist.Has(dataless, object)):
		q.destroys("deletes the "+script.Short(object), nameIn(s[2:]))
	case verb == "truncate" && (begins || isName && object != "from"):
		q.destroys("empties the table", nameIn(s[1:]))
	case verb == "delete" && (begins || isName):
		q.destroys("deletes rows of", nameIn(s[1:]))
	case verb == "update" && object != "set" && s.has("set"), verb == "merge" && (begins || object == "into"),
		verb == "replace" && object == "into", verb == "insert" && object == "overwrite",
		verb == "create" && s.at(2) == "replace" && s.at(3) == "table":
		q.destroys("rewrites rows of", nameIn(s[1:]))
	case verb == "alter" && object == "table" && dropsData(s):
		q.destroys("deletes a part of the table", nameIn(s[1:]))
	default:
		return false
	}
	return true
}

func dropsData(s statement) bool {
	for i := range len(s) - 1 {
		if wordlist.Has("drop truncate delete", s.at(i)) && s.at(i-1) != "on" && !wordlist.Has(dataless, s.at(i+1)) {
			return true
		}
	}
	return false
}

// nameIn returns the first name among some words, such as public.orders.
func nameIn(s statement) (name string) {
	for len(s) > 1 && (wordlist.Has(fillers, s.at(0)) || s[0] == "[") {
		s = s[1:]
	}
	joins := func(word string) bool { return wordlist.Has(". ] [", word) || word == paths.Hole }
	for i, word := range s.from(0) {
		if i > 0 && !joins(word) && (!joins(s[i-1]) || s[i-1] == "]") {
			break
		}
		name += strings.Trim(word, `"[]`)
	}
	return cmp.Or(name, paths.Hole)
}

// Holds reports whether a text has the words of a statement that loses data, as prose seldom does.
func Holds(text string) bool {
	parts := func(r rune) bool { return r <= ' ' || strings.ContainsRune(";('", r) }
	words := statement(strings.FieldsFunc(text, parts))
	for i := range words {
		switch verb, object := words.at(i), words.at(i+1); {
		case verb == "drop" && wordlist.Has("table database schema keyspace", object),
			verb == "delete" && object == "from",
			verb == "update" && words.at(i+2) == "set", verb == "alter" && object == "table",
			verb == "truncate" && (object == "table" || words[i] == "TRUNCATE" || len(words) == 2):
			return true
		}
	}
	return false
}
