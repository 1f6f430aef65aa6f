package host

import (
	"cmp"
	"path"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
)

// Skill reads the name of a skill. Rules see the SKILL.md of each skill of that name.
func Skill(m *Mapper, t *Tool) {
	if name, ok := m.required(t); ok {
		for _, file := range Discover(m.Workspace, "", m.host.Skills, "skills/"+name+"/SKILL.md") {
			m.Add(t.Virtual, paths.Text(file))
		}
	}
}

// Discover returns the files of some names, such as skills/x/SKILL.md, that a host finds in some folders of the home directory and
// of the project. omp also has folders of its own in its agent directory, which stand in for the first part of a name.
// A file that is in none, as when a plugin brings it, counts as lying in the first place looked at.
func Discover(ws *paths.Workspace, own, others string, names ...string) (files []string) {
	first := ""
	try := func(file string) {
		file = path.Clean(file)
		if first = cmp.Or(first, file); ws.Budget.Borrow(budget.Command+len(file)*budget.Byte) && ws.Locate("/", file).Exists {
			files = append(files, file)
		}
	}
	bases := []string{ws.Home}
	for dir := ws.Cwd; ; dir = path.Dir(dir) {
		if bases = append(bases, dir); dir == ws.Root || dir == "/" {
			break
		}
	}
	for _, name := range names {
		for folder := range strings.FieldsSeq(own) {
			try(ws.AgentDir + "/" + folder + name[strings.IndexByte(name, '/'):])
		}
		for _, base := range bases {
			for folder := range strings.FieldsSeq(others) {
				try(base + "/" + folder + "/" + name)
			}
		}
	}
	if files == nil {
		return []string{first}
	}
	return files
}
