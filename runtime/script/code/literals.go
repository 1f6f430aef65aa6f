package code

import (
	"strings"

	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/script"
	"toolgate/runtime/script/query"
	"toolgate/runtime/secret"
	"toolgate/runtime/wordlist"
)

// literals returns the texts and the lists of texts among some tokens, as the commands that they may be.
func literals(tokens []token) (steps []script.Step) {
	c := &cursor{tokens}
	for i := range tokens {
		t := &tokens[i]
		if text, ok := spelled(t); ok && strings.ContainsAny(strings.TrimSpace(text), " \t") {
			steps = append(steps, script.Step{Text: text, Line: t.line})
		}
		if words := wordsOf(t, true); len(words) > 1 {
			steps = append(steps, script.Step{Words: words, Line: t.line})
		}
		if !t.is("(") || !c.at(i-1).among(printingNames) {
			steps = append(steps, literals(t.children)...)
		}
	}
	return steps
}

// The functions that many languages name alike.
const (
	printingNames = "print log debug info warn warning error"
	runningNames  = "system exec execute popen popen2 popen3 Popen spawn shell_exec passthru proc_open capture2 " +
		"capture3 execSync spawnSync execa execaCommand execv execvp execl execlp run run_command runCommand " +
		"Command command cmd script sh shell bash local sudo qx $"
	queryingNames = "query execute exec exec_driver_sql raw sql text do $executeRaw $queryRaw unsafe"
	deletingNames = "unlink rm rm_r rm_rf rm_f rmtree rmdir remove remove_tree remove_dir remove_entry delete"
	writingNames  = "write binwrite file_put_contents writelines"
	// wipingMethods empty a table or drop a schema, in the common mappers of objects to rows.
	wipingMethods = "delete_all destroy_all drop_all drop_table drop_tables drop_database drop_collection " +
		"delete_many deleteMany dropDatabase dropAllTables"
)

// spelled returns the text of a string, with a hole for what is put into it.
func spelled(t *token) (text string, ok bool) {
	if t.kind != templateToken {
		return output(t.text), t.kind == stringToken
	}
	var parts []string
	for i := 0; i < len(t.children); i += 2 {
		parts = append(parts, t.children[i].text)
	}
	return output(strings.Join(parts, paths.Hole)), true
}

// wordsOf returns what ["git", "push", name] or ("git", ["push"]) holds, if it begins with a word.
func wordsOf(group *token, outermost bool) (words []string) {
	if group.kind != groupToken {
		return nil
	}
	for _, part := range split(group.children) {
		c := &cursor{part}
		switch text, ok := spelled(c.at(0)); {
		case ok && len(part) == 1 && (words != nil || !strings.Contains(text, " ")):
			words = append(words, text)
		case words == nil:
			return nil
		case c.at(0).is("[") && outermost:
			words = append(words, wordsOf(c.at(0), false)...)
		case !c.at(1).is("=") && !c.at(0).is("{"): // those are options
			words = append(words, paths.Hole)
		}
	}
	return words
}

// statementsIn returns those of some literals that are SQL which loses data.
// A program of the project may change the rows that a WHERE picks.
func statementsIn(literals []script.Step, stored bool) (steps []script.Step) {
	for _, step := range literals {
		step.Text = query.Continued(step.Text)
		if query.Holds(step.Text) && (!stored || !picksRows(step.Text)) {
			step.Language = program.OtherSQL
			steps = append(steps, step)
		}
	}
	return steps
}

func picksRows(sql string) bool {
	sql = strings.ToLower(sql)
	return strings.Contains(sql, "where") && !strings.Contains(sql, "drop ") && !strings.Contains(sql, "truncate ")
}

func wipe(method string) op.Fact {
	detail := "deletes data of a database, with " + method
	return op.Fact{Kind: op.DeletesData, Name: paths.Hole, Detail: detail, Possible: true}
}

// An unread is a program in a language that has no reader: Ruby, PHP, fish.
type unread struct {
	*script.Reading
	suspects
	stored          bool
	starts, queries bool
}

// readOther goes by a program's literals and the name before each.
// Its lines are literals too, since it may be a shell's.
func (c *Code) readOther(r *script.Reading) {
	tokens, _ := lex(c.Text, other) // its quotes need not pair: all that they cut off is still among the lines
	u := unread{Reading: r, stored: c.Stored, starts: !c.Stored}
	u.Unknown("its language is not read")
	u.gather(tokens, c.Getenv("HOME"))
	u.names(tokens)
	found, number := literals(tokens), 0
	if u.starts {
		u.Unknown("", found...)
	}
	if u.queries {
		u.Unknown("", statementsIn(found, c.Stored)...)
	}
	for line := range strings.Lines(c.Text) {
		number++
		pieces := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(";(){}`\n", r) })
		for _, piece := range pieces {
			if word, rest, _ := strings.Cut(strings.TrimSpace(piece), " "); wordlist.Has(shellKeywords, word) {
				piece = rest
			}
			if !c.Stored || strings.Contains(strings.TrimSpace(piece), " ") {
				u.Unknown("", script.Step{Text: piece, Line: number})
			}
		}
	}
}

const shellKeywords = "and or not if else while begin then do"

func (u *unread) names(tokens []token) {
	c := &cursor{tokens}
	for i := range tokens {
		t, next := &tokens[i], c.at(i+1)
		if next.kind == groupToken {
			next = (&cursor{next.children}).at(0)
		}
		operand, isText := spelled(next)
		u.starts = u.starts || t.among(runningNames)
		u.queries = u.queries || t.among(queryingNames)
		switch call := t.text + "(" + script.Short(operand) + ")"; {
		case t.among(wipingMethods):
			u.Note(wipe(t.text))
		case t.kind == templateToken:
			text, _ := spelled(t)
			u.may(t, script.Step{Text: text})
		case t.among(runningNames) && isText:
			u.may(t, script.Step{Text: operand})
		case t.among(deletingNames) && isText:
			u.may(t, script.Step{Words: []string{"rm", "-r", "--", operand}, Call: call})
		case t.among(deletingNames) && u.home != nil:
			u.may(t, script.Step{Words: []string{"rm", "-r", "--", u.home[0]}, Call: t.text + "(…)"})
		case u.stored: // it may load its keys, and write where it likes
		case t.among(writingNames) && isText && len(c.at(i+1).children) > 2:
			u.may(t, script.Step{Words: []string{"tee", "--", operand}, Call: call})
		case t.among("ENV $ENV $_ENV getenv"):
			if c.at(i + 2).is("fetch") {
				next = (&cursor{c.at(i + 3).children}).at(0)
			}
			u.variable(next, c.at(i+1))
		case t.kind == stringToken:
			u.Files = append(u.Files, script.File{Name: output(strings.TrimLeft(t.text, "< "))})
		}
		u.names(t.children)
	}
}

func (u *unread) may(at *token, step script.Step) {
	step.Line, step.Possible = at.line, true
	u.Steps = append(u.Steps, step)
}

// variable notes that the environment may be printed, or the variable that a key names.
func (u *unread) variable(key, brackets *token) {
	fact := printing(environment)
	if key.kind == stringToken || brackets.children != nil {
		fact = printing(key.text)
	}
	if fact.Possible = true; fact.Kind == op.PrintsEnvironment || secret.Name(key.text) {
		u.Note(fact)
	}
}
