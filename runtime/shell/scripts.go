package shell

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/wordlist"
)

// scripts is what the walker remembers of the script files and recipes that it follows.
type scripts struct {
	running []string        // those that are being followed, outermost first
	trying  bool            // withAllowance is under way
	skimmed map[string]bool // once that has run out: the scripts and statements so far; else nil

	setIn map[*op.Command]scriptFile // where each trap of a script was set

	edited map[string]*op.Command // the files that the line has changed in place

	branched bool // the line has had a choice, so a file that it writes may not have been written
	chainEnd uint // of the last a && b, after which the same holds
}

// A scriptFile is the file that holds the statements being followed. Its zero value stands for the line itself.
type scriptFile struct {
	name   string
	first  int  // the number of the text's first line
	line   int  // of the statement, from 0
	within bool // the statement is in text that a command of that line hands on, as to eval
	stored bool // the file was there before the line: what is unknown in it is no reason to ask

	code *op.Command // if they come from inline code, what runs that
}

func (f *scriptFile) mark(c *op.Command) {
	if c.InScript = f.stored; f.name != "" {
		c.Source = f.name + ":" + strconv.Itoa(f.first+f.line)
	}
}

// reach notes the statement that is followed next.
func (w *walker) reach(stmt *syntax.Stmt) {
	if w.file.name != "" && !w.file.within {
		w.file.line = int(stmt.Pos().Line()) - 1
	}
	w.branched = w.branched || w.chainEnd > 0 && w.parent == nil && stmt.Pos().Offset() >= w.chainEnd
	switch cmd := stmt.Cmd.(type) {
	case *syntax.CallExpr, *syntax.Block:
	case *syntax.BinaryCmd:
		if w.branched = w.branched || cmd.Op == syntax.OrStmt || w.parent != nil; cmd.Op == syntax.AndStmt {
			w.chainEnd = cmd.Y.Pos().Offset() + 1
		}
	default:
		w.branched = true
	}
}

// excuses reports whether something unknown, such as "$TOOL", need not ask. In a stored script it is normal.
// In inline code, and in the syntax of a shell that has more than bash, it makes the code unknown.
func (w *walker) excuses(reason string) bool {
	runner := w.file.code
	if w.parent != nil && wordlist.Has("zsh ksh mksh", w.parent.Name()) {
		if slices.ContainsFunc(w.parent.Facts, isUnknownCode) || strings.Contains(reason, "does not parse") {
			runner = w.parent
		}
	}
	fact := op.Fact{Kind: op.UnknownCode, Detail: "in a command of it, " + reason}
	if runner != nil && !w.file.stored && !w.possible && !slices.ContainsFunc(runner.Facts, isUnknownCode) {
		runner.Facts = append(runner.Facts, fact)
	}
	return w.file.stored || runner != nil
}

func isUnknownCode(fact op.Fact) bool { return fact.Kind == op.UnknownCode }

const (
	// allowance is what following scripts in full may cost. Only those that a tool wrote come near it.
	allowance = 60_000_000
	// manyCommands would use up a good part of it by themselves.
	manyCommands = 500
	// maxFollowed is the size of the largest script that is followed in full.
	maxFollowed = 64 << 10
	// maxScripts is how deep scripts may call each other.
	maxScripts = 16
)

// withAllowance follows a command's scripts in full if that is cheap.
// If they are too many commands for that, it skims them.
func (w *walker) withAllowance(c *op.Command, follow func()) {
	if w.trying || w.budget.Exhausted() {
		follow()
		return
	}
	command, before := *c, *w
	w.trying = true
	switch {
	case w.budget.Try(allowance, follow) || w.budget.Exhausted():
	case w.count-before.count < manyCommands: // the work is that of a few, such as a walk through a large folder
		*c, *w = command, before
		w.trying = true
		follow()
	default: // what has been found so far is more exact than what skimming finds
		w.skimmed = map[string]bool{}
		follow()
	}
	w.trying, w.skimmed = false, nil
}

// once follows a step, unless that is under way already or has been skimmed. A step's setting is its folder and words.
func (w *walker) once(c *op.Command, s *Step, setting string, follow func()) {
	key := s.File + "\n" + setting + "\n" + s.Text[:min(len(s.Text), maxFollowed/64)]
	switch {
	case slices.Contains(w.running, key), !w.budget.Spend(len(key) * budget.Scan):
	case w.skimmed != nil && s.Stored && w.seen(key+s.Text):
	case len(w.running) == maxScripts:
		const reason = "its scripts call each other too deeply to follow"
		w.Doubts = append(w.Doubts, op.Doubt{Text: c.Written, Reason: reason})
	default:
		w.running = append(w.running, key)
		follow()
		w.running = w.running[:len(w.running)-1]
	}
}

