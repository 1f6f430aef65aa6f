package shell

import (
	"maps"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/secret"
)

// secrets are the variables that the line may have loaded from a file of secrets. Their values stay unknown.
type secrets struct {
	names map[string]bool // false for those that are plainly none
	all   bool            // some file could not be read, so any variable may be one
}

// maxDotenv is far more than a file of settings holds.
const maxDotenv = 256 << 10

// loadSecrets notes what a command loads for the commands after it or within it: source .env, dotenv -e .env -- CMD,
// and eval or env with words that come from such a file. It also notes those that a command names, as printenv does.
func (w *walker) loadSecrets(c *op.Command, at *world) {
	for _, arg := range c.Use.Args {
		if arg.Role.Is(program.Named) {
			c.Secrets = append(c.Secrets, w.secrets.among([]string{arg.Text})...)
		}
	}
	shared := c.Use.Traits.Is(program.SameShell)
	if !shared && !c.Use.Has(runsOthers) && !c.Use.Traits.Is(program.LoadsDotenv) {
		return
	}
	for i := range c.Files {
		if c.Files[i].Role.Is(program.Runs | program.Loaded) {
			text := w.loadFile(&c.Files[i].Place, at)
			if shared {
				w.assignPlain(text, at)
			}
		}
	}
	if c.Use.Traits.Is(program.LoadsDotenv) {
		w.loadFile(new(w.ws.Locate(c.Dir, ".env")), at)
	}
	w.loadOutput(w.taken.commands, at)
	if shared {
		w.loadOutput(c.Input, at)
	}
}

// loadOutput is for commands whose output becomes variables, as in export $(grep -v '^#' .env | xargs).
func (w *walker) loadOutput(commands []*op.Command, at *world) {
	for c := range op.All(commands) {
		if !w.budget.Spend(budget.Word * (1 + len(c.Files))) {
			return
		}
		for i := range c.Files {
			if c.Files[i].Role.Is(program.Read) {
				w.loadFile(&c.Files[i].Place, at)
			}
		}
	}
}

// loadFile notes the variables in a file of secrets. It returns the file's text, if the line cannot have changed that.
func (w *walker) loadFile(place *paths.Place, at *world) (text string) {
	if !secret.Place(place) || place.Dir || !w.budget.Spend(10*budget.Lookup) {
		return ""
	}
	data, err := paths.ReadFile(place.Path, maxDotenv)
	isWhole := (err == nil || !place.Exists) && len(data) <= maxDotenv && w.budget.Spend(len(data)*stepsPerParsedByte)
	isWritten := w.disk.lastWriter(place.Path) != nil || w.edited[place.Path] != nil
	if !isWhole || isWritten || place.Unknown {
		w.secrets.all = true
		for _, name := range slices.Sorted(maps.Keys(w.secrets.names)) { // it may set them anew
			if w.budget.Spend(budget.Kept) {
				at.forget(name)
			}
		}
		return ""
	}
	for line := range strings.Lines(strings.TrimPrefix(string(data), "\ufeff")) {
		before, _, assigns := strings.Cut(line, "=")
		words := strings.Fields(before) // it may begin with export or declare -x
		if !assigns || len(words) == 0 || strings.HasPrefix(words[0], "#") {
			continue
		}
		name := words[len(words)-1]
		if w.find(at.vars, name) != nil {
			at.forget(name)
		}
		remember(&w.secrets.names, name, w.secrets.names[name] || !secret.PlainLine(line))
	}
	return string(data)
}

// assignPlain gives a sourced file's plain settings their values, so that curl $API_URL has a host.
// That is only sure if the file does nothing but assign.
func (w *walker) assignPlain(text string, at *world) {
	stmts, err := parse(text)
	if err != nil || strings.ContainsAny(text, "\r\ufeff") { // a shell takes those for letters
		return
	}
	var assigns []*syntax.Assign
	for _, stmt := range stmts {
		call, isCall := stmt.Cmd.(*syntax.CallExpr)
		export, isDeclaration := stmt.Cmd.(*syntax.DeclClause)
		switch {
		case stmt.Background:
			return
		case isCall && len(call.Args) == 0:
			assigns = append(assigns, call.Assigns...)
		case isDeclaration && export.Variant.Value == "export":
			assigns = append(assigns, export.Args...)
		default:
			return
		}
	}
	for _, a := range assigns {
		if a.Name == nil || a.Naked {
			continue
		}
		value, known := "", false
		if a.Value != nil && !a.Append && a.Index == nil {
			value, known = plainText(a.Value)
		}
		if known && secret.Plain(a.Name.Value, value) {
			w.assign(at, binding{name: a.Name.Value, values: []field{literal(value)}})
		} else {
			at.forget(a.Name.Value)
		}
	}
}

// among returns the secrets among some variables.
func (s *secrets) among(variables []string) (found []string) {
	for _, name := range variables {
		if s.names[name] || s.all && name != lastJob {
			found = append(found, name)
		}
	}
	return found
}
