package op

import (
	"toolgate/bundle"
	"toolgate/runtime/program"
)

// Interest says what a policy could stop, so that no folder is walked for nothing.
type Interest interface {
	// Effect reports whether an effect could change a verdict.
	Effect(bundle.Effect) bool
	// File reports whether doing something to a file could. The name is the one that rules see.
	File(role program.Role, name string, scope bundle.Scope) bool
}

// NoInterest is that of a policy that stops nothing.
type NoInterest struct{}

// Effect is false.
func (NoInterest) Effect(bundle.Effect) bool { return false }

// File is false.
func (NoInterest) File(program.Role, string, bundle.Scope) bool { return false }
