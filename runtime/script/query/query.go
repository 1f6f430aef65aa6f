// Package query reads what a database client is given: SQL, and the commands of Redis.
package query

import (
	"cmp"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/program"
	"toolgate/runtime/script"
)

// Read says what a database client does with a text. The database's name may be empty.
func Read(language program.Language, text, database string, b *budget.Budget) script.Reading {
	q := reader{language: language, database: database, budget: b}
	switch {
	case !b.Spend(2 * len(text) * script.StepsPerByte):
	case language == program.Redis:
		for line := range strings.Lines(text) {
			q.redis(strings.Fields(line))
		}
	case language == program.OtherSQL: // dialects disagree on where 'a\'b' ends, so the text is read as each of them
		for _, q.language = range []program.Language{program.Postgres, program.MySQL} {
			q.database = database
			q.sql(text)
		}
		if q.Steps != nil { // only the client itself has such commands, and the files are the server's
			q.Steps = nil
			q.Unknown("it names a file, or holds a command for the client")
		}
	default:
		q.sql(text)
	}
	return q.Reading
}

type reader struct {
	script.Reading
	budget   *budget.Budget
	language program.Language
	database string

	delimiter string        // that ends a statement, as a semicolon does
	literals  []script.Step // the strings and the bodies of routines that hold statements
	routines  map[string]bool
	executes  bool // it runs a string or one of its own routines
}

// Loss returns the fact that a thing in a database loses data. It names the database, or with none, the thing.
func Loss(does, thing, database string) op.Fact {
	detail := strings.TrimSpace(does + " " + script.Short(thing))
	if database != "" {
		detail += " in " + script.Short(database)
	}
	return op.Fact{Kind: op.DeletesData, Name: cmp.Or(database, thing), Detail: detail}
}

func (q *reader) destroys(does, thing string) {
	database := q.database
	if named, _, qualified := strings.Cut(thing, "."); qualified && q.language == program.MySQL && database != "" {
		database = named
	}
	q.Note(Loss(does, thing, database))
}
