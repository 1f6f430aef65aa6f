package omp

import (
	"path"
	"strings"

	"toolgate/bundle"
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
	name = percentDecoded(name)
	folders := []string{m.ws.AgentDir + "/skills", m.ws.AgentDir + "/managed-skills"}
	bases := []string{m.ws.Home}
	for dir := m.ws.Cwd; ; dir = path.Dir(dir) {
		if bases = append(bases, dir); dir == m.ws.Root || dir == "/" {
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
		if !m.affords(len(name)) {
			break
		}
		if file := path.Join(folder, name, "SKILL.md"); m.ws.Locate("/", file).Exists {
			m.add(bundle.Skill, paths.Text(file))
			found = true
		}
	}
	if !found {
		m.add(bundle.Skill, paths.Text(path.Join(folders[0], name, "SKILL.md")))
	}
}
