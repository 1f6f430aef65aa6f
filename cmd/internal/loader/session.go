package loader

import (
	"os"
	"slices"

	"toolgate/runtime"
	"toolgate/runtime/budget"
	"toolgate/runtime/host"
	"toolgate/runtime/host/omp"
	"toolgate/runtime/paths"
	"toolgate/runtime/wordlist"
)

// A Session decides the calls made in one directory. The strictest verdict of its views wins.
type Session struct {
	*View
	Views []*View // View; one with the variables that are in doubt, if any are; and one for each enclosing project

	own       int // how many views are the project's own
	enclosing map[string]*View
	id        paths.FileID // of the directory

	round   int
	folders []string // the host's, as it last gave them
	widened *bool    // see projectAddsFolders; nil until it is needed
}

func (k *Loader) newSession(dir string) *Session {
	ws := &paths.Workspace{Root: "/", Home: k.Home, Environment: k.env.get}
	if ws.Cwd = k.start; dir != k.start && dir != k.start+"/" {
		ws.Cwd = ws.Resolve(dir)
	}
	ws.Binary, _ = os.Executable() // without it, one file less is guarded
	found := paths.FindRoot(ws.Cwd, ws.RealHome())
	k.suspect(slices.Compact([]string{k.start, ws.Cwd, found}), ws.RealHome())

	s := &Session{id: ws.ID(ws.Cwd), round: k.round - 1}
	place := func(ws *paths.Workspace, getenv func(string) string) {
		root := found
		if k.Root != "" {
			root = ws.Resolve(paths.Join(k.start, k.Root))
		} else if named := getenv(omp.RootVariable); named != "" {
			root = ws.Resolve(paths.Join(ws.Cwd, named))
		}
		ws.Root, ws.AgentDir, ws.Temp = root, k.agentDir(getenv(omp.AgentDirVariable)), getenv(tempVariable)
		s.Views = append(s.Views, k.newView(ws))
	}
	place(ws, func(name string) string {
		if k.env.doubted[name] != "" {
			return ""
		}
		return os.Getenv(name)
	})
	if slices.ContainsFunc(k.Doubted(), func(name string) bool { return wordlist.Has(placeVariables, name) }) {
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

func (s *Session) isCurrent(k *Loader) bool {
	return s.round == k.round && slices.Equal(s.folders, k.Folders)
}

// hasMoved reports whether a directory is no longer the session's: it was renamed or replaced, or a link on the way was retargeted.
// A .git that appears or goes does not count, or the agent could choose its project.
func (s *Session) hasMoved(dir string) bool {
	for _, v := range s.Views {
		v.Forget()
	}
	ws, root := s.Workspace, s.Workspace.Root
	ws.Root, ws.Budget = "/", budget.Budget{} // no folder is known to be resolved
	cwd := ws.Resolve(dir)
	ws.Root = root
	return cwd != ws.Cwd || ws.ID(cwd) != s.id
}

// refreshSession gives each view the bundle of its files as they are now.
func (k *Loader) refreshSession(s *Session) error {
	s.Views = s.Views[:s.own:s.own]
	for _, v := range s.Views {
		if err := k.refresh(v); err != nil {
			return err
		}
		v.Workspace.Folders = k.foldersOf(s, v)
	}
	if err := k.addEnclosing(s); err != nil {
		return err
	}
	s.round, s.folders = k.round, slices.Clone(k.Folders)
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
		if verdict = verdict.Stricter(other); verdict.Operations == nil { // the project itself has no policy
			verdict.Operations = other.Operations
		}
	}
	return verdict
}
