package paths

import "strings"

// inKnownCase spells the start of a clean path as the workspace's folders and the home directory are
// spelled, if the file system takes both for the same: on macOS, /users/me/App/x is /Users/me/app/x.
func (w *Workspace) inKnownCase(name string) string {
	if len(w.Root) > 1 && Holds(w.Root, name) {
		return name
	}
	name = w.inCaseOf(w.Home, name)
	for _, folder := range w.Folders {
		name = w.inCaseOf(folder, name)
	}
	return w.inCaseOf(w.Root, name)
}

func (w *Workspace) inCaseOf(known, name string) string {
	a, b := 0, 0 // where the components that are alike end, in each
	for a < len(known) && b < len(name) {
		nextA, nextB := componentEnd(known, a), componentEnd(name, b)
		if !w.sameName(known[:nextA], name[:nextB]) {
			break
		}
		a, b = nextA, nextB
	}
	if known[:a] == name[:b] {
		return name
	}
	return known[:a] + name[b:]
}

// componentEnd returns the end of the component that follows a slash.
func componentEnd(name string, slash int) int {
	if length := strings.IndexByte(name[slash+1:], '/'); length >= 0 {
		return slash + 1 + length
	}
	return len(name)
}

// sameName reports whether two resolved paths are spellings of one name.
// Only the disk knows how it compares letters beyond ASCII, such as an é that is written as one character or as two.
func (w *Workspace) sameName(a, b string) bool {
	if a == b {
		return true
	}
	isWide := func(r rune) bool { return r > 0x7f }
	mayBe := strings.EqualFold(a, b) || strings.ContainsFunc(a, isWide) && strings.ContainsFunc(b, isWide)
	return mayBe && w.ID(a) != FileID{} && w.ID(a) == w.ID(b)
}
