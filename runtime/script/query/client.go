package query

import (
	"cmp"
	"strings"

	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/script"
	"toolgate/runtime/wordlist"
)

// The commands of the clients themselves, without their backslash or dot.
const (
	clientShells = "! shell system"
	clientReads  = "i ir r include include_relative read source . import"
	clientWrites = "o out w write output once backup save clone T"
	clientLooks  = "l l+ list x t a q quit exit conninfo timing pset set unset echo qecho encoding z sf sv h help " +
		"? g G gx gset s tables schema fullschema indexes indices databases dbinfo headers header mode width dump " +
		"show nullvalue separator timer timeout print bail stats eqp changes"
)

// maxClientCommand is as much of a line as is searched for each command on it.
const maxClientCommand = 256

// isClientCommand reports whether a text begins with a command of the client itself.
func (q *reader) isClientCommand(text string, lineStart, between bool) bool {
	if !lineStart && !between || text[0] == '\\' {
		return text[0] == '\\' && q.language != program.SQLite
	}
	head := strings.ToLower(text[:min(len(text), 16)])
	line, _, _ := strings.Cut(head, "\n")
	word, _, _ := strings.Cut(line, " ")
	switch {
	case lineStart && wordlist.Has("go /", strings.TrimRight(line, " \t0123456789")):
		return true
	case q.language == program.MySQL && wordlist.Has("system source delimiter use connect", word):
		return between
	}
	return between && lineStart && (text[0] == '.' || word == ":r")
}

// clientCommand reads a command such as \dt or .tables, and returns its length.
func (q *reader) clientCommand(text string) int {
	if strings.HasPrefix(text, `\\`) { // it ends the command before
		return 2
	}
	line := text[:script.LengthTo(text[:min(len(text), maxClientCommand)], 0, "\n")]
	name, rest, _ := strings.Cut(strings.TrimRight(line, "\r\n"), " ")
	if script.IsNamePart(text[0]) {
		name = strings.ToLower(name)
	} else {
		name = name[1:]
	}
	if strings.HasPrefix(name, "!") {
		name, rest = "!", line[2:]
	}
	file := strings.Trim(rest, `"' ;`)
	switch {
	case wordlist.Has(clientShells, name):
		n := script.LengthTo(text, 0, "\n")
		q.Steps = append(q.Steps, script.Step{Text: strings.TrimSpace(rest + text[len(line):n])})
		return n
	case name == "" || name == "go":
	case name == "delimiter" || name == "d" && q.language == program.MySQL:
		q.delimiter = cmp.Or(strings.TrimSpace(rest), ";")
		return len(line)
	case wordlist.Has("c connect use u", name):
		database, _, _ := strings.Cut(strings.ReplaceAll(rest, ";", " "), " ")
		if q.database = strings.Trim(database, "\"'`"); strings.ContainsAny(database, ":=") { // it may hold a password
			q.database = paths.Hole
		}
		return len(strings.TrimRight(line, "\r\n")) - len(rest) + len(database)
	case name == "copy":
		q.Unknown("it gives the client the command copy")
		inner := Read(q.language, strings.ReplaceAll(line[1:], `\`, ""), q.database, q.budget)
		q.Steps, q.Facts = append(q.Steps, inner.Steps...), append(q.Facts, inner.Facts...)
	case wordlist.Has(clientReads, name) && (name != "import" || !strings.Contains(file, " ")):
		q.Files = append(q.Files, script.File{Name: file, Role: program.Runs})
	case wordlist.Has(clientWrites, name) && !strings.ContainsAny(file, "| "):
		if file != "" && file != "stdout" {
			q.Like("tee", file, strings.TrimSpace(line))
		}
	case strings.ContainsAny(rest, "`|") || name == "g" && file != "" ||
		!wordlist.Has(clientLooks, strings.TrimSuffix(name, ";")) && (!strings.HasPrefix(name, "d") || text[0] != '\\'):
		q.executes = q.executes || name == "gexec"
		q.Unknown("it gives the client the command " + script.Short(name))
	}
	if end := strings.IndexAny(line[1:], `;\`); end >= 0 { // more may follow on the line
		return 1 + end
	}
	return len(line)
}
