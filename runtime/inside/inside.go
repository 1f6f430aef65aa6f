// Package inside looks into what a command is given to run. It picks the reader, hands the steps that it finds
// back to the shell, and decides what each gap in a reading means.
package inside

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/project"
	"toolgate/runtime/script/query"
	"toolgate/runtime/shell"
	"toolgate/runtime/tree"
	"toolgate/runtime/wordlist"
)

// Look returns what an operation runs, or nil if it runs nothing.
func Look(o *op.Operation, ws *paths.Workspace, interest op.Interest) *op.Script {
	x := &expander{ws: ws, interest: interest, programs: interest.Programs()}
	switch {
	case o.Line != nil:
		return shell.Analyze(o.Line, ws, interest, x)
	case o.Code != nil:
		cell := &op.Command{Written: o.Tool + " " + o.Code.Language, Dir: ws.Cwd, Followed: true}
		text := source{Version: shell.Version{Text: o.Code.Text}, language: program.Python}
		if o.Code.Language == "javascript" {
			text.language = program.JavaScript
		}
		return shell.AnalyzeCode(cell, ws, interest, x, func(c *shell.Call) {
			x.look(c, func(l *look) { l.read(text) })
		})
	case strings.HasPrefix(o.Tool, bundle.MCPPrefix):
		return toolQueries(o, ws)
	}
	return nil
}

// An expander is what is remembered for the length of one line.
type expander struct {
	ws       *paths.Workspace
	interest op.Interest
	programs *program.Table
	added    []project.AddedScript
	guessed  []string // the files of which all commands are being followed
	texts    []string // all that have been read, in order
}

// A look is the reading of one command.
type look struct {
	*expander
	*shell.Call
	including []string // the files of queries that others have included
	bundled   bool     // it runs a built bundle, which is not read
}

// Expand is called by the shell.
func (x *expander) Expand(c *shell.Call) { x.look(c, (*look).command) }

// Folders is called by the shell.
func (x *expander) Folders(v shell.View) shell.Folders { return tree.Follow(v, x.interest) }

// look reads a command. The digest of its gaps covers all that was read for it, the scripts that it runs included.
func (x *expander) look(c *shell.Call, read func(*look)) {
	first := len(x.texts)
	if read(&look{expander: x, Call: c}); c.Gaps == nil {
		return
	}
	hash := sha256.New()
	for _, text := range x.texts[first:] {
		if x.ws.Budget.Spend(len(text) * budget.Scan) {
			_, _ = fmt.Fprintf(hash, "%d %s", len(text), text) // a hash takes all
		}
	}
	for i := range c.Gaps {
		c.Gaps[i].Digest = hex.EncodeToString(hash.Sum(nil))
	}
}

const runsOthers = program.Command | program.Exec | program.Script | program.Joined

// command picks the reader.
func (l *look) command() {
	if l.isFile() {
		l.programFile()
	}
	switch language := l.Use.Language(); {
	case language == program.PackageScripts && l.Use.Has(program.Code): // bun -e
		l.code(program.JavaScript)
	case language.OfTasks():
		l.tasks()
	case l.Use.OnlyReports():
	case l.Use.Has(runsOthers):
		if language == program.Python {
			l.module()
		}
		if slices.ContainsFunc(l.Use.Args, isComputedScript) {
			l.readUnspelled(l.Substituted(), source{})
		}
	case language.OfPatches():
		l.patch()
	case language != 0 || l.Use.Traits.Is(program.Shell):
		l.code(language)
	}
}

// isComputedScript is true of the argument of eval "$(cat a.sh)".
func isComputedScript(arg program.Arg) bool {
	return arg.Role.Is(program.Script|program.Joined) && isComputed(arg.Text)
}

// toolQueries reads the SQL among the arguments of an MCP tool.
func toolQueries(o *op.Operation, ws *paths.Workspace) *op.Script {
	words := strings.FieldsFunc(strings.ToLower(o.Tool), func(r rune) bool { return r < 'a' || r > 'z' })
	has := func(words []string, list string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return wordlist.Has(list, word) })
	}
	takesSQL := has(words, "sql query queries execute exec migration migrations statement statements") &&
		!has(words[min(2, len(words)):], "search explain docs")
	var facts []op.Fact
	for i, name := range o.Arguments {
		name = strings.ToLower(name)
		if strings.Contains(name, "sql") || takesSQL && wordlist.Has("query queries statement statements q", name) {
			facts = append(facts, losses(o.Inputs[i].Name, ws)...)
		}
	}
	if facts == nil {
		return nil
	}
	return &op.Script{Commands: []*op.Command{{Written: o.Tool, Facts: facts}}}
}

// losses returns what SQL deletes, and what the statements in its strings possibly do.
func losses(sql string, ws *paths.Workspace) []op.Fact {
	r := query.Read(program.OtherSQL, sql, "", &ws.Budget)
	for _, gap := range r.Gaps {
		for _, step := range gap.Steps {
			for _, fact := range losses(step.Text, ws) {
				fact.Possible = true
				r.Note(fact)
			}
		}
	}
	return r.Facts
}
