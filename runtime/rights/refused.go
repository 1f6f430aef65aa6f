package rights

import (
	"path"
	"strings"
	"syscall"

	"toolgate/bundle"
	"toolgate/runtime/effect"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/protect"
)

// An Attempt is what a command's output says that it could not do.
type Attempt struct {
	Path string
	Role program.Role // Delete, MakeDir or Read, if the words tell
	Sure bool         // the path was absolute; a relative one may have been meant from another folder
}

// An Opening is the least that the kernel can grant so that an attempt succeeds.
type Opening struct {
	Kind   bundle.Effect // RunUnknown if only running without the sandbox helps
	Path   string
	Folder bool
	Closed bool // the policy lets nobody open it
}

// Refusal reports whether it is the sandbox that stops an attempt, and what would have to be opened.
func (p *Planner) Refusal(r *Rights, a Attempt) (o Opening, refused bool) {
	const readable, writable = 4, 2
	place := p.ws.Locate("/", a.Path)
	if a.Role == program.Delete {
		place = p.ws.LocateLink("/", a.Path)
	}
	if place.Exists && !r.Reads(place.Path) && a.Role != program.Delete && (!place.Dir || a.Role != program.MakeDir) {
		o = Opening{Kind: bundle.ReadSecret, Path: innermost(place.Path, r.Hidden)}
		o.Folder, o.Closed = p.ws.Locate("/", o.Path).Dir, p.isDenied(place.Path)
		return o, syscall.Access(place.Path, readable) == nil
	}

	changed, missing := place.Path, "" // what the kernel checks, and the first part of the path that does not exist
	if place.Exists && a.Role == program.Delete {
		changed = path.Dir(changed)
	}
	for !p.ws.Locate("/", changed).Exists && len(changed) > 1 {
		changed, missing = path.Dir(changed), changed
	}
	failsAnyway := syscall.Access(changed, writable) != nil
	if a.Role == program.Read || r.Writes(changed) || failsAnyway || paths.Holds("/proc", changed) {
		return o, false
	}
	o = Opening{Kind: bundle.ChangeOutside, Path: changed, Folder: p.ws.Locate("/", changed).Dir}
	isBroad := len(Within(changed, r.ReadOnly)) > 0 || changed == p.ws.RealHome() || len(Within(changed, r.Hidden)) > 0
	switch makesFolder := missing != place.Path || a.Role == program.MakeDir; {
	case protect.MayCover(place.Path): // whoever changes an agent's settings can leave the sandbox
		o = Opening{Kind: bundle.RunUnknown, Path: place.Path}
	case missing != "" && (makesFolder || isBroad):
		o.Path, o.Folder = missing, makesFolder
	case isBroad:
		o = Opening{Kind: bundle.RunUnknown, Path: place.Path}
	}
	o.Closed = p.gate.Bundle.ReadOnly || p.isOwnFile(place.Path) || p.changeisDenied(place.Path, a.Role)
	return o, true
}

func (p *Planner) changeisDenied(name string, role program.Role) bool {
	tool := bundle.WriteFile
	if role == program.Delete {
		tool = bundle.DeletePath
	}
	return p.gate.Rule(tool, name, bundle.Outside) == bundle.Deny
}

// Effects returns what the user is asked before a command gets an opening.
func (o Opening) Effects(ws *paths.Workspace, c *op.Command) []op.Effect {
	if o.Kind == bundle.RunUnknown {
		sentence := "it runs without the sandbox, so its code can read and change all that you can"
		if o.Path != "" {
			sentence += "; it has tried to change " + o.Path
		}
		return []op.Effect{{Kind: o.Kind, Target: c.Written, Sentence: sentence, Command: c, Refused: true}}
	}
	place := ws.Locate("/", o.Path)
	e := op.Effect{Kind: o.Kind, Target: place.Name, Scope: place.Scope, Path: o.Path, Command: c, Refused: true}
	what := "the file " + o.Path
	if o.Folder {
		what = "everything in " + o.Path
		if !place.Exists { // so that it is made as a folder
			e.Target = strings.TrimSuffix(e.Target, "/") + "/"
		}
	}
	if o.Kind == bundle.ReadSecret {
		e.Sentence = "the sandbox lets it read " + what + ", which holds secrets"
		return []op.Effect{e}
	}
	if e.Sentence = "the sandbox lets it change or delete " + what; !o.Folder {
		e.Sentence = "the sandbox lets it change " + what
	}
	effects := []op.Effect{e}
	for _, more := range effect.OfFile(nil, &op.File{Place: place, Role: program.Edit}, ws) {
		if more.Kind == bundle.PlantCode || more.Kind == bundle.ChangeSecret {
			more.Command, more.Refused = c, true
			effects = append(effects, more)
		}
	}
	return effects
}
