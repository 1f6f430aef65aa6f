package script

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// A makefile is what make knows once it has read its files.
type makefile struct {
	Disk
	call Call
	Plan

	variables  map[string]*variable
	exported   []string
	rules      map[string]*rule
	patterns   []*rule
	goal       string // the first target
	incomplete bool   // a file could not be read, so a variable that is not defined may be
	building   bool   // the files have been read
	prefix     string // what the lines of a recipe begin with

	// Under a condition that cannot be decided, such as ifeq ($(shell uname),Linux), a variable may get a second value.
	unsure     bool // the line is under one
	forked     bool // a variable has got one
	keepsFirst bool // it keeps the first all the same

	place source // of the line that is being read or expanded
	depth int
	chain int             // of the targets that are being made
	asked map[string]bool // the commands of $(shell) so far
}

type source struct {
	file string
	line int
}

type variable struct {
	text      string
	expanded  bool
	fixed     bool // by override, or by the command line
	given     bool // by the command line, which beats even a target's own value
	expanding bool
}

type rule struct {
	target        string
	prerequisites []string
	orderOnly     []string // those after |
	stem          string   // of a static pattern rule: a for a.o: %.o: %.c
	recipe        []recipeLine
	assignments   []recipeLine // that hold while it is made
	uses          int
}

type recipeLine struct {
	source
	text string
}

// builtinVariables are make's own.
const builtinVariables = "MAKE=make CC=cc CXX=g++ CPP=cpp AR=ar SHELL=/bin/sh MAKELEVEL=0"

// makefile returns the steps of a call. Where a variable has two values, it returns those of both.
func (d Disk) makefile(c Call) Plan {
	m := d.runMake(c, false)
	if !m.forked {
		return m.Plan
	}
	key := func(s Step) string { return s.Text + "\n" + strings.Join(s.Env, "\n") }
	seen := map[string]bool{}
	for _, step := range m.Steps {
		seen[key(step)] = true
	}
	for _, step := range d.runMake(c, true).Steps {
		if !seen[key(step)] {
			m.Steps = append(m.Steps, step)
		}
	}
	return m.Plan
}

func (d Disk) runMake(c Call, keepsFirst bool) *makefile {
	m := &makefile{
		Disk: d, call: c, prefix: "\t", keepsFirst: keepsFirst,
		variables: map[string]*variable{}, rules: map[string]*rule{}, asked: map[string]bool{},
	}
	for pair := range strings.FieldsSeq(builtinVariables) {
		name, text, _ := strings.Cut(pair, "=")
		m.set(name, text)
	}
	var goals []string
	for _, word := range c.withRole(program.Task) {
		if name, text, ok := strings.Cut(word, "="); ok {
			name = strings.TrimRight(name, ":+?")
			m.variables[name], m.exported = &variable{text: text, fixed: true, given: true}, append(m.exported, name)
		} else if strings.Trim(word, "0123456789") != "" { // else it is the value of -j
			goals = append(goals, word)
		}
	}
	m.set("RM", "rm -f")
	m.set("MAKEFILE_LIST", "")
	m.set("CURDIR", c.Dir)
	m.set("MAKECMDGOALS", strings.Join(goals, " "))
	for _, text := range c.withRole(program.Code) {
		m.read("", text)
	}
	files := c.withRole(program.Runs)
	if file, _ := d.find(c.Dir, "GNUmakefile makefile Makefile"); files == nil {
		files = []string{strings.TrimPrefix(file, c.Dir+"/")}
	}
	for _, file := range files {
		m.Found = m.include(file)
	}
	if goals == nil {
		goals = []string{cmp.Or(strings.TrimSpace(m.variable(".DEFAULT_GOAL", true)), m.goal)}
	}
	m.building = true
	for _, goal := range goals {
		m.Found = (c.Use.OnlyReports() || m.build(goal)) && m.Found
	}
	return m
}

func (m *makefile) set(name, text string) {
	if v := m.variables[name]; v == nil || !v.fixed {
		m.variables[name] = &variable{text: text, expanded: true}
	}
}

// maxIncludes is how deep files may include each other, and variables refer to each other.
const maxIncludes = 50

func (m *makefile) include(name string) bool {
	text := m.text(m.call.Dir, name)
	if text == "" || strings.HasPrefix(text, "# CMAKE generated file") { // which only compiles, in a great many steps
		m.incomplete = m.incomplete || m.exists(name) || paths.HasHole(name)
		return false
	}
	m.set("MAKEFILE_LIST", strings.TrimSpace(m.variable("MAKEFILE_LIST", true)+" "+name))
	m.read(paths.Join(m.call.Dir, name), text)
	return true
}

func (m *makefile) ruleFor(target string) *rule {
	target = strings.TrimPrefix(target, "./")
	r := m.rules[target]
	if r == nil {
		r = &rule{target: target}
		if m.rules[target] = r; strings.Contains(target, "%") {
			m.patterns = append(m.patterns, r)
		}
	}
	return r
}

