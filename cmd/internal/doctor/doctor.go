// Package doctor finds what would keep an agent from being gated. Each finding comes with its fix.
package doctor

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/cmd/internal/agents"
	"toolgate/cmd/internal/loader"
	"toolgate/runtime/host"
	"toolgate/samples"
)

// A Severity says how bad a finding is.
type Severity int

// The severities. With a Problem, some calls are not gated as the user means.
const (
	Fine Severity = iota
	Note
	Warning
	Problem
)

// A Finding is the result of one check.
type Finding struct {
	Severity  Severity
	Text, Fix string
}

type exam struct {
	user     agents.User
	self     string   // this program
	cwd      string   // resolved
	project  []string // the folders whose files a host that starts here obeys
	findings []Finding
}

func (e *exam) note(severity Severity, fix, format string, args ...any) {
	if f := (Finding{severity, fmt.Sprintf(format, args...), fix}); !slices.Contains(e.findings, f) {
		e.findings = append(e.findings, f)
	}
}

// Examine checks the set-up of some hosts, as seen from the working directory.
// With none, it checks those that have the gate.
func Examine(l *loader.Loader, chosen []*host.Host, version string) []Finding {
	e := exam{user: agents.User{Home: l.Home, AgentDir: l.AgentDir(), Getenv: os.Getenv}}
	e.self, _ = os.Executable() // without it, each hook seems to start another binary
	e.note(Fine, "", "binary %s, version %s", e.self, version)
	s, err := l.Session("")
	if err != nil {
		e.note(Problem, "mend the cause; until then every call is blocked", "the policy cannot be loaded: %v", err)
	} else {
		e.policy(l, s)
		e.cwd = s.Workspace.Cwd
		isHome := func(dir string) bool { return dir == s.Policy.Home }
		e.project = slices.DeleteFunc(slices.Compact([]string{e.cwd, s.Workspace.Root}), isHome)
	}
	if len(chosen) == 0 {
		chosen = e.gatedHosts()
	}
	if err == nil && len(s.Bundle.Files) > 0 {
		e.undo(l.Store.Dir, s.Bundle)
		e.sandbox(s.Bundle, chosen)
	}
	for _, h := range chosen {
		e.installation(h)
		e.switches(h)
		e.envFiles(h)
	}
	return e.findings
}

func (e *exam) policy(l *loader.Loader, s *loader.Session) {
	if len(s.Bundle.Files) == 0 {
		e.note(Problem, "run `toolgate init`", "there is no policy, so nothing is gated")
		return
	}
	for _, v := range s.Views {
		if len(v.Policy.Global)+len(v.Policy.Project) > 0 {
			e.note(Fine, "", "policy %s", strings.Join(v.Bundle.Files, ", "))
		}
		for _, d := range v.Bundle.Diagnostics {
			severity := Warning
			if d.Severity == bundle.Error {
				severity = Problem
			}
			e.note(severity, d.Hint, "%s", d)
		}
	}
	if file, ok := samples.CopiesOldBaseline(s.Bundle); ok {
		e.note(Warning, "move it aside, run `toolgate init`, and copy your own rules back",
			"%s has its own copy of the 0.1.0 baseline, which misses much and gets no updates", file)
	}
	if trouble := l.Store.Trouble; trouble != nil {
		e.note(Warning, "make "+l.Store.Dir+" writable", "the bundle cannot be stored, so each start compiles it: %v", trouble)
	} else if len(s.Policy.Global)+len(s.Policy.Project) > 0 {
		e.note(Fine, "", "bundle %s", l.Store.Path(s.Policy))
	}
	for _, folder := range s.Workspace.Folders {
		if _, err := os.Stat(folder); err != nil {
			e.note(Warning, "mend its name under workspace", "the workspace folder %s does not exist", folder)
		}
	}
	for _, notice := range l.Notices {
		e.note(Warning, "take the variable out of that file", "%s", notice.Text)
	}
}
