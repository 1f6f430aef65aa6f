// Package doctor finds what would keep omp from being gated. Each finding comes with its fix.
package doctor

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/cmd/internal/hook"
	"toolgate/cmd/internal/loader"
	"toolgate/runtime/host/omp"
	"toolgate/runtime/paths"
)

// A Severity says how bad a finding is.
type Severity int

// The severities. With a Problem, some calls are not gated as the user means.
const (
	Fine Severity = iota
	Warning
	Problem
)

// A Finding is the result of one check.
type Finding struct {
	Severity  Severity
	Text, Fix string
}

type exam struct {
	*loader.Loader
	agentDirs []string
	findings  []Finding
}

func (e *exam) note(severity Severity, fix, format string, args ...any) {
	e.findings = append(e.findings, Finding{severity, fmt.Sprintf(format, args...), fix})
}

// Examine checks the set-up, as seen from the working directory.
func Examine(k *loader.Loader, version string) []Finding {
	e := exam{Loader: k, agentDirs: hook.AgentDirs(k.Home, k.AgentDir())}
	e.extensions(version)
	e.oldPlugins()
	for _, dir := range e.agentDirs {
		e.switches(dir, userSwitches)
	}
	s, err := k.Session("")
	if err != nil {
		e.note(Problem, "mend the cause; until then every call is blocked", "the policy cannot be loaded: %v", err)
		return e.findings
	}
	e.policy(s)
	for _, dir := range slices.Compact([]string{s.Workspace.Cwd, s.Workspace.Root}) {
		if dir != s.Policy.Home {
			e.switches(dir, projectSwitches)
			e.projectCode(dir)
		}
	}
	return e.findings
}

// maxFile is far above the size of any settings file.
const maxFile = 4 << 20

func read(name string) string {
	data, _ := paths.ReadFile(name, maxFile) // what cannot be read has no effect on omp either
	return string(data)
}

func (e *exam) extensions(version string) {
	const reinstall = "run `toolgate install`, and restart omp"
	self, _ := os.Executable()
	e.note(Fine, "", "binary %s, version %s", self, version)
	for _, dir := range e.agentDirs {
		file := hook.File(dir)
		text := read(file)
		binary := hook.BinaryOf(text)
		_, unusable := exec.LookPath(binary)
		switch {
		case text == "":
			e.note(Problem, reinstall, "the extension is not installed in %s", dir)
		case text != hook.Extension(binary):
			e.note(Problem, reinstall, "%s is of another version, or was edited", file)
		case unusable != nil:
			e.note(Problem, reinstall, "%s starts %s, which cannot be run", file, binary)
		case !paths.SameFile(binary, self):
			e.note(Warning, "to have omp use this one, "+reinstall, "%s starts another binary, %s", file, binary)
		default:
			e.note(Fine, "", "extension %s", file)
		}
	}
}

func (e *exam) oldPlugins() {
	for _, name := range []string{"omp-toolgate", "omp-auto-mode"} {
		for _, dir := range e.agentDirs {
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

func (e *exam) policy(s *loader.Session) {
	if len(s.Bundle.Files) == 0 {
		e.note(Problem, "run `toolgate init`", "there is no policy, so nothing is gated")
		return
	}
	e.note(Fine, "", "policy %s", strings.Join(s.Bundle.Files, ", "))
	for _, d := range s.Bundle.Diagnostics {
		severity := Warning
		if d.Severity == bundle.Error {
			severity = Problem
		}
		e.note(severity, d.Hint, "%s", d)
	}
	if e.Store.Trouble != nil {
		e.note(Warning, "make "+e.Store.Dir+" writable", "the bundle cannot be stored, so each start compiles it: %v", e.Store.Trouble)
	} else {
		e.note(Fine, "", "bundle %s", e.Store.Path(s.Policy))
	}
	for _, notice := range e.Notices {
		e.note(Warning, "take the variable out of that file", "%s", notice.Text)
	}
}

// A switchFile is a file that, if it matches, can keep omp from loading the gate.
type switchFile struct {
	names, pattern, effect string
}

const (
	disables     = `(?s)disabledExtensions.*extension-module:toolgate\b`
	disablesGate = "lists toolgate under disabledExtensions"
)

var (
	userSwitches    = []switchFile{{"config.yml config.yaml settings.json", disables, disablesGate}}
	projectSwitches = []switchFile{
		{omp.ProjectSettings, disables, disablesGate},
		{omp.Protected.EnvFiles, `(?m)^\s*(export\s+)?(PI_CODING_AGENT_DIR|PI_CONFIG_DIR|OMP_PROFILE)\s*[=:]`, "moves the folder from which omp loads extensions"},
		{"bunfig.toml", `(?s)\A(?:[^\[]*\n)?\s*preload\s*=`, "has Bun run code before omp starts"},
		{".omp/extensions/toolgate.ts .omp/extensions/toolgate.js .omp/extensions/toolgate/index.ts .omp/extensions/toolgate/index.js", `.`, "takes the place of the gate's extension"},
	}
)

func (e *exam) remedy() string {
	return "take that out, or start omp with --trusted-extension " + hook.File(e.agentDirs[0])
}

func (e *exam) switches(dir string, files []switchFile) {
	for _, file := range files {
		for name := range strings.FieldsSeq(file.names) {
			if text := read(dir + "/" + name); text != "" && regexp.MustCompile(file.pattern).MatchString(text) {
				e.note(Problem, e.remedy(), "%s/%s %s", dir, name, file.effect)
			}
		}
	}
}

func (e *exam) projectCode(dir string) {
	for _, folder := range []string{"extensions", "hooks", "tools", "plugins"} {
		if entries, _ := os.ReadDir(dir + "/.omp/" + folder); len(entries) > 0 { // most projects have none
			e.note(Warning, "read it before you start omp here", "%s/.omp/%s holds code that omp runs ungated, and that could change a call after its verdict", dir, folder)
		}
	}
}
