package compiler

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"toolgate/bundle"
	"toolgate/compiler/jsonc"
	"toolgate/runtime/program"
)

var programKeys = []string{
	"effect", "commands", "options", "operands", "when", "context", "phrase", "example", "owns", "reads",
	"also", "with_subject", "syntax", "traits", "language", "prints", "walk",
}

// A programReader reads the entries of programs. A mistake in one is an error of the terminal tool,
// since a command whose effect is misspelt would otherwise pass for harmless.
type programReader struct {
	*reader
	shared   map[string]sharedValue // what @NAME stands for; only the built-in table has any
	examples []bundle.Example
}

// programs reads a policy's "programs".
func (r *reader) programs(m member) {
	entries := programReader{reader: r}
	entries.each(m.value, func(pr *programReader, m member) {
		pr.examples = nil
		entry := pr.program(m)
		if r.commands += size(&entry); r.origin == bundle.Untrusted && r.commands > maxCommands {
			message := fmt.Sprintf("%s is discarded: a project may describe %d commands", quote(m.name), maxCommands)
			r.report(discard(r.at(m.key), message, trustHint))
			return
		}
		source := m.value.Clone()
		source.Minimize()
		r.Programs = append(r.Programs, bundle.Program{
			Names: entry.Name, Origin: r.origin, Entry: entry.Encode(), Source: source.String(),
			Examples: pr.examples, At: r.at(m.key),
		})
	})
}

// size counts the entries that the runtime may have to make of one, as far as maxCommands.
func size(p *program.Program) int {
	below := 1
	for _, entry := range slices.Concat(p.Subcommands(), p.Modes) {
		below += size(&entry)
	}
	return min(len(strings.Fields(p.Name))*below, maxCommands+1)
}

func (r *programReader) mistake(d bundle.Diagnostic) {
	r.report(about(bundle.Terminal, bundle.Unset, d))
}

// each visits the members of an object whose keys are names, or of a list of such objects.
func (r *programReader) each(v *hujson.Value, visit func(*programReader, member)) {
	if shared, ok := r.shared[jsonc.Text(v)]; ok {
		shared.each(shared.value, visit)
		return
	}
	switch value := v.Value.(type) {
	case *hujson.Array:
		for i := range value.Elements {
			r.each(&value.Elements[i], visit)
		}
	case *hujson.Object:
		for i := range value.Members {
			m := newMember(&value.Members[i])
			isRemark := slices.Contains(remarks, m.folded) && isString(m.value) // else a command, as in gh pr comment
			if !isRemark && m.value.Value.Kind() != 'n' {
				visit(r, m)
			}
		}
	default:
		r.mistake(r.wrongType(v, "this", "an object with a key for each name"))
	}
}

func (r *programReader) program(m member) program.Program {
	p := r.entry(m)
	p.Name = strings.ToLower(p.Name)
	if strings.ContainsAny(p.Name, "/*?") {
		r.mistake(fault(r.at(m.key), quote(m.name)+" is not the name of a program",
			"write it without a folder or a wildcard"))
	}
	return p
}

// entry reads a program, a subcommand or a mode.
func (r *programReader) entry(named member) program.Program {
	p := program.Program{Name: r.names(named.key)}
	if !isObject(named.value) {
		r.mistake(r.wrongType(named.value, quote(named.name), `an object, such as {"effect": "change_remote"}`))
	}
	for _, m := range members(named.value) {
		switch m.folded {
		case "also":
			p.Name += " " + r.names(m.value)
		case "effect":
			p.Effect |= r.effects(m.value)
		case "withsubject":
			p.WithSubject |= r.effects(m.value)
		case "syntax":
			p.Syntax |= combine(r, m.value, "syntax", syntaxWords)
		case "traits":
			p.Traits |= combine(r, m.value, "trait", traitWords)
		case "language":
			p.Language = one(r, m.value, "language", languageWords)
		case "prints":
			p.Prints = one(r, m.value, "output", outputWords)
		case "walk":
			p.Walk = r.walk(m.value)
		case "owns":
			r.trustedOnly(m, func(m member) { p.Owns = r.paths(m.value) })
		case "reads":
			r.trustedOnly(m, func(m member) { p.Reads = r.paths(m.value) })
		case "phrase":
			p.Phrase = strings.Join(r.texts(m.value), " ")
		case "context":
			// A variable's value becomes part of a target, which the agent is shown.
			r.trustedOnly(m, func(m member) { p.Context = r.context(m.value) })
		case "example":
			p.Example = r.example(m.value)
		case "operands":
			p.Operands = r.operands(m.value)
		case "options":
			r.each(m.value, func(r *programReader, m member) { p.Options = append(p.Options, r.option(m)) })
		case "when":
			r.each(m.value, func(r *programReader, m member) { p.Modes = append(p.Modes, r.entry(m)) })
		case "commands":
			r.each(m.value, func(r *programReader, m member) { p.Add(new(r.entry(m))) })
		default:
			r.mistake(fault(r.at(m.key), "unknown key "+quote(m.name), suggest(m.name, programKeys)))
		}
	}
	return p
}

