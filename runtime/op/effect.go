package op

import (
	"cmp"

	"toolgate/bundle"
	"toolgate/runtime/paths"
)

// An Effect is one thing that a call does.
type Effect struct {
	Kind     bundle.Effect
	Target   string       // with a paths.Hole for each part that is only known at run time
	Scope    bundle.Scope // of a target that is a path
	Path     string       // of such a target, absolute
	Forms    string       // other texts that deny and confirm rules see, one to a line: each tag of --tags
	On       string       // the other machine or engine, if it is usually local and happens there
	To       string       // of send_secret: the host that gets it, or the program if that names none
	Guessed  bool         // it is only possible because its command has a gap
	Refused  bool         // the sandbox has refused it, and gives it if the call is allowed
	Possible bool         // and not sure
	Severe   bool         // nothing could take it back, so the judge blocks it: a disk is wiped, main is rewritten
	Sentence string       // such as "it deletes the database shop"
	Command  *Command     // that has it; nil if a tool of the host has
}

// UnknownTarget reports whether part of the target, or the machine, is only known at run time.
func (e *Effect) UnknownTarget() bool { return paths.HasHole(e.Target) || paths.HasHole(e.Host()) }

// Host returns what a rule's "on" is matched against. It is empty if the effect involves no other machine.
func (e *Effect) Host() string { return cmp.Or(e.On, e.To) }

// Same reports whether two effects do the same to the same target.
func (e *Effect) Same(other *Effect) bool {
	return e.Kind == other.Kind && e.Target == other.Target && e.Host() == other.Host() && e.Forms == other.Forms
}

// UsuallyLocal reports whether an effect may have an On. The target of each other one already is a place elsewhere.
func UsuallyLocal(kind bundle.Effect) bool {
	switch kind {
	case bundle.Push, bundle.ForcePush, bundle.Post, bundle.Publish,
		bundle.ChangeRemote, bundle.SendData, bundle.RemoteShell:
		return false
	}
	return true
}
