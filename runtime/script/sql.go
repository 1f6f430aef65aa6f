package script

import (
	"cmp"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/wordlist"
)

// Query says what a database client does with a text. The database's name may be empty.
func Query(language program.Language, text, database string) Facts {
	q := query{language: language, database: database}
	switch language {
	case program.Redis:
		for line := range strings.Lines(text) {
			q.redis(strings.Fields(line))
		}
	case program.Mongo:
		q.mongo(text)
	case program.OtherSQL: // dialects disagree on where 'a\'b' ends, so the text is read as each of them
		for _, q.language = range []program.Language{program.Postgres, program.MySQL} {
			q.sql(text)
		}
		if q.Commands != nil { // only the client itself has such commands, and the files are the server's
			q.Commands, q.Unknown = nil, "it names a file, or holds a command for the client"
		}
	default:
		q.sql(text)
	}
	return q.Facts
}

type query struct {
	Facts
	language program.Language
	database string
}

// destroys notes a loss of data. Its target is the database, or where that has no name, the thing in it.
func (q *query) destroys(does, thing string) {
	sentence := strings.TrimSpace("it " + does + " " + short(thing))
	if q.database != "" {
		sentence += " in " + short(q.database)
	}
	q.effect(op.Effect{Kind: bundle.DestroyData, Target: cmp.Or(q.database, thing), Sentence: sentence})
}

// sql splits a text into statements of words. A string is the word ', and a quoted name keeps its first quote.
func (q *query) sql(text string) {
	var words []string
	mysql := q.language == program.MySQL
	for lineStart := true; text != ""; {
		n, c := 1, text[0]
		switch {
		case c == ';':
			q.statement(words, false)
			words = words[:0]
		case c <= ' ' && c != paths.Hole[0]:
		case strings.HasPrefix(text, "--") && (!mysql || len(text) == 2 || text[2] <= ' '), c == '#' && mysql:
			n = lengthTo(text, 0, "\n")
		case mysql && (strings.HasPrefix(text, "/*!") || strings.HasPrefix(text, "/*M!")): // a comment that it runs
			n = len(text) - len(strings.TrimLeft(text[2:], "M!0123456789"))
		case strings.HasPrefix(text, "/*"):
			n = q.commentLength(text)
		case c == '\\' && q.language != program.SQLite, c == '.' && lineStart && len(words) == 0,
			mysql && len(words) == 0 && (hasPrefixFold(text, "system ") || hasPrefixFold(text, "source ")):
			n = q.clientCommand(text)
			q.statement(words, false)
			words = words[:0]
		case c == '\'' || c == '"' && mysql:
			escapes := mysql || len(words) > 0 && strings.EqualFold(words[len(words)-1], "e")
			n = quotedLength(text, escapes)
			q.file(words, strings.Trim(text[:n], text[:1]))
			words = append(words, "'")
		case c == '"' || c == '`':
			n = quotedLength(text, false)
			words = append(words, `"`+strings.Trim(text[:n], text[:1]))
		case c == '$' && !mysql && dollarTag(text) != "":
			tag := dollarTag(text)
			if n = lengthTo(text, len(tag), tag); len(words) > 0 && strings.EqualFold(words[0], "do") { // its body runs at once
				n, words = len(tag), append(words, "(")
			}
		default:
			n = max(1, len(leadingName(text)))
			words = append(words, text[:n])
		}
		lineStart, text = text[n-1] == '\n' || lineStart && c <= ' ', text[n:]
	}
	q.statement(words, false)
}

// The words before a string that names a file.
const (
	fileReaders = "readfile load_file pg_read_file pg_read_binary_file lo_import read_text read_blob read_csv read_csv_auto infile"
	fileWriters = "writefile outfile dumpfile"
)

// file notes what a statement does to the file that its next string may name. The server may be another machine.
func (q *query) file(words []string, name string) {
	n := len(words)
	if n > 0 && words[n-1] == "(" {
		n--
	}
	if n == 0 || len(q.Commands) >= maxItems {
		return
	}
	before, copies := strings.ToLower(words[n-1]), strings.EqualFold(words[0], "copy")
	command := Command{Call: before + " " + short(name), Possible: q.language != program.SQLite}
	switch {
	case wordlist.Has(fileReaders, before), copies && before == "from":
		command.Words = []string{"cat", "--", name}
	case wordlist.Has(fileWriters, before), copies && before == "to":
		command.Words = []string{"tee", "--", name}
	default:
		return
	}
	q.Commands = append(q.Commands, command)
}

