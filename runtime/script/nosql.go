package script

import (
	"cmp"
	"slices"
	"strings"

	"toolgate/runtime/wordlist"
)

const (
	redisReads = "ping echo info dbsize time get mget getrange strlen exists type ttl pttl keys scan randomkey " +
		"dump hget hmget hgetall hkeys " +
		"hvals hlen hexists hscan lrange llen lindex smembers sismember scard sscan sinter sunion sdiff zrange zrevrange zrangebyscore " +
		"zscore zcard zcount zrank zscan xrange xrevrange xlen xinfo xpending xread pfcount bitcount getbit json.get select auth hello " +
		"quit exit multi exec command lastsave role monitor subscribe psubscribe pubsub object"
	// redisReports read with these subcommands.
	redisReports, redisReportKinds = "client config memory slowlog cluster latency", "list get info usage stats doctor len nodes slots latest"
	redisDeletes                   = "del unlink hdel xdel xtrim ltrim zremrangebyscore zremrangebyrank json.del"
)

func (q *query) redis(words []string) {
	if len(words) == 0 {
		return
	}
	command, operand := strings.ToLower(strings.Trim(words[0], `"'`)), ""
	if len(words) > 1 {
		operand = words[1]
	}
	switch {
	case command == "flushall" || command == "flushdb":
		q.destroys("empties", "redis")
	case wordlist.Has(redisDeletes, command):
		q.destroys("deletes the data of the key", operand)
	case wordlist.Has(redisReports, command) && wordlist.Has(redisReportKinds, strings.ToLower(operand)):
	case !wordlist.Has(redisReads, command):
		q.unknown("it runs the command " + short(strings.ToUpper(command)))
	}
}

const (
	mongoReads = "find findOne count countDocuments estimatedDocumentCount distinct aggregate limit skip sort " +
		"project pretty toArray forEach " +
		"map filter join explain hint next hasNext stats getIndexes getCollection getCollectionNames getCollectionInfos getSiblingDB " +
		"getName getMongo getDBNames version serverStatus hello status print printjson log stringify keys " +
		"ObjectId ISODate Date NumberInt NumberLong function if for while catch"
	mongoDeletes  = "drop dropDatabase deleteOne deleteMany remove findOneAndDelete $out"
	mongoRewrites = "update updateOne updateMany replaceOne findOneAndUpdate findOneAndReplace findAndModify bulkWrite $merge"
)

func (q *query) mongo(text string) {
	tokens, ok := lex(text[:min(len(text), MaxCode)], javascript)
	if q.mongoCalls(tokens, false); !ok || len(text) > MaxCode {
		q.unknown("a part of its code cannot be read")
	}
}

// mongoCalls goes by the names of the methods that are called. Those of runCommand and its like are keys of an object.
func (q *query) mongoCalls(tokens []token, inCommand bool) {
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
		case (isCall || isKey) && wordlist.Has(mongoDeletes, t.text):
			q.destroys("deletes data of", collection)
		case (isCall || isKey) && wordlist.Has(mongoRewrites, t.text):
			q.destroys("rewrites data of", collection)
		case t.among("runCommand adminCommand") && isCall && asksForReport(c.at(i+1)):
		case isCall && !wordlist.Has(mongoReads, t.text), t.is("process"), t.is("[") && c.at(i+1).is("("):
			q.unknown("it uses " + short(t.text))
		}
		q.mongoCalls(t.children, inCommand || c.at(i-1).among("runCommand adminCommand"))
	}
}

func asksForReport(t *token) bool {
	if t.kind == groupToken {
		return len(t.children) > 0 && asksForReport(&t.children[0])
	}
	return slices.Contains([]string{"ping", "hello", "listDatabases", "listCollections", "serverStatus", "dbStats", "collStats"}, t.text)
}