// items returns the strings of a value, which is one or a list of them.
func (r *programReader) items(v *hujson.Value) []*hujson.Value {
	items, _ := elements(v)
	return slices.DeleteFunc(items, func(item *hujson.Value) bool {
		if !isString(item) {
			r.mistake(r.wrongType(item, "this", "a string"))
		}
		return !isString(item)
	})
}

func (r *programReader) texts(v *hujson.Value) (texts []string) {
	for _, item := range r.items(v) {
		texts = append(texts, jsonc.Text(item))
	}
	return texts
}

func (r *programReader) words(v *hujson.Value) []string {
	return strings.Fields(strings.Join(r.texts(v), " "))
}

// names returns a list of names or globs, with single spaces between them.
func (r *programReader) names(v *hujson.Value) string {
	names := r.words(v)
	if len(names) == 0 {
		r.mistake(fault(r.at(v), "the name is empty", "write one, or several with spaces between them"))
	}
	for i, name := range names {
		if shared, ok := r.shared[name]; ok {
			names[i] = shared.names(shared.value)
		} else if _, err := path.Match(name, ""); err != nil && len(name) > len("[[") {
			r.mistake(fault(r.at(v), quote(name)+" is not a glob", "close its bracket"))
		}
	}
	return strings.Join(names, " ")
}

func (r *programReader) walk(v *hujson.Value) *program.Walk {
	var w program.Walk
	for _, m := range members(v) {
		switch m.folded {
		case "kind":
			w.Kind = one(r, m.value, "kind", walkWords)
		case "always":
			w.Always = combine(r, m.value, "meaning", meaningWords)
		case "options":
			r.each(m.value, func(r *programReader, m member) {
				meaning := combine(r, m.value, "meaning", meaningWords)
				w.Options = append(w.Options, program.WalkOption{Names: r.names(m.key), Meaning: meaning})
			})
		case "optionsvariable":
			w.OptionsVariable = jsonc.Text(m.value)
		case "ignorefile":
			w.IgnoreFile = jsonc.Text(m.value)
		default:
			r.mistake(fault(r.at(m.key), "unknown key "+quote(m.name), `use "kind", "always" or "options"`))
		}
	}
	return &w
}

func (r *programReader) context(v *hujson.Value) string {
	sources := r.words(v)
	for _, source := range sources {
		if source[0] != '$' && source[0] != '@' {
			r.mistake(fault(r.at(v), quote(source)+" is not a variable",
				`write "$NAME"; for an option, write "options": {"--env": "context"}`))
		}
	}
	return strings.Join(sources, " ")
}

func (r *programReader) paths(v *hujson.Value) (paths []string) {
	for _, item := range r.items(v) {
		name := jsonc.Text(item)
		if shared, ok := r.shared[name]; ok {
			paths = append(paths, shared.paths(shared.value)...)
		} else if strings.HasPrefix(name, "/") || strings.HasPrefix(name, "~/") {
			paths = append(paths, name)
		} else {
			r.report(discard(r.at(item), "this path is ignored", "write one that starts with / or ~/"))
		}
	}
	return paths
}

func (r *programReader) option(m member) program.Option {
	role := combine(r, m.value, "role", roleWords)
	if role == program.Flag { // an option with no role takes no value anyway
		role = 0
	}
	return program.Option{Names: r.names(m.key), Role: role}
}

func (r *programReader) operands(v *hujson.Value) (roles []program.Role) {
	for _, item := range r.items(v) {
		role := combine(r, item, "role", roleWords)
		if role.Is(program.Exec) {
			r.mistake(fault(r.at(item), `"exec" is a role of options`, `for an operand, write "command"`))
		}
		roles = append(roles, role&^program.Exec)
	}
	return roles
}

// effects reads words such as "push", with a ? after one that is only possible and a ! after one that is severe.
func (r *programReader) effects(v *hujson.Value) (all program.Behavior) {
	known := effectWords()
	var sure, possible program.Behavior
	for _, word := range r.words(v) {
		does := lookUp(r, v, "effect", strings.TrimRight(word, "?!"), known)
		switch word[len(word)-1] {
		case '?':
			possible |= does | program.Maybe
		case '!':
			sure |= does | program.Severe
		default:
			sure |= does
		}
	}
	if sure.Is(program.Effects) && possible != 0 {
		r.mistake(fault(r.at(v), "some of these effects have a ? and some have none", "give it to all or to none"))
	}
	return sure | possible
}

func (r *programReader) example(v *hujson.Value) string {
	var lines []string
	for _, item := range r.items(v) {
		line := jsonc.Text(item)
		lines = append(lines, line)
		r.examples = append(r.examples, bundle.Example{Text: line, At: r.at(item)})
	}
	return strings.Join(lines, "\n")
}
