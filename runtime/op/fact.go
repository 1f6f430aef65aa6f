package op

import (
	"path"

	"toolgate/runtime/paths"
	"toolgate/runtime/wordlist"
)

// A Fact is something found by looking inside a command: in its query, its code or the folders that it deletes.
// Package effect says what it amounts to.
type Fact struct {
	Kind     FactKind
	Name     string      // see the kinds
	Detail   string      // see the kinds
	Place    paths.Place // of LosesFiles
	Source   string      // the file that holds the text, if one does
	Possible bool
}

// A FactKind says what was found.
type FactKind uint8

// The kinds of fact.
const (
	// DeletesData names the database, or else the thing in it. Detail is what happens: "drops the table users in shop".
	DeletesData FactKind = iota
	// PrintsVariable names a variable that holds a secret.
	PrintsVariable
	// PrintsEnvironment has neither name nor detail.
	PrintsEnvironment
	// RunsFetched names the address, if there is one, of code that is downloaded or decoded and then run.
	RunsFetched
	// UnknownCode has as its Detail the first thing that is not known to be harmless: "it uses socket".
	UnknownCode
	// LosesFiles has as its Detail what goes from its Place for good: "2 files that git cannot restore: a.go, b.go".
	LosesFiles
)

const databaseTypes = ".db .db3 .sqlite .sqlite3 .duckdb .rdb .mdb"

// IsDatabase reports whether a file holds a database, by its name.
func IsDatabase(name string) bool { return wordlist.Has(databaseTypes, path.Ext(name)) }
