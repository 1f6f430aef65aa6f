package query

import (
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/script"
	"toolgate/runtime/wordlist"
)

// sql splits a text into statements.
func (q *reader) sql(text string) {
	var words statement
	end := func() {
		q.statement(words)
		words = words[:0]
	}
	q.delimiter, q.routines, q.literals = ";", map[string]bool{}, nil
	mysql := q.language == program.MySQL
	for lineStart := true; text != "" && !q.budget.Exhausted(); {
		n, c := 1, text[0]
		switch {
		case c == ';' || strings.HasPrefix(text, q.delimiter):
			if c != ';' {
				n = len(q.delimiter)
			} else if words.at(0) == "copy" && words.has("stdin") { // its rows follow
				n = 1 + max(0, strings.Index(text, "\n\\.\n"))
				q.budget.Spend(len(text) - n)
			}
			end()
		case c <= ' ' && c != paths.Hole[0]:
		case strings.HasPrefix(text, "--") && (!mysql || len(text) == 2 || text[2] <= ' '),
			c == '#' && (mysql || lineStart && len(words) == 0):
			n = script.LengthTo(text, 0, "\n")
		case mysql && (strings.HasPrefix(text, "/*!") || strings.HasPrefix(text, "/*M!")): // a comment that it runs
			n = len(text) - len(strings.TrimLeft(text[2:], "M!0123456789"))
		case strings.HasPrefix(text, "/*"):
			n = q.commentLength(text)
		case q.isClientCommand(text, lineStart, len(words) == 0):
			end()
			n = q.clientCommand(text)
		case c == '\'' || c == '"' && mysql:
			n = q.quoted(text, mysql || words.at(len(words)-1) == "e")
			q.file(words, strings.Trim(text[:n], text[:1]))
			words = append(words, "'")
		case c == '"' || c == '`':
			n = q.quoted(text, false)
			words = append(words, `"`+strings.Trim(text[:n], text[:1]))
		case c == '$' && !mysql && dollarTag(text) != "":
			tag := dollarTag(text)
			if n = script.LengthTo(text, len(tag), tag); words.at(0) == "do" { // its body runs at once
				n, words = len(tag), append(words, "(")
			} else {
				q.literal(strings.TrimSuffix(text[len(tag):n], tag))
			}
		default:
			name, _, _ := strings.Cut(script.LeadingName(text), q.delimiter)
			n = max(1, len(name))
			words = append(words, text[:n])
		}
		lineStart, text = text[n-1] == '\n' || lineStart && c <= ' ', text[n:]
	}
	if end(); q.executes && q.literals != nil {
		q.Unknown("it runs statements that it builds", q.literals...)
	}
}

// quoted measures a string or a quoted name. Past the end of its line, its quote may have been none.
func (q *reader) quoted(text string, escapes bool) int {
	n, ends := script.QuotedLength(text, escapes)
	inside := strings.TrimSuffix(text[1:n], text[:1])
	q.literal(Continued(inside))
	_, more, _ := strings.Cut(inside, "\n")
	if more != "" && (!ends || Holds(more) || strings.Contains(inside, "\n\\")) {
		q.Unknown("a quote of it spans lines", script.Step{Text: more, Language: q.language})
	}
	return n
}

func (q *reader) literal(text string) {
	if Holds(text) {
		q.literals = append(q.literals, script.Step{Text: text, Language: q.language})
	}
}

// Continued gives a hole to a string that ends in a blank, to which a name is added: 'drop table ' || name.
func Continued(text string) string {
	if strings.HasSuffix(text, " ") {
		return text + paths.Hole
	}
	return text
}

// The words before a string that names a file.
const (
	fileReaders = "readfile load_file pg_read_file pg_read_binary_file lo_import read_text read_blob read_csv " +
		"read_csv_auto infile"
	fileWriters = "writefile outfile dumpfile"
)

// file notes what a statement does to the file that its next string may name. The server may be another machine.
func (q *reader) file(words []string, name string) {
	n := len(words)
	if n > 0 && words[n-1] == "(" {
		n--
	}
	if n == 0 || !q.budget.Spend(budget.Word) {
		return
	}
	before, copies := strings.ToLower(words[n-1]), strings.EqualFold(words[0], "copy")
	command := script.Step{Call: before + " " + script.Short(name), Possible: q.language != program.SQLite}
	switch {
	case wordlist.Has(fileReaders, before), copies && before == "from":
		command.Words = []string{"cat", "--", name}
	case wordlist.Has(fileWriters, before), copies && before == "to":
		command.Words = []string{"tee", "--", name}
	default:
		return
	}
	q.Steps = append(q.Steps, command)
}

// commentLength measures /* ... */, which nests in PostgreSQL.
func (q *reader) commentLength(text string) int {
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
	for n := 1; n < len(text) && script.IsNamePart(text[n]) && !script.IsDigit(text[1]); n++ {
		if text[n] == '$' {
			return text[:n+1]
		}
	}
	return ""
}
