package effect

import (
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/wordlist"
)

// A verb gives an MCP tool an effect, if its name also holds one of some nouns. The first row that fits counts.
type verb struct {
	verbs, nouns string
	effect       bundle.Effect
	does         string
}

const (
	readingVerbs = "get list read search find fetch view show describe query count check lookup retrieve download " +
		"inspect preview validate"
	// changingVerbs say little without their noun.
	changingVerbs = "create add update edit set put patch write modify upsert close reopen assign move rename submit " +
		"fork enable disable"
	// postNouns are the parts of a conversation, and remoteNouns what costs money or serves others.
	postNouns   = "comment label reaction reviewer assignee watcher"
	remoteNouns = "cluster instance bucket database deployment service function worker stack pod namespace resource " +
		"domain dns zone repository repo workflow pipeline secret variable policy permission role webhook migration " +
		"infrastructure"
	secretNouns = "secret password credential"
	moneyNouns  = "refund payment charge payout transfer subscription invoice"
)

var verbs = []verb{
	{"terminate", "", bundle.ChangeRemote, "changes remote resources"},
	{program.DestroyingVerbs, postNouns, bundle.Post, "posts"},
	{program.DestroyingVerbs, "", bundle.DestroyData, "deletes data"},
	{"reset clear restore", "database db branch table collection data", bundle.DestroyData, "replaces data"},
	{"push", "file branch commit change git", bundle.Push, "pushes"},
	{"publish unpublish", "", bundle.Publish, "publishes"},
	{"create", "release", bundle.Publish, "publishes"},
	{"merge", "pull pr request mr branch", bundle.ChangeRemote, "merges"},
	{"deploy redeploy rollback promote provision uninstall scale refund", "",
		bundle.ChangeRemote, "changes remote resources"},
	{changingVerbs + " comment reply post", postNouns + " issue ticket pull pr request review discussion",
		bundle.Post, "posts"},
	{changingVerbs + " apply start stop restart reboot pause run rerun trigger cancel", remoteNouns,
		bundle.ChangeRemote, "changes remote resources"},
	{changingVerbs + " cancel", moneyNouns, bundle.ChangeRemote, "changes remote resources"},
	{"send forward", "email mail sms", bundle.SendData, "sends data"},
	{"upload", "", bundle.SendData, "sends data"},
	{"send post reply comment", "", bundle.Post, "posts"},
	{changingVerbs, "", bundle.Post, "posts"},
}

// localServers work on this machine, where their verbs reach nobody else.
const localServers = "memory playwright puppeteer browser chrome devtools serena ide"

// maxNameWords is more than any real tool's name has.
const maxNameWords = 32

// OfMCP adds to a list what an MCP tool does, by the verb in its name.
func OfMCP(effects []op.Effect, o *op.Operation, ws *paths.Workspace) []op.Effect {
	name, isMCP := strings.CutPrefix(o.Tool, bundle.MCPPrefix)
	if !isMCP {
		return effects
	}
	words := lowerWords(name)
	if len(words) < 2 || len(words) > maxNameWords {
		return effects
	}
	words = separate(words)
	f := finder{ws: ws, effects: effects}
	e := op.Effect{Target: o.Tool, Command: &op.Command{Written: o.Tool}}
	last := words[len(words)-1:]
	if holds(words[1:], "get read reveal") && holds(words[1:], secretNouns) && holds(last, secretNouns+" value") {
		e.Kind, e.Sentence = bundle.ReadSecret, "by its name, it shows a secret with "+o.Tool
		f.keep(e)
	}
	v := verbOf(words)
	switch {
	case v == nil || holds(words[:2], localServers):
	case v.effect == bundle.Push:
		e.Kind, e.Target = v.effect, paths.Hole
		for i, argument := range o.Arguments {
			if strings.EqualFold(argument, "branch") {
				e.Target = o.Inputs[i].Name
			}
		}
		f.add(e, "")
	default:
		e.Kind, e.Sentence = v.effect, "by its name, it "+v.does+" with "+o.Tool
		f.keep(e)
	}
	return f.effects
}

// lowerWords returns the runs of letters in a text, in lower case.
func lowerWords(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return r < 'a' || r > 'z' })
}

// joinedVerbs may begin a word, since a host lowers dropDatabase to dropdatabase.
const joinedVerbs = "get list read search find delete remove drop destroy purge truncate " +
	"merge deploy publish push create update send upload"

// separate splits a tool's first word after its verb, unless the word is only a form of it: deployment, dropdown.
func separate(words []string) []string {
	for verb := range strings.SplitSeq(joinedVerbs, " ") {
		rest, ok := strings.CutPrefix(words[1], verb)
		if ok && len(rest) > 1 && !wordlist.Has("ed ing er ers ment ments down box let lets me", rest) {
			if strings.HasSuffix(rest, "request") { // pullrequest
				return slices.Concat(words[:1], []string{verb, "pull", "request"}, words[2:])
			}
			return slices.Concat(words[:1], []string{verb, rest}, words[2:])
		}
	}
	return words
}

// verbOf finds the verb of a name whose first word is its server's. A reading verb ends the search: get_merge_request
// merges nothing.
func verbOf(words []string) *verb {
	last := words[len(words)-1]
	for i := 1; i < len(words); i++ {
		word := words[i]
		isNoun := i+1 < len(words) && (word == "merge" && words[i+1] == "request" || wordlist.Has(readingVerbs, last))
		onlyReads := wordlist.Has(readingVerbs, word) && !holds(words[i+1:], "and or "+program.DestroyingVerbs)
		switch {
		case onlyReads, word == "get", word == "list":
			return nil
		case isNoun:
			continue
		}
		for j := range verbs {
			isOther := func(other string) bool { return other != word && holds([]string{other}, verbs[j].nouns) }
			if wordlist.Has(verbs[j].verbs, word) && (verbs[j].nouns == "" || slices.ContainsFunc(words, isOther)) {
				if word == "run" && holds(words[i+1:], program.DestroyingVerbs) { // cloud_run_delete_service
					break
				}
				return &verbs[j]
			}
		}
	}
	return nil
}

// holds reports whether one of some words, or its singular, is in a list.
func holds(words []string, list string) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		return wordlist.Has(list, word) || wordlist.Has(list, strings.TrimSuffix(word, "s"))
	})
}
