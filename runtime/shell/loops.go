package shell

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// repeat follows a body that runs any number of times, until another round would show nothing new.
func (w *walker) repeat(worlds []world, round func([]world) []world) []world {
	outer := w.jumped
	w.jumped = nil
	for rounds := 0; ; rounds++ {
		after := round(worlds)
		after = w.union(after, w.jumped)
		if rounds > 0 { // a directory that still changes has no end of values
			after = slices.Clone(after)
			for i := range after {
				if !slices.ContainsFunc(worlds, func(seen world) bool { return seen.dir == after[i].dir }) {
					after[i].dir = paths.Hole
				}
			}
		}
		wider := w.widen(slices.Concat(worlds, after))
		if slices.Equal(wider, worlds) || !w.budget.Spend(budget.Command) {
			w.jumped = w.union(outer, w.jumped) // a return, or break 2, goes further
			return w.union(wider, nil)
		}
		worlds = wider
	}
}

func (w *walker) while(clause *syntax.WhileClause, worlds []world) outcome {
	return either(w.repeat(worlds, func(worlds []world) []world {
		tested := w.branch(clause.Cond, worlds, nil)
		worlds = orElse(w.union(tested.ok, tested.failed), worlds)
		done := w.branch(clause.Do, worlds, nil)
		return w.union(worlds, w.union(done.ok, done.failed))
	}))
}

func (w *walker) loop(clause *syntax.ForClause, at world) outcome {
	each, ok := clause.Loop.(*syntax.WordIter)
	if !ok {
		return either(w.repeat([]world{at}, func(worlds []world) []world {
			done := w.branch(clause.Do, w.scanned(clause.Loop, worlds), nil)
			return w.union(done.ok, done.failed)
		}))
	}
	name := each.Name.Value
	body := func(item field, worlds []world) []world {
		if program.LoadsCode(name) {
			w.emit(&Command{Written: name + "=" + item.written, Assigns: []string{name + "=" + item.text}})
		}
		worlds = slices.Clone(worlds)
		for i := range worlds {
			w.assign(&worlds[i], binding{name: name, values: []field{item}})
		}
		done := w.branch(clause.Do, worlds, nil)
		return w.union(done.ok, done.failed)
	}

	words := each.Items
	if !each.InPos.IsValid() {
		words = allParameters
	}
	items := w.items(words, &at)
	worlds, outer := []world{at}, w.jumped
	w.jumped = nil
	for i, item := range items {
		if i > 0 && w.budget.Exhausted() {
			break
		}
		if item.unknown || clause.Select { // it may stand for any number of words
			worlds = w.repeat(worlds, func(worlds []world) []world { return body(item, worlds) })
		} else {
			done := body(item, worlds)
			worlds = orElse(w.union(done, w.jumped), worlds)
		}
	}
	w.jumped = w.union(outer, w.jumped)
	return either(worlds)
}

// items expands the words that a loop runs over. There is always one, so that the body is judged.
func (w *walker) items(words []*syntax.Word, at *world) (items []field) {
	for _, f := range w.words(nil, words, at) {
		for _, text := range w.glob(f, at.dir) {
			item := f
			item.text, item.written, item.glob = text, text, ""
			items = append(items, item)
		}
	}
	if len(items) == 0 {
		return []field{unknown}
	}
	return items
}

// allParameters is "$@", which a loop without in runs over.
var allParameters = []*syntax.Word{{Parts: []syntax.WordPart{
	&syntax.DblQuoted{Parts: []syntax.WordPart{&syntax.ParamExp{Param: &syntax.Lit{Value: parameters}}}},
}}}
