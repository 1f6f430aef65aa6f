package effect

import (
	"cmp"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/budget"
	"toolgate/runtime/document"
	"toolgate/runtime/gitconfig"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// A contextFile says where a program keeps its current context.
type contextFile struct {
	name   string // as a Program.Context spells it
	folder string // relative to the command's directory, or to ~/; a variable or an option may name another
	file   string // in that folder, unless that is the file itself; an @NAME at its end stands for what that file says
	parse  parser
	key    string // of the setting, with a space for each level
}

var contextFiles = []contextFile{
	{"@kubeconfig", "~/.kube/config", "", document.YAML, "current-context"},
	{"@docker", "~/.docker", "/config.json", document.JSON, "currentContext"},
	{"@gcloud", "~/.config/gcloud", "/active_config", whole, ""},
	{"@gcloud-project", "~/.config/gcloud", "/configurations/config_@gcloud", lines, "project"},
	{"@azure", "~/.azure", "/clouds.config", lines, "subscription"},
	{"@terraform", ".terraform", "/environment", whole, ""},
	{"@fly", "fly.toml", "", document.TOML, "app"},
	{"@firebase", ".firebaserc", "", document.JSON, "projects default"},
	{"@supabase", "supabase/.temp/project-ref", "", whole, ""},
	{"@dotenv", ".env", "", lines, "DATABASE_URL"},
}

// remoteChange names a change by its program and the context that it is made in: kubectl prod-eu.
func (f *finder) remoteChange(e op.Effect, phrase string) {
	c := e.Command
	if c.Use.Has(program.Target) && phrase == c.Use.Phrase(bundle.DestroyData) { // those words want that target
		phrase = ""
	}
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

// contexts returns the branch, cluster or account that a command works on. There are several if the line may have
// switched it.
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

// stored reads a context from the disk. The source may be @NAME:VARIABLE, where the variable moves the file.
func (f *finder) stored(c *op.Command, source string) string {
	source, variable, _ := strings.Cut(source, ":")
	at := slices.IndexFunc(contextFiles, func(file contextFile) bool { return file.name == source })
	switch {
	case c.Elsewhere, at < 0 && (source != branchContext || paths.HasHole(c.Dir)):
		return paths.Hole
	case at < 0:
		return gitconfig.Branch(f.ws, c.Dir)
	}
	known := contextFiles[at]
	file, other, nested := strings.Cut(known.file, "@")
	if nested {
		file += cmp.Or(f.stored(c, "@"+other+":"+variable), "default")
	}
	folders := cmp.Or(strings.Join(values(c, program.ContextFile), ":"), f.getenv(c, variable), known.folder)
	for folder := range strings.SplitSeq(folders, ":") {
		if value := f.setting(c, folder+file, known.parse, known.key); value != "" {
			return value
		}
	}
	return ""
}

// setting returns what a file says under a key. It is empty if the file is not there, and a hole if it cannot be read.
func (f *finder) setting(c *op.Command, name string, parse parser, key string) string {
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		name = f.ws.Home + "/" + rest
	}
	place := f.ws.Locate(c.Dir, name)
	if place.Unknown {
		return paths.Hole
	}
	if !place.Exists || place.Dir {
		return ""
	}
	type cacheKey struct{ path, key string }
	return paths.Cached(f.ws, cacheKey{place.Path, key}, func() string {
		text, err := document.Text(f.ws, place.Path)
		if err != nil {
			return paths.Hole
		}
		root, err := parse(text, &f.ws.Budget)
		if err != nil && strings.TrimSpace(text) != "" {
			return paths.Hole
		}
		return root.Get(strings.Fields(key)...).String()
	})
}

// A parser reads a file of settings.
type parser func(text string, b *budget.Budget) (*document.Node, error)

// whole reads a file that holds nothing but the value.
func whole(text string, _ *budget.Budget) (*document.Node, error) {
	return &document.Node{Text: strings.TrimSpace(text)}, nil
}

// lines reads KEY = VALUE, as INI and dotenv files have it.
func lines(text string, b *budget.Budget) (*document.Node, error) {
	root := &document.Node{IsMap: true}
	for line := range strings.Lines(text) {
		if at := strings.IndexAny(line, "=:"); at >= 0 && b.Spend(budget.Word) {
			key := strings.TrimSpace(strings.TrimPrefix(line[:at], "export "))
			value, _, _ := strings.Cut(line[at+1:], " #")
			root.Items = append(root.Items, &document.Node{Key: key, Text: strings.Trim(value, " \t\n\"'")})
		}
	}
	return root, nil
}
