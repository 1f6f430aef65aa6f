package tree

import (
	"io/fs"
	"strings"
	"syscall"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// A verdict is what an expression has done to one entry.
type verdict struct {
	*Disk
	entry   Entry
	chosen  func(Action) bool
	reached Truth
	pruned  bool
}

// Found yields the entries at and below some roots that reach one of the chosen actions.
// With stakes, it may leave out those that are of no concern to them.
func (d *Disk) Found(f *Find, roots Entries, chosen func(Action) bool, stakes *Stakes) Entries {
	visit := func(e Entry, yield func(Entry) bool) step {
		v := verdict{Disk: d, entry: e, chosen: chosen}
		if f.expr == nil {
			v.reached = Maybe
		} else if e.Depth >= f.minDepth {
			v.eval(f.expr, Yes)
		}
		switch e.Unsure = e.Unsure || v.reached == Maybe; {
		case v.reached != No && !yield(e):
			return stop
		case v.pruned && !f.depthFirst, e.Depth == f.maxDepth && f.expr != nil:
			return skip
		}
		return enter
	}
	return func(yield func(Entry) bool) {
		for root := range roots {
			if f.followRoot {
				root = d.Follow(root)
			}
			if !d.walk(root, f.follow, stakes, func(e Entry) step { return visit(e, yield) }) {
				return
			}
		}
	}
}

// eval tests the entry. Whether find gets as far as this node may itself be unsure.
func (v *verdict) eval(n *node, reaches Truth) Truth {
	if !v.ws.Budget.Spend(budget.Byte) {
		return Maybe
	}
	switch n.kind {
	case program.FindNot:
		return v.eval(n.sub[0], reaches).not()
	case program.FindAnd:
		all := Yes
		for i := 0; i < len(n.sub) && all != No; i++ {
			all = min(all, v.eval(n.sub[i], min(reaches, all)))
		}
		return all
	case program.FindOr:
		some := No
		for i := 0; i < len(n.sub) && some != Yes; i++ {
			some = max(some, v.eval(n.sub[i], min(reaches, some.not())))
		}
		return some
	case program.FindBoth:
		for _, sub := range n.sub {
			v.eval(sub, reaches)
		}
		return Maybe // GNU's find may swap them
	case program.FindPrune:
		v.pruned = v.pruned || reaches == Yes
	}
	if n.kind >= program.FindPrint && v.chosen(Action{n.kind, n.word}) {
		v.reached = max(v.reached, reaches)
	}
	return v.test(n)
}

func (v *verdict) test(n *node) Truth {
	e := v.entry
	switch n.kind {
	case program.FindName, program.FindPath:
		glob, name := n.text, e.LastName()
		if n.kind == program.FindPath {
			name = e.Name()
		}
		if n.folds {
			glob, name = strings.ToLower(glob), strings.ToLower(name)
		}
		return v.Fits(glob, name)
	case program.FindRegex:
		return v.Selects(n.pattern, e.Name())
	case program.FindType:
		return HasType(e, n.text)
	case program.FindEmpty:
		if e.IsDir() {
			return TruthOf(len(v.read(e.Path)) == 0)
		}
		var stat syscall.Stat_t
		return TruthOf(e.Type == 0 && v.ws.Budget.Spend(budget.Lookup) && syscall.Lstat(e.Path, &stat) == nil && stat.Size == 0)
	case program.FindFalse:
		return No
	case program.FindUnsure, program.FindExec, program.FindDelete:
		return Maybe
	}
	return Yes
}

// HasType tests an entry against letters such as the f,l of find -type.
func HasType(e Entry, letters string) Truth {
	switch {
	case paths.HasHole(letters):
		return Maybe
	case e.Type&^(fs.ModeDir|fs.ModeSymlink) != 0:
		return min(Maybe, TruthOf(strings.Trim(letters, "fdl,") != ""))
	case e.IsDir():
		return TruthOf(strings.Contains(letters, "d"))
	case e.IsLink():
		return TruthOf(strings.Contains(letters, "l"))
	}
	return TruthOf(strings.Contains(letters, "f"))
}
