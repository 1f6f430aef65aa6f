package shell

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"toolgate/runtime/budget"
)

// A function is followed at each call, where its parameters are known.
type function struct {
	*syntax.FuncDecl
	source  string
	certain bool // its declaration has surely run
	shells  int
	called  bool
	running bool
}

func (w *walker) function(name string) *function {
	if len(w.functions) == 0 || !w.budget.Spend(len(w.functions)*10) {
		return nil
	}
	for _, f := range slices.Backward(w.functions) {
		if f.Name != nil && f.Name.Value == name {
			return f
		}
	}
	return nil
}

// call follows a function's body. With nil arguments they are unknown.
func (w *walker) call(f *function, args []field, at world) outcome {
	if f.running {
		w.doubt(w.source, "a function calls itself")
		return either([]world{at})
	}
	if f.called && !w.budget.Spend(budget.Command) {
		return either([]world{at})
	}
	outer, jumped := w.source, w.jumped
	f.called, f.running, w.source, w.jumped = true, true, f.source, nil
	inside := at
	inside.bind(binding{name: parameters, values: args, list: args != nil, local: true})
	result := w.join(w.branch([]*syntax.Stmt{f.Body}, []world{inside}, nil), either(w.jumped))
	f.running, w.source, w.jumped = false, outer, jumped
	return outcome{w.returned(result.ok, at), w.returned(result.failed, at)}
}

// returned gives back to a function's local variables what they held for its caller.
func (w *walker) returned(worlds []world, caller world) (restored []world) {
	for _, at := range worlds {
		global, locals := false, []string{}
		for b := at.vars; b != caller.vars && b != nil && w.budget.Spend(stepsPerBinding); b = b.before {
			if global = global || !b.local; b.local {
				locals = append(locals, b.name)
			}
		}
		if !global {
			at.vars, locals = caller.vars, nil
		}
		for _, name := range locals {
			if b := w.find(caller.vars, name); b != nil {
				at.bind(*b)
			} else {
				at.forget(name)
			}
		}
		restored = w.union(restored, []world{at})
	}
	return restored
}

// A trap is text that runs at some later point, and so in any later world.
type trap struct {
	owner  *Command
	script field
}

func (w *walker) spring(t trap, worlds []world) {
	w.inside(t.owner, func() { w.script(t.script, worlds, true) })
}
