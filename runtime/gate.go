// Package runtime decides tool calls from a bundle. It compiles nothing, writes
// nothing and uses no network, and whatever goes wrong ends in confirm or deny.
//
// A call flows one way: operations, what they run, their effects, then rules and floors, then the judge.
package runtime

import (
	"fmt"
	"slices"

	"toolgate/bundle"
	"toolgate/runtime/budget"
	"toolgate/runtime/effect"
	"toolgate/runtime/host"
	"toolgate/runtime/host/hosts"
	"toolgate/runtime/judge"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/protect"
)

// A Gate decides the calls made in one directory. It is not for concurrent use.
type Gate struct {
	Bundle    *bundle.Bundle
	Workspace *paths.Workspace

	programs  *program.Table // the one in force
	tables    tables
	matcher   matcher
	pipelines *bool   // whether any rule sees them; nil until one is met
	scratch   []input // reused from one command line to the next
}

// tables are the programs that a bundle knows.
type tables struct {
	of      *bundle.Bundle
	trusted *program.Table
	all     *program.Table // nil unless an untrusted project describes some
}

func tablesOf(b *bundle.Bundle) tables {
	t := tables{of: b, trusted: program.NewTable(b.Programs, bundle.Trusted)}
	if slices.ContainsFunc(b.Programs, func(p bundle.Program) bool { return p.Origin == bundle.Untrusted }) {
		t.all = program.NewTable(b.Programs, bundle.Untrusted)
	}
	return t
}

// New returns a gate.
func New(b *bundle.Bundle, ws *paths.Workspace) *Gate { return &Gate{Bundle: b, Workspace: ws} }

// Forget drops what the gate has seen of the disk. Call it whenever a tool may have run since the last decision.
func (g *Gate) Forget() { g.Workspace.Forget() }

// Decide returns the verdict on a call.
func (g *Gate) Decide(call host.Call) Verdict { return g.decide(call, false) }

// Explain is Decide with findings for what is allowed, too.
func (g *Gate) Explain(call host.Call) Verdict { return g.decide(call, true) }

// Rule returns the mode that rules and defaults give one input of a tool, before floors and the judge.
func (g *Gate) Rule(tool, text string, scope bundle.Scope) bundle.Mode {
	if len(g.Bundle.Files) == 0 {
		return bundle.Allow
	}
	d := g.begin(false)
	d.fileFault()
	t := g.Bundle.Tool(tool)
	in := d.input(&t, paths.Place{Name: text, Spelled: text, Scope: scope})
	if d.order(&t, []input{in}, g.Bundle.DefaultOf(t)) != nil {
		return max(d.Mode, bundle.Auto)
	}
	return d.Mode
}

// A decision is a verdict in the making.
type decision struct {
	*Gate
	Verdict
	host      *host.Host
	guard     protect.Guard
	explains  bool
	byRule    bool // something is allowed by a rule
	byDefault bool // something is allowed only by a default or by the judge
	noted     map[findingKey]bool
}

func (g *Gate) begin(explains bool) decision {
	g.Workspace.Budget = budget.Budget{}
	g.matcher.renew()
	return decision{Gate: g, Verdict: Verdict{Mode: bundle.Allow}, explains: explains}
}

// decide judges a call with and without an untrusted project's programs, so that those only tighten.
func (g *Gate) decide(call host.Call, explains bool) Verdict {
	if g.tables.of != g.Bundle {
		g.tables = tablesOf(g.Bundle)
	}
	v := g.decideWith(g.tables.trusted, call, explains)
	if g.tables.all != nil && v.Mode != bundle.Deny {
		return v.Stricter(g.decideWith(g.tables.all, call, explains))
	}
	return v
}

func (g *Gate) decideWith(programs *program.Table, call host.Call, explains bool) (v Verdict) {
	g.programs = programs
	if len(g.Bundle.Files) == 0 {
		return Verdict{Mode: bundle.Allow}
	}
	defer func() {
		if cause := recover(); cause != nil {
			v = Failure(fmt.Errorf("%v", cause))
		}
	}()
	h := hosts.Named(call.Host)
	if h == nil {
		return Failure(fmt.Errorf("%.40q is no host", call.Host))
	}
	d := g.begin(explains)
	d.host = h
	d.Operations = h.Operations(call, g.Workspace)
	for i := range d.Operations {
		g.lookInside(&d.Operations[i])
	}
	d.guard = protect.Guard{Bundle: g.Bundle, Workspace: g.Workspace, Operations: d.Operations}
	if len(d.Operations) > 0 {
		d.fileFault()
	}
	for i := range d.Operations {
		d.operation(&d.Operations[i])
	}
	d.decideEffects(append(d.Effects, call.Found...), d.Bundle.Judges())
	if g.Bundle.ReadOnly {
		d.readOnlyFloors()
	}
	if g.matcher.err != nil {
		return Failure(g.matcher.err)
	}
	if g.Workspace.Budget.Exhausted() || g.matcher.exhausted() {
		d.alwaysAsk(Finding{}, "the call is too much work to judge in full")
	}
	isUnknown := func(o op.Operation) bool { return o.UnknownTool }
	d.Known = len(d.Operations) > 0 && !slices.ContainsFunc(d.Operations, isUnknown)
	d.Vouched = d.Known && d.byRule && !d.byDefault && len(d.Concerns) == 0
	return d.Judged(judge.DefaultThresholds(), nil)
}

func (d *decision) operation(o *op.Operation) {
	if o.UnknownTool {
		d.decideEffects(effect.OfUnknownTool(d.Effects, o, d.Workspace), d.Bundle.Judges())
		return
	}
	tool := d.Bundle.Tool(o.Tool)
	if o.Doubt != "" {
		d.floor(bundle.Confirm, Finding{Tool: o.Tool}, o.Doubt)
	}
	role := roleOf(o.Tool)
	if o.Sent {
		role |= program.Sent
	}
	if o.Search != nil {
		reads := d.Bundle.Tool(bundle.ReadFile)
		for _, file := range d.searched(o.Search) {
			d.operand(&reads, &file, nil)
			d.fileEffects(&file, d.Bundle.DefaultOf(tool).Base == bundle.Auto)
		}
	}
	switch {
	case o.Line != nil:
		d.script(&tool, o.Script)
	case o.Operand:
		for _, place := range o.Inputs {
			file := &op.File{Place: place, Role: role}
			d.operand(&tool, file, nil)
			d.fileEffects(file, false)
		}
	case len(o.Inputs) > 0 && o.Arguments == nil:
		files := make([]op.File, len(o.Inputs))
		for i, place := range o.Inputs {
			files[i] = op.File{Place: place, Role: role}
		}
		d.inputs(&tool, files)
	default:
		d.opaque(&tool, o)
	}
	if o.Tool == bundle.Terminal {
		d.mentionFloor(o)
	}
}

// fileFault applies an error in a policy file as a whole.
func (d *decision) fileFault() {
	if fault := d.Bundle.Fault(""); fault != nil {
		mode := bundle.Confirm
		if fault.Origin == bundle.Global {
			mode = bundle.Deny
		}
		d.note(Finding{Mode: mode, Cause: Fault, At: fault.At, Reason: fault.Message, AlwaysAsk: true})
	}
}
