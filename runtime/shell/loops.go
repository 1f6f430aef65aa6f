package shell

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// repeat follows a body that runs any number of times, until another round would show nothing new.
func (w *walker) repeat(loop syntax.Node, worlds []world, round func([]world) []world) []world {
	outer, disk := w.jumped, w.disk.count()
	w.jumped = nil
	for first := true; ; first = false {
		after := round(worlds)
		after = w.union(after, w.jumped)
		if !first { // a directory that still changes has no end of values
			after = unknownIfNew(after, worlds)
		}
		wider := w.widen(slices.Concat(worlds, after))
		if first { // rules see what one round leaves to the next, before it is blurred
			if left := w.sharper(after, wider); len(left) > 0 && w.affordsAgain(loop.Pos(), loop.End()) {
				round(left)
			}
		}
		settled := slices.Equal(wider, worlds) && (!first || disk == w.disk.count())
		if settled || !w.affordsAgain(loop.Pos(), loop.End()) {
			w.jumped = w.union(outer, w.jumped) // a return, or break 2, goes further
			return wider
		}
		worlds = wider
	}
}

// unknownIfNew returns worlds, each with an unknown directory unless an earlier world had the same.
func unknownIfNew(worlds, earlier []world) []world {
	worlds = slices.Clone(worlds)
	for i, at := range worlds {
		if !slices.ContainsFunc(earlier, func(seen world) bool { return seen.dir == at.dir }) {
			worlds[i].dir = paths.Hole
		}
	}
	return worlds
}

// sharper returns the worlds that know a value which the wider ones have lost.
func (w *walker) sharper(worlds, wider []world) (found []world) {
	for _, at := range worlds {
		if slices.ContainsFunc(wider, func(wide world) bool { return wide.dir == at.dir && w.blend(at, wide) != at }) {
			found = append(found, at)
		}
	}
	return found
}

func (w *walker) while(clause *syntax.WhileClause, worlds []world) outcome {
	left, worlds := w.unroll(clause, worlds)
	if len(worlds) == 0 {
		return either(left)
	}
	return either(w.union(left, w.repeat(clause, worlds, func(worlds []world) []world {
		tested := w.branch(clause.Cond, worlds, nil)
		worlds = orElse(w.union(tested.ok, tested.failed), worlds)
		done := w.branch(clause.Do, worlds, nil)
		return w.union(worlds, w.union(done.ok, done.failed))
	})))
}

func (w *walker) loop(clause *syntax.ForClause, at world) outcome {
	each, ok := clause.Loop.(*syntax.WordIter)
	if !ok {
		return either(w.repeat(clause, []world{at}, func(worlds []world) []world {
			done := w.branch(clause.Do, w.scanned(clause.Loop, worlds), nil)
			return w.union(done.ok, done.failed)
		}))
	}
	name := each.Name.Value
	body := func(item field, worlds []world) []world {
		if program.LoadsCode(name) {
			w.emit(&op.Command{Written: name + "=" + item.written, Assigns: []string{name + "=" + item.text}})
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
	items, optional := w.items(words, &at)
	worlds, outer := []world{at}, w.jumped
	w.jumped = nil
	for i, item := range items {
		if i > 0 && !w.affordsAgain(clause.DoPos, clause.DonePos) {
			break
		}
		if item.unknown || clause.Select { // it may stand for any number of words
			worlds = w.repeat(clause, worlds, func(worlds []world) []world { return body(item, worlds) })
		} else {
			done := body(item, worlds)
			if optional {
				done = w.union(done, worlds)
			}
			worlds = orElse(w.union(done, w.jumped), worlds)
		}
	}
	w.jumped = w.union(outer, w.jumped)
	return either(worlds)
}

// items expands the words that a loop runs over. There is always one, so that the body is judged.
// They are optional if they come from a glob, and earlier commands may have changed what it matches.
func (w *walker) items(words []*syntax.Word, at *world) (items []field, optional bool) {
	for _, f := range w.words(nil, words, at) {
		optional = optional || f.glob != "" && w.disk.count() > 0
		for _, text := range w.glob(f, at.dir) {
			item := f
			item.text, item.written, item.glob = text, text, ""
			items = append(items, item)
		}
	}
	if len(items) == 0 {
		return []field{unknown}, false
	}
	return items, optional
}

// allParameters is "$@", which a loop without in runs over.
var allParameters = []*syntax.Word{{Parts: []syntax.WordPart{
	&syntax.DblQuoted{Parts: []syntax.WordPart{&syntax.ParamExp{Param: &syntax.Lit{Value: parameters}}}},
}}}
