package script

import (
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
	"toolgate/runtime/wordlist"
)

// stepsPerMakeByte is what reading a makefile costs.
const stepsPerMakeByte = 30

// A condition is an ifeq or its like that has not ended. If it cannot be decided, both of its branches are read.
type condition struct {
	skips   bool // this branch is not taken
	settled bool // no later one is
	unsure  bool // this one may not be
}

func (m *makefile) read(file, text string) {
	if m.depth++; m.depth <= maxIncludes && m.Budget.Spend(len(text)*stepsPerMakeByte) {
		place, unsure := m.place, m.unsure
		(&makeReader{makefile: m, file: file, rest: text, conditions: []condition{{unsure: unsure}}}).read()
		m.place, m.unsure = place, unsure
	}
	m.depth--
}

// A makeReader goes through one file.
type makeReader struct {
	*makefile
	file, rest string
	line       int
	conditions []condition // the first stands for the whole file
	open       []*rule     // those that a recipe would belong to
	listed     int         // how many prerequisites their line has, until the recipe begins
}

// next returns a line with those that continue it. In the text of $(eval), all lines are the line of the call.
func (r *makeReader) next() (line string) {
	if r.file != "" {
		r.place = source{r.file, r.line + 1}
	}
	line, r.rest = cutLine(r.rest)
	r.line += 1 + strings.Count(line, "\n")
	return line
}

// cutLine cuts a text at the first end of a line that has no backslash before it.
func cutLine(text string) (line, rest string) {
	end := lengthTo(text, 0, "\n")
	for end < len(text) && strings.HasSuffix(text[:end], "\\\n") {
		end = lengthTo(text, end, "\n")
	}
	return strings.TrimSuffix(text[:end], "\n"), text[end:]
}

func (r *makeReader) skips() bool { return r.conditions[len(r.conditions)-1].skips }

func (r *makeReader) read() {
	for r.rest != "" && r.Budget.Spend(budget.Word) {
		line := r.next()
		if recipe, ok := strings.CutPrefix(line, r.prefix); ok && r.open != nil {
			r.addRecipe(strings.ReplaceAll(recipe, "\\\n"+r.prefix, "\\\n"))
			continue
		}
		line = strings.TrimSpace(withoutComment(strings.ReplaceAll(line, "\\\n", " ")))
		word, rest := cutWord(line)
		overrides := false
		for wordlist.Has("export override private", word) && rest != "" && !strings.ContainsAny(rest[:1], ":=?+") {
			if word == "export" && !r.skips() {
				r.exported = append(r.exported, strings.Fields(rest[:strings.IndexAny(rest+"=", ":=?+!")])...)
			}
			line, overrides = rest, overrides || word == "override"
			word, rest = cutWord(line)
		}
		switch {
		case line == "", r.conditional(word, rest):
		case word == "define":
			r.define(rest, overrides)
		case r.skips():
		case word == "undefine" && !r.unsure:
			if name := r.expand(rest); overrides || r.variables[name] == nil || !r.variables[name].fixed {
				delete(r.variables, name)
			}
		case wordlist.Has("include -include sinclude", word):
			for name := range strings.FieldsSeq(r.expand(rest)) {
				for _, name := range r.matches(name) {
					r.include(name)
				}
			}
		case r.assign(line, overrides):
			r.open = nil
		default:
			r.rule(line)
		}
	}
}

func (r *makeReader) addRecipe(text string) {
	if r.skips() {
		return
	}
	for _, rule := range r.open {
		if earlier := len(rule.prerequisites) - r.listed; r.listed > 0 && earlier > 0 && r.Budget.Spend(earlier*budget.Word) {
			rule.prerequisites = slices.Concat(rule.prerequisites[earlier:], rule.prerequisites[:earlier]) // $< is of this line
		}
		if r.Budget.Spend(budget.Word) {
			rule.recipe = append(rule.recipe, recipeLine{r.place, text})
		}
	}
	r.listed = 0
}

func cutWord(line string) (word, rest string) {
	end := strings.IndexAny(line, " \t(")
	if end < 0 {
		return line, ""
	}
	return line[:end], strings.TrimSpace(line[end:])
}

func withoutComment(line string) string {
	if at := indexOutside(line, "#"); at >= 0 && !strings.HasSuffix(line[:at], `\`) {
		return line[:at]
	}
	return line
}

// indexOutside returns where the first of some characters is that no $(...) holds, or -1.
func indexOutside(text, characters string) int {
	for i := 0; i < len(text); i++ {
		if text[i] == '$' {
			i += referenceLength(text[i:]) - 1
		} else if strings.IndexByte(characters, text[i]) >= 0 {
			return i
		}
	}
	return -1
}

// conditional reads ifeq and its like, and reports whether the line is one.
func (r *makeReader) conditional(word, rest string) bool {
	last := len(r.conditions) - 1
	switch {
	case wordlist.Has("ifeq ifneq ifdef ifndef", word):
		r.conditions = append(r.conditions, r.decide(word, rest, r.skips()))
	case word == "else" && last > 0:
		word, rest = cutWord(rest)
		r.conditions[last] = r.decide(word, rest, r.conditions[last].settled)
	case word == "endif" && last > 0:
		r.conditions = r.conditions[:last]
	default:
		return false
	}
	r.unsure = r.conditions[len(r.conditions)-1].unsure
	return true
}

func (r *makeReader) decide(word, test string, settled bool) condition {
	if settled || word == "" {
		return condition{settled, true, r.unsure}
	}
	var left, right string
	switch comma := indexOutside(test, ","); {
	case strings.HasSuffix(word, "def"):
		name := r.expand(test)
		if left = r.variable(name, false); left == "" && r.variables[name] != nil && r.variables[name].text != "" {
			left = name // A = $(EMPTY) is defined
		}
	case strings.HasPrefix(test, "(") && comma > 0:
		left, right = r.expand(test[1:comma]), r.expand(strings.TrimSuffix(test[comma+1:], ")"))
	default:
		left, right, _ = strings.Cut(r.expand(test), " ")
		left, right = strings.Trim(left, `"'`), strings.Trim(right, `"' `)
	}
	if strings.ContainsAny(left+right, paths.Hole+"$") {
		return condition{unsure: true}
	}
	holds := strings.TrimSpace(left) == strings.TrimSpace(right) == (word == "ifeq" || word == "ifndef")
	return condition{!holds, holds, r.unsure}
}

