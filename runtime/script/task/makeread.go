package task

import (
	"path"
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
	"toolgate/runtime/secret"
	"toolgate/runtime/wordlist"
)

// stepsPerMakeByte is what reading a makefile or a justfile costs.
const stepsPerMakeByte = 30

func (m *makefile) include(name string) {
	if paths.HasHole(name) {
		if m.incomplete = true; path.Ext(name) != ".d" { // those list the headers that a compiler has met
			m.Fail(m.place.file, "it includes a file whose name is only known at run time")
		}
		return
	}
	file := m.locate(m.Dir, name)
	for _, dir := range m.values("-I --include-dir") {
		if !m.exists(file) {
			file = m.locate(m.locate(m.Dir, dir), name)
		}
	}
	if slices.Contains(m.reading, file) {
		m.Fail(file, "it includes itself")
		return
	}
	text := m.Text(file)
	if strings.HasPrefix(text, "# CMAKE generated file") { // which only compiles, in a great many steps
		return
	}
	m.incomplete = m.incomplete || secret.File(file)
	if text == "" && len(m.reading) == 0 {
		return
	}
	m.files, m.reading = append(m.files, name), append(m.reading, file)
	m.set("MAKEFILE_LIST", strings.TrimSpace(m.variable("MAKEFILE_LIST")+" "+name))
	m.read(file, text)
	m.reading = m.reading[:len(m.reading)-1]
}

// A makeReader goes through one file.
type makeReader struct {
	*makefile
	file, rest string
	lines      int
	conditions int     // how many are open around the line
	open       []*rule // those that a recipe would belong to
}

func (m *makefile) read(file, text string) {
	if !m.Budget.Spend(len(text)*stepsPerMakeByte) || !m.enter() {
		return
	}
	defer m.leave()
	if m.place.file != "" {
		defer func(outer line) { m.place = outer }(m.place)
	}
	r := &makeReader{makefile: m, file: file, rest: text}
	if m.underCondition {
		r.conditions++
	}
	defer func(outer bool) { m.underCondition = outer }(m.underCondition)
	for r.rest != "" && m.Budget.Spend(budget.Word) {
		text := r.next()
		m.underCondition = r.conditions > 0
		if recipe, ok := strings.CutPrefix(text, m.prefix); ok && r.open != nil {
			r.addRecipe(strings.ReplaceAll(recipe, "\\\n"+m.prefix, "\\\n"))
		} else {
			r.statement(strings.TrimSpace(withoutComment(strings.ReplaceAll(text, "\\\n", " "))))
		}
	}
}

// next returns a line with those that continue it. In the text of $(eval), all lines are the line of the call.
func (r *makeReader) next() (text string) {
	if r.file != "" {
		r.place = line{file: r.file, number: r.lines + 1}
	}
	text, r.rest = cutLine(r.rest)
	r.lines += 1 + strings.Count(text, "\n")
	return text
}

func (r *makeReader) statement(text string) {
	word, rest := cutWord(text)
	if strings.IndexAny(rest, ":=?+!") == 0 { // a variable or a target may be named like a directive
		word = ""
	}
	switch {
	case text == "", word == "unexport":
	case word == "vpath":
		r.searches = true
	case wordlist.Has("ifeq ifneq ifdef ifndef", word):
		r.conditions++
		r.expansions(rest) // for its $(shell)
	case word == "else":
		r.expansions(rest)
	case word == "endif":
		r.conditions--
	case word == "undefine":
		r.store(rest, "", unset, true)
	case wordlist.Has("include -include sinclude", word):
		for _, name := range r.names(rest) {
			for _, name := range r.matches(name, true) {
				r.include(name)
			}
		}
	case r.assignment(r.withBody(text), r.conditions > 0):
		r.open = nil
	default:
		r.rule(text)
	}
}

// withBody turns a define, with the lines that follow it, into an assignment. Any other line stays as it is.
func (r *makeReader) withBody(text string) string {
	modifiers, head, ok := strings.Cut(strings.Replace(text, "define\t", "define ", 1), "define ")
	if !ok || !wordlist.Has(makeModifiers, strings.TrimSpace(modifiers)) && modifiers != "" {
		return text
	}
	var body []string
	for depth := 1; r.rest != ""; {
		next := r.next()
		switch word, _ := cutWord(strings.TrimSpace(withoutComment(next))); word {
		case "define":
			depth++
		case "endef":
			depth--
		}
		if depth == 0 {
			break
		}
		body = append(body, next)
	}
	return modifiers + strings.TrimSuffix(head, "=") + "=" + strings.Join(body, "\n")
}

func (m *makefile) here(text string) line { return line{m.place.file, m.place.number, text} }

