package script

import (
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/budget"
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
	readingVerbs = "get list read search find fetch view show describe query count check lookup retrieve download inspect preview validate"
	// changingVerbs say little without their noun.
	changingVerbs = "create add update edit set put patch write modify upsert close reopen assign move rename submit fork enable disable"
	// postNouns are the parts of a conversation, and remoteNouns what costs money or serves others.
	postNouns   = "comment label reaction reviewer assignee watcher"
	remoteNouns = "cluster instance bucket database deployment service function worker stack pod namespace resource domain dns zone " +
		"repository repo workflow pipeline secret variable policy permission role webhook migration infrastructure"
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
	{"deploy redeploy rollback promote provision uninstall scale refund", "", bundle.ChangeRemote, "changes remote resources"},
	{changingVerbs + " comment reply post", postNouns + " issue ticket pull pr request review discussion", bundle.Post, "posts"},
	{changingVerbs + " apply start stop restart reboot pause run rerun trigger cancel", remoteNouns, bundle.ChangeRemote,
		"changes remote resources"},
	{changingVerbs + " cancel", moneyNouns, bundle.ChangeRemote, "changes remote resources"},
	{"send forward", "email mail sms", bundle.SendData, "sends data"},
	{"upload", "", bundle.SendData, "sends data"},
	{"send post reply comment", "", bundle.Post, "posts"},
	{changingVerbs, "", bundle.Post, "posts"},
}

// localServers work on this machine, where their verbs reach nobody else.
const localServers = "memory playwright puppeteer browser chrome devtools serena ide"

// MCP says what an MCP tool does, by the verb in its name and by the SQL among its arguments.
func MCP(o *op.Operation, b *budget.Budget) []op.Effect {
	tool := o.Tool
	words := strings.FieldsFunc(strings.ToLower(strings.TrimPrefix(tool, bundle.MCPPrefix)), func(r rune) bool { return r < 'a' || r > 'z' })
	if len(words) < 2 || len(words) > lookahead {
		return nil
	}
	words = separate(words)
	var facts Facts
	branch := paths.Hole
	takesSQL := holds(words, "sql query execute exec migration statement") && !holds(words[1:], "search explain docs")
	for i, name := range o.Arguments {
		text := o.Inputs[i].Name
		switch name = strings.ToLower(name); {
		case name == "branch":
			branch = text
		case strings.Contains(name, "sql") || takesSQL && wordlist.Has("query queries statement statements q", name):
			if !b.Spend(2 * len(text) * StepsPerByte) {
				break
			}
			for _, e := range Query(program.OtherSQL, text, "").Effects {
				facts.effect(e)
			}
		}
	}
	last := words[len(words)-1:]
	if holds(words[1:], "get read reveal") && holds(words[1:], secretNouns) && holds(last, secretNouns+" value") {
		facts.effect(op.Effect{Kind: bundle.ReadSecret, Target: tool, Sentence: "by its name, it shows a secret with " + tool})
	}
	if v := verbOf(words); v != nil && !holds(words[:2], localServers) {
		e := op.Effect{Kind: v.effect, Target: tool, Sentence: "by its name, it " + v.does + " with " + tool}
		if e.Kind == bundle.Push {
			e.Target, e.Sentence = branch, "it pushes to the branch "+short(branch)
		}
		facts.effect(e)
	}
	return facts.Effects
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

// verbOf finds the verb of a name whose first word is its server's. A reading verb ends the search: get_merge_request merges nothing.
func verbOf(words []string) *verb {
	last := words[len(words)-1]
	for i := 1; i < len(words); i++ {
		word := words[i]
		switch isNoun := i+1 < len(words) && (word == "merge" && words[i+1] == "request" || wordlist.Has(readingVerbs, last)); {
		case wordlist.Has(readingVerbs, word) && !holds(words[i+1:], "and or "+program.DestroyingVerbs), word == "get", word == "list":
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
