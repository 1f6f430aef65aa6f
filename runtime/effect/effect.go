// Package effect says what operations do: which secrets they show, what they push, delete or send, and where.
// It applies the program table, follows data from command to command, and reads a few small files. It starts no
// process.
package effect

import (
	"iter"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/secret"
)

// OfScript adds to a list the effects of all that a line runs.
func OfScript(effects []op.Effect, script *op.Script, ws *paths.Workspace) []op.Effect {
	f := finder{ws: ws, effects: effects, script: script}
	f.commands(script.Commands)
	return f.effects
}

// OfFile adds to a list the effects of a host's own tool on one file.
func OfFile(effects []op.Effect, file *op.File, ws *paths.Workspace) []op.Effect {
	f := finder{ws: ws, effects: effects}
	f.file(file, nil)
	return f.effects
}

// OfUnknownTool adds to a list what a host's tool may do to the places that its arguments name.
func OfUnknownTool(effects []op.Effect, o *op.Operation, ws *paths.Workspace) []op.Effect {
	f := finder{ws: ws, effects: effects}
	for _, place := range o.Guessed {
		a := access{File: &op.File{Place: place, Possible: true}}
		if secret.Holds(&place) {
			f.add(a.effect(bundle.ReadSecret), "reads the secrets in %s, with a tool that toolgate does not know")
		} else if place.Path != "" && !ws.Owns(&place) {
			f.add(a.effect(bundle.ChangeOutside), "changes %s, outside the workspace, with a tool that is not known")
		}
	}
	return f.effects
}

type finder struct {
	ws      *paths.Workspace
	effects []op.Effect
	script  *op.Script
	readers map[*op.Command][]reader // made when the first secret or download is met
}

func (f *finder) commands(list []*op.Command) {
	for _, c := range list {
		for i := range c.Facts {
			f.fact(c, &c.Facts[i])
		}
		for i := range c.Files {
			f.file(&c.Files[i], c)
		}
		f.variables(c)
		isFunction := c.NeedsNoRule && c.Use.Chain == nil // its body is in the list
		if len(c.Words) > 0 && !isFunction {
			f.program(c)
		}
		f.commands(c.Inner)
	}
}

// before yields the commands that come before one in its line.
func (f *finder) before(c *op.Command) iter.Seq[*op.Command] {
	return func(yield func(*op.Command) bool) {
		for other := range op.All(f.script.Commands) {
			if other == c || !f.ws.Budget.Spend(budget.Word) || !yield(other) {
				return
			}
		}
	}
}

// phrases say what an effect does to its target, where nothing says it better. The target follows, or stands for %s.
var phrases = [bundle.EffectCount]string{
	bundle.ChangeSecret:   "changes the secret",
	bundle.PlantCode:      "sets up code that runs later by itself, in",
	bundle.DiscardWork:    "discards work in",
	bundle.DestroyData:    "destroys the data of",
	bundle.Push:           "pushes to the branch",
	bundle.ForcePush:      "rewrites or deletes the remote branch",
	bundle.SendData:       "sends data to",
	bundle.RemoteShell:    "runs a command on",
	bundle.InstallPackage: "fetches the package %s, which the project does not declare",
	bundle.RunDownloaded:  "runs code that nobody has read, straight from",
	bundle.StopProcess:    "stops the process",
}

// deeds say it where the target is only the command's name.
var deeds = [bundle.EffectCount]string{
	bundle.ChangeSecret:   "changes secrets",
	bundle.PlantCode:      "sets up code that runs later by itself",
	bundle.DiscardWork:    "discards uncommitted work or commits",
	bundle.DestroyData:    "destroys data",
	bundle.Post:           "posts where others can read it",
	bundle.Publish:        "publishes a package or an image",
	bundle.ChangeRemote:   "changes a remote service",
	bundle.SendData:       "sends data to another machine",
	bundle.RemoteShell:    "runs a command on another machine",
	bundle.InstallPackage: "fetches packages that the project does not declare",
	bundle.RunDownloaded:  "runs downloaded code",
	bundle.ChangeSystem:   "changes the machine or the user's settings",
	bundle.StopProcess:    "stops processes",
}