// maxChain bounds the stack.
const maxChain = 50_000

// maxPatternUses is how often a rule such as %.o: %.c is followed. It does the same to each file.
const maxPatternUses = 4

// build adds the steps of a target after those of its prerequisites, and reports whether it has a rule.
func (m *makefile) build(target string) bool {
	target = strings.TrimPrefix(target, "./")
	own := m.rules[target]
	if own != nil && own.uses > 0 || !m.Budget.Spend(budget.Command+len(m.patterns)*budget.Byte) {
		return true
	}
	for _, r := range m.patterns {
		if _, ok := stemOf(r.target, target); ok && r.assignments != nil {
			defer m.assignFor(r)()
		}
	}
	if own != nil {
		if own.assignments != nil {
			defer m.assignFor(own)()
		}
		m.follow(own, target, own.stem)
	}
	if own != nil && own.recipe != nil {
		return true
	}
	found := own != nil
	for _, r := range m.patterns {
		// A rule for % alone takes the goals that have no other.
		if stem, ok := stemOf(r.target, target); ok && (r.target != "%" || !found && !m.exists(target)) {
			if found = true; r.uses < maxPatternUses {
				m.follow(r, target, stem)
			}
		}
	}
	if last := m.rules[".DEFAULT"]; last != nil && !found && !m.exists(target) {
		found = true
		m.follow(last, target, "")
	}
	return found
}

func (m *makefile) exists(target string) bool { return m.Locate(m.call.Dir, target).Exists }

// assignFor makes the assignments that hold while a target is made, as in debug: FLAGS += -g. It returns what undoes them.
func (m *makefile) assignFor(r *rule) (undo func()) {
	before := map[string]*variable{}
	for _, assignment := range r.assignments {
		name, _, _, _ := cutAssignment(assignment.text)
		if _, saved := before[name]; !saved {
			before[name] = m.variables[name]
		}
		if m.place = assignment.source; m.Budget.Spend(budget.Word) {
			m.assign(assignment.text, before[name] != nil && !before[name].given)
		}
	}
	return func() { maps.Copy(m.variables, before) }
}

func (m *makefile) follow(r *rule, target, stem string) {
	if r.uses++; m.chain == maxChain {
		m.Budget.Exhaust()
	}
	m.chain++
	defer func() { m.chain-- }()
	prerequisites := slices.Concat(r.prerequisites, r.orderOnly)
	for i := range prerequisites {
		prerequisites[i] = strings.Replace(prerequisites[i], "%", stem, 1)
		m.build(prerequisites[i])
	}
	if r.recipe == nil || len(prerequisites) == 0 && m.isUpToDate(target) {
		return
	}
	all, seen := strings.Join(prerequisites[:len(r.prerequisites)], " "), map[string]bool{}
	first, _ := cutWord(all)
	if r.target == ".DEFAULT" {
		first = target
	}
	each := m.eachWord(all, func(word string) string {
		if seen[word] {
			return ""
		}
		seen[word] = true
		return word
	})
	for _, automatic := range [][2]string{{"@", target}, {"*", stem}, {"<", first}, {"^", each}, {"+", all}, {"?", each}} {
		m.set(automatic[0], automatic[1])
	}
	m.place = r.recipe[0].source
	var env []string
	for _, name := range m.exported {
		if m.variables[name] != nil && m.Budget.Spend(budget.Kept) {
			env = append(env, name+"="+m.variable(name, false))
		}
	}
	for i, line := range r.recipe {
		m.place = line.source
		for j, command := range commandsOf(m.expand(line.text)) {
			if last := len(m.Steps) - 1; i+j > 0 && last >= 0 && m.rules[".ONESHELL"] != nil && m.Budget.Spend(len(m.Steps[last].Text)) {
				m.Steps[last].Text += "\n" + command
			} else {
				m.Steps = append(m.Steps, Step{Text: command, File: line.file, Line: line.line, Dir: m.call.Dir, Env: env})
			}
		}
	}
}

// isUpToDate is true of a file that is there, such as a tool that the recipe would download.
func (m *makefile) isUpToDate(target string) bool {
	if !m.exists(target) || m.call.has("-B --always-make") {
		return false
	}
	phony := m.rules[".PHONY"]
	return phony == nil || m.Budget.Spend(len(phony.prerequisites)*budget.Scan) && !slices.Contains(phony.prerequisites, target)
}

// commandsOf splits a line of a recipe that a variable has made several, and takes the @ and - off each.
func commandsOf(text string) (commands []string) {
	for text != "" {
		var command string
		command, text = cutLine(text)
		if command = strings.TrimLeft(command, "@-+ \t"); command != "" {
			commands = append(commands, command)
		}
	}
	return commands
}
