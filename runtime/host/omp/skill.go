package omp

import (
	"path"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/budget"
	"toolgate/runtime/host"
	"toolgate/runtime/paths"
)

// skillFolders hold skills, in a project or in the home directory.
const skillFolders = ".omp .agent .agents .claude .codex .github .opencode .config/opencode"

// skill finds the SKILL.md of each skill of a name. One that a plugin brings counts as the user's own.
func (m *mapper) skill(rest string) {
	name, _, _ := strings.Cut(cutSelectors(rest), "/")
	if end := strings.IndexAny(name, "?#"); end >= 0 {
		name = name[:end]
	}
	for _, file := range skillFiles(m.Workspace, host.PercentDecoded(name)) {
		m.Add(bundle.Skill, paths.Text(file))
	}
}

func skillFiles(ws *paths.Workspace, name string) []string {
	return discover(ws, "skills managed-skills", skillFolders, "skills/"+name+"/SKILL.md")
}

// discover returns the files of some names that omp finds in its own folders, and in other agents' at home and in the project.
// If there is none, it returns the place for the user's own. Each name begins with the folder that own stands in for.
func discover(ws *paths.Workspace, own, others string, names ...string) (files []string) {
	try := func(file string) {
		if file = path.Clean(file); ws.Budget.Borrow(budget.Command+len(file)*budget.Byte) && ws.Locate("/", file).Exists {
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
		return []string{path.Join(ws.AgentDir, names[0])}
	}
	return files
}
