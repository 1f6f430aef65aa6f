package doctor

import (
	"os"
	"os/exec"
	"path/filepath"

	"toolgate/cmd/internal/agents"
	"toolgate/runtime/host"
	"toolgate/runtime/host/gemini"
	"toolgate/runtime/host/hosts"
	"toolgate/runtime/host/omp"
	"toolgate/runtime/paths"
)

func install(h *host.Host) string {
	if h == &omp.Host {
		return "run `toolgate install`, and restart omp"
	}
	return "run `toolgate install " + h.Name + "`, and restart " + h.Title
}

// gatedHosts returns the hosts that have the gate, or else omp, and names the others that the user has.
func (e *exam) gatedHosts() (gated []*host.Host) {
	var others []*host.Host
	for _, h := range hosts.All {
		_, missing := exec.LookPath(h.Name)
		if agents.Installed(h, e.user) {
			gated = append(gated, h)
		} else if missing == nil || h != &omp.Host && agents.Present(h, e.user) { // the policy lies in omp's folder, with omp or without
			others = append(others, h)
		}
	}
	if gated == nil {
		gated = hosts.All[:1]
	}
	for _, h := range others {
		if h != gated[0] {
			e.note(Note, install(h), "%s is on this machine, and is not gated", h.Title)
		}
	}
	return gated
}

func (e *exam) installation(h *host.Host) {
	for _, s := range agents.Inspect(h, e.user) {
		switch {
		case !s.Installed:
			e.note(Problem, install(h), "%s is not gated: toolgate is not installed in %s", h.Title, s.File)
		case s.Problem != "":
			e.note(Problem, install(h), "%s %s", s.File, s.Problem)
		case s.Partial:
			e.note(Warning, install(h), "%s is gated, but lacks what undo, the log and the sandbox need", h.Title)
		case !paths.SameFile(s.Binary, e.self) && !paths.SameFile(s.Binary, agents.SmallBinary(e.self)):
			e.note(Warning, "to use this one, "+install(h), "%s starts another binary, %s", s.File, s.Binary)
		case h.Hook != nil && paths.SameFile(s.Binary, e.self) && agents.SmallBinary(e.self) != e.self:
			e.note(Note, install(h), "%s starts toolgate, though toolgate-hook beside it is quicker", s.File)
		default:
			e.note(Fine, "", "%s: %s", h.Title, s.File)
		}
	}
	switch h {
	case &omp.Host:
		e.oldPlugins()
	case &gemini.Host:
		e.geminiTrust()
	}
}

func (e *exam) oldPlugins() {
	for _, name := range []string{"omp-toolgate", "omp-auto-mode"} {
		for _, dir := range e.user.OmpDirs() {
			for _, old := range []struct{ place, fix string }{
				{filepath.Join(dir, "../plugins/node_modules", name), "run `omp plugin uninstall " + name + "`"},
				{filepath.Join(dir, "extensions", name), "remove it"},
			} {
				if _, err := os.Stat(old.place); err == nil {
					e.note(Problem, old.fix, "%s is still installed at %s, so calls are judged and asked about twice", name, old.place)
				}
			}
		}
	}
}

// geminiTrust checks the working directory, since Gemini CLI runs no hook in a folder that is not trusted,
// not even the user's own.
func (e *exam) geminiTrust() {
	dir := gemini.ConfigDir(e.user.Home, e.user.Getenv)
	enabled, _ := readSettings(dir + "/settings.json").get("security.folderTrust.enabled")
	if enabled == false || e.cwd == "" {
		return
	}
	nearest, trusted := "", false
	for folder, level := range readSettings(dir + "/trustedFolders.json").values {
		reach := filepath.Clean(folder)
		if level == "TRUST_PARENT" {
			reach = filepath.Dir(reach)
		}
		resolved, err := filepath.EvalSymlinks(reach)
		if err == nil && paths.Holds(resolved, e.cwd) && len(folder) > len(nearest) {
			nearest, trusted = folder, level != "DO_NOT_TRUST"
		}
	}
	if !trusted {
		e.note(Problem, "start gemini here and trust the folder, or start it with --skip-trust",
			"Gemini CLI does not trust %s, and runs no hook there", e.cwd)
	}
}
