package op

import (
	"iter"

	"toolgate/bundle"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// Interest says what a policy could stop, so that no folder is walked for nothing.
type Interest interface {
	// Effect reports whether an effect could change a verdict.
	Effect(bundle.Effect) bool
	// Rules returns the test of a file that a command opens in some role. It is nil if no rule could stop that.
	Rules(program.Role) RuleTest
	// Guards reports whether a change to a file could switch the gate off, or plant code.
	Guards(paths.Place) bool
	// Programs returns the table of programs with the policy's own entries. The nil table is the built-in one.
	Programs() *program.Table
}

// A Reach is all the files that a command changes through a listing or a copied folder.
// No folder is read until its paths are.
type Reach struct {
	Role  program.Role
	Paths iter.Seq[string] // absolute and resolved
}

// A RuleTest returns the position of the rule or the default that stops a file, if one does.
type RuleTest func(paths.Place) (at bundle.Position, stops bool)

// NoInterest is that of a policy that stops nothing.
type NoInterest struct{}

// Effect is false.
func (NoInterest) Effect(bundle.Effect) bool { return false }

// Rules is nil.
func (NoInterest) Rules(program.Role) RuleTest { return nil }

// Guards is false.
func (NoInterest) Guards(paths.Place) bool { return false }

// Programs is the built-in table.
func (NoInterest) Programs() *program.Table { return nil }
