package omp

import (
	"path"
	"strings"

	"toolgate/bundle"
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
	name = host.PercentDecoded(name)
	folders := []string{m.Workspace.AgentDir + "/skills", m.Workspace.AgentDir + "/managed-skills"}
	bases := []string{m.Workspace.Home}
	for dir := m.Workspace.Cwd; ; dir = path.Dir(dir) {
		if bases = append(bases, dir); dir == m.Workspace.Root || dir == "/" {
			break
		}
	}
	for _, base := range bases {
		for folder := range strings.FieldsSeq(skillFolders) {
			folders = append(folders, base+"/"+folder+"/skills")
		}
	}
	found := false
	for _, folder := range folders {
		if !m.Affords(len(name)) {
			break
		}
		if file := path.Join(folder, name, "SKILL.md"); m.Workspace.Locate("/", file).Exists {
			m.Add(bundle.Skill, paths.Text(file))
			found = true
		}
	}
	if !found {
		m.Add(bundle.Skill, paths.Text(path.Join(folders[0], name, "SKILL.md")))
	}
}
