package code

import (
	"cmp"
	"path"
	"strings"

	"toolgate/runtime/paths"
	"toolgate/runtime/script"
)

// place returns the path that a call makes.
func (r *reader) place(e *entry, args []value) value {
	v, home := first(args), r.Getenv("HOME")
	switch e.does {
	case joins, resolves:
		join := joinPath
		if e.does == resolves {
			join = resolvePath
		}
		v = text("")
		for _, arg := range args {
			if arg.key == "" {
				v = r.combine(v, arg, join)
			}
		}
		return v.mapped(func(name string) string { return cmp.Or(name, ".") })
	case climbs:
		return v.mapped(parent)
	case expandsHome:
		return v.mapped(func(name string) string {
			for _, prefix := range []string{"~", "$HOME", "${HOME}"} {
				if rest, ok := strings.CutPrefix(name, prefix); ok && (rest == "" || rest[0] == '/') {
					return home + rest
				}
			}
			return name
		})
	case globs:
		if e.path {
			v = r.combine(v, first(args[1:]), func(dir, pattern string) string { return joinPath(dir, e.like+pattern) })
		}
		return v.mapped(func(pattern string) string { return pattern + script.Pattern })
	case givesHome:
		return text(home)
	case givesFolder:
		return text(resolvePath(r.Dir, r.folder))
	}
	return text(cmp.Or(strings.Trim(r.Getenv("TMPDIR"), paths.Hole), "/tmp") + e.like)
}

func joinPath(a, b string) string {
	if a == "" || b == "" {
		return a + b
	}
	return strings.TrimSuffix(a, "/") + "/" + strings.TrimPrefix(b, "/")
}

// resolvePath is joinPath where an absolute path starts afresh.
func resolvePath(a, b string) string {
	if strings.HasPrefix(b, "/") {
		return b
	}
	return joinPath(a, b)
}

func parent(name string) string {
	if strings.ContainsAny(path.Base(name), paths.Hole+given) {
		return paths.Hole
	}
	return path.Dir(name)
}