func (r *makeReader) addRecipe(text string) {
	for _, rule := range r.open {
		if earlier := len(rule.prerequisites) - rule.latest; rule.latest > 0 && r.Budget.Spend(earlier*budget.Byte) {
			// $< is of the line that has the recipe.
			rule.prerequisites = slices.Concat(rule.prerequisites[earlier:], rule.prerequisites[:earlier])
		}
		if rule.latest = 0; r.Budget.Spend(budget.Word) {
			rule.recipe = append(rule.recipe, r.here(text))
		}
	}
}

func withoutComment(text string) string {
	if at := indexOutside(text, "#"); at >= 0 {
		text = text[:at]
	}
	return strings.ReplaceAll(text, `\#`, "#")
}

// indexOutside returns where the first of some characters is that is neither escaped nor in a $(...), or -1.
func indexOutside(text, characters string) int {
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '$':
			i += referenceLength(text[i:]) - 1
		case strings.HasPrefix(text[i:], `\#`), strings.HasPrefix(text[i:], `\:`):
			i++
		case strings.IndexByte(characters, text[i]) >= 0:
			return i
		}
	}
	return -1
}

// names returns the targets or the files that a text may name.
func (m *makefile) names(text string) (names []string) {
	seen := map[string]bool{}
	for _, text := range m.expansions(text) {
		for name := range strings.FieldsSeq(strings.ReplaceAll(strings.ReplaceAll(text, unset, ""), "|", " | ")) {
			if strings.ContainsAny(name, "$;") || indexOutside(name, ":") >= 0 {
				m.notUnderstood(m.place)
			}
			if name = strings.ReplaceAll(name, `\:`, ":"); !seen[name] && m.Budget.Spend(budget.Word) {
				names, seen[name] = append(names, strings.TrimPrefix(name, "./")), true
			}
		}
	}
	return names
}

func (r *makeReader) rule(text string) {
	colon := indexOutside(text, ":")
	if colon < 0 { // $(eval ...), $(shell ...), or what expands to a rule
		for _, expanded := range r.expansions(text) {
			if expanded != text && indexOutside(expanded, ":=") >= 0 {
				r.read("", expanded)
			} else if strings.Trim(expanded, " \t\n"+paths.Hole+unset) != "" {
				r.notUnderstood(r.place)
				r.strays = append(r.strays, r.here(text))
			}
		}
		return
	}
	rest, recipe := strings.TrimLeft(text[colon:], ":"), ""
	end := indexOutside(rest, ";=")
	assigns := end >= 0 && rest[end] == '='
	if end >= 0 && !assigns {
		rest, recipe = rest[:end], rest[end+1:]
	}
	var pattern, prerequisites []string // the pattern is a static rule's: a.o b.o: %.o: %.c
	if !assigns {
		second := indexOutside(rest, ":")
		pattern, prerequisites = r.names(rest[:max(0, second)]), r.names(rest[second+1:])
	}
	if r.conditions == 0 || len(r.open) == 0 || r.open[0].recipe != nil { // else two branches share one recipe
		r.open = []*rule{}
	}
	for _, target := range r.names(strings.TrimSuffix(text[:colon], "&")) {
		if !r.Budget.Spend(budget.Word * (2 + len(prerequisites))) {
			return
		}
		rule := r.ruleFor(target)
		rule.prerequisites, r.open = append(rule.prerequisites, prerequisites...), append(r.open, rule)
		for i := 0; target == ".PHONY" && i < len(prerequisites); i++ { // they need no rule of their own
			r.ruleFor(prerequisites[i])
		}
		if rule.latest = len(prerequisites); pattern != nil {
			rule.stem, _ = stemOf(pattern[0], target)
		}
		if assigns {
			rule.assignments = append(rule.assignments, targetAssignment{r.here(rest), r.conditions > 0})
		} else if !r.hasGoal && !strings.Contains(target, "%") && (target[0] != '.' || strings.Contains(target, "/")) {
			r.goals, r.hasGoal = append(r.goals, target), r.conditions == 0
		}
	}
	if end >= 0 && !assigns {
		r.addRecipe(recipe)
	}
}

func (m *makefile) ruleFor(target string) *rule {
	if target[0] == '.' && strings.Count(target, ".") == 2 && !strings.Contains(target, "/") {
		target = "%" + path.Ext(target) // the suffix rule .c.o
	}
	r := m.rules[target]
	if r == nil {
		r = &rule{target: target}
		m.rules[target], m.targets = r, append(m.targets, r)
		if strings.ContainsAny(target, "%"+paths.Hole) {
			m.patterns = append(m.patterns, r)
		}
	}
	return r
}
