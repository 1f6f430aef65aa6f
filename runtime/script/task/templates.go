package task

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/document"
	"toolgate/runtime/paths"
	"toolgate/runtime/wordlist"
)

// variables are those of a Taskfile or of mise, each with the values that it may have.
type variables map[string][]string

// with returns a copy with more laid over it.
func (v variables) with(more variables) variables {
	all := make(variables, len(v)+len(more))
	maps.Copy(all, v)
	maps.Copy(all, more)
	return all
}

// define returns the run's variables with those of a table, and adds the commands that compute any.
// One that the command line gives keeps that value too, since runners differ on which wins.
func (t *taskRun) define(table *document.Node) variables {
	defer func(outer variables) { t.variables = outer }(t.variables)
	if table == nil || !t.Budget.Spend(len(t.variables)*budget.Word) {
		return t.variables
	}
	t.variables = t.variables.with(nil)
	for _, member := range table.Members() {
		values := []string{paths.Hole}
		if command := member.Get("sh"); command != nil {
			step := t.step
			for _, text := range t.texts(command.Text) {
				step.Text, step.Line = captured(text), command.Line
				t.add(step)
			}
		} else if ref := member.Get("ref"); ref != nil {
			values = t.texts("{{" + ref.Text + "}}")
		} else if !member.IsMap && t.Budget.Spend(len(member.Items)*budget.Word) {
			values = t.texts(strings.Join(member.Strings(), " "))
		}
		for i := range values {
			values[i] = shown(member.Key, values[i])
		}
		t.variables[member.Key] = values
	}
	return t.variables
}

// environment returns the task's, with the variables of a table. One with several values is unknown.
func (t *taskRun) environment(table *document.Node) []string {
	values, env := t.define(table), slices.Clip(t.task.env)
	for _, member := range table.Members() {
		env = append(env, member.Key+"="+only(values[member.Key]))
	}
	return env
}

// passed returns the variables that a call of another task is given.
func (t *taskRun) passed(table *document.Node) variables {
	all, passed := t.define(table), variables{}
	for _, member := range table.Members() {
		passed[member.Key] = all[member.Key]
	}
	return passed
}

// items returns what a loop runs over.
func (t *taskRun) items(loop *document.Node) (items []string) {
	for _, text := range loop.Strings() {
		items = append(items, t.texts(text)...)
	}
	for _, value := range t.variables[loop.Get("var").String()] {
		separator := cmp.Or(loop.Get("split").String(), " ")
		items = append(items, strings.Fields(strings.ReplaceAll(value, separator, " "))...)
	}
	if items == nil || loop.Text != "" {
		return []string{paths.Hole}
	}
	return items
}

// texts returns what a template may give.
func (t *taskRun) texts(template string) []string {
	template = strings.ReplaceAll(strings.ReplaceAll(template, "{% ", "{{"), " %}", "}}") // as mise writes them
	return t.variants(func() string {
		if !t.Budget.Spend(budget.Word + len(template)*budget.Byte) {
			return paths.Hole
		}
		return t.fill(template)
	})
}

// fill takes one way through a template's conditions and loops.
func (t *taskRun) fill(template string) string {
	var out strings.Builder
	var skips []bool // for each open block
	for template != "" && t.Budget.Spend(budget.Word+len(skips)) {
		text, rest, _ := strings.Cut(template, "{{")
		action, rest, isAction := strings.Cut(rest, "}}")
		template = rest
		words, last := append(strings.Fields(strings.Trim(action, "-")), ""), len(skips)-1
		isTaken := !slices.Contains(skips, true)
		switch {
		case wordlist.Has("if range with for", words[0]):
			skips = append(skips, t.pick(action, 2) == 1)
		case wordlist.Has("else elif", words[0]) && last >= 0:
			skips[last] = !skips[last] || len(words) > 2 && t.pick(action, 2) == 1
		case wordlist.Has("end endif endfor", words[0]) && last >= 0:
			skips = skips[:last]
		case isAction && isTaken:
			text += t.action(action)
		}
		if isTaken {
			out.WriteString(text)
		}
	}
	return out.String()
}

// action returns the value of {{.NAME}}. Any other action is unknown, or one of the variables and texts in it.
func (t *taskRun) action(action string) string {
	var values []string
	tokens, _ := cutStatement("(" + strings.Trim(action, "-") + ")")
	for _, token := range tokens {
		if token.quote == 0 {
			values = append(values, t.valuesOf(token.text)...)
		} else if strings.Trim(token.text, "/.~ ") != "" {
			values = append(values, token.text)
		}
	}
	isPlain := len(tokens) <= 5 && !strings.ContainsAny(action, "|\"") || strings.Contains(action, "default")
	if values == nil || !isPlain {
		values = append(values, paths.Hole)
	}
	value := values[t.pick(action, len(values))]
	if !t.Budget.Spend((len(values)+len(tokens))*budget.Word + len(value)*budget.Byte) {
		return paths.Hole
	}
	return value
}

// valuesOf returns those of a variable. Task takes the environment's too.
func (t *taskRun) valuesOf(name string) []string {
	values := t.variables[name]
	if given := t.given[name]; given != nil && only(values) != given[0] {
		return append(given[:1:1], values...)
	}
	if value, set := t.Getenv(name); set && values == nil {
		return []string{value}
	}
	return values
}
