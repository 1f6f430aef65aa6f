package tree

import (
	"slices"
	"strconv"
	"strings"

	"toolgate/runtime/op"
	"toolgate/runtime/program"
)

// options are what a command's arguments say about its walk.
type options struct {
	program.Meaning // of all of them

	walk     *program.Walk    // nil if it has none
	kind     program.WalkKind // likewise 0
	given    []option
	operands []string // but for its pattern
	lead     []string // its pattern, if that is an operand
}

type option struct {
	program.Meaning
	program.Arg
}

const dialects = program.FixedText | program.BasicRegex | program.ExtendedRegex | program.PerlRegex |
	program.GlobPattern

func optionsOf(c *op.Command) options {
	walk := program.WalkOf(&c.Use)
	if walk == nil {
		return options{}
	}
	o := options{Meaning: walk.Always, walk: walk, kind: walk.Kind}
	for _, arg := range c.Use.Args {
		switch {
		case arg.Option == "" && arg.Role.Is(program.Lead) && o.kind != program.WalkFilter:
			o.lead = []string{arg.Text}
		case arg.Option == "" || arg.Option == "--search-path":
			o.operands = append(o.operands, arg.Text)
		case !slices.Contains(c.Use.Globals, arg.Word):
			o.add(option{walk.MeaningOf(arg.Option), arg})
		}
	}
	if o.Is(program.PrintsLines) {
		o.Meaning &^= program.PrintsNames | program.PrintsNoLine
	}
	return o
}

func (o *options) add(given option) {
	switch {
	case given.Is(dialects):
		o.Meaning &^= dialects
	case given.Is(program.IgnoresCase | program.SmartCase | program.MatchesCase):
		o.Meaning &^= program.IgnoresCase | program.SmartCase
	case given.Is(program.Unrestricts) && o.Is(program.Unrestricts):
		o.Meaning |= program.ShowsHidden
	}
	o.Meaning, o.given = o.Meaning|given.Meaning, append(o.given, given)
}

// values returns those of the options that have a meaning.
func (o *options) values(meaning program.Meaning) (texts []string) {
	for _, given := range o.given {
		if given.Is(meaning) {
			texts = append(texts, given.Text)
		}
	}
	return texts
}

func (o *options) operandsOr(name string) []string {
	if len(o.operands) == 0 {
		return []string{name}
	}
	return o.operands
}

func (o *options) pattern() *pattern {
	p := &pattern{
		ignoreCase: o.Is(program.IgnoresCase), smartCase: o.Is(program.SmartCase),
		invert: o.Is(program.Inverts), multiline: o.Is(program.Multiline),
		context: o.Is(program.PrintsContext | program.Unknown),
		word:    o.Is(program.WholeWord), line: o.Is(program.WholeLine) && !o.Is(program.WholeWord),
	}
	switch {
	case o.Is(program.FixedText):
		p.dialect = fixed
	case o.Is(program.BasicRegex):
		p.dialect = basic
	case o.Is(program.ExtendedRegex):
		p.dialect = extended
	}
	if !o.Is(program.Untried|program.Unknown) && (!p.invert || !o.Is(program.WholeLine) || p.line) {
		p.texts = append(o.values(program.IsPattern), o.lead...)
	}
	return p
}

// status returns which files of a repository are meant.
func (o *options) status() (all status) {
	if o.Is(program.InTracked|program.Unknown) || !o.Is(program.InModified|program.InUntracked|program.InIgnored) {
		all = clean | modified
	}
	if o.Is(program.InModified) {
		all |= modified
	}
	if o.Is(program.InUntracked | program.Unknown) {
		all |= untracked
	}
	// With --exclude-standard, git ls-files -o leaves out what is ignored, unless -i asks for just that.
	if o.Is(program.InIgnored) && (!o.Is(program.IsExcludeRule) || o.Is(program.PrintsSome)) || o.Is(program.Unknown) {
		all |= ignored
	}
	return all
}

