package script

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// A justfile is what just knows of one module.
type justfile struct {
	Disk
	call *Call
	plan *Plan
	dir  string

	expressions map[string]recipeLine // of its variables, and of its settings as "set NAME"
	values      map[string]string
	exported    []string
	computed    []string // the variables that run a command, which just does whether they are used or not
	recipes     map[string]*recipe
	aliases     map[string]string
	modules     map[string]string // their folders or files
	first       *recipe
	done        map[string]bool
	depth       int
}

type recipe struct {
	source
	head       []token           // its parameters, a colon, and its dependencies
	attributes map[string]string // with the first argument of each
	body       []recipeLine
}

const justfiles = "justfile Justfile .justfile JUSTFILE"

func (d Disk) justfile(c Call) (plan Plan) {
	if c.Use.OnlyReports() || c.Use.Has(program.Command) {
		return Plan{Found: true}
	}
	var words []string
	if at := c.task(); at > 0 {
		words = c.Words[at:]
	}
	file := ""
	for dir := range d.upward(c.Dir) {
		if file, _ = d.find(dir, justfiles); file != "" {
			break
		}
	}
	for _, name := range c.withRole(program.Runs) {
		file = paths.Join(c.Dir, name)
	}
	if file != "" {
		plan.Found = true
		d.module(&c, &plan, file, 0).invoke(words)
	}
	return plan
}

func (d Disk) module(c *Call, plan *Plan, file string, depth int) *justfile {
	j := &justfile{
		Disk: d, call: c, plan: plan, dir: path.Dir(file), depth: depth, expressions: map[string]recipeLine{}, values: map[string]string{},
		recipes: map[string]*recipe{}, aliases: map[string]string{}, modules: map[string]string{}, done: map[string]bool{},
	}
	j.read(file)
	return j
}

// invoke follows the words of a command line: variables, then recipes with their arguments.
func (j *justfile) invoke(words []string) {
	for len(words) > 0 && strings.Contains(words[0], "=") {
		name, value, _ := strings.Cut(words[0], "=")
		j.values[name], words = value, words[1:]
	}
	if j.variable("set lazy") != "true" {
		for _, name := range j.computed {
			j.variable(name)
		}
	}
	if len(words) == 0 && j.first != nil {
		j.run(j.first, nil)
	}
	for len(words) > 0 {
		name, below, _ := strings.Cut(cmp.Or(j.aliases[words[0]], words[0]), "::")
		switch place := j.modules[name]; {
		case j.recipes[name] != nil:
			words = j.run(j.recipes[name], words[1:])
		case place != "" && j.depth < maxIncludes:
			file, _ := j.find(path.Dir(place), strings.ReplaceAll("X X.just X/mod.just X/justfile X/Justfile", "X", path.Base(place)))
			j.module(j.call, j.plan, file, j.depth+1).invoke(append(strings.Fields(below), words[1:]...))
			return
		default:
			j.plan.Found = false
			return
		}
	}
}

// run adds the steps of a recipe and its dependencies, and returns the arguments that it does not take.
func (j *justfile) run(r *recipe, args []string) (rest []string) {
	if !j.Budget.Spend((len(r.head) + len(r.body)) * budget.Word) {
		return nil
	}
	c, scope := &cursor{r.head}, map[string]string{}
	var given, env []string
	for rest = args; !c.done() && !c.skip(":"); {
		variadic := c.skip("+ *")
		name, exported := strings.CutPrefix(c.take().text, "$")
		n := min(1, len(rest))
		if variadic {
			n = len(rest)
		}
		value := strings.Join(rest[:n], " ")
		if c.skip("=") {
			if fallback := j.value(c, scope, r.source); n == 0 {
				value, given = fallback, append(given, fallback)
			}
		}
		if scope[name], given, rest = value, append(given, rest[:n]...), rest[n:]; exported || j.variable("set export") == "true" {
			env = append(env, name+"="+value)
		}
	}
	key := fmt.Sprint(r.source, given)
	if j.done[key] || !j.Budget.Spend(10*budget.Command+len(key)*budget.Byte+len(j.exported)*budget.Kept) {
		return rest
	}
	j.done[key] = true
	before := slices.IndexFunc(append(slices.Clip(c.tokens), token{kind: signToken, text: "&&"}), func(t token) bool { return t.is("&&") })
	j.depend(c.tokens[:before], scope, r.source)
	j.steps(r, scope, Step{Dir: j.folder(r), Env: env, Args: given})
	j.depend(c.tokens[before:], scope, r.source)
	return rest
}

func (j *justfile) depend(dependencies []token, scope map[string]string, at source) {
	for _, t := range dependencies {
		c := &cursor{[]token{t}}
		if t.is("(") {
			c.tokens = t.children
		}
		r := j.recipes[c.take().text]
		var args []string
		for !c.done() {
			args = append(args, j.expression(c, scope, at))
		}
		if r != nil {
			j.run(r, args)
		}
	}
}

func (j *justfile) folder(r *recipe) string {
	if r.has("no-cd") {
		return j.call.Dir
	}
	dir := paths.Join(j.dir, j.variable("set working-directory"))
	for _, given := range j.call.values("-d --working-directory") {
		dir = paths.Join(j.call.Dir, given)
	}
	return path.Clean(paths.Join(dir, r.attributes["working-directory"]))
}

func (j *justfile) steps(r *recipe, scope map[string]string, step Step) {
	for _, name := range j.exported {
		step.Env = append(step.Env, name+"="+j.variable(name))
	}
	var lines []string
	for _, line := range r.body {
		value := func(text string) string { return j.expression(&cursor{j.tokens(text)}, scope, line.source) }
		lines = append(lines, interpolate(line.text, value))
	}
	lines = dedent(lines)
	if len(lines) > 0 && (strings.HasPrefix(lines[0], "#!") || r.has("script")) { // one script, not a line at a time
		var readable bool
		step.Text, step.File, step.Line = strings.Join(lines, "\n"), r.file, r.body[0].line
		if step.Language, readable = Interpreter(step.Text); readable {
			j.plan.Steps = append(j.plan.Steps, step)
		}
		return
	}
	for i, line := range lines {
		if step.Text, step.File, step.Line = strings.TrimLeft(line, "@- \t"), r.file, r.body[i].line; step.Text != "" {
			j.plan.Steps = append(j.plan.Steps, step)
		}
	}
}

// interpolate fills in each {{...}} of a text.
func interpolate(text string, value func(string) string) string {
	var out strings.Builder
	for {
		before, rest, _ := strings.Cut(text, "{{")
		if after, escaped := strings.CutPrefix(rest, "{{"); escaped {
			out.WriteString(before + "{{")
			text = after
			continue
		}
		inside, after, found := strings.Cut(rest, "}}")
		if !found {
			return out.String() + text
		}
		out.WriteString(before + value(inside))
		text = after
	}
}
