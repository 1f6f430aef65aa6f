package paths

import (
	"bytes"
	"path"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/budget"
)

// Hole stands in a text for a part that is only known at run time. No real path or word holds it.
const Hole = "\x00"

// HasHole reports whether part of a text is only known at run time.
func HasHole(text string) bool { return strings.Contains(text, Hole) }

// Show writes the holes of a text as rules and people see them.
func Show(text string) string { return strings.ReplaceAll(text, Hole, "…") }

// maxLinks is the kernel's own limit.
const maxLinks = 40

// A Place is where a path leads.
type Place struct {
	Path    string // absolute and resolved
	Name    string // Path as rules see it: if it is inside, relative to the folder of the workspace that holds it
	Spelled string // likewise, but with no link resolved; with no link on the way, as the project itself would name it
	Scope   bundle.Scope

	Exists, Dir bool
	Linked      bool // the file has other names too
	Escapes     bool // spelled inside the workspace, it leads outside
	Loops       bool
	Unknown     bool // it depends on a value that is only known at run time
}

// Remote returns the place of a URI that is no local file.
func Remote(uri string) Place { return Place{Name: uri, Spelled: uri, Scope: bundle.Outside} }

// Text returns an input that is no path at all.
func Text(text string) Place { return Place{Name: text, Spelled: text} }

// Locate follows a path from a folder as the kernel would.
func (w *Workspace) Locate(dir, name string) Place { return w.locate(Join(dir, name), true) }

// LocateLink is Locate for programs that act on a final link itself, as rm does.
func (w *Workspace) LocateLink(dir, name string) Place { return w.locate(Join(dir, name), false) }

// Resolve returns an absolute path with its links resolved.
func (w *Workspace) Resolve(name string) string {
	if !w.Budget.Borrow(len(name)*budget.Byte) || !strings.HasPrefix(name, "/") {
		return ""
	}
	return w.resolve(name, true, &Place{})
}

func (w *Workspace) resolve(name string, follow bool, p *Place) string {
	var buffer [256]byte
	// Most paths are resolved already, and need no copy.
	if resolved := w.walk(buffer[:0], name, follow, p); string(resolved) != name {
		name = string(resolved)
	}
	return w.inKnownCase(name)
}

// Join makes a path absolute, leaving its .. for the kernel to read. A leading hole may be absolute.
func Join(dir, name string) string {
	if strings.HasPrefix(name, "/") || strings.HasPrefix(name, Hole) {
		return name
	}
	return dir + "/" + name
}

func (w *Workspace) locate(name string, follow bool) (p Place) {
	p.Unknown = HasHole(name)
	if !w.Budget.Borrow(len(name)*budget.Byte) || !strings.HasPrefix(name, "/") {
		p.Name = Show(name[max(0, len(name)-maxPath):])
		p.Spelled, p.Unknown = p.Name, true
		return p
	}
	p.Path = w.resolve(name, follow, &p)
	p.Name, p.Scope = w.asRulesSee(p.Path)
	if name != p.Path {
		name = w.inKnownCase(path.Clean(name))
	}
	if name != p.Path {
		spelled, scope := w.asRulesSee(name)
		p.Spelled, p.Escapes = spelled, scope == bundle.Inside && p.Scope == bundle.Outside
	} else if relative, ok := Below(w.Root, name); ok {
		p.Spelled = Show(relative)
	} else {
		p.Spelled = Show(name)
	}
	return p
}

// maxPath is PATH_MAX: nothing longer can be opened.
const maxPath = 4096

func (w *Workspace) asRulesSee(name string) (string, bundle.Scope) {
	if root, ok := w.RootOf(name); ok {
		relative, _ := Below(root, name)
		return Show(relative), bundle.Inside
	}
	return Show(name), bundle.Outside
}

// walk resolves a path from left to right. What does not exist yet is joined as it is written.
func (w *Workspace) walk(done []byte, todo string, follow bool, p *Place) []byte {
	for _, resolved := range [...]string{w.Root, w.realHome} {
		rest, ok := Below(resolved, todo)
		if !ok || len(resolved) < 2 {
			continue
		}
		if rest == "" { // whether it is still there must be looked up
			resolved, rest = resolved[:strings.LastIndexByte(resolved, '/')], path.Base(todo)
		}
		done, todo = append(done, resolved...), rest
		break
	}
	last, missing, links := entry{exists: true, dir: true}, 0, 0
	for more := true; more; {
		var part string
		part, todo, more = strings.Cut(todo, "/")
		switch part {
		case "", ".":
			continue
		case "..":
			done, missing = done[:max(0, bytes.LastIndexByte(done, '/'))], max(0, missing-1)
			last = entry{exists: missing == 0, dir: missing == 0}
			continue
		}
		parent := len(done)
		done = append(append(done, '/'), part...)
		if missing == 0 {
			last = w.lstat(done)
		}
		switch {
		case !last.exists:
			missing++
		case last.link == "" || !more && !follow:
		case links == maxLinks:
			p.Loops = true
		default:
			links++
			done = done[:parent]
			if last.link[0] == '/' {
				done = done[:0]
			}
			if more {
				todo = last.link + "/" + todo
			} else {
				todo, more = last.link, true
			}
			last = entry{exists: true, dir: true}
		}
	}
	p.Exists, p.Dir, p.Linked = last.exists, last.dir, last.linked
	if len(done) == 0 {
		return append(done, '/')
	}
	return done
}
