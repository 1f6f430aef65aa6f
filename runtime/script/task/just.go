package task

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/script"
)

// A justfile is what just knows of one module.
type justfile struct {
	*reader
	file     string
	loaded   map[string]*justfile // all modules, by their files
	imported map[string]bool

	expressions map[string]expression // of its variables, and of its settings as "set NAME"
	order       []string              // of its variables
	exported    []string
	busy        map[string]bool // the variables that are being evaluated

	recipes map[string][]*recipe // one for each system
	all     []*recipe
	first   string
	aliases map[string]string
	modules map[string]string // their folders or files
	done    map[string]bool
}

type expression struct {
	line
	tokens justTokens
}

type recipe struct {
	line
	head       justTokens // its parameters, a colon, and its dependencies
	attributes map[string]string
	body       []line
}

func (r *recipe) has(attribute string) bool {
	_, ok := r.attributes[attribute]
	return ok
}

// A scope gives each parameter of a recipe the values that it may have.
type scope map[string][]string

const justfiles = "justfile Justfile .justfile JUSTFILE .Justfile .JUSTFILE"

// justfile reads a call of just, and returns what adds every other recipe.
func (r *reader) justfile() (everything func()) {
	if r.Use.OnlyReports() || r.Use.Has(program.Command) {
		return nil
	}
	var words []string
	if at := firstTask(r.Use); at > 0 {
		words = slices.Clone(r.Words[at:])
	}
	for i, word := range r.Words[:max(0, len(r.Words)-2)] {
		if word == "--set" {
			words = slices.Insert(words, 0, r.Words[i+1]+"="+r.Words[i+2])
		}
	}
	dir := r.Dir
	if at := slices.IndexFunc(words, isNoAssignment); at >= 0 && strings.Contains(words[at], "/") { // just db/drop
		folder, name := path.Split(words[at])
		dir, words = r.locate(dir, folder), slices.Replace(words, at, at+1, strings.Fields(name)...)
	}
	loaded := map[string]*justfile{}
	for _, file := range r.justfilesFor(dir) {
		j := r.module(file, loaded)
		if missing := j.invoke(words); missing == "" {
			break
		} else if !j.isSet("fallback") {
			r.notFound(file, missing)
			break
		}
	}
	if len(loaded) == 0 {
		r.noTask()
	}
	return func() {
		for _, file := range slices.Sorted(maps.Keys(loaded)) {
			loaded[file].everything()
		}
	}
}

func isNoAssignment(word string) bool { return !strings.Contains(word, "=") }

// justfilesFor returns the justfile that a call uses, and after it those that it may fall back to.
func (r *reader) justfilesFor(dir string) (files []string) {
	named, _ := r.Getenv("JUST_JUSTFILE")
	if given := r.withRole(program.Runs); given != nil {
		named = given[len(given)-1]
	}
	if named != "" && !paths.HasHole(named) {
		return []string{paths.Join(r.Dir, named)}
	}
	folders := slices.Collect(r.Upward(dir))
	if slices.Contains(r.Words, "-g") || slices.Contains(r.Words, "--global-justfile") {
		folders = []string{r.Workspace.Getenv("XDG_CONFIG_HOME") + "/just", r.Home + "/.config/just", r.Home}
	}
	for _, dir := range folders {
		if file := r.Find(dir, justfiles); file != "" {
			files = append(files, file)
		}
	}
	return files
}

func (r *reader) module(file string, loaded map[string]*justfile) *justfile {
	if loaded[file] == nil {
		loaded[file] = &justfile{
			reader: r, file: file, loaded: loaded, imported: map[string]bool{}, busy: map[string]bool{},
			expressions: map[string]expression{}, recipes: map[string][]*recipe{}, aliases: map[string]string{},
			modules: map[string]string{}, done: map[string]bool{},
		}
		loaded[file].read(file)
	}
	return loaded[file]
}

// submodule returns the module of a name, or nil.
func (j *justfile) submodule(name string) *justfile {
	place := j.modules[name]
	if place == "" {
		return nil
	}
	names := strings.ReplaceAll("X X.just X/mod.just X/justfile X/Justfile X/.justfile", "X", path.Base(place))
	return j.module(j.Find(path.Dir(place), names), j.loaded)
}

// invoke follows the words of a command line: variables, then recipes with their arguments.
// It returns the first name that it does not find.
func (j *justfile) invoke(words []string) (missing string) {
	for len(words) > 0 && !isNoAssignment(words[0]) {
		name, value, _ := strings.Cut(words[0], "=")
		j.expressions[name], words = expression{tokens: justTokens{{value, '\''}}}, words[1:]
	}
	if len(words) == 0 && len(j.all) > 0 {
		words = []string{j.first}
	}
	for len(words) > 0 {
		name := words[0]
		for len(words) > 1 && j.modules[name] != "" && isNoAssignment(words[1]) { // just db drop
			name, words = name+"::"+words[1], words[1:]
		}
		args := make([][]string, len(words)-1)
		for i := range args {
			args[i] = words[i+1 : i+2]
		}
		taken, found := j.call(name, args)
		if !found || !j.Budget.Spend(len(args)*budget.Word) {
			return cmp.Or(name, "by default")
		}
		words = words[1+taken:]
	}
	return ""
}

