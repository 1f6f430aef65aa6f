package project

import (
	"path"
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/document"
	"toolgate/runtime/paths"
)

// A Package is a package.json, or a file of the same shape such as composer.json.
type Package struct {
	*document.Node
	File string
}

// Dir returns the package's folder.
func (p Package) Dir() string { return path.Dir(p.File) }

// Name returns the name that the package gives itself.
func (p Package) Name() string { return p.Get("name").String() }

// An AddedScript is one that a command puts into a manifest: npm pkg set scripts.lint=eslint.
type AddedScript struct{ File, Name, Text string }

// packagesIn returns those of one folder. Only Deno and nx have more than one.
func (d *Disk) packagesIn(dir, manager string) (found []Package) {
	for name := range strings.FieldsSeq(manifests(manager)) {
		p := Package{File: path.Join(dir, name)}
		p.Node = d.Document(p.File)
		if p.Node != nil || slices.ContainsFunc(d.Added, func(s AddedScript) bool { return s.File == p.File }) {
			if found = append(found, p); name == "package.json" {
				break
			}
		}
	}
	return found
}

// Nearest returns the packages of the first folder upward that has any.
func (d *Disk) Nearest(dir, manager string) []Package {
	for dir := range d.Upward(dir) {
		if found := d.packagesIn(dir, manager); found != nil {
			return found
		}
	}
	return nil
}

// Members returns the root of the workspace that a folder is in, and its packages.
func (d *Disk) Members(dir, manager string) (root string, members []Package) {
	for dir := range d.Upward(dir) {
		globs := d.Document(dir + "/pnpm-workspace.yaml").Get("packages").Strings()
		for _, p := range d.packagesIn(dir, manager) {
			globs = slices.Concat(globs, p.Get("workspaces").Strings(), p.Get("workspaces", "packages").Strings(),
				p.Get("workspace").Strings(), p.Get("workspace", "members").Strings())
		}
		if globs == nil {
			globs = d.Document(dir + "/lerna.json").Get("packages").Strings()
		}
		for _, glob := range globs {
			for _, member := range d.Glob(dir, path.Clean(glob)) {
				members = append(members, d.packagesIn(member, manager)...)
			}
		}
		if globs != nil {
			return dir, members
		}
	}
	return dir, nil
}

// Selected returns the members of a workspace that some filters may choose; with none, all of them.
func (d *Disk) Selected(dir, manager string, filters []string) []Package {
	root, members := d.Members(dir, manager)
	if HasNoMemberList.Of(manager) || MayLackMemberList.Of(manager) && members == nil {
		members = nil
		for _, folder := range d.Glob(root, "**") {
			members = append(members, d.packagesIn(folder, manager)...)
		}
	}
	filters = slices.DeleteFunc(slices.Clone(filters), func(f string) bool { return strings.HasPrefix(f, "!") })
	if len(filters) == 0 {
		return members
	}
	if root != "" && members != nil {
		members = append(members, d.packagesIn(root, manager)...)
	}
	return slices.DeleteFunc(members, func(p Package) bool {
		return !slices.ContainsFunc(filters, func(filter string) bool {
			return d.Budget.Spend(budget.Lookup) && p.isChosenBy(filter, dir, root)
		})
	})
}

func (p Package) isChosenBy(filter, dir, root string) bool {
	// These choose by dependencies, by what has changed, or by more than one name.
	if strings.Contains(filter, "...") || strings.ContainsAny(filter, "[,:"+paths.Hole) {
		return true
	}
	filter = strings.ReplaceAll(strings.Trim(filter, "{}"), "**", "*")
	fits := func(pattern, name string) bool {
		ok, _ := path.Match(pattern, name)
		return ok
	}
	for folder := p.Dir(); paths.Holds(root, folder) && folder != "/"; folder = path.Dir(folder) {
		if fits(path.Join(dir, filter), folder) || fits(path.Join(root, filter), folder) {
			return true
		}
	}
	return fits(filter, p.Name()) || fits(filter, path.Base(p.Name()))
}
