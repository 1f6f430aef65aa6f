package analysis

import (
	"slices"

	"toolgate/bundle"
)

// A domain is all the inputs of one kind.
type domain struct {
	scope  bundle.Scope
	every  conjunction
	styles []conjunction // what an example should look like, the best first
}

const (
	segment      = `(?:[^/.\x00][^/\x00]*|\.[^/.\x00][^/\x00]*|\.\.[^/\x00]+)` // not empty, . or ..
	plainSegment = `\.?[a-z0-9_][a-z0-9_.-]*`

	// A word that the shell itself reads is not a command of that name.
	shellKeyword = `^(?:if|then|elif|else|fi|for|in|do|done|while|until|case|esac|select|function|time|coproc|let)(?: |$)`
	// No rule decides these: a floor does.
	flooredRemoval = `^(?:sudo )?rm(?: .*)? [/.~]+(?: |$)`
)

var (
	printable     = matching(`^[!-~]+(?: [!-~]+)*$`)
	plainPipeline = matching(`^[a-z][a-z0-9]*(?: [\w./-]+)*(?: \| [a-z][a-z0-9]*(?: [\w./-]+)*)+$`)
	oneLine       = matching(`^[^\x00-\x1f]+$`)

	texts = domain{styles: []conjunction{matching(`^[\w./-]+(?: [\w./-]+)*$`), printable, oneLine}}
	urls  = domain{styles: []conjunction{
		matching(`^https://[a-z0-9][a-z0-9-]*(?:\.[a-z0-9][a-z0-9-]*)+(?:/[\w./?=&-]*)?$`),
		matching(`^https?://[!-~]+$`), printable, oneLine,
	}}
	commands = domain{styles: []conjunction{
		plainCommand(`^[a-z][a-z0-9]*(?: [\w./-]+)*$`),
		plainCommand(`^[a-z][\w.-]*(?: [\w./-]+)*$`),
		plainCommand(`^(?:\w+=[\w./-]* )*[\w./][\w./-]*(?: [\w./=:,+@~-]+)*$`),
		plainPipeline, printable, oneLine,
	}}
	hosts       = domain{every: matching(`.`), styles: []conjunction{matching(`^[a-z0-9][a-z0-9.-]*$`), printable}}
	pipelines   = domain{every: matching(`\|`), styles: []conjunction{plainPipeline, printable, oneLine}}
	insidePaths = domain{bundle.Inside, matching(`^(?:` + segment + `(?:/` + segment + `)*)?$`), []conjunction{
		matching(`^` + plainSegment + `(?:/` + plainSegment + `)*$`), matching(`^[\w./-]+$`), printable, oneLine,
	}}
	outsidePaths = domain{bundle.Outside, matching(`^(?:/|(?:/` + segment + `)+|[A-Za-z][A-Za-z0-9+.-]*://[^\x00]*)$`), []conjunction{
		matching(`^(?:/` + plainSegment + `)+$`), matching(`^/[\w./-]*$`), printable, oneLine,
	}}
)

func plainCommand(expr string) conjunction {
	return conjunction{{expr: expr}, {expr: shellKeyword, negated: true}, {expr: flooredRemoval, negated: true}}
}

// domainsOf returns the kinds of input that a tool takes.
func domainsOf(kind bundle.Kind) (domains []*domain) {
	if kind.Name == bundle.ChangeOutside.Tool() { // the first domain gives the examples
		domains = append(domains, &outsidePaths, &insidePaths)
	} else if kind.Paths {
		domains = append(domains, &insidePaths, &outsidePaths)
	}
	switch {
	case kind.Name == bundle.Terminal:
		domains = append(domains, &commands)
	case kind.Name == bundle.Fetch:
		domains = append(domains, &urls)
	case kind.Texts:
		domains = append(domains, &texts)
	}
	return domains
}

func (d *domain) inScope(rule *bundle.Rule) bool {
	return rule.Scope == bundle.Anywhere || rule.Scope == d.scope
}

// exists reports whether the domain has an answer to a query.
func (s *solver) exists(q query, d *domain) outcome {
	_, result := s.solve(q.and(d.every))
	return result
}

// example returns the most readable answer to a query, and its style: 0 is the best.
func (s *solver) example(q query, d *domain) (input string, style int, result outcome) {
	within := q.and(d.every)
	if input, result = s.solve(within); result == impossible {
		return "", 0, impossible
	}
	for style, look := range d.styles {
		if styled, result := s.solve(within.and(look)); result == found {
			return s.inOrder(within.and(look), q.must, styled), style, found
		}
	}
	return input, len(d.styles), result
}

// inOrder prefers "terraform apply" to "apply terraform", where terms may match anywhere.
func (s *solver) inOrder(q query, terms conjunction, otherwise string) string {
	if len(terms) > 1 && !slices.ContainsFunc(terms[:2], func(c condition) bool { return c.negated }) {
		if input, result := s.solve(q.and(matching(`^(?:` + terms[0].expr + `)`))); result == found {
			return input
		}
	}
	return otherwise
}
