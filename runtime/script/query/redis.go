package query

import (
	"path"
	"slices"
	"strings"

	"toolgate/runtime/op"
	"toolgate/runtime/script"
	"toolgate/runtime/wordlist"
)

const (
	redisReads = "ping echo info dbsize time get mget getrange strlen exists type ttl pttl keys scan randomkey " +
		"dump hget hmget hgetall hkeys hvals hlen hexists hscan lrange llen lindex smembers sismember scard sscan " +
		"sinter sunion sdiff zrange zrevrange zrangebyscore zscore zcard zcount zrank zscan xrange xrevrange xlen " +
		"xinfo xpending xread pfcount bitcount getbit json.get select auth hello quit exit multi exec command " +
		"lastsave role monitor subscribe psubscribe pubsub object"
	// redisReports read with these subcommands.
	redisReports     = "client config memory slowlog cluster latency"
	redisReportKinds = "list get info usage stats doctor len nodes slots latest"
	redisDeletes     = "del unlink hdel xdel xtrim ltrim zremrangebyscore zremrangebyrank json.del"
)

func (q *reader) redis(words []string) {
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
	case command == "config" && strings.EqualFold(operand, "get") && slices.ContainsFunc(words[min(2, len(words)):], fitsPassword):
		q.Note(op.Fact{Kind: op.PrintsVariable, Name: "requirepass"})
	case wordlist.Has(redisReports, command) && wordlist.Has(redisReportKinds, strings.ToLower(operand)):
	case !wordlist.Has(redisReads, command):
		q.Unknown("it runs the command " + script.Short(strings.ToUpper(command)))
	}
}

// fitsPassword reports whether a glob of CONFIG GET takes in one of the server's passwords.
func fitsPassword(glob string) bool {
	glob = strings.ToLower(strings.Trim(glob, `"'`))
	own, _ := path.Match(glob, "requirepass") // a bad glob fits nothing
	primary, _ := path.Match(glob, "masterauth")
	return own || primary
}
