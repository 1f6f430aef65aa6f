package shell

// An index finds a variable in one long chain of bindings without walking it. Worlds share most of their
// chains, so each walks only the few bindings that it has added since it left the indexed one.
type index struct {
	chain  []*binding // by their count
	latest map[string]*binding
}

// maxWalk is how many bindings are quicker to walk than to index.
const maxWalk = 32

func (x *index) holds(b *binding) bool { return b.count <= len(x.chain) && x.chain[b.count-1] == b }

// latestOf returns the last binding of a name, and how many bindings it has walked.
func (x *index) latestOf(vars *binding, name string) (found *binding, walked int) {
	b := vars
	for ; b != nil && !x.holds(b); b = b.before {
		if walked++; b.name == name {
			return b, walked
		}
	}
	shared := 0
	if b != nil {
		shared = b.count
		for found = x.latest[name]; found != nil && found.count > shared; found = found.shadows {
			walked++
		}
	}
	if walked > maxWalk && len(x.chain)-shared <= walked/8 { // or two worlds would take it from each other in turn
		x.moveTo(vars, shared)
	}
	return found, walked
}

// moveTo indexes another chain, whose first bindings are shared.
func (x *index) moveTo(vars *binding, shared int) {
	for i := len(x.chain) - 1; i >= shared; i-- {
		x.latest[x.chain[i].name] = x.chain[i].shadows
	}
	x.chain = append(x.chain[:shared], make([]*binding, vars.count-shared)...)
	for b := vars; b != nil && b.count > shared; b = b.before {
		x.chain[b.count-1] = b
	}
	for _, b := range x.chain[shared:] {
		b.shadows = x.latest[b.name]
		remember(&x.latest, b.name, b)
	}
}
