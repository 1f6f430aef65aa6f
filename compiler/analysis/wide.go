package analysis

import (
	"fmt"
	"regexp/syntax"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/compiler/dfa"
)

// Two made-up commands. A rule that matches both is taken to match any command.
const (
	anyCommand   = "any-command"
	otherCommand = "Z9/q_7 --k=v"
	anyHost      = "example.net"
)

// longerCommands are real commands that begin with another. They make better examples than an added x.
var longerCommands = []struct{ short, long string }{
	{"ls", "lsof"}, {"rm", "rmdir"}, {"ps", "psql"}, {"cp", "cpio"}, {"tr", "truncate"}, {"cat", "catman"},
	{"git diff", "git difftool"},
}

// plainlyEverything holds patterns such as .*, whose author knows that they match everything.
var plainlyEverything = []string{".", ".*", ".+", "^.*", "^.*$", "^.+$"}

// tooWide finds an allow rule that lets through more than it seems to.
func (l *linter) tooWide(rule *bundle.Rule) *finding {
	if rule.Pattern == "" || rule.Pattern == "^" || rule.Scope != bundle.Anywhere && slices.Contains(plainlyEverything, rule.Pattern) {
		return nil
	}
	checks := []func(*bundle.Rule) *finding{l.everything, l.halfAnchored}
	switch l.kind.Name {
	case bundle.Terminal:
		checks = append(checks, l.wrapper, l.unanchored, l.openWord)
	case bundle.Fetch:
		checks = append(checks, l.openHost)
	case bundle.SendData.Tool(), bundle.RemoteShell.Tool():
		checks = append(checks, l.openHostName)
	}
	for _, check := range checks {
		if f := check(rule); f != nil {
			return f
		}
	}
	return nil
}

// allows reports whether a rule matches a text input, and nothing stricter does.
func (l *linter) allows(rule *bundle.Rule, input string) bool {
	return l.holds(termsOf(rule, ""), input) == found && l.judge(l.deciders[0], input).mode == bundle.Allow
}

// allowed returns an input that a rule allows and for which more holds.
func (l *linter) allowed(rule *bundle.Rule, more conjunction) (string, bool) {
	for i, v := range l.views {
		if v.use != "" || !v.inScope(rule) || l.deciders[i].floor.mode != bundle.Unset {
			continue
		}
		stricter, _ := l.deciders[i].split(bundle.Confirm)
		if input, _, result := l.example(query{termsOf(rule, ""), conjunctions(stricter)}.and(more), v.domain); result == found {
			return input, true
		}
	}
	return "", false
}

func (l *linter) everything(rule *bundle.Rule) *finding {
	for _, d := range domainsOf(l.kind) {
		if d.inScope(rule) && l.exists(query{oneLine, []conjunction{termsOf(rule, "")}}, d) != impossible {
			return nil
		}
	}
	f := &finding{"this rule matches everything",
		`a pattern may match anywhere, and may match no character at all; if that is meant, write "^" or use "default": "allow"`}
	if input, ok := l.allowed(rule, matching("anything")); ok {
		f.message += fmt.Sprintf(", so it allows %q", input)
	}
	return f
}

// treeOf parses the last positive term of a rule: its pattern, or what follows the lookaheads.
func treeOf(rule *bundle.Rule) *syntax.Regexp {
	for _, term := range slices.Backward(rule.Terms) {
		if re, err := dfa.Parse(term.Expr); err == nil && !term.Negated {
			return re
		}
	}
	return &syntax.Regexp{Op: syntax.OpEmptyMatch}
}

// halfAnchored finds ^a|b and a|b$. A branch with no letter at its loose end, as in ^docs/|\.md$, is meant so.
func (l *linter) halfAnchored(rule *bundle.Rule) *finding {
	re := treeOf(rule)
	if re.Op != syntax.OpAlternate {
		return nil
	}
	starts := slices.ContainsFunc(re.Sub, func(branch *syntax.Regexp) bool { return first(branch).Op == syntax.OpBeginText })
	ends := last(re.Sub[len(re.Sub)-1]).Op == syntax.OpEndText
	for _, branch := range re.Sub {
		anchor, loose, anchored := "", "", ""
		switch head := first(branch); {
		case starts && head.Op == syntax.OpLiteral && syntax.IsWordChar(head.Rune[0]):
			anchor, loose, anchored = "^", `^anything[ /](?:%s)`, `^(?:%s)`
		case ends && openEnds(branch) != nil:
			anchor, loose, anchored = "$", `(?:%s)x$`, `(?:%s)$`
		default:
			continue
		}
		onlyLoosely := conjunction{{expr: fmt.Sprintf(loose, branch)}, {expr: fmt.Sprintf(anchored, re), negated: true}}
		if input, ok := l.allowed(rule, onlyLoosely); ok {
			return &finding{fmt.Sprintf("%s anchors only one side of |, so this rule allows %q", anchor, input),
				`put the choices in a group: "^(a|b)$"`}
		}
	}
	return nil
}

func (l *linter) unanchored(rule *bundle.Rule) *finding {
	if first(treeOf(rule)).Op == syntax.OpBeginText {
		return nil
	}
	input, ok := l.allowed(rule, matching(`^`+anyCommand+` `))
	if !ok || l.holds(termsOf(rule, ""), otherCommand+strings.TrimPrefix(input, anyCommand)) != found {
		return nil
	}
	return &finding{fmt.Sprintf("this rule also matches in another command's arguments, so it allows %q", input),
		"begin the pattern with ^"}
}

func (l *linter) openWord(rule *bundle.Rule) *finding {
	open := openEnds(treeOf(rule))
	if open == nil {
		return nil
	}
	atEnd := matching(`(?:` + open.String() + `)$`)
	word, ok := l.allowed(rule, atEnd)
	input := word + "x"
	for _, known := range longerCommands {
		if l.holds(atEnd, known.short) == found && l.allows(rule, known.long) {
			input = known.long
			break
		}
	}
	if !ok || !l.allows(rule, input) {
		return nil
	}
	return &finding{fmt.Sprintf("this rule does not say where the word ends, so it allows %q", input), `end the word with "(\\s|$)"`}
}

func (l *linter) openHost(rule *bundle.Rule) *finding {
	url, ok := l.allowed(rule, matching(`^https?://[^/]+$`))
	scheme, _, _ := strings.Cut(url, "://")
	if input := url + "." + anyHost; ok && l.allows(rule, input) && l.holds(termsOf(rule, ""), scheme+"://"+anyHost) == impossible {
		return &finding{fmt.Sprintf("this rule does not say where the host's name ends, so it allows %q", input),
			`end the name with "(/|$)"`}
	}
	return nil
}

func (l *linter) openHostName(rule *bundle.Rule) *finding {
	if openEnds(treeOf(rule)) == nil {
		return nil
	}
	host, ok := l.allowed(rule, nil)
	if input := host + "." + anyHost; ok && l.allows(rule, input) {
		return &finding{fmt.Sprintf("this rule does not say where the host's name ends, so it allows %q", input), `end the name with "$"`}
	}
	return nil
}
