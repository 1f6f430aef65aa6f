package tree

import (
	"cmp"
	"slices"
	"strings"

	"toolgate/runtime/gitconfig"
	"toolgate/runtime/wordlist"
)

// converting are the attributes with which git may store other bytes than a file holds.
const converting = "text eol crlf filter ident working-tree-encoding"

// converts reports whether git may convert or filter a file of a repository on its way in.
func (d *Disk) converts(repo *repository, name string) bool {
	fits := func(glob string) bool { return d.Fits(glob, base(name)) != No }
	return slices.ContainsFunc(d.convertedIn(repo, parent(name)), fits)
}

// convertedIn returns globs for the names of the files in a folder that git may convert.
func (d *Disk) convertedIn(repo *repository, dir string) []string {
	globs, known := d.converted[dir]
	if known {
		return globs
	}
	if len(dir) > len(repo.top) {
		globs = d.convertedIn(repo, parent(dir))
	} else {
		settings := gitconfig.Read(d.ws, repo.top)
		globs = append(d.convertedBy(repo.commonDir+"/info/attributes"), d.convertedBy(d.gitHome()+"/attributes")...)
		if settings["core.attributesfile"] != "" || cmp.Or(settings["core.autocrlf"], "false") != "false" {
			globs = []string{"*"}
		}
	}
	globs = append(slices.Clip(globs), d.convertedBy(dir+"/.gitattributes")...)
	remember(d, &d.converted, dir, globs)
	return globs
}

// convertedBy reads one file of attributes. Of a pattern it keeps the last part, and a macro may hold for any file.
func (d *Disk) convertedBy(file string) (globs []string) {
	if !d.ws.Locate("/", file).Exists {
		return nil
	}
	data, ok := d.contents(file, maxIgnoreFile)
	if !ok {
		return []string{"*"}
	}
	converts := func(attribute string) bool {
		name, _, _ := strings.Cut(attribute, "=")
		return wordlist.Has(converting, name)
	}
	for text := range strings.Lines(strings.TrimPrefix(string(data), bom)) {
		switch words := strings.Fields(text); {
		case len(words) < 2 || words[0][0] == '#' || !slices.ContainsFunc(words[1:], converts):
		case strings.HasPrefix(words[0], "[attr]") || words[0][0] == '"':
			globs = append(globs, "*")
		default:
			globs = append(globs, base(words[0]))
		}
	}
	return globs
}