// seen reports whether something has been skimmed before, and notes that it has.
func (w *walker) seen(key string) bool {
	seen := w.skimmed[key]
	w.skimmed[key] = true
	return seen
}

// shellSource follows a script in a new shell, or for source in this one.
func (w *walker) shellSource(c *op.Command, s *Step, args []field, at world) outcome {
	shared := c.Use.Traits.Is(program.SameShell)
	if !shared || len(args) > 0 {
		at.bind(binding{name: parameters, values: args, list: true})
	}
	if s.File != "" {
		at.bind(binding{name: "BASH_SOURCE", values: []field{literal(s.File)}, list: true})
	}
	if s.File != "" && !shared {
		at.set("0", literal(s.File))
	}
	worlds, functions := []world{at}, len(w.functions)
	switch {
	case !w.file.stored:
		return w.handedText(holed(s.Text), worlds, shared)
	case len(s.Text) > maxFollowed || w.skimmed != nil:
		w.skim(s.Text, at.dir)
		return either(worlds)
	case !w.budget.Spend(len(s.Text) * stepsPerParsedByte):
		return either(worlds)
	case shared:
		jumped := w.jumped
		result := w.text(withoutHoles(s.Text), worlds)
		for _, f := range w.functions[functions:] { // those of a sourced file are judged only if they are called
			f.called = true
		}
		result, w.jumped = w.join(result, either(w.jumped)), jumped
		return outcome{orElse(result.ok, worlds), orElse(result.failed, worlds)}
	}
	w.ownShell(s.Text, args, worlds)
	return either(worlds)
}

// ownShell follows a stored script, and then forgets what it has done to its shell.
func (w *walker) ownShell(text string, args []field, worlds []world) {
	outer, traps := *w, len(w.traps)
	w.named, w.readonly = maps.Clone(w.named), nil
	w.shells++
	if slices.ContainsFunc(args, func(arg field) bool { return arg.unknown }) { // "$1" may be any of its functions
		w.shell(withoutHoles(text), worlds)
	} else {
		end := w.text(withoutHoles(text), worlds)
		w.runTraps(traps, orElse(w.union(end.ok, end.failed), worlds))
	}
	w.functions, w.named, w.readonly = outer.functions, outer.named, outer.readonly
	w.aliased, w.disk.globs = outer.aliased, outer.disk.globs
	w.jumped, w.shells, w.branched, w.chainEnd = outer.jumped, outer.shells, outer.branched, outer.chainEnd
}

func withoutHoles(text string) string { return strings.ReplaceAll(text, paths.Hole, "${UNKNOWN}") }

// skim follows each command of a script once, by itself: no variable is known, nor the directory if the script
// changes it.
func (w *walker) skim(text, dir string) {
	if !w.budget.Spend(len(text) * stepsPerParsedByte) {
		return
	}
	if w.skimmed == nil {
		w.skimmed = map[string]bool{}
		defer func() { w.skimmed = nil }()
	}
	if strings.Contains(text, "cd ") || strings.Contains(text, "pushd ") {
		dir = paths.Hole
	}
	aliased, traps, worlds := w.aliased, len(w.traps), []world{{dir: dir}}
	w.source = withoutHoles(text)
	stmts, err := parse(w.source)
	if isLimit(err) {
		w.budget.Exhaust()
	}
	for _, stmt := range stmts {
		syntax.Walk(stmt, func(node syntax.Node) bool {
			stmt, ok := node.(*syntax.Stmt)
			if !ok || !isPlainCommand(stmt) || w.budget.Exhausted() {
				return !w.budget.Exhausted()
			}
			if !w.seen(dir + w.sourceOf(stmt)) {
				w.stmt(stmt, worlds)
			}
			return false
		})
	}
	w.runTraps(traps, worlds)
	w.aliased = aliased
}

// isPlainCommand is true of a simple command that does more than set variables, and of a pipeline.
func isPlainCommand(stmt *syntax.Stmt) bool {
	switch cmd := stmt.Cmd.(type) {
	case *syntax.CallExpr:
		computes := len(cmd.Assigns) > 0 && cmd.Assigns[0].Value != nil && cmd.Assigns[0].Value.Lit() == ""
		return len(cmd.Args) > 0 || computes
	case *syntax.BinaryCmd:
		return isPipe(cmd)
	}
	return false
}
