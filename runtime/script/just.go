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
	"toolgate/runtime/wordlist"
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
	recipes     map[string]*recipe
	aliases     map[string]string
	modules     map[string]string // their folders or files
	first       *recipe
	done        map[string]bool
	depth       int
}

type recipe struct {
	source
	head       []token // its parameters, a colon, and its dependencies
	attributes string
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

// tokens reads an expression. But for its backticks, which become a call of shell, that is Python.
func (j *justfile) tokens(text string) []token {
	if !j.Budget.Spend(budget.Word + len(text)*stepsPerCodeByte) {
		return nil
	}
	parts := strings.Split(strings.ReplaceAll(text, "```", "`"), "`")
	for i := 1; i < len(parts)-1; i += 2 {
		parts[i] = `shell(r'''` + parts[i] + ` ''')`
	}
	l := lexer{dialect: python, rest: strings.Join(parts, "") + "\n)", dashes: true}
	return l.tokens(')')
}

func (j *justfile) read(file string) {
	text := j.text("/", file)
	if j.depth++; j.depth > maxIncludes || !j.Budget.Spend(len(text)*stepsPerMakeByte) {
		text = ""
	}
	var open *recipe
	var attributes string
	for number := 1; text != ""; {
		var line string
		line, text = cutLine(text)
		at := source{file, number}
		number += 1 + strings.Count(line, "\n")
		word, rest := cutWord(line)
		name, expression, assigns := strings.Cut(line, ":=")
		switch name = strings.TrimSpace(name); {
		case word == "" && open != nil:
			open.body = append(open.body, recipeLine{at, line})
		case word == "" || line[0] == '#':
		case line[0] == '[':
			attributes = attributes[max(0, len(attributes)-maxText):] + line
			j.Budget.Spend(len(attributes))
		case word == "alias" && assigns:
			j.aliases[strings.TrimSpace(name[len(word):])] = strings.TrimSpace(expression)
		case word == "set" && (assigns || !strings.Contains(line, ":")):
			j.expressions[name] = recipeLine{at, cmp.Or(expression, "'true'")}
		case assigns && !strings.ContainsAny(name, ":="):
			if word == "export" {
				name = strings.TrimSpace(name[len(word):])
				j.exported = append(j.exported, name)
			}
			j.expressions[name], open = recipeLine{at, expression}, nil
		case wordlist.Has("import import?", word) && !strings.Contains(line, ":"):
			j.read(paths.Join(path.Dir(file), strings.Trim(rest, `"'`)))
		case wordlist.Has("mod mod?", word) && !strings.Contains(line, ":"):
			name, rest = cutWord(rest)
			j.modules[name] = paths.Join(path.Dir(file), cmp.Or(strings.Trim(rest, `"'`), name))
		default:
			head := j.tokens(strings.TrimPrefix(line, "@"))
			open, attributes = &recipe{source: at, head: head[min(1, len(head)):], attributes: attributes}, ""
			if j.recipes[(&cursor{head}).at(0).text] = open; j.first == nil || strings.Contains(open.attributes, "default") {
				j.first = open
			}
		}
	}
	j.depth--
}

// invoke follows the words of a command line: variables, then recipes with their arguments.
func (j *justfile) invoke(words []string) {
	for len(words) > 0 && strings.Contains(words[0], "=") {
		name, value, _ := strings.Cut(words[0], "=")
		j.values[name], words = value, words[1:]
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
	if strings.Contains(r.attributes, "no-cd") {
		return j.call.Dir
	}
	dir := paths.Join(j.dir, j.variable("set working-directory"))
	for _, given := range j.call.values("-d --working-directory") {
		dir = paths.Join(j.call.Dir, given)
	}
	if _, value, ok := strings.Cut(r.attributes, "working-directory"); ok {
		value, _, _ = strings.Cut(value, "]")
		dir = paths.Join(dir, strings.Trim(value, `:() "'`))
	}
	return path.Clean(dir)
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
	if len(lines) > 0 && (strings.HasPrefix(lines[0], "#!") || strings.Contains(r.attributes, "script")) { // one script, not a line at a time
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
		inside, after, found := strings.Cut(rest, "}}")
		if !found {
			return out.String() + text
		}
		if text = after; strings.HasPrefix(rest, "{{") {
			out.WriteString(before + inside + "}}")
		} else {
			out.WriteString(before + value(inside))
		}
	}
}

func (j *justfile) variable(name string) string {
	value, known := j.values[name]
	expression, defined := j.expressions[name]
	if !known && defined && j.depth < maxIncludes {
		j.values[name] = paths.Hole // if it refers to itself
		j.depth++
		value = j.expression(&cursor{j.tokens(expression.text)}, nil, expression.source)
		j.values[name], j.depth = value, j.depth-1
	} else if !known && !strings.HasPrefix(name, "set ") {
		return paths.Hole
	}
	return value
}

func (j *justfile) expression(c *cursor, scope map[string]string, at source) string {
	for value := j.value(c, scope, at); j.Budget.Spend(budget.Word + len(value)*budget.Byte); value += j.value(c, scope, at) {
		if !c.at(0).among("+ /") {
			return value
		}
		value += strings.TrimPrefix(c.take().text, "+")
	}
	return paths.Hole
}

func (j *justfile) value(c *cursor, scope map[string]string, at source) string {
	t := c.take()
	switch value, isParameter := scope[t.text]; {
	case t.kind == stringToken:
		return t.text
	case t.is("("):
		return j.expression(&cursor{t.children}, scope, at)
	case t.is("if"):
		c.tokens = nil
	case t.kind == nameToken && c.at(0).is("(") && !isParameter:
		var args []string
		for _, part := range split(c.take().children) {
			args = append(args, j.expression(&cursor{part}, scope, at))
		}
		return j.function(t.text, append(args, "", ""), at)
	case isParameter:
		return value
	case t.kind == nameToken:
		return j.variable(t.text)
	}
	return paths.Hole
}

func (j *justfile) function(name string, args []string, at source) string {
	switch name {
	case "shell":
		j.plan.Steps = append(j.plan.Steps, Step{Text: captured(args[0]), File: at.file, Line: at.line, Dir: j.dir})
	case "env", "env_var", "env_var_or_default":
		if value, set := j.call.Getenv(args[0]); set || args[1] != "" && j.variable("set dotenv-load") == "" {
			return cmp.Or(value, args[1])
		}
		return "${" + args[0] + "}"
	case "justfile_directory", "justfile_dir", "source_directory":
		return j.dir
	case "invocation_directory":
		return j.call.Dir
	case "home_directory", "home_dir":
		return j.Home
	case "just_executable":
		return "just"
	case "quote":
		return quote(args[:1])[1:]
	}
	return paths.Hole
}
