package analysis

import (
	"slices"

	"toolgate/bundle"
)

// maxCandidates is how many examples are tried in the hope of a plainer one.
const maxCandidates = 16

// onlyDefault is the key of no clause, so a search for it finds what a changed default does.
const onlyDefault = "default"

// A gapSearch looks for an input that one decider judges more strictly than another.
type gapSearch struct {
	*solver
	domain *domain
	only   string // if set, onlyDefault or the key of the one clause whose change is sought

	result     outcome
	input      string
	style      int
	candidates int
}

func (s *solver) gap(strict, loose *decider, d *domain, only string) (string, outcome) {
	g := gapSearch{solver: s, domain: d, only: only}
	for _, bar := range []bundle.Mode{bundle.Deny, bundle.Confirm, bundle.Auto} {
		if loose.floor.mode < bar {
			g.across(strict, loose, bar)
		}
	}
	return g.input, g.result
}

// across looks for an input that gets at least bar from strict, and less from loose.
// It starts only from rules that the two do not share, so its cost follows the size of the change.
func (g *gapSearch) across(strict, loose *decider, bar bundle.Mode) {
	strictHigh, strictLow := strict.split(bar)
	looseHigh, looseLow := loose.split(bar)
	lost, _ := partition(strictHigh, looseHigh)
	gained, kept := partition(looseHigh, strictHigh)
	avoid := conjunctions(slices.Concat(gained, kept))

	// lower adds what loose needs to stay below the bar: a low default, or one of some low clauses.
	lower := func(q query, low []clause) {
		switch {
		case g.done():
		case loose.fallback.mode < bar:
			g.try(q)
		case len(low) == 1 || len(low) > 1 && g.exists(q, g.domain) != impossible:
			for _, r := range low {
				g.try(q.and(r.terms))
			}
		}
	}
	if strict.floor.mode >= bar {
		if g.only == "" {
			lower(query{avoid: avoid}, looseLow)
		}
		return
	}
	for _, r := range g.sought(lost) {
		lower(query{r.terms, avoid}, looseLow)
	}
	if strict.fallback.mode >= bar {
		lostLow, keptLow := partition(strictLow, looseLow)
		gainedLow, _ := partition(looseLow, strictLow)
		if g.only == "" || g.only == onlyDefault || loose.fallback.mode >= bar {
			lower(query{avoid: slices.Concat(conjunctions(lostLow), avoid, conjunctions(keptLow))}, g.sought(gainedLow))
		}
	}
}

func (g *gapSearch) sought(clauses []clause) []clause {
	return slices.DeleteFunc(clauses, func(r clause) bool { return g.only != "" && r.key != g.only })
}

// partition separates the clauses that others lacks from those that it has too.
func partition(clauses, others []clause) (own, shared []clause) {
	keys := make(map[string]bool, len(others))
	for i := range others {
		keys[others[i].key] = true
	}
	for _, r := range clauses {
		if keys[r.key] {
			shared = append(shared, r)
		} else {
			own = append(own, r)
		}
	}
	return own, shared
}

func (g *gapSearch) done() bool {
	return g.result == found && (g.style == 0 || g.candidates >= maxCandidates) || g.result != impossible && g.work <= 0
}

func (g *gapSearch) try(q query) {
	if g.done() {
		return
	}
	input, style, result := g.example(q, g.domain)
	if result == found {
		if g.candidates++; g.result != found || style < g.style {
			g.input, g.style = input, style
		}
	}
	g.result = max(g.result, result)
}
