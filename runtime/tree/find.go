package tree

import (
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/wordlist"
)

// A find is a command line of find.
// Of its tests, only names, paths, types and depths are tried: any file may pass the others.
type find struct {
	roots   []string
	names   []string // the globs of -name, other than those that it negates or prunes
	actions []program.Primary

	test                           findTest // nil if it is not understood, so that any action may meet any file
	follow, followRoot, depthFirst bool
	minDepth, maxDepth             int
}

// A findTest is a part of the expression. Whether find gets as far as that part may itself be unsure.
type findTest func(m *findMatch, reaches Truth) Truth

// A findMatch is what the expression has done with one entry.
type findMatch struct {
	*Disk
	entry  Entry
	wanted func(program.Primary) bool // the actions that count
	acted  Truth
	pruned bool
}

// found yields the entries at and below some roots that reach a wanted action.
func (d *Disk) found(f *find, roots Entries, wanted func(program.Primary) bool, only *guard) Entries {
	return func(yield func(Entry) bool) {
		m := &findMatch{Disk: d, wanted: wanted}
		visit := func(e Entry) step {
			m.entry, m.acted, m.pruned = e, No, false
			if f.test == nil {
				m.acted = Maybe
			} else if e.Depth >= f.minDepth {
				f.test(m, Yes)
			}
			e.Unsure = e.Unsure || m.acted == Maybe
			switch {
			case m.acted != No && !yield(e):
				return stop
			case m.pruned && !f.depthFirst, e.Depth == f.maxDepth && f.test != nil:
				return skip
			}
			return enter
		}
		for root := range roots {
			if f.followRoot {
				root = d.follow(root)
			}
			if !d.walk(root, f.follow, only, visit) {
				return
			}
		}
	}
}

type findParser struct {
	*find
	words   []string // those that are left
	nesting int
	lost    bool // it has met a word that it does not know
}

// parseFind reads the words of find, its name among them.
func parseFind(words []string) *find {
	f := &find{maxDepth: -1}
	p := findParser{find: f, words: words[1:]}
	for p.isNext("-H -L -P -E -X -d -s -x -O1 -O2 -O3 --") {
		option := p.next()
		f.follow = f.follow || option == "-L"
		f.followRoot = f.followRoot || option == "-H"
		f.depthFirst = f.depthFirst || option == "-d"
	}
	for len(p.words) > 0 && !strings.HasPrefix(p.words[0], "-") && !p.isNext("( !") {
		f.roots = append(f.roots, p.next())
	}
	if f.roots == nil {
		f.roots = []string{"."}
	}
	f.test = p.alternatives()
	if len(f.actions) == 0 {
		f.test = allOf([]findTest{f.test, p.action(program.FindPrint)})
	}
	if len(p.words) > 0 || p.lost {
		f.test, f.names = nil, nil
	}
	return f
}

func (p *findParser) isNext(words string) bool {
	return len(p.words) > 0 && wordlist.Has(words, p.words[0])
}

func (p *findParser) next() string {
	if len(p.words) == 0 {
		p.lost = true
		return ""
	}
	word := p.words[0]
	p.words = p.words[1:]
	return word
}

// alternatives reads A -o B, which is ! ( ! A ! B ).
func (p *findParser) alternatives() findTest {
	tests := []findTest{not(p.conjunction())}
	for p.isNext("-o -or") {
		p.next()
		tests = append(tests, not(p.conjunction()))
	}
	return not(allOf(tests))
}

func (p *findParser) conjunction() findTest {
	var tests []findTest
	names := len(p.names)
	for len(p.words) > 0 && !p.isNext("-o -or )") {
		if p.isNext("-a -and") {
			p.next()
			continue
		}
		if p.isNext("-prune") && len(p.words) > 1 && wordlist.Has("-o -or", p.words[1]) {
			p.names = p.names[:names]
		}
		tests = append(tests, p.term())
	}
	return allOf(tests)
}

