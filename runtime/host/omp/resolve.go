package omp

import (
	"path"
	"slices"
	"strings"

	"toolgate/runtime/host"
	"toolgate/runtime/paths"
	"toolgate/runtime/wordlist"
)

const (
	// fileSchemes are those that omp's shell turns into the paths of files which outlast the session.
	fileSchemes = "skill rule memory vault attachment"
	// scratchSchemes name files of the session, which no rule governs. The folder that holds them is not known.
	scratchSchemes = "local agent artifact plan"

	ruleFolders = ".omp .agent .agents .cursor .windsurf"
)

// resolveURI returns the path that omp's shell puts for a URI that is a word, or ends one as in of=skill://demo/notes.
func resolveURI(ws *paths.Workspace, word string, folder bool) string {
	before, rest, found := strings.Cut(word, ":/")
	start := strings.LastIndexAny(before, "=@") + 1
	scheme := strings.ToLower(before[start:])
	isFile, isScratch := wordlist.Has(fileSchemes, scheme), wordlist.Has(scratchSchemes, scheme)
	if !found || !isFile && !isScratch || strings.ContainsAny(before, " \t\n") {
		return word
	}
	rest = host.PercentDecoded(strings.TrimPrefix(rest, "/"))
	name, below, _ := strings.Cut(rest, "/")
	var file string
	switch {
	case slices.Contains(strings.Split(rest, "/"), ".."), paths.HasHole(name), scheme == "attachment", isScratch && folder:
		file = paths.Hole + "/" + rest
	case isScratch:
		return word
	case scheme == "skill":
		file = skillPath(ws, name, below, folder)
	case scheme == "rule":
		file = rulePath(ws, name)
	case scheme == "memory":
		file = path.Join(ws.AgentDir, "memories", below)
	default: // a vault is some folder outside the project
		file = "/vault:/" + rest
	}
	return before[:start] + file
}

// skillPath takes the user's own skill where the project has one of the same name, as changing that one matters more.
func skillPath(ws *paths.Workspace, name, below string, folder bool) string {
	if end := strings.IndexAny(below, "?#"); end >= 0 {
		below = below[:end]
	}
	file := skillFiles(ws, name)[0]
	if skill, suffix, ok := strings.Cut(name, ":"); ok && !ws.Locate("/", file).Exists { // skill://demo:notes is demo/notes
		file, below = skillFiles(ws, skill)[0], path.Join(below, suffix)
	}
	if below == "" && !folder {
		return file
	}
	return path.Join(path.Dir(file), below)
}

func rulePath(ws *paths.Workspace, name string) string {
	if name == "RULES" {
		return ws.AgentDir + "/RULES.md"
	}
	return host.Discover(ws, "rules", ruleFolders, "rules/"+name+".md", "rules/"+name+".mdc")[0]
}
