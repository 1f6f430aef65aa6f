package tree

import (
	"io/fs"
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"toolgate/runtime/paths"
)

// Fits tests a name as fnmatch does for find, grep and tar: * also matches a slash and a leading dot.
func (d *Disk) Fits(glob, name string) Truth {
	if paths.HasHole(glob) || strings.Contains(glob, "[:") || !d.ws.Budget.Spend(len(glob)*len(name)) {
		return Maybe
	}
	if ending, ok := strings.CutPrefix(glob, "*"); ok && !strings.ContainsAny(ending, `*?[\`) {
		return TruthOf(strings.HasSuffix(name, ending))
	}
	glob = strings.ReplaceAll(strings.ReplaceAll(glob, "[!", "[^"), "/", paths.Hole)
	matched, err := path.Match(glob, strings.ReplaceAll(name, "/", paths.Hole))
	if err != nil {
		return Maybe
	}
	return TruthOf(matched)
}

// FitsEnding is Fits for a name, or for any part of it that follows a slash.
func (d *Disk) FitsEnding(glob, name string) (fits Truth) {
	for more := true; more && fits != Yes; _, name, more = strings.Cut(name, "/") {
		fits = max(fits, d.Fits(glob, name))
	}
	return fits
}

// FitsPath tests a relative path as rg --glob does. A glob without a slash is for the last part, in any folder.
func (d *Disk) FitsPath(glob, name string, kind fs.FileMode) Truth {
	glob, onlyFolders := strings.CutSuffix(glob, "/")
	switch {
	case onlyFolders && kind != fs.ModeDir:
		return No
	case paths.HasHole(glob) || strings.Contains(glob, "[:") || !d.ws.Budget.Spend(globCost(glob)*len(name)):
		return Maybe
	case !strings.Contains(glob, "/"):
		name = path.Base(name)
	}
	if folder, ok := strings.CutSuffix(glob, "/**"); ok { // a/** is not a itself
		glob = folder + "/**/*"
	}
	matched, err := doublestar.Match(strings.TrimPrefix(glob, "/"), name)
	if err != nil {
		return Maybe
	}
	return TruthOf(matched)
}

// globCost is what a glob may spend on each byte of a name: it is written out anew for each way to read its braces.
func globCost(glob string) int {
	const unaffordable = 1 << 30
	cost := min(len(glob)*(1+strings.Count(glob, "{")), unaffordable)
	for group := range strings.SplitSeq(glob, "{") {
		cost = min(cost*(1+strings.Count(group, ",")), unaffordable)
	}
	return cost
}

// escape returns the glob that matches just one name.
func escape(name string) string {
	glob := make([]byte, 0, 2*len(name))
	for i := range len(name) {
		if strings.IndexByte(`*?[\ `, name[i]) >= 0 {
			glob = append(glob, '\\')
		}
		glob = append(glob, name[i])
	}
	return string(glob)
}
