package task

import (
	"cmp"
	"path"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/script"
	"toolgate/runtime/wordlist"
)

// A justToken is a name, a sign, or a string without its quotes.
type justToken struct {
	text  string
	quote byte
}

// justTokens are what is left of a statement or an expression.
type justTokens []justToken

// is reports whether the next token is one of some names or signs.
func (t justTokens) is(list string) bool {
	return len(t) > 0 && t[0].quote == 0 && wordlist.Has(list, t[0].text)
}

func (t *justTokens) take() (first justToken) {
	if len(*t) > 0 {
		first, *t = (*t)[0], (*t)[1:]
	}
	return first
}

func (t *justTokens) skip(list string) bool {
	found := t.is(list)
	if found {
		t.take()
	}
	return found
}

// cutStatement reads tokens up to the end of a line on which no bracket is left open.
func cutStatement(text string) (tokens justTokens, rest string) {
	for depth := 0; text != "" && (text[0] != '\n' || depth > 0); {
		n := 1
		switch c := text[0]; {
		case c == ' ', c == '\t', c == '\n':
		case strings.HasPrefix(text, "\\\n"):
			n = 2
		case c == '#':
			comment, _, _ := strings.Cut(text, "\n")
			n = len(comment)
		case strings.IndexByte("'\"`", c) >= 0:
			var token justToken
			token, n = justString(text)
			tokens = append(tokens, token)
		case wordlist.Has("x' x\" f' f\"", text[:min(2, len(text))]): // a string's prefix
		default:
			n = justWordLength(text)
			depth += strings.Count("([{", text[:n]) - strings.Count(")]}", text[:n])
			tokens = append(tokens, justToken{text: text[:n]})
		}
		text = text[n:]
	}
	return tokens, strings.TrimPrefix(text, "\n")
}

func justString(text string) (token justToken, n int) {
	quote := text[:1]
	n, _ = script.QuotedLength(text, quote == `"`)
	if triple := quote + quote + quote; strings.HasPrefix(text, triple) {
		quote, n = triple, script.LengthTo(text, 3, triple)
	}
	token = justToken{strings.TrimSuffix(text[len(quote):n], quote), quote[0]}
	if token.quote == '"' && strings.Contains(token.text, `\`) {
		token.text = strings.NewReplacer(`\"`, `"`, `\\`, `\`, `\n`, "\n", `\t`, "\t", "\\\n", "").Replace(token.text)
	}
	return token, n
}

// justWordLength measures a sign, or a name such as db::drop-all.
func justWordLength(text string) (n int) {
	if wordlist.Has(":= == != =~ !~ && ||", text[:min(2, len(text))]) {
		return 2
	}
	for n < len(text) && text[n] != '$' && (script.IsNamePart(text[n]) || n > 0 && text[n] == '-') {
		if n++; strings.HasPrefix(text[n:], "::") {
			n += 2
		}
	}
	return max(n, 1)
}

func (j *justfile) read(file string) {
	text := j.Text(file)
	if j.imported[file] || !j.Budget.Spend(len(text)*stepsPerMakeByte) || !j.enter() {
		return
	}
	defer j.leave()
	j.imported[file] = true
	open, attributes := &recipe{}, map[string]string{}
	for at := (line{file: file, number: 1}); text != "" && j.Budget.Spend(budget.Kept); {
		var rest string
		if at.text, rest = cutLine(text); strings.TrimLeft(at.text, " \t") != at.text && open.head != nil {
			open.body = append(open.body, at)
		} else if tokens, after := cutStatement(text); j.Budget.Spend(len(tokens) * budget.Word) {
			rest = after
			switch {
			case tokens == nil:
			case tokens.is("["):
				addAttributes(attributes, tokens)
			default:
				open = &recipe{line: at, attributes: attributes}
				j.statement(tokens, open)
				attributes = map[string]string{}
			}
		}
		at.number += strings.Count(text[:len(text)-len(rest)], "\n")
		text = rest
	}
}

// addAttributes reads [no-cd, script('python3')], and keeps the first argument of each.
func addAttributes(attributes map[string]string, tokens justTokens) {
	name := ""
	for _, token := range tokens {
		if token.quote == 0 && script.IsNamePart(token.text[0]) {
			name, attributes[token.text] = token.text, ""
		} else if token.quote != 0 {
			attributes[name] = cmp.Or(attributes[name], token.text)
		}
	}
}

// statement reads what is not indented. If that is the head of a recipe, it fills one in.
func (j *justfile) statement(tokens justTokens, r *recipe) {
	colon, assigns := -1, -1
	for i := len(tokens) - 1; i >= 0; i-- {
		if tokens[i:].is(":") {
			colon = i
		} else if tokens[i:].is(":=") {
			assigns = i
		}
	}
	last, dir := tokens[len(tokens)-1], path.Dir(r.file)
	switch {
	case assigns == 2 && tokens.is("alias"):
		j.aliases[tokens[1].text] = last.text
	case assigns == 2 && tokens.is("set"):
		j.expressions["set "+tokens[1].text] = expression{r.line, tokens[3:]}
	case assigns > 0:
		name := tokens[assigns-1].text
		j.expressions[name], j.order = expression{r.line, tokens[assigns+1:]}, append(j.order, name)
		if tokens.is("export") {
			j.exported = append(j.exported, name)
		}
	case colon > 0:
		tokens.skip("@")
		name := tokens.take().text
		r.head, j.recipes[name], j.all = append(justTokens{}, tokens...), append(j.recipes[name], r), append(j.all, r)
		if j.first == "" && r.file == j.file || r.has("default") {
			j.first = name
		}
	case len(tokens) == 2 && tokens.is("set"):
		j.expressions["set "+last.text] = expression{r.line, justTokens{{"true", '\''}}}
	case tokens.is("unexport"):
	case tokens.is("import") && last.quote != 0:
		j.read(j.locate(dir, last.text))
	case tokens.skip("mod"):
		tokens.skip("?")
		j.modules[tokens.take().text] = j.locate(dir, last.text)
	default:
		j.notUnderstood(r.line)
		r.head, j.all = justTokens{}, append(j.all, r)
	}
}
