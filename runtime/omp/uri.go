package omp

import (
	"net/url"
	"path"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/shell"
)

// internalSchemes name what omp keeps for itself. None of them leads to a file of the user's.
const internalSchemes = "agent artifact attachment history issue local mcp memory omp pr rule security xd"

// cutScheme returns a URI's scheme in lower case, and what follows its ://.
func cutScheme(name string) (scheme, rest string) {
	scheme, rest, ok := strings.Cut(strings.TrimPrefix(name, "@"), "://")
	if scheme = strings.ToLower(scheme); !ok || scheme == "file" || strings.Trim(scheme, "abcdefghijklmnopqrstuvwxyz0123456789+.-") != "" || strings.HasPrefix(scheme, ".") {
		return "", name
	}
	return scheme, rest
}

func isURL(name string) bool {
	return hasAnyPrefix(strings.ToLower(name[:min(len(name), len("https:/"))]), "http:/", "https:/", "www.")
}

func isURI(name string) bool {
	scheme, _ := cutScheme(name)
	return scheme != "" || isURL(name)
}

// uri maps a name that is no local path, and reports whether it was one.
func (m *mapper) uri(name, tool string) bool {
	scheme, rest := cutScheme(name)
	writes := bundle.KindOf(tool).Changes
	switch {
	case !writes && isURL(name):
		m.add(bundle.Fetch, paths.Text(name))
	case writes && (scheme == "conflict" || strings.Contains(strings.ToLower(name), ":conflict://")):
		m.append(Operation{Tool: bundle.EditFile}) // it rewrites whichever file an earlier read found the conflict in
	case scheme == "":
		return false
	case program.HasWord(internalSchemes, scheme):
		m.climbs(rest, tool)
	case writes && scheme == "proc":
		if !hasAnySuffix(rest, "/kill", "/mode") {
			m.script(m.text("content"), shell.Start{Dirs: m.dirs("")})
		}
	case writes && scheme == "cfg":
		m.append(Operation{Tool: tool, Inputs: []paths.Place{paths.Remote(name)}, Doubt: "it changes omp's settings, on which the gate stands"})
	case !writes && scheme == "skill":
		m.skill(rest)
	case writes && program.HasWord("skill http https", scheme), program.HasWord("conflict proc cfg", scheme):
	default:
		m.add(tool, paths.Remote(name))
		if bare := cutSelector(name); bare != name && !writes {
			m.operands(tool, paths.Remote(bare))
		}
	}
	return true
}

// climbs judges an internal URI that climbs out of its scheme, should a tool take it for a relative path.
func (m *mapper) climbs(rest, tool string) {
	if strings.HasPrefix(path.Clean(rest), "../") {
		m.operands(tool, m.locate("scheme/"+rest)...)
	}
}

// skillFolders hold skills, in a project or in the home directory.
const skillFolders = ".omp .agent .agents .claude .codex .github .opencode .config/opencode"

// skill finds the SKILL.md of each skill of a name. One that a plugin brings counts as the user's own.
func (m *mapper) skill(rest string) {
	name, _, _ := strings.Cut(cutSelector(rest), "/")
	if decoded, err := url.PathUnescape(name); err == nil {
		name = decoded
	}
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
		if file := path.Join(folder, name, "SKILL.md"); m.ws.Locate("/", file).Exists {
			m.add(bundle.Skill, paths.Text(file))
			found = true
		}
	}
	if !found {
		m.add(bundle.Skill, paths.Text(path.Join(folders[0], name, "SKILL.md")))
	}
}
