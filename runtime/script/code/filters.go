package code

import (
	"slices"
	"strings"

	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/script"
	"toolgate/runtime/secret"
	"toolgate/runtime/wordlist"
)

// A filter is a program of sed, awk or jq. What counts is what it does besides turning its input into its output.
type filter struct{ *script.Reading }

func (c *Code) readFilter(r *script.Reading) {
	f, text := filter{r}, c.Text
	switch {
	case c.Language == program.Jq:
		f.jq(text)
	case text != "" && strings.Trim(text, paths.Hole) == "":
		f.Unknown("its code is only known at run time")
	case c.Language == program.Sed:
		f.sed(text)
	case c.Language == program.Awk:
		tokens, ok := lex(strings.ReplaceAll(text, paths.Hole, "_"), awk)
		if f.awk(tokens); !ok {
			f.Unknown(cannotLex)
		}
		if f.Has(script.UnknownCalls) && (strings.Contains(text, "system") || strings.Contains(text, "|")) {
			f.Unknown("", literals(tokens)...)
		}
	case c.Language != program.Perl || !onlySubstitutes(text):
		c.readOther(r)
	}
}

func (f filter) sed(text string) {
	for text != "" {
		c, rest := text[0], text[1:]
		switch {
		case c == '/':
			rest = after(rest, '/')
		case c == '\\' && rest != "":
			rest = after(rest[1:], rest[0])
		case (c == 's' || c == 'y') && rest != "": // the flags e and w are then met as commands
			rest = strings.TrimLeft(after(after(rest[1:], rest[0]), rest[0]), "gpiImM0123456789")
		case strings.IndexByte("aic#", c) >= 0:
			rest = after(rest, '\n')
		case strings.IndexByte("btT:", c) >= 0:
			rest = strings.TrimLeftFunc(rest, func(r rune) bool { return !strings.ContainsRune(";\n}", r) })
		case strings.IndexByte("rRwWe", c) >= 0:
			var operand string
			operand, rest, _ = strings.Cut(rest, "\n")
			f.sedReaches(c|0x20, strings.TrimSpace(operand))
		case !strings.ContainsRune("0123456789,$~+!{}; \t\nIMpPdDnNgGhHxlqQzF="+paths.Hole, rune(c)):
			f.Unknown(cannotLex)
			return
		}
		text = rest
	}
}

func (f filter) sedReaches(command byte, operand string) {
	switch call := string(command) + " " + script.Short(operand); command {
	case 'r':
		f.Like("cat", operand, call)
	case 'w':
		f.Like("tee", operand, call)
	default:
		f.Steps = append(f.Steps, script.Step{Text: operand})
		f.Unknown("it runs commands")
	}
}

// after returns what follows the next delimiter that is not escaped.
func after(text string, delimiter byte) string {
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case delimiter:
			return text[i+1:]
		}
	}
	return ""
}

// perlCode is what lets a string or a pattern of Perl run code, or reach past the input.
const perlCode = `@{ ${\ (?{ (??{ ENV ARGV`

// onlySubstitutes is true of the use of perl as sed: s/a/b/g, with no code in it.
func onlySubstitutes(text string) bool {
	for text != "" {
		text = strings.TrimLeft(text, "; \n")
		rest, ok := strings.CutPrefix(text, "s")
		if !ok || rest == "" || !strings.ContainsAny(rest[:1], "/|#!,~:") {
			break
		}
		rest = after(after(rest[1:], rest[0]), rest[0])
		body := text[:len(text)-len(rest)]
		inBody := func(part string) bool { return strings.Contains(body, part) }
		if slices.ContainsFunc(strings.Fields(perlCode), inBody) {
			break
		}
		text = strings.TrimLeft(rest, "gimsx")
	}
	return text == ""
}

func (f filter) awk(tokens []token) {
	c := &cursor{tokens}
	prints, reading := false, false
	for i := range tokens {
		t := &tokens[i]
		switch {
		case t.kind == breakToken && !c.at(i-1).is(","), t.is(";"):
			prints, reading = false, false
		case t.among("print printf"):
			prints = true
		case t.is("getline"):
			if reading = true; c.at(i - 1).among("| &") {
				f.awkReaches("", c.at(i-2), c.at(i-3))
			}
		case t.is("system"):
			arguments := &cursor{c.at(i + 1).children}
			f.awkReaches("", arguments.at(0), arguments.at(1))
		case prints && t.among("> >> |"), reading && t.is("<"):
			f.awkReaches(t.text, c.at(i+1), c.at(i+2))
		case t.is("ENVIRON"):
			if key := c.at(i + 1).children; len(key) != 1 || key[0].kind != stringToken {
				f.Note(printing(environment))
			} else if secret.Name(key[0].text) {
				f.Note(printing(key[0].text))
			}
		case t.among("@ ARGV"):
			f.Unknown("it uses " + t.text)
		}
		f.awk(t.children)
	}
}

// awkReaches reads a file's name or a command. It is known if it is a string, and nothing beside it adds to that.
func (f filter) awkReaches(operator string, t, beside *token) {
	whole := beside.kind == endToken || beside.kind == breakToken || beside.kind == signToken
	switch call := operator + " " + script.Short(t.text); {
	case t.kind != stringToken || !whole:
		f.Unknown("it runs a command or opens a file that is only known at run time")
	case operator == "<":
		f.Like("cat", t.text, call)
	case operator == ">":
		f.Like("tee", t.text, call)
	case operator == ">>":
		f.Like("tee -a", t.text, call)
	default:
		f.Steps = append(f.Steps, script.Step{Text: t.text})
	}
}

// jq finds env and $ENV, which are all of a filter that can reach past its input.
func (f filter) jq(filter string) {
	quoted, inserts := false, 0 // "\(...)" holds code
	for i := 0; i < len(filter); i++ {
		switch c := filter[i]; {
		case quoted && strings.HasPrefix(filter[i:], `\(`):
			quoted, inserts, i = false, inserts+1, i+1
		case quoted && c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case inserts > 0 && c == '(':
			inserts++
		case inserts > 0 && c == ')':
			inserts--
			quoted = inserts == 0
		case script.IsNamePart(c) || c == '.':
			word := script.LeadingName(filter[i+1:])
			word, i = filter[i:i+1+len(word)], i+len(word)
			if wordlist.Has("env $ENV", word) && !strings.HasPrefix(filter[i+1:], ":") {
				f.jqVariable(filter[i+1:])
			}
		}
	}
}

func (f filter) jqVariable(rest string) {
	name := script.LeadingName(strings.TrimLeft(rest, `.["`))
	switch {
	case name == "" || strings.HasPrefix(name, "$"):
		if next := script.LeadingName(strings.TrimLeft(rest, " |")); !wordlist.Has("keys has length", next) {
			f.Note(printing(environment))
		}
	case secret.Name(name):
		f.Note(printing(name))
	}
}
