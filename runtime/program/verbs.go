package program

import (
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/wordlist"
)

// DestroyingVerbs say that data is destroyed.
const DestroyingVerbs = "delete destroy drop purge wipe erase nuke obliterate truncate flush prune rm remove del " +
	"terminate teardown"

// EffectOfVerb returns what a subcommand possibly does in a program that no table lists: ceph osd pool delete.
func EffectOfVerb(verb string) (effect bundle.Effect, ok bool) {
	switch {
	case wordlist.Has(DestroyingVerbs, verb):
		return bundle.DestroyData, true
	case wordlist.Has("deploy undeploy redeploy", verb):
		return bundle.ChangeRemote, true
	}
	return bundle.Publish, verb == "publish"
}

// The commands of these entries, in data/verbs.jsonc, are the words that remote programs share.
const (
	verbsEntry = "(verbs)"
	nounsEntry = "(nouns)"
)

// A wordPath is the words among which the verb of a remote program's command is: instances failover shop.
type wordPath struct {
	words  []string
	listed int // the index of the word that the table lists as a subcommand, or -1

	afterOption bool // the first word follows an unknown option, and may be its value
}

// add keeps as many words as may be groups or a verb.
func (p *wordPath) add(word string, afterOption bool) {
	if len(p.words) == 0 {
		p.afterOption = afterOption
	}
	if len(p.words) < 2*maxGroups {
		p.words = append(p.words, word)
	}
}

// guess returns what the words say that a command does, or 0 if they do not say. The first verb decides.
// A word that is Grouped, such as logs or token, may also name a group, and counts only if no verb follows it.
// What seems to read may be the operand of an earlier word, unless that is a noun.
func (p *wordPath) guess(hasVerbGroups bool) (guess Behavior) {
	verbs, mayBeOperand := lookUpBuiltIn(verbsEntry), false
	for i, word := range p.words {
		switch verb := verbs.verb(word); {
		case mayBeOperand && (i == p.listed || verb != nil && verb.Effect.Is(Nothing)):
			return guess&Effects | ChangeRemote
		case verb == nil && i == p.listed:
			return guess
		case verb == nil && i == 0 && p.afterOption && len(p.words) > 1 && noun(p.words[1]) != nil:
		case verb == nil:
			mayBeOperand = mayBeOperand || IsName(word) && noun(word) == nil
		case hasVerbGroups && verb.Effect.Is(Nothing) && i < len(p.words)-1 && strings.Contains(word, "-"): // search-job
		case i == p.listed && verb.Effect.Is(ChangeRemote): // its own entry knows better
			return 0
		case verb.Syntax.Is(Grouped):
			if verb.Effect.Is(Effects) || !guess.Is(Effects) && verb.Effect != 0 {
				guess = verb.Effect
			}
			mayBeOperand = mayBeOperand || verb.Effect.Is(ChangeRemote) && i > 0 && isPlural(p.words[i-1])
		case verb.Effect.Is(Nothing) && guess.Is(ReadSecret) && !verb.Traits.Is(Lists):
			return guess
		default:
			return verb.Effect
		}
	}
	return guess
}

// endsInOperand reports whether the last word follows a verb: the version in fly machine suspend version.
func (p *wordPath) endsInOperand() bool {
	reading := *p
	reading.words = slices.Concat(p.words[:len(p.words)-1], []string{"list"})
	return reading.guess(false).Is(ChangeRemote)
}

// noun returns the entry of a word's last part, or nil if that is no noun.
func noun(word string) *index {
	return lookUpBuiltIn(nounsEntry).subcommand(word[strings.LastIndexAny(word, "-_:")+1:]).index
}

func isPlural(word string) bool {
	entry := noun(word)
	return entry != nil && entry.Traits.Is(Lists)
}

// namesGroup is true of a group that is spelt like a verb: az policy set-definition list.
func namesGroup(word string) bool {
	verb := lookUpBuiltIn(verbsEntry).verb(word)
	return verb != nil && verb.Effect == 0
}

// verb returns the entry of a word. One that begins or ends with a verb that changes something goes by that,
// with or without "un": bulk-delete, unpause.
func (x *index) verb(word string) *index {
	if verb := x.subcommand(word); verb.index != nil {
		return verb.index
	}
	first, last := word[:max(strings.IndexAny(word, "-:"), 0)], word[strings.LastIndexAny(word, "-:")+1:]
	for _, part := range [...]string{first, last} {
		verb := x.subcommand(strings.TrimPrefix(part, "un"))
		if verb.index != nil && verb.Effect.Is(ChangeRemote) && IsName(word) {
			return verb.index
		}
	}
	return nil
}

// byVerbs amends what the table says of a remote program's command, where the table does not spell that out.
func (u *Use) byVerbs(path *wordPath) {
	isUnlisted := u.UnknownSubcommand && path.listed < 0
	looksHarmless := path.listed >= 0 && !(u.sure | u.possible).Is(Effects)
	if !isUnlisted && !looksHarmless || u.OnlyReports() {
		return
	}
	guess := path.guess(u.Chain[0].Syntax.Is(VerbGroups))
	switch {
	case looksHarmless:
		u.possible = guess & Effects
	case guess.Is(Nothing) && !u.ComputedSubcommand && len(u.Modes) == 0:
		u.sure, u.possible, u.UnknownSubcommand = Nothing, 0, false
	default:
		u.possible = (u.possible | guess&Effects | ChangeRemote) &^ u.sure
	}
}
