package code

import (
	"cmp"
	"strings"

	"toolgate/runtime/paths"
	"toolgate/runtime/script"
	"toolgate/runtime/script/query"
	"toolgate/runtime/wordlist"
)

const (
	mongoReads = "find findOne count countDocuments estimatedDocumentCount distinct aggregate limit skip sort " +
		"project pretty toArray forEach map filter join explain hint next hasNext stats getIndexes getCollection " +
		"getCollectionNames getCollectionInfos getName getMongo getDBNames version serverStatus hello status print " +
		"printjson log stringify keys ObjectId ISODate Date NumberInt NumberLong function if for while catch"
	mongoDeletes  = "drop dropDatabase deleteOne deleteMany remove findOneAndDelete $out"
	mongoRewrites = "update updateOne updateMany replaceOne findOneAndUpdate findOneAndReplace findAndModify " +
		"bulkWrite $merge"
)

// A mongo is a program for MongoDB's shell, which is JavaScript.
type mongo struct {
	*script.Reading
	database string
}

func (c *Code) readMongo(r *script.Reading) {
	q, lines := mongo{r, c.Database}, strings.Split(c.Text, "\n")
	for i, line := range lines { // use shop is no JavaScript
		if name, ok := strings.CutPrefix(strings.TrimSpace(line), "use "); ok {
			lines[i] = "use('" + strings.Replace(name+";", ";", "');", 1)
		}
	}
	tokens, ok := lex(strings.Join(lines, "\n"), javascript)
	if q.calls(tokens, false); !ok {
		q.Unknown(cannotLex)
	}
}

func (q *mongo) destroys(does, collection string) { q.Note(query.Loss(does, collection, q.database)) }

// calls goes by the names of the methods that are called. Those of runCommand and its like are keys of an object.
func (q *mongo) calls(tokens []token, inCommand bool) {
	c := &cursor{tokens}
	for i := range tokens {
		t := &tokens[i]
		isKey := c.at(i+1).is(":") && (inCommand || strings.HasPrefix(t.text, "$"))
		isCall := t.kind == nameToken && c.at(i+1).is("(")
		collection := cmp.Or(c.at(i-2).text, "db")
		if c.at(i - 2).is("(") {
			collection = (&cursor{c.at(i - 2).children}).at(0).text
		}
		switch {
		case isCall && t.among("use getSiblingDB"):
			name, _ := spelled((&cursor{c.at(i + 1).children}).at(0))
			q.database = cmp.Or(name, paths.Hole)
		case (isCall || isKey) && wordlist.Has(mongoDeletes, t.text):
			q.destroys("deletes data of", collection)
		case (isCall || isKey) && wordlist.Has(mongoRewrites, t.text):
			q.destroys("rewrites data of", collection)
		case t.among("runCommand adminCommand") && isCall && asksForReport(c.at(i+1)):
		case isCall && !wordlist.Has(mongoReads, t.text), t.is("process"), t.is("[") && c.at(i+1).is("("):
			q.Unknown("it uses " + script.Short(t.text))
		}
		q.calls(t.children, inCommand || c.at(i-1).among("runCommand adminCommand"))
	}
}

func asksForReport(t *token) bool {
	if t.kind == groupToken {
		return len(t.children) > 0 && asksForReport(&t.children[0])
	}
	return wordlist.Has("ping hello listDatabases listCollections serverStatus dbStats collStats", t.text)
}
