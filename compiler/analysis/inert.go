package analysis

import (
	"fmt"
	"slices"
	"strings"

	"toolgate/bundle"
)

// Inert runs at every compile, so it stops early. Lint finds what it leaves.
const (
	inertWork        = 300_000
	inertWorkPerRule = 1000
)

// unexpanded is how a path begins before it is normalised. Only a folder with such a name could match it.
const unexpanded = `(?i)(?:~|\$HOME|\$\{HOME\})/|^(?:~|\$HOME)$`

// oddInPath is text that a pattern needs to rule out every normalised path, if it has no scope.
var oddInPath = []string{"~", `\$`, "./", "//", `\.$`, `\.(/`, `\.\/`, "/$"}

// Inert reports rules that are not in force because no input can match them.
// It looks closely only at those that the bundle's tables or a glance make suspect.
func Inert(b *bundle.Bundle) (inert []bundle.Diagnostic) {
	s := newSolver(inertWork, inertWork)
	for _, tool := range b.Tools {
		kind := bundle.KindOf(tool.Name)
		for i := range tool.Sets {
			set := &tool.Sets[i]
			indexed := reportedBy(set.Index...)
			for j := range set.Rules {
				rule := &set.Rules[j]
				s.work += inertWorkPerRule
				if set.Replaced[rule.List] || !isSuspect(kind, rule, indexed[j]) {
					continue
				}
				if f := s.unmatchable(kind, rule); f != nil {
					inert = append(inert, f.about(bundle.Discard, tool.Name, set, rule))
				}
			}
		}
	}
	return byPosition(inert)
}

// reportedBy returns the patterns that can match. Some text reaches every state of a table.
func reportedBy(tables ...bundle.Table) map[int]bool {
	reported := map[int]bool{}
	for i := range tables {
		for state := range tables[i].States() {
			for numbers, j := tables[i].Reported(state), 0; j < numbers.Len(); j++ {
				reported[numbers.At(j)] = true
			}
		}
	}
	return reported
}

func isSuspect(kind bundle.Kind, rule *bundle.Rule, indexed bool) bool {
	holds := func(text string) bool { return strings.Contains(rule.Pattern, text) }
	switch {
	case !kind.Paths && (!kind.Texts || rule.Scope != bundle.Anywhere),
		kind.Paths && slices.ContainsFunc(oddInPath, holds),
		rule.Scope == bundle.Inside && holds("^/"),
		rule.Scope == bundle.Outside && strings.HasPrefix(rule.Pattern, "^") && !holds("^/"):
		return true
	}
	return slices.ContainsFunc(rule.Terms, func(term bundle.Term) bool {
		if term.Negated {
			return term.Table != nil && term.Table.Match(likelyMatch(rule))
		}
		return term.Indexed && !indexed || term.Table != nil && !canMatch(term.Table)
	})
}

var operators = strings.NewReplacer(
	"(?i)", "", "(?:", "", "(^|/)", "", "(/|$)", "", `(\s|$)`, "", `\b`, "", `\s`, " ",
	`\`, "", "^", "", "$", "", "(", "", ")", "", "+", "", "*", "", "?", "")

// likelyMatch guesses, without parsing, at a text that a rule's positive terms match.
func likelyMatch(rule *bundle.Rule) (text string) {
	for _, term := range rule.Terms {
		if !term.Negated {
			text += operators.Replace(term.Expr)
		}
	}
	return text
}

func canMatch(table *bundle.Table) bool {
	for state := table.States() - 1; state >= 0; state-- {
		if table.Reported(state).Len() > 0 {
			return true
		}
	}
	return false
}

// unmatchable says why no input of a tool matches a rule, or returns nil.
func (s *solver) unmatchable(kind bundle.Kind, rule *bundle.Rule) *finding {
	switch {
	case !kind.Paths && !kind.Texts:
		return &finding{fmt.Sprintf("this rule never applies: %s has no input to match", kind.Name), `set the tool's "default" instead`}
	case !kind.Paths && rule.Scope != bundle.Anywhere:
		return &finding{fmt.Sprintf("this rule never applies: it has a scope, and the inputs of %s are not paths", kind.Name),
			`remove "scope", or move the rule to a tool such as read_file or write_file`}
	case s.reaches(kind, rule):
		return nil
	}
	if _, result := s.solve(query{must: termsOf(rule, "")}); result == impossible || !kind.Paths {
		return s.matchesNothing(rule)
	}
	return unnormalised(rule)
}

// reaches reports whether some input of a tool may match a rule.
func (s *solver) reaches(kind bundle.Kind, rule *bundle.Rule) bool {
	suffixes := []string{""}
	if rule.List != bundle.Allow && slices.Contains(operandTools, kind.Name) {
		suffixes = append(suffixes, "/")
	}
	for _, suffix := range suffixes {
		for _, d := range domainsOf(kind) {
			q := query{must: termsOf(rule, suffix)}
			if d.scope != bundle.Anywhere {
				q.avoid = []conjunction{{{expr: unexpanded, suffix: suffix}}}
			}
			if d.inScope(rule) && s.exists(q, d) != impossible {
				return true
			}
		}
	}
	return false
}

func (s *solver) matchesNothing(rule *bundle.Rule) *finding {
	if terms := termsOf(rule, ""); rule.Unless != "" {
		if _, result := s.solve(query{must: terms[:len(terms)-1]}); result == found {
			return &finding{`this rule matches nothing: "unless" takes away all that the pattern matches`, `narrow "unless"`}
		}
	}
	hint := `^ and $ are the ends of the input, and \b needs a letter or digit on one side only; ` +
		`for the character itself, write "\\$" or "\\^"`
	if len(rule.Terms) > 1 && rule.Unless == "" {
		hint = "every lookahead is tried at the start of the input, and all must hold at once"
	}
	return &finding{"this rule matches nothing", hint}
}

// pathHints is searched in order for text that the pattern holds.
var pathHints = []struct{ text, hint string }{
	{"~", `~ is the home directory only after a leading ^: write "^~/\\.ssh/"`},
	{`\$`, `rules see no variables: for the home directory, write "^~/\\.ssh/"`},
	{`\.\.`, `.. is resolved before rules see a path: for what lies above the project, use {"scope": "outside"}`},
	{`\./`, `a path in the project is relative to its root, with no ./ in front: write "^src/"`},
	{"/$", `a path has no final slash: write "(/|$)"`},
	{"", "a path inside the project is relative to its root, one outside is absolute, and neither has a . or .. or a doubled slash"},
}

func unnormalised(rule *bundle.Rule) *finding {
	f := &finding{message: "this rule matches no normalised path"}
	if rule.Scope != bundle.Anywhere {
		f.message += " " + rule.Scope.String() + " the project"
	}
	for _, known := range pathHints {
		if strings.Contains(rule.Pattern, known.text) {
			f.hint = known.hint
			break
		}
	}
	return f
}
