package shell

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/pattern"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
)

// globOptions are the shell's options that widen a glob. Once one may be on, it stays on.
type globOptions struct{ dots, anyCase, anyDepth bool }

func (o *globOptions) enable(names []string) {
	o.dots = o.dots || slices.Contains(names, "dotglob")
	o.anyCase = o.anyCase || slices.Contains(names, "nocaseglob")
	o.anyDepth = o.anyDepth || slices.Contains(names, "globstar")
}

// glob returns the names that a field stands for. With no match, that is its own text.
func (w *walker) glob(f field, dir string) []string {
	if w.elsewhere {
		return []string{f.text}
	}
	return w.disk.names(f, dir)
}

func (d *disk) names(f field, dir string) []string {
	if f.glob == "" || paths.HasHole(paths.Join(dir, f.text)) {
		return []string{f.text}
	}
	names := []string{""}
	for part := range strings.SplitAfterSeq(f.glob, "/") {
		if part != "" && len(names) > 0 {
			names = d.extend(names, part, dir)
		}
	}
	sure := func(name string) bool { return d.count() == 0 || d.surelyExists(d.ws.LocateLink(dir, name)) }
	if !slices.ContainsFunc(names, sure) {
		names = append(names, f.text)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// extend adds to each prefix the names that fit one part of a glob. A part that ends in a slash is a folder.
func (d *disk) extend(prefixes []string, part, dir string) (names []string) {
	stem := strings.TrimSuffix(part, "/")
	slash := part[len(stem):]
	if !IsPattern(stem) {
		for _, prefix := range prefixes {
			name := prefix + unescape(part, bare)
			if d.budget.Spend(budget.Word) && d.mayExist(d.ws.LocateLink(dir, name)) {
				names = append(names, name)
			}
		}
		return names
	}
	fits, deep := d.matcher(stem), stem == "**" && d.globs.anyDepth
	if deep && slash != "" {
		names = slices.Clone(prefixes)
	}
	for i := 0; i < len(prefixes); i++ {
		for entry := range d.entries(paths.Join(dir, prefixes[i])) {
			if !fits(entry.name) || !d.budget.Spend(len(prefixes[i])*budget.Byte) {
				continue
			}
			name := prefixes[i] + entry.name
			if slash == "" || entry.dir || !entry.plain && d.maybeDir(d.ws.Locate(dir, name)) {
				names = append(names, name+slash)
			}
			if deep && entry.dir {
				prefixes = append(prefixes, name+"/")
			}
		}
	}
	return names
}

// IsPattern reports whether a text is a glob.
func IsPattern(text string) bool { return pattern.HasMeta(text, 0) || isExtended(text) }

func isExtended(text string) bool {
	return strings.Contains(text, "@(") || strings.Contains(text, "!(") || strings.Contains(text, "+(") ||
		strings.Contains(text, "?(") || strings.Contains(text, "*(")
}

// matcher returns the test of a name against a pattern without a slash.
func (d *disk) matcher(glob string) func(name string) bool {
	showsDots := d.globs.dots || strings.HasPrefix(glob, ".") || strings.HasPrefix(glob, `\.`) ||
		glob[0] != '!' && (strings.Contains(glob, "(.") || strings.Contains(glob, "|."))
	fits := func(name string) bool {
		matched, _ := path.Match(glob, name) // a bad pattern matches nothing
		return matched
	}
	if strings.ContainsAny(glob, "[(") || d.globs.anyCase {
		fits = d.compile(glob)
	}
	return func(name string) bool {
		return (showsDots || name[0] != '.') && d.budget.Spend(len(glob)*len(name)*budget.Scan) && fits(name)
	}
}

// compile is for the patterns that path.Match lacks. One that cannot be compiled is taken to match anything.
func (d *disk) compile(glob string) func(name string) bool {
	anything := func(string) bool { return true }
	if len(glob) > maxGlob || !d.budget.Spend(len(glob)*budget.Command) {
		d.budget.Exhaust()
		return anything
	}
	negated := strings.HasPrefix(glob, "!(") && strings.IndexByte(glob, ')') == len(glob)-1
	if negated {
		glob = "@" + glob[1:]
	}
	mode := pattern.EntireString | pattern.ExtendedOperators
	if d.globs.anyCase {
		mode |= pattern.NoGlobCase
	}
	expr, err := pattern.Regexp(glob, mode)
	if err != nil {
		return anything
	}
	compiled, err := regexp.Compile(expr)
	if err != nil {
		return anything
	}
	return func(name string) bool { return compiled.MatchString(name) != negated }
}

// maxGlob bounds the recursion of compiling one part of a glob. No name is a tenth as long.
const maxGlob = 4096