func hasPrefixFold(text, prefix string) bool {
	return strings.EqualFold(text[:min(len(text), len(prefix))], prefix)
}

// lengthTo measures a text through the next end mark after an offset, or to its own end.
func lengthTo(text string, from int, end string) int {
	before, _, _ := strings.Cut(text[from:], end)
	return min(len(text), from+len(before)+len(end))
}

func quotedLength(text string, escapes bool) int {
	for n := 1; n < len(text); n++ {
		if text[n] == text[0] {
			return n + 1
		} else if escapes && text[n] == '\\' {
			n++
		}
	}
	return len(text)
}

// commentLength measures /* ... */, which nests in PostgreSQL.
func (q *query) commentLength(text string) int {
	for n, depth := 2, 1; n < len(text); n++ {
		if strings.HasPrefix(text[n:], "/*") && q.language == program.Postgres {
			n, depth = n+1, depth+1
		} else if strings.HasPrefix(text[n:], "*/") {
			if n, depth = n+1, depth-1; depth == 0 {
				return n + 1
			}
		}
	}
	return len(text)
}

// dollarTag returns the $$ or $tag$ that a text begins with.
func dollarTag(text string) string {
	for n := 1; n < len(text) && isNamePart(text[n]) && !isDigit(text[1]); n++ {
		if text[n] == '$' {
			return text[:n+1]
		}
	}
	return ""
}

// The commands of the clients themselves, without their backslash or dot.
const (
	clientShells = "! shell system"
	clientReads  = "i ir include include_relative read source . import"
	clientWrites = "o out w write output once backup save clone T"
	clientLooks  = "l l+ list x t a q quit exit c connect conninfo timing pset set unset echo qecho encoding z sf sv h help ? g G gx gset s " +
		"tables schema fullschema indexes indices databases dbinfo headers header mode width dump show nullvalue separator timer " +
		"timeout print bail stats eqp changes"
)

// maxClientCommand is as much of a line as is searched for each command on it.
const maxClientCommand = 256