// filter returns the filter of rg or fd, which also read an ignore file of their own.
func (o *options) filter(dir string) *Filter {
	f := &Filter{Dir: dir, Follow: o.Is(program.FollowsLinks)}
	if o.Is(program.Unknown) {
		return f
	}
	f.SkipHidden = !o.Is(program.ShowsHidden)
	if !o.Is(program.NoIgnore | program.Unrestricts) {
		f.GitIgnore, f.IgnoreFiles = true, []string{o.walk.IgnoreFile, ".ignore"}
	}
	for _, given := range o.given {
		switch {
		case given.Is(program.IsDepth):
			f.MaxDepth, _ = strconv.Atoi(given.Text) // what is no number sets no limit
		case given.Is(program.IsGlob):
			f.Globs = append(f.Globs, Glob{Text: given.Text})
		case given.Is(program.IsExcludeRule):
			f.Globs = append(f.Globs, Glob{Text: "!" + given.Text})
		case given.Is(program.IsFileType):
			f.Types = append(f.Types, program.TypeGlobs(given.Text)...)
		}
	}
	for _, glob := range o.values(program.IsGlobAnyCase) { // rg puts them after the others
		f.Globs = append(f.Globs, Glob{Text: glob, IgnoreCase: true})
	}
	return f
}

// grepExcludes applies --include, --exclude and --exclude-dir. The last that fits decides, and if none does, the first.
func (o *options) grepExcludes(disk *Disk) func(Entry) bool {
	return func(e Entry) bool {
		name, excluded := e.LastName(), false
		for _, given := range slices.Backward(o.given) {
			folder := strings.TrimSuffix(given.Text, "/")
			switch {
			case e.IsDir() && given.Is(program.IsExcludeDir) && disk.Fits(folder, name) == Yes:
				return true
			case e.IsDir():
			case given.Is(program.IsExclude) && disk.Fits(given.Text, name) == Yes:
				return true
			case given.Is(program.IsInclude) && max(disk.Fits(given.Text, name), disk.Fits(given.Text, e.Name())) != No:
				return false
			case given.Is(program.IsInclude | program.IsExclude):
				excluded = given.Is(program.IsInclude)
			}
		}
		return excluded
	}
}

// grepIncludes returns the globs of --include, unless an --exclude before them lets in all other files.
func (o *options) grepIncludes() []string {
	chooses := func(given option) bool { return given.Is(program.IsInclude | program.IsExclude) }
	first := slices.IndexFunc(o.given, chooses)
	if first < 0 || o.given[first].Is(program.IsExclude) {
		return nil
	}
	return o.values(program.IsInclude)
}

// copyExcludes applies the excludes of tar, rsync, zip and their like.
// An option that may let a file in again ends them.
func (o *options) copyExcludes(disk *Disk, c *op.Command) func(Entry) bool {
	var tests []func(name string, e Entry) Truth
	firstOperand := slices.IndexFunc(c.Use.Args, func(arg program.Arg) bool { return arg.Option == "" })
	for _, given := range o.given {
		comesFirst := firstOperand < 0 || given.Word < c.Use.Args[firstOperand].Word
		switch glob := given.Text; {
		case given.Is(program.Untried):
			return nil
		case given.Is(program.IsExclude) && (!o.Is(program.InOrder) || comesFirst):
			tests = append(tests, func(name string, _ Entry) Truth { return disk.FitsEnding(glob, name) })
		case given.Is(program.IsExcludeRule) && !strings.Contains(glob, "{"):
			if strings.Contains(strings.TrimSuffix(glob, "/"), "/") && glob[0] != '/' {
				glob = "**/" + glob
			}
			tests = append(tests, func(name string, e Entry) Truth { return disk.FitsPath(glob, name, e.Type) })
		case given.Is(program.IsExcludePath):
			for _, glob := range o.excludedPaths(c, given.Arg) {
				fits := func(name string, _ Entry) Truth { return disk.Fits(glob, strings.TrimPrefix(name, "./")) }
				tests = append(tests, fits)
			}
		}
	}
	return func(e Entry) bool {
		name := e.Name()
		return slices.ContainsFunc(tests, func(test func(string, Entry) Truth) bool { return test(name, e) == Yes })
	}
}

// excludedPaths returns the value of an option and, for zip, the words up to the next option.
func (o *options) excludedPaths(c *op.Command, arg program.Arg) []string {
	globs := []string{strings.TrimPrefix(arg.Text, "./")}
	for _, word := range c.Words[arg.Word+1:] {
		if !o.Is(program.TakesList) || strings.HasPrefix(word, "-") || c.Words[arg.Word] != arg.Text {
			break
		}
		globs = append(globs, strings.TrimPrefix(word, "./"))
	}
	return globs
}
