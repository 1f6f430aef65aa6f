package shell

import (
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/secret"
)

// secrets are the variables that the line may have loaded from a file of secrets. Their values stay unknown.
type secrets struct {
	names map[string]bool
	all   bool // some file could not be read, so any variable may be one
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
			w.loadFile(&c.Files[i].Place, at)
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

func (w *walker) loadFile(place *paths.Place, at *world) {
	if !secret.Place(place) || place.Dir || !w.budget.Spend(10*budget.Lookup) {
		return
	}
	if place.Unknown || w.lastWriter(place.Path) != nil {
		w.secrets.all = true
	}
	if !place.Exists {
		return
	}
	data, err := paths.ReadFile(place.Path, maxDotenv)
	if err != nil || len(data) > maxDotenv || !w.budget.Spend(len(data)*stepsPerParsedByte) {
		w.secrets.all = true
		return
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
		if !secret.PlainLine(line) {
			remember(&w.secrets.names, name, true)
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
