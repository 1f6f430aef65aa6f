package shell

import (
	"path"
	"slices"
	"strings"

	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// narrowed is for head, sort and their like.
func (w *walker) narrowed(c *op.Command, o options) *listing {
	from := w.listingOf(w.printerOf(c.Input))
	if from == nil || c.Use.Has(program.Read) || c.Document != "" {
		return nil
	}
	l := new(*from)
	if l.partial = l.partial || o.Is(program.PrintsOther|program.Unknown) && !keepsLines(c, o); l.partial || o.Is(program.PrintsSome) {
		l.whole = nil
		return l.keeping(unsure)
	}
	return l
}

// keepsLines is true of tr '\n' '\0', sed -n 1,9p and awk 'NR > 5'.
func keepsLines(c *op.Command, o options) bool {
	isSeparator := func(text string) bool { return slices.Contains([]string{`\n`, `\0`, `\000`, " "}, text) }
	if c.Use.Program() == "tr" {
		return len(c.Words) == 3 && isSeparator(c.Words[1]) && isSeparator(c.Words[2]) && c.Words[1] != " "
	}
	if len(o.operands) != 1 || c.Use.Program() == "cut" {
		return false
	}
	return strings.Trim(o.operands[0], "0123456789,$pdq") == "" && strings.HasSuffix(c.Use.Program(), "sed") ||
		strings.Trim(o.operands[0], "0123456789NR<>=! ") == ""
}

// respelled is for echo, realpath, dirname and basename.
func (w *walker) respelled(c *op.Command, o options) *listing {
	respell := w.respelling(c, o)
	if respell == nil {
		return nil
	}
	if o.Kind == program.WalkBasename {
		o.operands = o.operands[:1]
	}
	if l := w.listingOfWords(o.operands, c.Dir); l.isKnown() || l.deep {
		return w.renamed(l, c.Dir, respell)
	}
	return nil
}

// respelling returns what such a command prints for a name, or nil.
func (w *walker) respelling(c *op.Command, o options) func(string) string {
	if o.Walk == nil || len(o.operands) == 0 || o.Is(program.Unknown) || o.Is(program.PrintsOther) && !o.Is(program.FollowsLinks) {
		return nil
	}
	switch o.Kind {
	case program.WalkEcho:
		return func(name string) string { return name }
	case program.WalkRealpath:
		return func(name string) string { return w.ws.Resolve(paths.Join(c.Dir, name)) }
	case program.WalkDirname:
		return dirname
	case program.WalkBasename:
		ending := strings.Join(o.operands[1:], "")
		return func(name string) string { return strings.TrimSuffix(path.Base(name), ending) }
	}
	return nil
}

// dirname is not path.Dir, which would fold a/../b.
func dirname(name string) string {
	folder, _ := path.Split(strings.TrimRight(name, "/"))
	switch trimmed := strings.TrimRight(folder, "/"); {
	case trimmed != "":
		return trimmed
	case strings.HasPrefix(name, "/"):
		return "/"
	}
	return "."
}
