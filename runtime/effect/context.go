package effect

import (
	"cmp"
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/gitconfig"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// A contextFile says where a program keeps its current context.
type contextFile struct {
	name string // as a Program.Context spells it
	file string // relative to the command's directory, or to ~/; an @NAME at its end stands for what that file says
	key  string // begins the line that holds it; empty if the file holds nothing else
}

var contextFiles = []contextFile{
	{"@kubeconfig", "~/.kube/config", "current-context"},
	{"@docker", "~/.docker/config.json", "currentContext"},
	{"@gcloud", "~/.config/gcloud/active_config", ""},
	{"@gcloud-project", "~/.config/gcloud/configurations/config_@gcloud", "project"},
	{"@azure", "~/.azure/clouds.config", "subscription"},
	{"@terraform", ".terraform/environment", ""},
	{"@fly", "fly.toml", "app"},
	{"@firebase", ".firebaserc", "default"},
	{"@supabase", "supabase/.temp/project-ref", ""},
}

// remoteChange names a change by its program and the context that it is made in: kubectl prod-eu.
func (f *finder) remoteChange(e op.Effect, phrase string) {
	c := e.Command
	phrase = unaimed(e.Kind, phrase)
	contexts := f.contexts(c)
	e.Possible = e.Possible || len(contexts) > 1
	for _, context := range contexts {
		switch {
		case context != "":
			e.Target = c.Use.Program() + " " + context
		case c.Use.Context() != "":
			e.Target = c.Use.Program()
		default:
			e.Target = c.Use.Name()
		}
		if within := values(c, program.Within); within != nil {
			e.Forms = e.Target + " " + strings.Join(within, " ")
		}
		f.add(e, phrase)
	}
}

// contexts returns the branch, cluster or account that a command works on. There are several if the line may have switched it.
func (f *finder) contexts(c *op.Command) (all []string) {
	var given []string
	for _, arg := range c.Use.Args {
		if arg.Role.Is(program.Context) {
			given = append(given, cmp.Or(arg.Text, strings.TrimLeft(arg.Option, "-")))
		}
	}
	if given != nil {
		return []string{strings.Join(given, " ")}
	}
	for source := range strings.FieldsSeq(c.Use.Context()) {
		if name, ok := strings.CutPrefix(source, "$"); ok {
			if value := f.getenv(c, name); value != "" {
				return []string{value}
			}
			continue
		}
		if c.Switched == nil {
			return []string{f.stored(c, source)}
		}
		for _, switched := range c.Switched {
			if switched == "" {
				switched = f.stored(c, source)
			}
			if !slices.Contains(all, switched) {
				all = append(all, switched)
			}
		}
		return all
	}
	return []string{""}
}

func (f *finder) getenv(c *op.Command, name string) string {
	for _, assign := range slices.Backward(c.Environment) {
		if value, ok := strings.CutPrefix(assign, name+"="); ok {
			return value
		}
	}
	if name == "" || c.Elsewhere {
		return ""
	}
	return f.ws.Getenv(name)
}

// maxContextFile is far above the size of a kubeconfig.
const maxContextFile = 4 << 20

// stored reads a context from the disk.
func (f *finder) stored(c *op.Command, source string) string {
	source, variable, _ := strings.Cut(source, ":")
	at := slices.IndexFunc(contextFiles, func(file contextFile) bool { return file.name == source })
	switch {
	case c.Elsewhere || paths.HasHole(c.Dir) && (at < 0 || !strings.HasPrefix(contextFiles[at].file, "~/")):
		return paths.Hole
	case at < 0:
		return gitconfig.Branch(f.ws, c.Dir)
	}
	file, other, nested := strings.Cut(contextFiles[at].file, "@")
	if nested {
		file += cmp.Or(f.stored(c, "@"+other), "default")
	}
	files := cmp.Or(strings.Join(values(c, program.ContextFile), ":"), f.getenv(c, variable), file)
	for name := range strings.SplitSeq(files, ":") {
		if rest, ok := strings.CutPrefix(name, "~/"); ok {
			name = f.ws.Home + "/" + rest
		}
		place := f.ws.Locate(c.Dir, name)
		if place.Unknown {
			return paths.Hole
		}
		if place.Exists && f.ws.Budget.Spend(10*budget.Lookup) {
			text, _ := paths.ReadFile(place.Path, maxContextFile) // what cannot be read names no context
			if value := valueOf(string(text), contextFiles[at].key); f.ws.Budget.Spend(len(text)*budget.Byte) && value != "" {
				return value
			}
		}
	}
	return ""
}

// valueOf finds `key: value`, `"key": "value"` or `key = 'value'`, as YAML, JSON and TOML spell it.
func valueOf(text, key string) string {
	const padding = " \t\r\ufeff\"'"
	for field := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune("\n,{}", r) }) {
		value, ok := strings.CutPrefix(strings.TrimLeft(field, padding), key)
		if value = strings.TrimLeft(value, padding); key != "" {
			ok = ok && value != "" && (value[0] == ':' || value[0] == '=')
			value = value[min(1, len(value)):]
		}
		if value, _, _ = strings.Cut(value, " #"); ok {
			return strings.Trim(value, padding)
		}
	}
	return ""
}