func (r *makeReader) define(head string, overrides bool) {
	var body []string
	for depth := 1; r.rest != ""; {
		line := r.next()
		if word, _ := cutWord(strings.TrimSpace(line)); word == "define" {
			depth++
		} else if word == "endef" {
			if depth--; depth == 0 {
				break
			}
		}
		body = append(body, line)
	}
	if name, operator, _, _ := cutAssignment(head + "="); !r.skips() {
		r.store(r.expand(name), operator, strings.Join(body, "\n"), overrides)
	}
}

// cutAssignment splits NAME := text. The operator is returned without its =.
func cutAssignment(line string) (name, operator, text string, ok bool) {
	at := indexOutside(line, "=")
	if at < 0 {
		return "", "", "", false
	}
	name = strings.TrimRight(line[:at], ":?+!")
	return strings.TrimSpace(name), line[len(name):at], strings.TrimSpace(line[at+1:]), indexOutside(name, ":;") < 0
}

// assign reads an assignment, and reports whether the line is one.
func (m *makefile) assign(line string, overrides bool) bool {
	name, operator, text, ok := cutAssignment(line)
	if ok {
		m.store(m.expand(name), operator, text, overrides)
	}
	return ok
}

func (m *makefile) store(name, operator, text string, overrides bool) {
	old := m.variables[name]
	if old == nil && (operator == "?" || operator == "+") {
		if _, inherited := m.call.Getenv(name); inherited {
			old = &variable{text: m.variable(name, false), expanded: true}
		}
	}
	if old != nil && (old.fixed && !overrides || operator == "?") {
		return
	}
	if m.unsure && old != nil && old.text != "" {
		if m.forked = true; m.keepsFirst {
			return
		}
	}
	v := &variable{text: text, fixed: overrides}
	switch {
	case operator == "+" && old != nil:
		if v.expanded = old.expanded; old.expanded {
			text = m.expand(text)
		}
		if !m.Budget.Spend(len(old.text)) {
			return
		}
		v.text = strings.TrimPrefix(old.text+" "+text, " ")
	case operator == "!":
		v.text, v.expanded = m.shell(m.expand(text)), true
	case strings.HasPrefix(operator, ":"):
		v.text, v.expanded = m.expand(text), true
	}
	if m.variables[name] = v; name == ".RECIPEPREFIX" {
		m.prefix = (v.text + "\t")[:1]
	}
}

func (r *makeReader) rule(line string) {
	colon := indexOutside(line, ":")
	if r.open = nil; colon < 0 {
		r.expand(line) // $(eval ...), or $(shell ...)
		return
	}
	rest, recipe := strings.TrimLeft(line[colon:], ":"), ""
	_, _, _, assigns := cutAssignment(rest)
	if at := indexOutside(rest, ";"); at >= 0 && !assigns {
		rest, recipe = rest[:at], rest[at+1:]
	}
	var pattern string // of a static pattern rule: a.o b.o: %.o: %.c
	var prerequisites, orderOnly []string
	if !assigns {
		second := indexOutside(rest, ":")
		pattern = strings.TrimSpace(r.expand(rest[:max(0, second)]))
		before, after, _ := strings.Cut(r.expand(rest[second+1:]), "|")
		prerequisites, orderOnly = strings.Fields(before), strings.Fields(after)
	}
	r.open, r.listed = []*rule{}, len(prerequisites)
	for target := range strings.FieldsSeq(r.expand(strings.TrimSuffix(line[:colon], "&"))) {
		if !r.Budget.Spend(budget.Word * (2 + len(prerequisites) + len(orderOnly))) {
			return
		}
		rule := r.ruleFor(target)
		rule.prerequisites, rule.orderOnly = append(rule.prerequisites, prerequisites...), append(rule.orderOnly, orderOnly...)
		if pattern != "" {
			rule.stem, _ = stemOf(pattern, target)
		}
		if r.open = append(r.open, rule); assigns {
			rule.assignments = append(rule.assignments, recipeLine{r.place, strings.TrimPrefix(strings.TrimSpace(rest), "export ")})
		} else if r.goal == "" && !strings.Contains(target, "%") && (target[0] != '.' || strings.Contains(target, "/")) {
			r.goal = target
		}
	}
	if recipe != "" {
		r.addRecipe(recipe)
	}
}
