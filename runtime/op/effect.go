package op

import (
	"toolgate/bundle"
	"toolgate/runtime/paths"
)

// An Effect is one thing that a call does.
type Effect struct {
	Kind     bundle.Effect
	Target   string       // with a paths.Hole for each part that is only known at run time
	Scope    bundle.Scope // of a target that is a path
	Path     string       // of such a target, absolute
	Within   string       // of a context: its namespace or the like, which deny and confirm rules see after it
	On       string       // the other machine or engine, if it is usually local and happens there
	Possible bool         // and not sure
	Severe   bool         // nothing could take it back, so the judge blocks it: a disk is wiped, main is rewritten
	Sentence string       // such as "it deletes the database shop"
	Command  *Command     // that has it; nil if a tool of the host has
}

// UnknownTarget reports whether part of the target is only known at run time.
func (e *Effect) UnknownTarget() bool { return paths.HasHole(e.Target) }
