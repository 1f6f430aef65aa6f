package script

import (
	"cmp"
	"runtime"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
	"toolgate/runtime/wordlist"
)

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
		return j.conditional(c, scope, at)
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

// conditional reads what follows the if of: if a == b { c } else if d != e { f } else { g }.
func (j *justfile) conditional(c *cursor, scope map[string]string, at source) string {
	defer func() { c.tokens = nil }()
	for unsure := false; !c.done(); c.skip("else") {
		holds, known := true, true
		if c.skip("if"); !c.at(0).is("{") {
			left, operator := j.expression(c, scope, at), c.take().text
			c.skip("~")
			right := j.expression(c, scope, at)
			holds, known = left == right == (operator == "=="), wordlist.Has("== !=", operator) && !strings.ContainsAny(left+right, paths.Hole+"$")
		}
		if branch := c.take(); holds || !known {
			value := j.expression(&cursor{branch.children}, scope, at) // for the commands that it may run, too
			if unsure = unsure || !known; !unsure {
				return value
			}
		}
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
	case "os":
		return systemName(runtime.GOOS)
	case "just_executable":
		return "just"
	case "quote":
		return quote(args[:1])[1:]
	}
	return paths.Hole
}
