package task

import (
	"maps"
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/script"
)

// A makefile is what make knows once it has read its files.
type makefile struct {
	*reader

	variables  map[string]*variable
	given      map[string]bool // the variables of the command line
	exported   map[string]bool
	exportsAll bool
	incomplete bool // a file was not read, so a variable that is not defined may be

	rules    map[string]*rule
	targets  []*rule  // in order
	patterns []*rule  // those with a % or a hole
	goals    []string // the first target, after those that are first in some branch
	searches bool     // by vpath, a prerequisite may be a target in another folder
	hasGoal  bool
	strays   []line // that are not understood

	files          []string
	reading        []string // the files that include the one being read
	underCondition bool     // the line that is being read is under one, and so is what it includes

	prefix   string    // what the lines of a recipe begin with
	place    line      // that is being read or expanded
	building bool      // the files have been read
	replaced []binding // by the targets that are being made
	made     map[string]bool
	asked    map[string]bool // the commands of $(shell) so far
}

// A line is a text with its place.
type line struct {
	file   string
	number int
	text   string
}

type targetAssignment struct {
	line
	conditional bool
}

type binding struct {
	name string
	*variable
}

type rule struct {
	target        string
	prerequisites []string
	latest        int    // how many of them its last line has given
	stem          string // of a static pattern rule: a for a.o: %.o: %.c
	recipe        []line
	assignments   []targetAssignment // that hold while it is made
	active        bool               // make uses no pattern rule twice in a chain
}

// makefile reads a call of make, and returns what adds every other recipe.
func (r *reader) makefile() (everything func()) {
	m := &makefile{
		reader: r, prefix: "\t", variables: map[string]*variable{}, given: map[string]bool{},
		exported: map[string]bool{}, rules: map[string]*rule{}, made: map[string]bool{}, asked: map[string]bool{},
	}
	goals := m.commandLine()
	for _, text := range r.withRole(program.Code) {
		m.read("", text)
	}
	for name := range strings.FieldsSeq(m.variable("MAKEFILES")) {
		m.include(name)
	}
	files := r.withRole(program.Runs)
	if files == nil {
		files = strings.Fields(strings.TrimPrefix(r.Find(r.Dir, "GNUmakefile makefile Makefile"), r.Dir+"/"))
	}
	for _, file := range files {
		m.include(file)
	}
	if m.files == nil && m.targets == nil {
		r.noTask()
		return nil
	}
	if goals == nil {
		goals = m.names("$(.DEFAULT_GOAL)")
		if goals == nil || len(m.expansions("$(.DEFAULT_GOAL)")) > 1 {
			goals = append(goals, m.goals...)
		}
	}
	m.building = true
	for _, file := range m.files { // make first brings its own files up to date
		if m.rules[file] != nil {
			m.build(file)
		}
	}
	for _, goal := range goals {
		if !m.build(goal) && !m.exists(goal) {
			r.notFound(m.place.file, goal)
		}
	}
	return m.everything
}

// commandLine sets make's own variables and those that it is given, and returns the goals.
func (m *makefile) commandLine() (goals []string) {
	for pair := range strings.FieldsSeq("CC=cc CXX=g++ CPP=cpp AR=ar SHELL=/bin/sh MAKELEVEL=0") {
		name, text, _ := strings.Cut(pair, "=")
		m.set(name, text)
	}
	passed := []string{}
	if m.Use.OnlyReports() {
		passed = append(passed, "-n")
	}
	for _, word := range m.withRole(program.Task) {
		if name, text, ok := strings.Cut(word, "="); ok {
			name, passed = strings.TrimRight(name, ":+?"), append(passed, word)
			m.variables[name], m.given[name], m.exported[name] = &variable{values: []string{text}}, true, true
		} else if strings.Trim(word, "0123456789") != "" { // else it is the value of -j
			goals = append(goals, word)
		}
	}
	m.set("MAKE", "make"+quote(passed))
	m.set("RM", "rm -f")
	m.set("CURDIR", m.Dir)
	m.set("MAKEFILE_LIST", "")
	m.set("MAKECMDGOALS", strings.Join(goals, " "))
	return goals
}

func (m *makefile) exists(name string) bool { return m.Locate(m.Dir, name).Exists }

// build adds the steps of a target after those of its prerequisites, and reports whether it has a rule.
// A file that is there counts as out of date, since an earlier step may remove it.
func (m *makefile) build(target string) (found bool) {
	target = strings.TrimPrefix(target, "./")
	if m.made[target] || !m.Budget.Spend(budget.Command+len(m.patterns)*budget.Word) {
		return true
	}
	m.made[target] = true
	if strings.ContainsAny(target, "*"+paths.Hole) {
		m.buildEach(target)
	} else if m.searches && m.rules[target] == nil {
		m.buildEach("*/" + target)
	}
	defer m.restore(len(m.replaced))
	own := m.rules[target]
	var matching []*rule
	for _, r := range m.patterns {
		if r != own && !r.active && fits(strings.Replace(r.target, "%", "*", 1), target) {
			m.assignFor(r)
			matching = append(matching, r)
		}
	}
	if own != nil {
		m.assignFor(own)
		if m.follow(own, target, own.stem); own.recipe != nil {
			return true
		}
	}
	found = own != nil
	for _, r := range matching {
		if r.recipe != nil || paths.HasHole(r.target) {
			stem, _ := stemOf(r.target, target)
			m.follow(r, target, stem)
			found = true
		}
	}
	if last := m.rules[".DEFAULT"]; last != nil && !found && !m.exists(target) {
		m.follow(last, target, "")
		return true
	}
	return found
}

