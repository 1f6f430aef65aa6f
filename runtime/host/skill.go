package host

import (
	"path"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/paths"
)

// Skill reads the name of a skill.
func Skill(m *Mapper, t *Tool) {
	if name, ok := m.required(t); ok {
		m.Skill(name)
	}
}

// Skill adds the SKILL.md of each skill of a name: in the folders given, and in the host's. One that is in none, as
// when a plugin brings it, counts as lying in the first.
func (m *Mapper) Skill(name string, folders ...string) {
	ws := m.Workspace
	bases := []string{ws.Home}
	for dir := ws.Cwd; ; dir = path.Dir(dir) {
		if bases = append(bases, dir); dir == ws.Root || dir == "/" {
			break
		}
	}
	for _, base := range bases {
		for folder := range strings.FieldsSeq(m.host.Skills) {
			folders = append(folders, base+"/"+folder+"/skills")
		}
	}
	found := false
	for _, folder := range folders {
		if file := path.Join(folder, name, "SKILL.md"); m.Affords(len(name)) && ws.Locate("/", file).Exists {
			m.Add(bundle.Skill, paths.Text(file))
			found = true
		}
	}
	if !found {
		m.Add(bundle.Skill, paths.Text(path.Join(folders[0], name, "SKILL.md")))
	}
}
