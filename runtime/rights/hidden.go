package rights

import (
	"path"
	"regexp/syntax"
	"slices"
	"strings"
	"syscall"

	"toolgate/bundle"
	"toolgate/runtime/paths"
	"toolgate/runtime/secret"
)

// hideSecrets finds the stores of secrets outside the workspace, and what a read_file rule denies by name.
func (p *Planner) hideSecrets() {
	for _, parent := range p.expandAll(secretParents) {
		for _, folder := range p.matches(parent) {
			for _, name := range p.entries(folder) {
				if secret.File(name) && secret.Holds(new(p.ws.Locate("/", name))) {
					p.hide(name)
				}
			}
		}
	}
	for _, name := range p.expandAll(secretPaths) {
		if !isOpen(p.ws, name) { // to hide a file in /tmp would make each new one there unreadable
			p.hide(name)
		}
	}
	for _, name := range p.namedByRules() {
		if p.isDenied(name) {
			p.hide(name)
		}
	}
}

// matches returns the paths that a path with at most one * stands for.
func (p *Planner) matches(pattern string) (names []string) {
	before, after, found := strings.Cut(pattern, "/*")
	if !found {
		return []string{pattern}
	}
	for _, name := range p.entries(before) {
		names = append(names, name+after)
	}
	return names
}

func (p *Planner) hide(name string) {
	const readable = 4
	if syscall.Access(name, readable) != nil { // each hidden path costs a rule for all that lies beside it
		return
	}
	for _, target := range p.targets(name) {
		isOutside := innermost(target, p.roots()) == "" && !paths.Holds(target, p.ws.RealHome())
		if isOutside && !paths.Holds("/dev", target) && p.common.Reads(target) {
			p.common.Hidden = append(p.common.Hidden, target)
		}
	}
	for _, root := range p.roots() { // a rule may deny the folder that the project lies in
		if !p.common.Reads(root) {
			p.common.Read = append(p.common.Read, root)
		}
	}
}

// reveal undoes hide.
func (p *Planner) reveal(r *Rights, name string) {
	for _, target := range p.targets(name) {
		if !r.Reads(target) {
			r.Read = append(r.Read, target)
		}
	}
}

// targets returns where a path leads, and where the links in it do: a manager of dotfiles links each key by itself.
func (p *Planner) targets(name string) (found []string) {
	place := p.ws.Locate("/", name)
	if !path.IsAbs(name) || !place.Exists {
		return nil
	}
	add(&found, place.Path)
	for _, entry := range p.entries(place.Path) {
		if file := p.ws.Locate("/", entry); file.Exists && !file.Dir && !paths.Holds(place.Path, file.Path) {
			add(&found, file.Path)
		}
	}
	return found
}

// isDenied reports whether a rule keeps a file, or all that a folder holds, from being read.
func (p *Planner) isDenied(name string) bool {
	if p.ws.Locate("/", name).Dir {
		name += "/"
	}
	return p.gate.Rule(bundle.ReadFile, name, bundle.Outside) == bundle.Deny
}

// namedByRules returns the paths that exist, and with whose names the patterns of deny rules begin.
// A pattern that is not anchored is tried in the home directory.
func (p *Planner) namedByRules() (names []string) {
	for _, rule := range p.gate.Bundle.Tool(bundle.ReadFile).Rules {
		parsed, err := syntax.Parse(rule.Pattern, syntax.Perl)
		if rule.List != bundle.Deny || rule.Scope == bundle.Inside || err != nil {
			continue
		}
		starts, _ := beginnings(parsed, []string{""})
		for _, start := range starts {
			for _, name := range []string{fromHome(p.ws, start), path.Join(p.ws.RealHome(), start)} {
				names = append(names, p.beginningWith(name)...)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// beginningWith returns the paths, in any letter case, that begin with a text: for /a/b, /a/Bill; for /a/b/, it and
// what it holds.
func (p *Planner) beginningWith(start string) []string {
	if !path.IsAbs(start) {
		return nil
	}
	found, parts := []string{"/"}, strings.Split(strings.ToLower(start[1:]), "/")
	for i, part := range parts {
		isLast, folders := i == len(parts)-1, found
		if !isLast || part != "" {
			found = nil
		}
		for _, folder := range folders {
			for _, name := range p.entries(folder) {
				if base := strings.ToLower(path.Base(name)); base == part || isLast && strings.HasPrefix(base, part) {
					found = append(found, name)
				}
			}
		}
	}
	return found
}

// maxBeginnings is far more alternatives than a rule lists.
const maxBeginnings = 256

// beginnings continues some texts with the literal text that a pattern begins with. It reports whether that is all of
// the pattern.
func beginnings(re *syntax.Regexp, texts []string) (longer []string, whole bool) {
	switch whole = true; {
	case len(texts) > maxBeginnings:
		return texts, false
	case re.Op == syntax.OpLiteral:
		for _, text := range texts {
			longer = append(longer, text+string(re.Rune))
		}
	case re.Op == syntax.OpConcat, re.Op == syntax.OpCapture:
		longer = texts
		for i := 0; i < len(re.Sub) && whole; i++ {
			longer, whole = beginnings(re.Sub[i], longer)
		}
	case re.Op == syntax.OpAlternate, re.Op == syntax.OpQuest:
		for _, sub := range re.Sub {
			more, all := beginnings(sub, texts)
			longer, whole = append(longer, more...), whole && all
		}
		if re.Op == syntax.OpQuest {
			longer = append(longer, texts...)
		}
	case re.Op == syntax.OpBeginText, re.Op == syntax.OpEmptyMatch, re.Op == syntax.OpWordBoundary:
		return texts, true
	default:
		return texts, re.Op == syntax.OpStar && slices.Equal(texts, []string{""}) // a leading .* says nothing
	}
	return longer, whole
}