// buildEach builds every target that a glob or a name with a hole may stand for.
func (m *makefile) buildEach(name string) {
	if strings.Trim(name, paths.Hole) == "" {
		m.unsure(m.place.file, "a target is only known at run time")
		return
	}
	for _, r := range m.targets {
		if m.Budget.Spend(budget.Word) && !isSpecial(r.target) && fits(name, r.target) {
			m.build(strings.Replace(r.target, "%", paths.Hole, 1))
		}
	}
}

// isSpecial is true of .PHONY and its like, whose prerequisites are not made.
func isSpecial(target string) bool {
	return len(target) > 1 && target[0] == '.' && strings.Trim(target[1:], "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == ""
}

// assignFor makes the assignments of a target, as in debug: FLAGS += -g.
func (m *makefile) assignFor(r *rule) {
	for _, a := range r.assignments {
		m.place = a.line
		m.assignment(a.text, a.conditional)
	}
}

// restore undoes all but the first few assignments of targets.
func (m *makefile) restore(kept int) {
	for _, old := range slices.Backward(m.replaced[kept:]) {
		m.variables[old.name] = old.variable
	}
	m.replaced = m.replaced[:kept]
}

func (m *makefile) follow(r *rule, target, stem string) {
	if !m.enter() {
		return
	}
	defer m.leave()
	r.active = true
	prerequisites := slices.Clone(r.prerequisites)
	for i := range prerequisites {
		prerequisites[i] = strings.Replace(prerequisites[i], "%", stem, 1)
		// A name such as a.o may be made by one of make's own rules, which only compile.
		name := prerequisites[i]
		if name != "|" && !m.build(name) && stem == "" && !strings.ContainsAny(name, "./") && !m.exists(name) {
			m.notFound(m.place.file, name)
		}
	}
	r.active = false
	all, _, _ := strings.Cut(strings.Join(prerequisites, " "), "|")
	first, _ := cutWord(all)
	if r.target == ".DEFAULT" {
		first = target
	}
	for name, value := range map[string]string{"@": target, "*": stem, "<": first, "^": all, "+": all, "?": all} {
		m.set(name, value)
	}
	m.run(r.recipe)
}

func (m *makefile) run(recipe []line) {
	if recipe == nil {
		return
	}
	m.place = recipe[0]
	env, oneShell := m.environment(), m.rules[".ONESHELL"] != nil
	if oneShell {
		whole := recipe[0]
		for _, more := range recipe[1:] {
			if m.Budget.Spend(len(whole.text)) {
				whole.text += "\n" + more.text
			}
		}
		recipe = []line{whole}
	}
	for _, l := range recipe {
		runsAnyway := strings.Contains(l.text, "MAKE") || strings.HasPrefix(strings.TrimLeft(l.text, "@- \t"), "+")
		m.place = l
		for _, text := range m.expansions(l.text) {
			commands := commandsOf(withHoles(text))
			if oneShell {
				commands = []string{strings.Join(commands, "\n")}
			}
			for _, command := range commands {
				if runsAnyway || !m.Use.OnlyReports() {
					step := m.step(command)
					step.Env = env
					m.add(step)
				}
			}
		}
	}
}

// environment returns the variables that a recipe inherits. One with several values is unknown.
func (m *makefile) environment() (env []string) {
	names := maps.Keys(m.exported)
	if m.exportsAll || m.rules[".EXPORT_ALL_VARIABLES"] != nil {
		names = maps.Keys(m.variables)
	}
	for _, name := range slices.Sorted(names) {
		if m.variables[name] == nil || script.LeadingName(name) != name || !m.Budget.Spend(budget.Kept) {
			continue
		}
		value := paths.Hole
		if values := m.expansions("$(" + name + ")"); len(values) == 1 {
			value = withHoles(values[0])
		}
		env = append(env, name+"="+value)
	}
	return env
}

// commandsOf splits a line of a recipe that a variable has made several, and takes the @ and - off each.
func commandsOf(text string) (commands []string) {
	for text != "" {
		var command string
		command, text = cutLine(text)
		commands = append(commands, strings.TrimLeft(command, "@-+ \t"))
	}
	return commands
}

func (m *makefile) step(text string) script.Step {
	step := script.Step{Text: text, File: m.place.file, Line: m.place.number, Dir: m.Dir}
	if language := script.Interpreter("#!" + m.variable("SHELL")); language != program.OtherCode {
		step.Language = language
	}
	return step
}

func (m *makefile) everything() {
	m.run(m.strays)
	for _, r := range slices.Clone(m.targets) {
		if !isSpecial(r.target) && !m.made[r.target] {
			m.assignFor(r)
			m.follow(r, strings.Replace(r.target, "%", paths.Hole, 1), paths.Hole)
			m.restore(0)
		}
	}
}
