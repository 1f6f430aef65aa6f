package script

import (
	"cmp"
	"path"
	"runtime"
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
	"toolgate/runtime/wordlist"
)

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
	attributes := map[string]string{}
	for number := 1; text != ""; {
		var line string
		line, text = cutStatement(text)
		at := source{file, number}
		number += 1 + strings.Count(line, "\n")
		word, rest := cutWord(line)
		name, expression, assigns := strings.Cut(line, ":=")
		switch name = strings.TrimSpace(name); {
		case word == "" && open != nil:
			open.body = append(open.body, recipeLine{at, line})
		case word == "" || line[0] == '#':
		case line[0] == '[':
			for _, attribute := range split((&cursor{j.tokens(line)}).at(0).children) {
				c := &cursor{attribute}
				key := c.take().text
				if c.skip(":"); c.at(0).is("(") {
					c.tokens = c.at(0).children
				}
				attributes[key] = c.at(0).text
			}
		case word == "alias" && assigns:
			j.aliases[strings.TrimSpace(name[len(word):])] = strings.TrimSpace(expression)
		case word == "set" && (assigns || !strings.Contains(line, ":")):
			j.expressions[name] = recipeLine{at, cmp.Or(expression, "'true'")}
		case assigns && !strings.ContainsAny(name, ":="):
			if word == "export" {
				name = strings.TrimSpace(name[len(word):])
				j.exported = append(j.exported, name)
			}
			if strings.Contains(expression, "`") || strings.Contains(expression, "shell(") {
				j.computed = append(j.computed, name)
			}
			j.expressions[name], open = recipeLine{at, expression}, nil
			clear(attributes)
		case wordlist.Has("import import?", word) && !strings.Contains(line, ":"):
			j.read(paths.Join(path.Dir(file), strings.Trim(rest, `"'`)))
		case wordlist.Has("mod mod?", word) && !strings.Contains(line, ":"):
			name, rest = cutWord(rest)
			j.modules[name] = paths.Join(path.Dir(file), cmp.Or(strings.Trim(rest, `"'`), name))
		default:
			head := j.tokens(strings.TrimPrefix(line, "@"))
			open, attributes = &recipe{source: at, head: head[min(1, len(head)):], attributes: attributes}, map[string]string{}
			if !open.isFor(runtime.GOOS) {
				continue
			}
			if j.recipes[(&cursor{head}).at(0).text] = open; j.first == nil || open.has("default") {
				j.first = open
			}
		}
	}
	j.depth--
}

// cutStatement is cutLine, but what is not indented goes on while a bracket or a quote is open.
func cutStatement(text string) (statement, rest string) {
	if text[0] == ' ' || text[0] == '\t' {
		return cutLine(text)
	}
	for i, depth := 0, 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\n' && depth <= 0:
			return text[:i], text[i+1:]
		case c == '\\':
			i++
		case c == '#':
			i = lengthTo(text, i, "\n") - 1
			if depth <= 0 {
				return strings.TrimSuffix(text[:i+1], "\n"), text[i+1:]
			}
		case strings.IndexByte("'\"`", c) >= 0:
			if triple := string([]byte{c, c, c}); strings.HasPrefix(text[i:], triple) {
				i = lengthTo(text, i+3, triple) - 1
			} else if c == '"' {
				i += quotedLength(text[i:], true) - 1
			} else {
				i = lengthTo(text, i+1, string(c)) - 1
			}
		case c == '(' || c == '[' || c == '{':
			depth++
		case c == ')' || c == ']' || c == '}':
			depth--
		}
	}
	return text, ""
}

func (r *recipe) has(attribute string) bool {
	_, ok := r.attributes[attribute]
	return ok
}

// isFor is false of a recipe that is marked for other systems, as by [windows]. Another of the same name may be for this one.
func (r *recipe) isFor(goos string) bool {
	isMarked := slices.ContainsFunc(strings.Fields("linux macos windows openbsd freebsd netbsd dragonfly android"), r.has)
	return !isMarked || r.has("unix") || r.has(systemName(goos))
}

func systemName(goos string) string { return strings.Replace(goos, "darwin", "macos", 1) }