func allOf(tests []findTest) findTest {
	return func(m *findMatch, reaches Truth) Truth {
		all := Yes
		for i := 0; i < len(tests) && all != No && m.ws.Budget.Walk(budget.Byte); i++ {
			all = min(all, tests[i](m, min(reaches, all)))
		}
		return all
	}
}

func not(test findTest) findTest {
	return func(m *findMatch, reaches Truth) Truth { return test(m, reaches).not() }
}

func always(truth Truth) findTest { return func(*findMatch, Truth) Truth { return truth } }

const maxNesting = 64

func (p *findParser) term() findTest {
	if !p.isNext("( ! -not") || p.nesting == maxNesting {
		return p.primary(p.next())
	}
	p.nesting++
	defer func() { p.nesting-- }()
	if p.next() == "(" {
		defer p.next()
		return p.alternatives()
	}
	defer func(names []string) { p.names = names }(p.names)
	return not(p.term())
}

func (p *findParser) primary(word string) findTest {
	kind, values, known := program.FindPrimary(word)
	p.lost = p.lost || !known
	value := ""
	for range values {
		value = p.next()
	}
	depth, err := strconv.Atoi(value)
	switch kind {
	case program.FindName:
		p.names = append(p.names, value)
		return fits(value, word, Entry.LastName)
	case program.FindPath:
		return fits(value, word, Entry.Name)
	case program.FindType:
		return func(m *findMatch, _ Truth) Truth { return hasType(m.entry, value) }
	case program.FindPrune:
		return func(m *findMatch, reaches Truth) Truth {
			m.pruned = m.pruned || reaches == Yes
			return Yes
		}
	case program.FindMaxDepth:
		if err == nil {
			p.maxDepth = depth
		}
	case program.FindMinDepth:
		p.minDepth = depth
	case program.FindFollow:
		p.follow = true
	case program.FindDepthFirst:
		p.depthFirst = true
	case program.FindTrue:
	case program.FindFormat:
		if wordlist.Has(`%p\n %p\0`, value) {
			kind = program.FindPrint
		}
		return p.action(kind)
	case program.FindPrint, program.FindSave, program.FindExec, program.FindDelete:
		return p.action(kind)
	default:
		return always(Maybe)
	}
	return always(Yes)
}

func (p *findParser) action(kind program.Primary) findTest {
	p.actions = append(p.actions, kind)
	p.depthFirst = p.depthFirst || kind == program.FindDelete
	for previous := ""; kind == program.FindExec && len(p.words) > 0; {
		word := p.next()
		if word == ";" || word == "+" && previous == "{}" {
			break
		}
		previous = word
	}
	mayFail := slices.Contains([]program.Primary{program.FindExec, program.FindDelete}, kind)
	return func(m *findMatch, reaches Truth) Truth {
		if m.wanted(kind) {
			m.acted = max(m.acted, reaches)
		}
		if mayFail {
			return Maybe
		}
		return Yes
	}
}

// fits is -name or -path, or with an i before it one that ignores case.
func fits(glob, primary string, nameOf func(Entry) string) findTest {
	if strings.HasPrefix(primary, "-i") {
		glob = strings.ToLower(glob)
		return func(m *findMatch, _ Truth) Truth { return m.Fits(glob, strings.ToLower(nameOf(m.entry))) }
	}
	return func(m *findMatch, _ Truth) Truth { return m.Fits(glob, nameOf(m.entry)) }
}

// hasType tests an entry against letters such as the f,l of -type.
func hasType(e Entry, letters string) Truth {
	switch {
	case paths.HasHole(letters):
		return Maybe
	case e.Type == 0:
		return TruthOf(strings.Contains(letters, "f"))
	case e.Type == fs.ModeDir:
		return TruthOf(strings.Contains(letters, "d"))
	case e.Type == fs.ModeSymlink:
		return TruthOf(strings.Contains(letters, "l"))
	}
	return min(Maybe, TruthOf(strings.Trim(letters, "fdl,") != ""))
}
