package loader

import (
	"os"
	"slices"
	"strings"
	"syscall"

	"toolgate/bundle"
	"toolgate/runtime"
	"toolgate/runtime/budget"
	"toolgate/runtime/host"
	"toolgate/runtime/paths"
	"toolgate/runtime/wordlist"
)

// A Session decides the calls made in one directory. The strictest verdict of its views wins.
type Session struct {
	*View
	Views []*View // View; one with the variables that are in doubt, if any are; and one for each enclosing project and layer

	own        int // how many views are the project's own
	enclosing  map[string]*View
	layers     []*View
	layersOver *bundle.Bundle // the policy that they were made for
	id         paths.FileID   // of the directory

	round   int
	folders []string // the host's, as it last gave them
	widened *bool    // see projectAddsFolders; nil until it is needed
}

func (l *Loader) newSession(dir string) *Session {
	ws := &paths.Workspace{Root: "/", Home: l.Home, Environment: l.env.get}
	ws.Cwd = resolveDir(ws, dir)
	ws.Binary, _ = os.Executable() // without it, one file less is guarded
	found := paths.FindRoot(ws.Cwd, ws.RealHome())
	l.suspect(slices.Compact([]string{l.start, ws.Cwd, found}), ws.RealHome())

	s := &Session{id: ws.ID(ws.Cwd), round: l.round - 1}
	place := func(ws *paths.Workspace, getenv func(string) string) {
		root := found
		if l.Root != "" {
			root = ws.Resolve(paths.Join(l.start, l.Root))
		} else if named := getenv(host.RootVariable); named != "" {
			root = ws.Resolve(paths.Join(ws.Cwd, named))
		}
		ws.Root, ws.AgentDir, ws.Temp = root, l.agentDir(getenv(host.GlobalDirVariable)), getenv(tempVariable)
		s.Views = append(s.Views, l.newView(ws))
	}
	place(ws, func(name string) string {
		if l.env.doubted[name] != "" {
			return ""
		}
		return os.Getenv(name)
	})
	if slices.ContainsFunc(l.Doubted(), func(name string) bool { return wordlist.Has(placeVariables, name) }) {
		place(elsewhere(ws, "/"), os.Getenv)
		s.Views[1].doubted = true
	}
	s.View, s.own = s.Views[0], len(s.Views)
	return s
}

// elsewhere returns a workspace like another, with a root of its own.
func elsewhere(ws *paths.Workspace, root string) *paths.Workspace {
	return &paths.Workspace{Root: root, Cwd: ws.Cwd, Home: ws.Home, Binary: ws.Binary, Temp: ws.Temp, Environment: ws.Environment}
}

func (s *Session) isCurrent(l *Loader) bool {
	return s.round == l.round && slices.Equal(s.folders, l.Folders)
}

// hasMoved reports whether a directory is no longer the session's: it was renamed or replaced, or a link on the way was retargeted.
// A .git that appears or goes does not count, or the agent could choose its project.
func (s *Session) hasMoved(dir string) bool {
	for _, v := range s.Views {
		v.Forget()
	}
	ws, root := s.Workspace, s.Workspace.Root
	ws.Root, ws.Budget = "/", budget.Budget{} // no folder is known to be resolved
	cwd := resolveDir(ws, dir)
	ws.Root = root
	return cwd != ws.Cwd || ws.ID(cwd) != s.id
}

// resolveDir takes one system call for the usual directory, the process's own: the kernel's name for that holds no link.
func resolveDir(ws *paths.Workspace, dir string) string {
	if own, err := syscall.Getwd(); err == nil && strings.TrimSuffix(dir, "/") == own {
		return own
	}
	return ws.Resolve(dir)
}

// refreshSession gives each view the bundle of its files as they are now.
func (l *Loader) refreshSession(s *Session) error {
	if err := l.findLayers(); err != nil {
		return err
	}
	s.Views = s.Views[:s.own:s.own]
	for _, v := range s.Views {
		if err := l.refresh(v); err != nil {
			return err
		}
		v.Workspace.Folders = l.foldersOf(s, v)
	}
	if err := l.addEnclosing(s); err != nil {
		return err
	}
	l.addLayerViews(s)
	s.round, s.folders = l.round, slices.Clone(l.Folders)
	return nil
}

// Decide returns the verdict on a call.
func (s *Session) Decide(call host.Call) runtime.Verdict { return s.each(call, (*runtime.Gate).Decide) }

// Explain is Decide with findings for what is allowed, too.
func (s *Session) Explain(call host.Call) runtime.Verdict {
	return s.each(call, (*runtime.Gate).Explain)
}

func (s *Session) each(call host.Call, decide func(*runtime.Gate, host.Call) runtime.Verdict) runtime.Verdict {
	s.env.met = false
	verdict := s.join(decide(s.Gate, call), s.Views[1:], call)
	if s.env.met {
		verdict = s.withoutDoubted(verdict, call)
	}
	return verdict
}

func (s *Session) withoutDoubted(verdict runtime.Verdict, call host.Call) runtime.Verdict {
	hide := func(hidden bool) {
		s.env.hidden = hidden
		for _, v := range s.Views {
			v.Forget() // what it remembers may depend on them
		}
	}
	hide(true)
	defer hide(false)
	return s.join(verdict, s.Views, call)
}

func (s *Session) join(verdict runtime.Verdict, views []*View, call host.Call) runtime.Verdict {
	for _, v := range views {
		other := v.Decide(call)
		if v.isLayer && other.Mode == bundle.Allow {
			continue
		}
		if verdict = verdict.Stricter(other); verdict.Operations == nil { // the project itself has no policy
			verdict.Operations = other.Operations
		}
	}
	return verdict
}
