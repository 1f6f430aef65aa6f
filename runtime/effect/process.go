package effect

import (
	"cmp"
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// stops adds the processes that a command signals and the line has not started.
// An id changes with each start, so the target is what stays: the process's name, its pid file or its port.
func (f *finder) stops(e op.Effect, phrase string) {
	c := e.Command
	targets := values(c, program.Target)
	if targets == nil {
		e.Target = c.Use.Name()
		f.add(e, unaimed(e.Kind, phrase))
	}
	for _, target := range targets {
		e := e
		switch {
		case strings.HasPrefix(target, "%"):
		case strings.TrimPrefix(target, "-") == paths.Hole:
			f.stopsFound(e, target, phrase)
		case isNumber(target) && phrase == "" && !c.Elsewhere && f.ws.Budget.Spend(10*budget.Lookup):
			e.Target = target
			if name := processName(target); name != "" {
				e.Target, e.Forms = name, target
			}
			f.add(e, "")
		default:
			e.Target = target
			f.add(e, phrase)
		}
	}
}

// stopsFound adds the processes whose ids other commands print.
func (f *finder) stopsFound(e op.Effect, unknown, phrase string) {
	c := e.Command
	if c.InScript { // a project's scripts stop its own servers in this way
		return
	}
	finders := sources(c)
	fromOutside := slices.ContainsFunc(c.Variables, func(name string) bool { return name != "!" })
	if fromOutside || len(c.Variables)+len(finders) == 0 {
		e.Target = unknown
		f.add(e, phrase)
		return
	}
	for _, from := range finders {
		writer := f.writerOfIDs(from)
		if from.Name() == "jobs" || isOwnID(writer) || isFiltered(from, finders) {
			continue
		}
		targets, how := sought(cmp.Or(writer, from), "")
		if targets == nil {
			targets, how = []string{unknown}, phrase
		}
		for _, e.Target = range targets {
			f.add(e, how)
		}
	}
}

// isFiltered reports whether another of some commands reads a command's output.
func isFiltered(c *op.Command, among []*op.Command) bool {
	readsIt := func(other *op.Command) bool { return slices.Contains(other.Input, c) }
	return len(among) <= lookBack && slices.ContainsFunc(among, readsIt)
}

// sought returns what a pipeline finds processes by, going back from its last command. A pattern is the last that it
// has met.
func sought(c *op.Command, pattern string) (targets []string, phrase string) {
	if patterns := keptPatterns(c); len(patterns) == 1 {
		pattern = patterns[0]
	}
	targets = values(c, program.Target)
	switch {
	case len(c.Files) == 1 && len(c.Input) == 0 && !c.Files[0].Unknown && !c.Files[0].Role.Is(program.Changes):
		return []string{c.Files[0].Name}, "stops the process whose id is in"
	case len(c.Input) > 0:
		return sought(c.Input[len(c.Input)-1], pattern)
	case targets == nil && pattern != "": // ps aux | grep vite
		return []string{strings.TrimPrefix(strings.NewReplacer("[", "", "]", "").Replace(pattern), ":")}, ""
	}
	for i, target := range targets {
		if colon := strings.LastIndexByte(target, ':'); colon >= 0 && isNumber(target[colon+1:]) {
			targets[i], phrase = target[colon+1:], "stops what listens on the port"
		}
	}
	addsMore := func(arg program.Arg) bool {
		return arg.Text != "" && !arg.Role.Is(program.Target) && arg.Option != "-s"
	}
	if phrase != "" && slices.ContainsFunc(c.Use.Args, addsMore) { // as in lsof -i :80 -u root
		return nil, ""
	}
	return targets, phrase
}

// writerOfIDs returns the command of the line that has last written the file which c prints.
func (f *finder) writerOfIDs(c *op.Command) (writer *op.Command) {
	if len(c.Files) != 1 {
		return nil
	}
	changesIt := func(file op.File) bool { return file.Path == c.Files[0].Path && file.Role.Is(program.Changes) }
	for other := range f.before(c) {
		if slices.ContainsFunc(other.Files, changesIt) {
			writer = other
		}
	}
	return writer
}

// isOwnID is true of the redirection in `echo $! > pid`.
func isOwnID(c *op.Command) bool {
	return c != nil && c.Redirect && c.Files[0].Role.Is(program.Write) && len(c.Input) == 1 &&
		slices.Equal(c.Input[0].Variables, []string{"!"})
}
