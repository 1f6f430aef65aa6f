package omp

import (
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
	for _, file := range skillFiles(m.Workspace, host.PercentDecoded(name)) {
		m.Add(bundle.Skill, paths.Text(file))
	}
}

func skillFiles(ws *paths.Workspace, name string) []string {
	return host.Discover(ws, "skills managed-skills", skillFolders, "skills/"+name+"/SKILL.md")
}