// call runs the recipes of a name, and returns how many of the arguments they take.
func (j *justfile) call(name string, args [][]string) (taken int, found bool) {
	if !j.enter() {
		return 0, false
	}
	defer j.leave()
	name, below, _ := strings.Cut(cmp.Or(j.aliases[name], name), "::")
	if module := j.submodule(name); module != nil {
		return module.call(cmp.Or(below, module.first), args)
	}
	if !j.done[""] && !j.isSet("lazy") {
		j.done[""] = true
		for _, name := range j.order { // their backticks run, whether they are used or not
			j.variants(func() string { return j.variable(name) })
		}
	}
	for _, r := range j.recipes[name] {
		taken = max(taken, j.run(r, args))
	}
	return taken, j.recipes[name] != nil
}

// run adds the steps of a recipe and its dependencies.
func (j *justfile) run(r *recipe, args [][]string) (taken int) {
	head, parameters := r.head, scope{}
	step := script.Step{Dir: j.folder(r)}
	for len(head) > 0 && !head.skip(":") && j.Budget.Spend(budget.Kept) {
		variadic, exported := head.skip("+ *"), head.skip("$")
		name := head.take().text
		values := []string{""}
		if head.skip("=") {
			values = j.evaluate(&head, parameters, r.line, j.value)
		}
		for n := 0; taken < len(args) && (n == 0 || variadic); n, taken = n+1, taken+1 {
			if step.Args = append(step.Args, args[taken][0]); n == 0 {
				values = args[taken]
			} else if j.Budget.Spend(len(values[0])) {
				values = []string{values[0] + " " + args[taken][0]}
			}
		}
		if parameters[name] = values; exported || j.isSet("export") {
			step.Env = append(step.Env, name+"="+only(values))
		}
	}
	key := fmt.Sprint(r.line, parameters)
	if j.done[key] || !j.Budget.Spend(10*budget.Command+len(key)*budget.Byte) {
		return taken
	}
	j.done[key] = true
	j.depend(&head, parameters, r.line)
	j.steps(r, parameters, step)
	if head.skip("&&") {
		j.depend(&head, parameters, r.line)
	}
	return taken
}

// only returns a value if there is just one, and else a hole.
func only(values []string) string {
	if len(values) != 1 {
		return paths.Hole
	}
	return values[0]
}

func (j *justfile) depend(head *justTokens, parameters scope, at line) {
	for len(*head) > 0 && !head.is("&&") {
		var args [][]string
		enclosed := head.skip("(")
		name := head.take().text
		for enclosed && len(*head) > 0 && !head.skip(")") && j.Budget.Spend(budget.Word) {
			args = append(args, j.evaluate(head, parameters, at, j.expression))
		}
		if _, found := j.call(name, args); !found {
			j.notFound(at.file, name)
		}
	}
}

func (j *justfile) folder(r *recipe) string {
	if r.has("no-cd") || j.isSet("no-cd") {
		return j.Dir
	}
	dir := j.locate(path.Dir(j.file), j.setting("working-directory"))
	for _, given := range j.values("-d --working-directory") {
		dir = paths.Join(j.Dir, given)
	}
	return j.locate(dir, r.attributes["working-directory"])
}

func (j *justfile) steps(r *recipe, parameters scope, step script.Step) {
	exported := j.exported
	if j.isSet("export") {
		exported = j.order
	}
	for _, name := range exported {
		step.Env = append(step.Env, name+"="+only(j.variants(func() string { return j.variable(name) })))
	}
	body, isScript := slices.Clone(r.body), r.has("script")
	for i := range body {
		indent := len(r.body[0].text) - len(strings.TrimLeft(r.body[0].text, " \t"))
		body[i].text = strings.TrimPrefix(body[i].text, r.body[0].text[:indent])
	}
	interpreter := cmp.Or(r.attributes["script"], j.setting("script-interpreter"))
	if isScript = isScript || len(body) > 0 && strings.HasPrefix(body[0].text, "#!"); !isScript {
		interpreter = j.setting("shell")
	} else if len(body) > 0 {
		var whole []string
		for _, l := range body {
			whole = append(whole, l.text)
		}
		body[0].text, body = strings.Join(whole, "\n"), body[:1]
	}
	for _, l := range body {
		for _, text := range j.variants(func() string { return j.fill(l.text, parameters, l) }) {
			step.Text, step.File, step.Line = strings.TrimLeft(text, "@- \t"), l.file, l.number
			if step.Language = script.Interpreter(text); !strings.HasPrefix(text, "#!") {
				step.Language = script.Interpreter("#!" + interpreter)
			}
			j.add(step)
		}
	}
}

func (j *justfile) everything() {
	unknown := [][]string{{paths.Hole}}
	for _, r := range j.all {
		j.run(r, nil)
		j.run(r, slices.Repeat(unknown, len(r.head)))
	}
	for _, name := range slices.Sorted(maps.Keys(j.modules)) {
		if module := j.submodule(name); !module.done["everything"] {
			module.done["everything"] = true
			module.everything()
		}
	}
}
