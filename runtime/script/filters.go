package script

import (
	"slices"
	"strings"

	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/secret"
	"toolgate/runtime/wordlist"
)

// Filter says what a program of sed, awk or jq does besides turning its input into its output. At any other language it guesses.
func Filter(language program.Language, text string) (f Facts) {
	switch {
	case language == program.Jq:
		f.jq(text)
	case text != "" && strings.Trim(text, paths.Hole) == "":
		f.unknown("its code is only known at run time")
	case language == program.Sed:
		f.sed(text)
	case language == program.Awk:
		tokens, ok := lex(strings.ReplaceAll(text[:min(len(text), MaxCode)], paths.Hole, "_"), awk)
		if f.awk(tokens); !ok || len(text) > MaxCode {
			f.unknown("a part of its code cannot be read")
		}
	case language != program.Perl || !onlySubstitutes(text) && !onlyPrints(text):
		f.guess(text)
	}
	return f
}

func (f *Facts) sed(script string) {
	for script != "" {
		c, rest := script[0], script[1:]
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
			f.unknown("a part of its code cannot be read")
			return
		}
		script = rest
	}
}

func (f *Facts) sedReaches(command byte, operand string) {
	switch call := string(command) + " " + short(operand); command {
	case 'r':
		f.like("cat", operand, call)
	case 'w':
		f.like("tee", operand, call)
	default:
		f.Commands = append(f.Commands, Command{Text: operand})
		f.unknown("it runs commands")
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

func holdsAny(text, list string) bool {
	return slices.ContainsFunc(strings.Fields(list), func(part string) bool { return strings.Contains(text, part) })
}

const perlWords = "print printf say if unless else elsif and or not eq ne next last exit for foreach while my chomp length lc uc " +
	"join split substr reverse sort keys scalar defined int BEGIN END i"

// onlyPrints is true of the use of perl as grep or awk: print $F[0] if /a/.
func onlyPrints(script string) bool {
	if len(script) > maxText || holdsAny(script, perlCode+" # ' ` ${ ->") {
		return false
	}
	tokens, ok := lex(script, awk)
	return ok && areAllKnown(tokens)
}

func areAllKnown(tokens []token) bool {
	for i := range tokens {
		t := &tokens[i]
		isVariable := strings.HasPrefix(t.text, "$") || (&cursor{tokens}).at(i-1).among("@ %")
		if t.kind == nameToken && !isVariable && !t.among(perlWords) || t.is("&") || !areAllKnown(t.children) {
			return false
		}
	}
	return true
}

// onlySubstitutes is true of the use of perl as sed: s/a/b/g, with no code in it.
func onlySubstitutes(script string) bool {
	for script != "" {
		script = strings.TrimLeft(script, "; \n")
		rest, ok := strings.CutPrefix(script, "s")
		if !ok || rest == "" || !strings.ContainsAny(rest[:1], "/|#!,~:") {
			break
		}
		rest = after(after(rest[1:], rest[0]), rest[0])
		body := script[:len(script)-len(rest)]
		if holdsAny(body, perlCode) {
			break
		}
		script = strings.TrimLeft(rest, "gimsx")
	}
	return script == ""
}

func (f *Facts) awk(tokens []token) {
	c := &cursor{tokens}
	printing, reading := false, false
	for i := range tokens {
		t := &tokens[i]
		switch {
		case t.kind == breakToken && !c.at(i-1).is(","), t.is(";"):
			printing, reading = false, false
		case t.among("print printf"):
			printing = true
		case t.is("getline"):
			if reading = true; c.at(i - 1).among("| &") {
				f.awkReaches("", c.at(i-2), c.at(i-3))
			}
		case t.is("system"):
			arguments := &cursor{c.at(i + 1).children}
			f.awkReaches("", arguments.at(0), arguments.at(1))
		case printing && t.among("> >> |"), reading && t.is("<"):
			f.awkReaches(t.text, c.at(i+1), c.at(i+2))
		case t.is("ENVIRON"):
			if key := c.at(i + 1).children; len(key) != 1 || key[0].kind != stringToken {
				f.shows(environment)
			} else if secret.Name(key[0].text) {
				f.shows(key[0].text)
			}
		case t.among("@ ARGV"):
			f.unknown("it uses " + t.text)
		}
		f.awk(t.children)
	}
}

// awkReaches reads a file's name or a command. It is known if it is a string, and nothing beside it adds to that.
func (f *Facts) awkReaches(operator string, t, beside *token) {
	whole := beside.kind == endToken || beside.kind == breakToken || beside.kind == signToken
	switch call := operator + " " + short(t.text); {
	case t.kind != stringToken || !whole:
		f.unknown("it runs a command or opens a file that is only known at run time")
	case operator == "<":
		f.like("cat", t.text, call)
	case operator == ">":
		f.like("tee", t.text, call)
	case operator == ">>":
		f.like("tee -a", t.text, call)
	default:
		f.Commands = append(f.Commands, Command{Text: t.text})
	}
}

// jq finds env and $ENV, which are all of a filter that can reach past its input.
func (f *Facts) jq(filter string) {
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
		case isNamePart(c) || c == '.':
			word := leadingName(filter[i+1:])
			word, i = filter[i:i+1+len(word)], i+len(word)
			if wordlist.Has("env $ENV", word) && !strings.HasPrefix(filter[i+1:], ":") {
				f.jqVariable(filter[i+1:])
			}
		}
	}
}

func (f *Facts) jqVariable(rest string) {
	name := leadingName(strings.TrimLeft(rest, `.["`))
	switch {
	case name == "" || strings.HasPrefix(name, "$"):
		if next := leadingName(strings.TrimLeft(rest, " |")); !wordlist.Has("keys has length", next) {
			f.shows(environment)
		}
	case secret.Name(name):
		f.shows(name)
	}
}

func leadingName(text string) string {
	n := 0
	for n < len(text) && isNamePart(text[n]) {
		n++
	}
	return text[:n]
}
