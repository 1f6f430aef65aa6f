package shell

import (
	"mvdan.cc/sh/v3/syntax"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
)

// A function is followed at each call, where its parameters are known.
type function struct {
	*syntax.FuncDecl
	source  string
	file    scriptFile
	certain bool      // its declaration has surely run
	unsets  int       // the walker's count at that time
	earlier *function // of the same name
	called  bool
	running bool
}

func (w *walker) define(decl *syntax.FuncDecl) {
	w.budget.Spend(budget.Command)
	f := &function{FuncDecl: decl, source: w.source, file: w.file, certain: w.depth == 0, unsets: w.unsets}
	w.functions = append(w.functions, f)
	if decl.Name != nil {
		f.earlier = w.named[decl.Name.Value]
		remember(&w.named, decl.Name.Value, f)
	}
}

// invoke follows each function that a command's name may stand for.
// Unless it surely is one, it may also end as the program does.
func (w *walker) invoke(c *op.Command, assigns, fields []field, at world, asProgram outcome) (result outcome) {
	for f := w.named[fields[0].text]; f != nil && w.budget.Borrow(size(fields)); f = f.earlier {
		inside := at
		inside.export(w.ownOf(assigns), true)
		called := w.call(f, append([]field{}, fields[1:]...), inside)
		result = w.join(result, outcome{w.returned(called.ok, at), w.returned(called.failed, at)})
		if f.certain && f.unsets == w.unsets && w.shells == 0 {
			c.NeedsNoRule = w.inert(assigns, at)
			return result
		}
	}
	return w.join(result, asProgram)
}

// call follows a function's body. With nil arguments they are unknown.
func (w *walker) call(f *function, args []field, at world) outcome {
	if f.running {
		w.doubt(w.source, "a function calls itself")
		return either([]world{at})
	}
	if f.called && !w.affordsAgain(f.Pos(), f.End()) {
		return either([]world{at})
	}
	defer func(outer scriptFile) { w.file = outer }(w.file)
	w.file = f.file
	outer, jumped := w.source, w.jumped
	f.called, f.running, w.source, w.jumped = true, true, f.source, nil
	at.bind(binding{name: parameters, values: args, list: args != nil, local: true})
	result := w.branch([]*syntax.Stmt{f.Body}, []world{at}, nil)
	result = w.join(result, either(w.jumped))
	f.running, w.source, w.jumped = false, outer, jumped
	return result
}

// returned gives back to a function's local variables what they held for its caller.
func (w *walker) returned(worlds []world, caller world) (restored []world) {
	for _, at := range worlds {
		global, locals := false, []string{}
		for b := at.vars; b != caller.vars && b != nil && w.budget.Spend(stepsPerBinding); b = b.before {
			global = global || !b.local
			if b.local {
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
