package protect

import (
	"path"
	"strings"

	"toolgate/runtime/host"
	"toolgate/runtime/host/hosts"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/wordlist"
)

// ownFiles are the policy files, and the folder of bundles, the log and the approvals.
var ownFiles = host.Files{In: host.PolicyDirs, Names: PolicyFile + " " + LocalFile + " " + AutoFile + " toolgate"}

// protectedFiles yields toolgate's own files, with no host, and then those of every host: the agent in one can write
// another's.
func protectedFiles(yield func(*host.Host, *host.Files) bool) {
	if !yield(nil, &ownFiles) {
		return
	}
	for _, h := range hosts.All {
		for j := range h.Protected.Files {
			if !yield(h, &h.Protected.Files[j]) {
				return
			}
		}
	}
}

// A change is what a call does to one file.
type change struct {
	*op.File
	command *op.Command // nil for a tool of the host

	removed   bool // it goes, with all that it holds
	wholesale bool // if it is a folder, so do the files in it
	owned     bool // it lies in the workspace or a temporary folder; only set for a file below a folder
	guessed   bool // an unknown part of its name may be anything
}

// File returns the reason to ask before a command, or with none a tool of the host, does what it does to a file.
func (g *Guard) File(file *op.File, c *op.Command) (reason string) {
	inScript := c != nil && c.InScript
	if !file.Role.Is(program.Changes) || inScript && file.Possible {
		return ""
	}
	ch := change{File: file, command: c, removed: isRemoved(file, c), guessed: !inScript}
	ch.owned = file.Below && g.Workspace.Owns(&file.Place)
	ch.wholesale = ch.removed || file.Role.Is(program.Into) || c != nil && c.Use.Traits.Is(program.Recursive)
	return g.whyProtected(&ch)
}

// isRemoved reports whether a file goes, with all that it holds.
func isRemoved(file *op.File, c *op.Command) bool {
	if file.Role.Is(program.Into) {
		return file.Role.Is(program.Delete) // as by rsync --delete
	}
	return file.Role.Is(program.Delete|program.Move) && (c == nil || !c.Use.Has(program.Filter))
}

// whyProtected returns the reason to ask about a change, if there is one.
func (g *Guard) whyProtected(ch *change) string {
	names := append(make([]string, 0, 4), strings.ToLower(paths.Show(ch.Path)))
	direct, _ := paths.Below(g.Workspace.Root, ch.Path)
	if ch.Spelled != direct && ch.Spelled != ch.Path { // it is reached through a link
		names = append(names, strings.ToLower(paths.Join(g.Workspace.Root, ch.Spelled)))
	}
	if ch.Path != "" {
		places := g.protectedPlaces()
		if places.includes(names[0], ch.removed) || ch.Linked && places.hasTwin(ch.Path) {
			return changesToolgate
		}
		names = places.appendAliases(names, names[0], ch.removed)
	}
	for _, name := range names {
		if reason := g.whyProtectedAs(name, ch); reason != "" {
			return reason
		}
	}
	return ""
}

func (g *Guard) whyProtectedAs(name string, ch *change) string {
	for h, files := range protectedFiles {
		switch {
		case !ch.matters(files) || !covers(files, name, ch):
		case h == nil:
			return changesToolgate
		case ch.Role == program.MakeDir: // an empty folder is harmless; writing a file into it asks
		case files.Keys != "":
			if key := g.keyFor(files, ch); key != "" {
				return "the file has or may get " + key + ", with which " + h.Title +
					" could start without toolgate or run code unasked"
			}
		case files.OnlyRun:
			return "it changes what " + h.Title + " runs without asking toolgate"
		default:
			return "it changes the settings of " + h.Title + ", which can switch toolgate off"
		}
	}
	return ""
}

// matters reports whether this kind of change could harm some files. Deleting a hook, for one, cannot.
func (ch *change) matters(files *host.Files) bool {
	switch {
	case !ch.Below || ch.Role.Is(program.Write|program.Append|program.Into):
		return ch.Role != program.Delete || isNeeded(files)
	case ch.removed || ch.Role.Is(program.Delete): // ~/.claude/settings.json, but not the one in a dependency
		return isNeeded(files) && !ch.owned
	}
	return !files.OnlyRun // sed -i on every file of a repository adds no hook
}

// isNeeded reports whether the gate may depend on files being there.
func isNeeded(files *host.Files) bool { return !files.OnlyRun && files.Keys == "" }

// MayCover reports whether a file of some name could be one that always asks before it is changed.
func MayCover(name string) bool {
	if path.Base(name) == hookBinary {
		return true
	}
	name = "/" + strings.ToLower(strings.TrimPrefix(name, "/"))
	for _, files := range protectedFiles {
		if covers(files, name, &change{}) {
			return true
		}
	}
	return false
}

// covers reports whether some files include an absolute name in lower case. It goes by names alone.
func covers(files *host.Files, name string, ch *change) bool {
	if files.In == "" {
		return wordlist.Has(files.Names, name[strings.LastIndexByte(name, '/')+1:])
	}
	if strings.HasPrefix(files.In, "/") {
		return coversBelow(files, name, ch)
	}
	for rest := name; ; {
		dot := strings.Index(rest, "/.")
		if dot < 0 {
			return false
		}
		if rest = rest[dot+1:]; coversBelow(files, rest, ch) {
			return true
		}
	}
}

// coversBelow takes a name that may begin with one of the files' folders.
func coversBelow(files *host.Files, name string, ch *change) bool {
	for folder := range strings.SplitSeq(files.In, " ") {
		if entry, ok := entryOf(folder, name); ok && coversEntry(files, entry, ch) {
			return true
		}
	}
	return false
}

func coversEntry(files *host.Files, entry string, ch *change) bool {
	switch {
	case entry == "": // the folder itself
		return ch.wholesale && files.Keys == ""
	case strings.Contains(entry, paths.Show(paths.Hole)):
		return ch.guessed || files.Names == ""
	case files.Names == "":
		return !wordlist.Has(files.Except, entry)
	}
	return wordlist.Has(files.Names, entry)
}

// entryOf returns the entry of a folder that a name lies in: for .omp/profiles/* and .omp/profiles/work/hooks/a.ts,
// hooks.
func entryOf(folder, name string) (entry string, ok bool) {
	for want := range strings.SplitSeq(folder, "/") {
		var part string
		if part, name, _ = strings.Cut(name, "/"); part != want && (want != "*" || part == "") {
			return "", false
		}
	}
	entry, _, _ = strings.Cut(name, "/")
	return entry, true
}
