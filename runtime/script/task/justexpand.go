package task

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
	"toolgate/runtime/script"
)

// evaluate reads an expression or a value, and returns the texts that it may have.
func (j *justfile) evaluate(t *justTokens, s scope, at line, read func(*justTokens, scope, line) string) []string {
	start := *t
	return j.variants(func() string {
		*t = start
		return read(t, s, at)
	})
}

// fill fills in each {{...}} of a text.
func (j *justfile) fill(text string, s scope, at line) string {
	var out strings.Builder
	for j.Budget.Spend(budget.Word) {
		before, rest, _ := strings.Cut(text, "{{")
		inside, after, found := strings.Cut(rest, "}}")
		if unescaped, ok := strings.CutPrefix(rest, "{{"); ok {
			before, after = before+"{{", unescaped
		} else if found {
			tokens, _ := cutStatement("(" + inside + ")")
			before += j.expression(&tokens, s, at)
		} else {
			break
		}
		j.Budget.Spend((len(before) + len(inside)) * stepsPerMakeByte)
		out.WriteString(before)
		text = after
	}
	j.Budget.Spend(len(text) * budget.Byte)
	return out.String() + text
}

func (j *justfile) variable(name string) string {
	e, defined := j.expressions[name]
	if !defined || j.busy[name] || !j.Budget.Spend(budget.Command) {
		return paths.Hole
	}
	j.busy[name] = true
	defer delete(j.busy, name)
	return shown(name, j.expression(&e.tokens, nil, e.line))
}

// setting returns a setting's value, or the first item of its list.
func (j *justfile) setting(name string) string {
	e := j.expressions["set "+name]
	if e.tokens.skip("["); e.tokens == nil || e.tokens.is("true false") {
		return e.tokens.take().text
	}
	return j.expression(&e.tokens, nil, e.line)
}

func (j *justfile) isSet(name string) bool { return j.setting(name) == "true" }

func (j *justfile) expression(t *justTokens, s scope, at line) string {
	value := j.value(t, s, at)
	for t.is("+ / || &&") && j.Budget.Spend(len(value)*budget.Byte) {
		key := fmt.Sprint(at.file, at.number, len(*t))
		switch operator, right := t.take().text, j.value(t, s, at); {
		case operator == "+" || operator == "/":
			value += strings.TrimPrefix(operator, "+") + right
		case value == "" || j.pick(key, 2) == 1:
			value = right
		}
	}
	return value
}

func (j *justfile) value(t *justTokens, s scope, at line) string {
	if !j.enter() {
		*t = nil
		return paths.Hole
	}
	defer j.leave()
	token := t.take()
	switch {
	case token.quote == '`':
		return j.function("shell", []string{token.text}, at)
	case token.quote != 0:
		return j.fill(token.text, s, at)
	case token.text == "/":
		return "/" + j.value(t, s, at)
	case token.text == "(" || token.text == "{":
		defer t.skip(") }")
		return j.expression(t, s, at)
	case token.text == "if":
		return j.conditional(t, s, at)
	case s[token.text] != nil:
		return s[token.text][j.pick(token.text, len(s[token.text]))]
	case t.skip("("):
		var args []string
		for len(*t) > 0 && !t.skip(")") {
			args = append(args, j.expression(t, s, at))
			t.skip(",")
		}
		return j.function(token.text, append(args, "", ""), at)
	}
	return j.variable(token.text)
}

// conditional reads what follows the if of: if a == b { c } else if d != e { f } else { g }.
func (j *justfile) conditional(t *justTokens, s scope, at line) string {
	key := fmt.Sprint(at.file, at.number, len(*t))
	left := j.expression(t, s, at)
	operator := t.take().text
	right := j.expression(t, s, at)
	branches := [2]string{j.value(t, s, at)}
	if t.skip("else") {
		branches[1] = j.value(t, s, at)
	}
	if left == "" && right == "" && operator == "!=" { // if dir != "" { dir } else { "build" }
		return branches[1]
	}
	if left == "" && right == "" && operator == "==" {
		return branches[0]
	}
	return branches[j.pick(key, 2)]
}

func (j *justfile) function(name string, args []string, at line) string {
	switch name {
	case "shell":
		if text := captured(args[0]); !j.done[text] {
			j.done[text] = true
			j.add(script.Step{Text: text, File: at.file, Line: at.number, Dir: path.Dir(j.file)})
		}
		return paths.Hole
	case "env", "env_var", "env_var_or_default":
		value, set := j.Getenv(args[0])
		if set && !paths.HasHole(value) || !set && args[1] != "" && !j.isSet("dotenv-load") {
			return cmp.Or(value, args[1])
		}
		return [...]string{"${" + args[0] + "}", cmp.Or(args[1], paths.Hole)}[j.pick(args[0], 2)]
	case "justfile_directory", "justfile_dir", "source_directory", "source_dir":
		return path.Dir(j.file)
	case "invocation_directory", "invocation_dir":
		return j.Dir
	case "home_directory", "home_dir":
		return j.Home
	case "just_executable":
		return "just"
	case "quote":
		return quote(args[:1])[1:]
	}
	// Most functions return their first argument, or much of it: trim, replace, require.
	if strings.Trim(args[0], "/.") == "" || strings.HasPrefix(args[0], "/") {
		return paths.Hole
	}
	return [...]string{args[0], paths.Hole}[j.pick(name, 2)]
}
