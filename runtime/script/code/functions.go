package code

import (
	"fmt"
	"slices"

	"toolgate/runtime/wordlist"
)

// A function is one that the program defines. Its body is first read with its parameters unknown.
type function struct {
	parameters, body []token
	scope            *scope
}

// An ownCall is one of a name that no library has.
type ownCall struct {
	name  string
	args  []value
	depth int // how many calls lead to it
}

func (r *reader) noteFunction(name string, parameters, body []token) {
	if c := (&cursor{parameters}); c.skip("self cls") {
		c.skip(",")
		parameters = c.tokens
	}
	r.functions[name] = append(r.functions[name], function{parameters, body, r.scope})
}

// noteCall notes a call that the library does not know, and what its name says that it can start.
func (r *reader) noteCall(name string, args []value) {
	r.starts = r.starts || wordlist.Has(runningNames, name)
	r.queries = r.queries || wordlist.Has(queryingNames, name) && len(args) > 0
	if slices.ContainsFunc(args, func(v value) bool { return v.texts != nil || v.items != nil || v.secrets != nil }) {
		r.calls = append(r.calls, ownCall{name, args, r.callDepth})
	}
}

// maxCalls is how deep the program's calls of its own functions are followed. Past it, its literals count.
const maxCalls = 3

// followCalls reads each function again with the arguments that it is given: def run(c) with run("git push").
func (r *reader) followCalls() {
	seen := map[string]bool{}
	for i := 0; i < len(r.calls); i++ {
		call := r.calls[i]
		if r.functions[call.name] == nil || call.depth == maxCalls || !r.affordsValue(&value{items: call.args}) {
			continue
		}
		key := fmt.Sprint(call.name, call.args)
		for _, f := range r.functions[call.name] {
			if !seen[key] && r.Budget.Spend(count(f.body)*stepsPerToken) {
				r.scope, r.callDepth = f.scope, call.depth+1
				r.function(f.parameters, call.args, func() value { return r.statements(f.body) })
			}
		}
		seen[key] = true
	}
}

const stepsPerToken = 4 * stepsPerCodeByte

func count(tokens []token) int {
	n := len(tokens)
	for i := range tokens {
		n += count(tokens[i].children)
	}
	return n
}

// function reads a body, in which the parameters have the values given or are unknown.
func (r *reader) function(parameters []token, args []value, body func() value) (result value) {
	outer := r.returns
	r.returns = nil
	r.within(true, func() {
		for i, parameter := range split(parameters) {
			c := &cursor{parameter}
			arg, _ := argument(args, i, c.at(0).text)
			if c.skip("* ...") && args != nil {
				rest := slices.Clone(args[min(i, len(args)):])
				arg = listOf(slices.DeleteFunc(rest, func(v value) bool { return v.key != "" }))
			}
			r.assignOne(parameter, arg, true)
		}
		if r.enter() {
			result = r.use(body())
			r.depth--
		}
	})
	result.files, r.returns = merged(result.files, r.returns), outer
	return result
}

// body reads the statement that a function begins with, and notes the function.
func (r *reader) body(c *cursor, name string, parameters []token, args []value) value {
	start := c.tokens
	result := r.function(parameters, args, func() value { return r.statement(c) })
	if name != "" && r.callDepth == 0 {
		r.noteFunction(name, parameters, start[:len(start)-len(c.tokens)])
	}
	return result
}
