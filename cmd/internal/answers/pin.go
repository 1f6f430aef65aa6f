package answers

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
)

// A Digest stands for something that a call does, and gives away none of its text.
type Digest string

func digestOf(parts ...string) Digest {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\xff")))
	return Digest(hex.EncodeToString(sum[:]))
}

// A Pin is an answer to one finding of one command. Users keep its digest, so what goes into that is part of [Format].
type Pin struct {
	Digest Digest   `json:"digest"`
	Opens  *Opening `json:"opens,omitempty"`
}

// An Opening is what the sandbox has refused a command. The next call has it from the start.
type Opening struct {
	Command  Digest `json:"command"`
	Effect   string `json:"effect"`
	Target   string `json:"target,omitempty"`
	Path     string `json:"path,omitempty"`
	Scope    string `json:"scope"`
	Sentence string `json:"sentence"`
}

// Pins returns a pin for each thing that a verdict asks about. They hold in every worktree of the repository.
func (c *Call) Pins(v runtime.Verdict) []Pin { return pinEach(v, c.pinner(v.Operations).pin) }

// SessionPins is Pins for an answer that ends with the session. It does not mind what else is on the line.
func (c *Call) SessionPins(v runtime.Verdict) []Pin {
	return pinEach(v, c.pinner(v.Operations).sessionPin)
}

func pinEach(v runtime.Verdict, pin func(*runtime.Finding) Pin) (pins []Pin) {
	for f := range Asked(v) {
		pins = append(pins, pin(f))
	}
	return pins
}

// Opened returns what the sandbox once refused the commands of a call and answers have allowed, to be decided with it.
func (c *Call) Opened(operations []op.Operation) (effects []op.Effect) {
	openings := map[Digest][]*Opening{}
	for _, g := range c.Grants() {
		for _, pin := range g.Pins {
			if pin.Opens != nil {
				openings[pin.Opens.Command] = append(openings[pin.Opens.Command], pin.Opens)
			}
		}
	}
	if len(openings) == 0 || c.ReadOnly {
		return nil
	}
	p := c.pinner(operations)
	for _, command := range p.commands() {
		for _, o := range openings[p.command(command)] {
			kind, known := bundle.EffectNamed(o.Effect)
			scope := slices.Index(bundle.ScopeNames[:], o.Scope)
			if known && scope >= 0 {
				effects = append(effects, op.Effect{
					Kind: kind, Target: cmp.Or(o.Target, command.Written), Path: o.Path, Scope: bundle.Scope(scope),
					Sentence: o.Sentence, Refused: true, Command: command,
				})
			}
		}
	}
	return effects
}

// A pinner makes the pins of one call.
type pinner struct {
	*Call
	operations []op.Operation
	whole      Digest // empty until it is needed
}

func (c *Call) pinner(operations []op.Operation) *pinner {
	return &pinner{Call: c, operations: operations}
}

func (p *pinner) sessionPin(f *runtime.Finding) Pin {
	if p.needsPin(f) {
		return p.pin(f)
	}
	return Pin{Digest: p.exact(f)}
}

func (p *pinner) pin(f *runtime.Finding) Pin {
	c, byRule := commandOf(f), fmt.Sprint(f.Cause == runtime.Rule) // a rule that comes later asks anew
	if owner := f.GapOwner(); owner != nil {
		// The target is left out: the push that `make test` might reach is to another branch each week.
		parts := []string{"gap", byRule, string(p.command(owner)), f.Tool, c.Written}
		for _, gap := range owner.Gaps {
			parts = append(parts, gap.File, gap.Digest)
		}
		return Pin{Digest: p.portable(parts)}
	}
	if e := f.Effect; e != nil && e.Refused {
		o := &Opening{Effect: e.Kind.String(), Scope: e.Scope.String(), Sentence: e.Sentence}
		o.Command = p.command(e.Command)
		if e.Path != "" { // or else the target is the command, which may hold a secret
			o.Target, o.Path = e.Target, e.Path
		}
		return Pin{digestOf("refused", byRule, string(o.Command), o.Effect, o.Path), o}
	}
	parts := []string{"finding", byRule, string(p.command(c)), f.Tool, f.Scope.String(), f.Input, f.Spelled}
	if e := f.Effect; e != nil {
		parts = append(parts, e.Host(), e.Forms)
	}
	if paths.HasHole(f.Input) || f.Effect != nil && (f.Effect.UnknownTarget() || paths.HasHole(f.Effect.To)) {
		parts = append(parts, string(p.call()))
	}
	return Pin{Digest: p.portable(parts)}
}

// command stands for a command and those that run it.
// If their words do not say all, as in `rm -r "$dir"`, it takes the whole call.
func (p *pinner) command(c *op.Command) Digest {
	var parts []string
	saysAll := c != nil
	for ; c != nil; c = c.Parent {
		own := slices.Concat([]string{c.Dir, c.Document, c.Written}, c.Assigns, c.Words)
		saysAll = saysAll && len(c.Input) == 0 && !slices.ContainsFunc(own, paths.HasHole)
		if parts == nil || !c.Transparent { // `timeout 9` before it makes no difference
			parts = append(parts, string(p.portable(own)))
		}
	}
	if !saysAll {
		parts = append(parts, string(p.call()))
	}
	return digestOf(parts...)
}

// call stands for a whole call: its line, its code, or its tool and what that is aimed at.
func (p *pinner) call() Digest {
	if p.whole != "" {
		return p.whole
	}
	var parts []string
	for _, o := range p.operations {
		parts = append(parts, o.Tool)
		switch l := o.Line; {
		case l != nil:
			parts = slices.Concat(parts, []string{withoutFilters(l.Text)}, l.Words, l.Dirs, l.Assigns)
		case o.Code != nil:
			parts = append(parts, o.Code.Text)
		case len(o.Inputs) == 0, o.Arguments != nil:
			parts = append(parts, p.arguments())
		}
		for _, place := range o.Inputs {
			parts = append(parts, place.Name)
		}
	}
	p.whole = p.portable(parts)
	return p.whole
}

// portable returns a digest that is the same in each worktree.
func (p *pinner) portable(parts []string) Digest {
	for i, part := range parts {
		parts[i] = strings.ReplaceAll(part+"/", p.Workspace.Root+"/", "\xfe")
	}
	return digestOf(parts...)
}

func (p *pinner) commands() (all []*op.Command) {
	for _, o := range p.operations {
		if o.Script != nil {
			all = slices.AppendSeq(all, op.All(o.Script.Commands))
		}
	}
	return all
}
