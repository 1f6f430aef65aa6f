package shell

import (
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// A walker follows statements from the worlds before them to the worlds after.
type walker struct {
	op.Script
	ws          *paths.Workspace
	budget      *budget.Budget
	programs    *program.Table
	folders     Folders // nil if none are walked
	expander    Expander
	line        string // the text of the call itself
	resolve     func(*paths.Workspace, string, bool) string
	typedUnseen bool
	disk        disk
	index       index
	context
	scripts
	flows

	depth       int
	count       int                   // of the commands so far
	vars        *binding              // of the command that Folders is given
	jumped      []world               // at break, continue and return
	disputing   bool                  // the pieces of a disputed text are being judged
	passed      map[*op.Command]input // what cat and tee hand on
	lastProcess []*op.Command         // those of the last <(...)

	// What follows holds for every world: once it may be so, it is taken to be.
	aliased  bool // a variable has an attribute that changes what assignments do
	readonly map[string]bool
	secrets  secrets

	functions []*function
	named     map[string]*function // the last of each name
	aliases   map[string][]string
	unsets    int // how often unset has run, which may remove a function
	traps     []trap
	sinceTrap []world
}

// A context is what statements inherit from those around them.
type context struct {
	source      string
	environment []field // the call's own assignments
	stdin       input
	documents   origin      // of the here-documents around them
	parent      *op.Command // the command that runs them
	file        scriptFile
	brush       bool // the call was made to brush
	elsewhere   bool
	possible    bool // they run only on one reading of the words
	filtered    bool // their dry-run options may be taken out before they run
	discarding  bool // their output goes to /dev/null
	shells      int  // how many new shells are around
}

func newWalker(line *op.Line, ws *paths.Workspace, interest op.Interest, expander Expander) *walker {
	w := &walker{ws: ws, budget: &ws.Budget, resolve: line.Resolve, typedUnseen: line.TypedUnseen}
	w.disk = disk{ws: ws, budget: &ws.Budget}
	w.programs = interest.Programs()
	w.line, w.brush = line.Text, line.Brush
	if expander != nil {
		w.expander, w.folders = expander, expander.Folders(View{w})
	}
	for _, assign := range line.Assigns {
		w.environment = append(w.environment, literal(assign))
	}
	return w
}

// finish returns what the walker has found, and nothing that would keep the rest of it alive.
func (w *walker) finish() *op.Script { return new(w.Script) }

func (w *walker) start(line *op.Line) []world {
	var worlds []world
	for _, dir := range line.Dirs {
		at := world{dir: dir}
		at.export(w.environment, false)
		worlds = w.union(worlds, alone(at))
	}
	return worlds
}

func (w *walker) doubt(text, reason string) {
	if !w.elsewhere && !w.excuses(reason) {
		w.Doubts = append(w.Doubts, op.Doubt{Text: text, Reason: reason})
	}
}

func (w *walker) refuse(text string, err error) {
	if !slices.ContainsFunc(w.Doubts[max(0, len(w.Doubts)-1):], func(d op.Doubt) bool { return d.Limit }) {
		w.Doubts = append(w.Doubts, op.Doubt{Text: text, Reason: err.Error(), Limit: true})
	}
	w.budget.Exhaust()
}

// enter begins a level of nesting, unless that is one too many. Each true needs a leave.
func (w *walker) enter() bool {
	if w.depth >= MaxDepth {
		w.refuse(w.source, errDeep)
		return false
	}
	w.depth++
	return true
}

func (w *walker) leave() { w.depth-- }

// shell follows the whole life of one shell: its text, then its traps and the functions that it never called.
func (w *walker) shell(text string, worlds []world) {
	functions, traps := len(w.functions), len(w.traps)
	end := w.text(text, worlds)
	worlds = orElse(w.union(end.ok, end.failed), worlds)
	w.runTraps(traps, worlds)
	for ; functions < len(w.functions); functions++ {
		if f := w.functions[functions]; !f.called {
			for _, at := range worlds {
				w.call(f, nil, at)
			}
			w.runTraps(traps, worlds)
		}
	}
}

// text follows shell text in the current shell.
func (w *walker) text(text string, worlds []world) outcome {
	defer func(outer string) { w.source = outer }(w.source)
	w.source = strings.ReplaceAll(strings.ReplaceAll(text, "\x00", ""), "\r", "␍")
	stmts, err := parse(w.source)
	if isLimit(err) {
		w.refuse(text, err)
		return either(worlds)
	}
	if w.depth == 0 {
		w.Flat = err == nil && isFlat(stmts)
	}
	result := w.list(stmts, worlds)
	if len(worlds) > 0 && splitsToken(w.source) {
		w.dispute(w.source, "a line is continued in the middle of an operator", worlds[0])
	}
	if err != nil {
		w.doubt(text, fmt.Sprintf("the command does not parse (%.100s)", err))
		from := 0
		if len(stmts) > 0 {
			from = min(int(stmts[len(stmts)-1].End().Offset()), len(w.source))
		}
		w.salvage(w.source[from:], orElse(w.union(result.ok, result.failed), worlds))
	}
	return result
}

const stepsPerParsedByte = 100

func (w *walker) emit(c *op.Command) {
	w.count++
	c.Parent, c.Elsewhere, c.Possible, c.Discarded = w.parent, w.elsewhere, w.possible, w.discarding
	w.file.mark(c)
	for _, assign := range c.Assigns {
		name, value, _ := strings.Cut(assign, "=")
		w.watch(name, value)
	}
	w.Commands = append(w.Commands, c)
}

// since returns the commands that were emitted after there had been n.
func (w *walker) since(n int) []*op.Command { return slices.Clip(w.Commands[n:]) }

func (w *walker) sourceOf(node syntax.Node) string {
	from, to := int(node.Pos().Offset()), min(int(node.End().Offset()), len(w.source))
	return w.source[min(from, to):to]
}

// affordsAgain pays for following a piece of the source once more.
func (w *walker) affordsAgain(from, to syntax.Pos) bool {
	const stepsPerByte = 40
	return w.budget.Spend(budget.Command + max(0, int(to.Offset())-int(from.Offset()))*stepsPerByte)
}