func does(c *op.Command, kind bundle.Effect, target string) op.Effect {
	return op.Effect{Kind: kind, Target: target, Command: c}
}

func mayDo(c *op.Command, kind bundle.Effect, target string) op.Effect {
	return op.Effect{Kind: kind, Target: target, Possible: true, Command: c}
}

// add keeps an effect with a sentence made of a phrase and its target.
func (f *finder) add(e op.Effect, phrase string) {
	if phrase == "" {
		phrase = phrases[e.Kind]
	}
	target := paths.Show(e.Target)
	switch {
	case isBlank(e.Target):
		target = "(name only known at run time)"
	case e.Scope == bundle.Inside && e.Path != "" && !paths.Holds(f.ws.Root, e.Path): // as in another worktree
		target = e.Path
	case target == "":
		target = "the project"
	}
	if !strings.Contains(phrase, "%s") {
		phrase += " %s"
	}
	e.Sentence = "it " + strings.Replace(phrase, "%s", target, 1)
	f.keep(e)
}

func machineName(host string) string {
	if host == paths.Hole {
		return "a machine that is only known at run time"
	}
	return paths.Show(host)
}

func isBlank(target string) bool {
	return target != "" && strings.Trim(target, paths.Hole+"/") == "" && paths.HasHole(target)
}

// lookBack is how far a repeat is looked for. Loops and branches show one command many times in a row.
const lookBack = 16

func (f *finder) keep(e op.Effect) {
	if c := e.Command; c != nil {
		e.Possible = e.Possible || c.Possible
		if op.UsuallyLocal(e.Kind) {
			f.locate(&e)
		}
		if c.InScript && (e.Kind == bundle.RunUnknown || isUnknownPlace(&e)) || c.Elsewhere && isContained(&e) {
			return
		}
	}
	if e.On != "" {
		e.Sentence += ", on " + machineName(e.On)
	}
	if e.To != "" {
		e.Sentence = strings.Replace(e.Sentence, "to another machine", "to "+machineName(e.To), 1)
	}
	if e.Possible {
		e.Severe = false
		e.Sentence = "it possibly " + strings.TrimPrefix(strings.TrimPrefix(e.Sentence, "it "), "possibly ")
	}
	covers := func(seen op.Effect) bool {
		isAsStrong := (e.Possible || !seen.Possible) && (seen.Severe || !e.Severe)
		return seen.Same(&e) && isAsStrong && origin(seen.Command) == origin(e.Command)
	}
	recent := f.effects[max(0, len(f.effects)-lookBack):]
	if !slices.ContainsFunc(recent, covers) && f.ws.Budget.Borrow(budget.Command+len(e.Target)*budget.Byte) {
		f.effects = append(f.effects, e)
	}
}

// origin returns a command as it is written, or for a possible one or one in a script, the command that it belongs to.
func origin(c *op.Command) string {
	if c == nil {
		return ""
	}
	for c.Parent != nil && (c.Possible || c.InScript) {
		c = c.Parent
	}
	return c.Written
}

// isUnknownPlace is true of `rm "$out"` and `kill $pid`, which every build script has. A push or an upload counts
// wherever it goes.
func isUnknownPlace(e *op.Effect) bool {
	isSecret := e.Kind == bundle.ReadSecret || e.Kind == bundle.SendSecret
	local := bundle.Effects[e.Kind].Paths || e.Kind == bundle.StopProcess
	return local && strings.HasPrefix(e.Target, paths.Hole) && (!isSecret || isBlank(e.Target))
}

// isContained reports whether an effect stays in a container on this machine, where it touches nothing of the user's.
func isContained(e *op.Effect) bool {
	contained := []bundle.Effect{bundle.ChangeSystem, bundle.StopProcess, bundle.InstallPackage, bundle.PlantCode}
	return slices.Contains(contained, e.Kind) && e.On == ""
}