// clientCommand reads a command such as \dt or .tables, and returns its length.
func (q *query) clientCommand(text string) int {
	if strings.HasPrefix(text, `\\`) { // it ends the command before
		return 2
	}
	line := text[:lengthTo(text[:min(len(text), maxClientCommand)], 0, "\n")]
	name, rest, _ := strings.Cut(strings.TrimRight(line, "\r\n"), " ")
	if !isNamePart(text[0]) {
		name = name[1:]
	}
	if strings.HasPrefix(name, "!") {
		name, rest = "!", line[2:]
	}
	file := strings.Trim(rest, `"' ;`)
	switch {
	case wordlist.Has(clientShells, strings.ToLower(name)):
		n := lengthTo(text, 0, "\n")
		q.Commands = append(q.Commands, Command{Text: strings.TrimSpace(rest + text[len(line):n])})
		return n
	case name == "copy":
		q.unknown("it gives the client the command copy")
		q.sql(strings.ReplaceAll(line[1:], `\`, ""))
	case wordlist.Has(clientReads, name) && !strings.Contains(file, " "):
		q.Includes = append(q.Includes, file)
	case wordlist.Has(clientWrites, name) && !strings.ContainsAny(file, "| "):
		if file != "" && file != "stdout" {
			q.like("tee", file, strings.TrimSpace(line))
		}
	case strings.ContainsAny(rest, "`|") || name == "g" && file != "" ||
		!wordlist.Has(clientLooks, strings.TrimSuffix(name, ";")) && (!strings.HasPrefix(name, "d") || text[0] != '\\'):
		q.unknown("it gives the client the command " + short(name))
	}
	if end := strings.IndexAny(line[1:], `;\`); end >= 0 { // more may follow on the line
		return 1 + end
	}
	return len(line)
}

const (
	readingStatements = "select with values table from show describe desc summarize use set reset begin start commit end rollback abort " +
		"savepoint release analyze fetch close help go"
	// actingWords make a query do more than read.
	actingWords = "into outfile dumpfile global persist load_file load_extension writefile readfile edit lo_import " +
		"lo_export lo_unlink setval " +
		"dblink dblink_exec pg_terminate_backend pg_cancel_backend pg_read_file pg_read_binary_file pg_reload_conf pg_drop_replication_slot"
	// dataless are the things that hold no data, and so can be dropped and made again.
	dataless = "index view materialized trigger function procedure routine policy rule constraint default not foreign primary key check " +
		"identity expression statistics temporary prepare"
	// fillers come between a verb and the name that it acts on.
	fillers = "from table tables only if exists or ignore replace into low_priority quick column"
)

func (q *query) statement(words []string, nested bool) {
	for len(words) > 0 && words[0] == "(" {
		words = words[1:]
	}
	if len(words) == 0 {
		return
	}
	word := func(i int) string {
		if i >= len(words) {
			return ""
		}
		return strings.ToLower(words[i])
	}
	verb := word(0)
	switch {
	case verb == "drop" && wordlist.Has("database schema keyspace", word(1)):
		name := nameIn(words[2:])
		q.effect(op.Effect{Kind: bundle.DestroyData, Target: name, Sentence: "it deletes the " + word(1) + " " + short(name)})
	case verb == "drop" && len(words) > 2 && !wordlist.Has(dataless, word(1)):
		q.destroys("deletes the "+short(word(1)), nameIn(words[2:]))
	case verb == "truncate" && word(1) != "(":
		q.destroys("empties the table", nameIn(words[1:]))
	case verb == "delete":
		q.destroys("deletes rows of", nameIn(words[1:]))
	case verb == "update" && has(words, "set"), verb == "merge", verb == "replace" && word(1) == "into",
		verb == "insert" && word(1) == "overwrite", verb == "create" && word(2) == "replace" && word(3) == "table":
		q.destroys("rewrites rows of", nameIn(words[1:]))
	case verb == "alter" && word(1) == "table" && dropsData(words):
		q.destroys("deletes a part of the table", nameIn(words[1:]))
	case verb == "explain":
		if i := slices.IndexFunc(words, changesRows); i > 0 && (has(words[:i], "analyze") || has(words[:i], "analyse")) {
			q.statement(words[i:], true)
		}
		return
	case verb == "pragma" && !slices.Contains(words, "="), verb == "copy" && has(words, "stdout") && !has(words, "program"):
	case !wordlist.Has(readingStatements, verb):
		q.unknown("it runs the statement " + short(strings.ToUpper(verb)))
	}
	// WITH gone AS (DELETE ...) SELECT, and the bodies of DO, IF and BEGIN. CREATE only keeps its body for later.
	for i := 1; i < len(words) && !nested && verb != "create"; i++ {
		opens := wordlist.Has("( ) begin then else loop go", word(i-1))
		if opens && changesRows(words[i]) && word(i+1) != "(" {
			q.statement(words[i:min(len(words), i+lookahead)], true)
		} else if wordlist.Has(actingWords, word(i)) && verb != "show" {
			q.unknown("its query uses " + word(i))
		}
	}
}

func changesRows(word string) bool {
	return wordlist.Has("delete update insert merge truncate drop alter", strings.ToLower(word))
}

func has(words []string, wanted string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.EqualFold(word, wanted) })
}

func dropsData(words []string) bool {
	for i, word := range words[:len(words)-1] {
		if wordlist.Has("drop truncate delete", strings.ToLower(word)) && !strings.EqualFold(words[max(0, i-1)], "on") &&
			!wordlist.Has(dataless, strings.ToLower(words[i+1])) {
			return true
		}
	}
	return false
}

// nameIn returns the first name among some words, such as public.orders.
func nameIn(words []string) (name string) {
	for len(words) > 1 && wordlist.Has(fillers, strings.ToLower(words[0])) {
		words = words[1:]
	}
	for i, word := range words[:min(len(words), lookahead)] {
		joins := func(word string) bool { return word == "." || word == paths.Hole }
		if i > 0 && !joins(word) && !joins(words[i-1]) {
			break
		}
		name += strings.TrimPrefix(word, `"`)
	}
	return cmp.Or(name, paths.Hole)
}
