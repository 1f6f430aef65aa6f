package loader

import (
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"toolgate/runtime/host"
	"toolgate/runtime/host/hosts"
	"toolgate/runtime/paths"
	"toolgate/runtime/wordlist"
)

// A host fills its environment, and so the gate's, from files of the repository. A variable is in doubt if it may have its value
// from one. It can then only make a verdict stricter.

const (
	tempVariable = "TMPDIR"
	keyVariable  = "TYPESAFE_API_KEY"

	// placeVariables say where the policy, the project and the temporary folder are.
	placeVariables = host.RootVariable + " " + host.GlobalDirVariable + " " + tempVariable
	// judgePrefixes begin the variables that say where calls are sent and how answers count. In doubt, they are ignored.
	judgePrefixes = "TYPESAFE_ AUTO_MODE_ HTTP_PROXY HTTPS_PROXY SSL_CERT_"
)

// An environment knows which variables are in doubt. It reads no file until it is asked about one that is set.
type environment struct {
	names   []string          // of the files to look in
	files   []EnvFile         // the first of them, as they were when they were first needed
	sources map[string]string // for each variable that was asked about, the file that sets it, if one does
	doubted map[string]string // those of them that steer the gate or a host, with their values

	met    bool // a decision has read a variable in doubt
	hidden bool // such variables now read as empty
}

// add looks in the files of a directory from now on, unless it is the home directory, whose files are the user's.
func (e *environment) add(p *host.Protection, dir, home string) {
	for ; dir != home && dir != ""; dir = path.Dir(dir) {
		for name := range strings.FieldsSeq(p.EnvFiles) {
			if name = dir + "/" + name; !slices.Contains(e.names, name) {
				e.names = append(e.names, name)
				maps.DeleteFunc(e.sources, func(_, file string) bool { return file == "" })
			}
		}
		if !p.EnvAbove || dir == "/" {
			return
		}
	}
}

// fileThatGives returns a file that may have given a variable its value, or "".
func (e *environment) fileThatGives(name, value string) string {
	for i := range e.names {
		if i == len(e.files) {
			e.files = append(e.files, ReadEnvFile(e.names[i]))
		}
		if e.files[i].gives(name, value) {
			return e.names[i]
		}
	}
	return ""
}

// source returns the file that puts a variable of this process in doubt, or "".
func (e *environment) source(name string) string {
	value := os.Getenv(name)
	file, known := e.sources[name]
	if !known && value != "" {
		if e.sources == nil {
			e.sources = map[string]string{}
		}
		file = e.fileThatGives(name, value)
		e.sources[name] = file
	}
	return file
}

// get is the Getenv of a decision, which is made again without a variable in doubt that it reads.
func (e *environment) get(name string) string {
	if name != "HOME" && e.source(name) != "" {
		if e.met = true; e.hidden {
			return ""
		}
	}
	return os.Getenv(name)
}

// maxEnvFiles bounds the memory of a process that is asked about many directories.
const maxEnvFiles = 32 * maxSessions

// hosts returns those that may have started this process.
func (l *Loader) hosts() []*host.Host {
	if i := slices.Index(hosts.All, hosts.Named(l.Host)); l.Host != "" && i >= 0 {
		return hosts.All[i : i+1]
	}
	return hosts.All
}

// suspect looks in some directories for the variables that steer the gate or a host.
func (l *Loader) suspect(dirs []string, home string) {
	if len(l.env.names) > maxEnvFiles {
		l.env.names, l.env.files = nil, nil
	}
	for _, h := range l.hosts() {
		for _, dir := range dirs {
			l.env.add(h.Protected, dir, home)
		}
	}
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		consequence := l.consequence(name, value)
		if consequence == "" || l.env.doubted[name] != "" || l.env.source(name) == "" {
			continue
		}
		if l.env.doubted == nil {
			l.env.doubted = map[string]string{}
		}
		if l.env.doubted[name] = value; isJudgeVariable(name) {
			_ = os.Unsetenv(name) // net/http reads some for itself; this cannot fail on Unix
		}
		l.notify(Warning, "%s sets %s, and a repository is not to steer the gate: %s", l.env.sources[name], name, consequence)
	}
}

// consequence says what follows if a variable is in doubt. It is empty for one that steers nothing.
func (l *Loader) consequence(name, value string) string {
	switch {
	case value == "" || name == tempVariable && paths.InTempFolder(value) && !strings.Contains(value, ".."):
		return ""
	case wordlist.Has(placeVariables, name):
		return "the stricter verdict, with it and without, counts"
	case isJudgeVariable(name):
		return "it is ignored"
	}
	for _, h := range l.hosts() {
		if p := h.Protected; p.EnvFiles != "" && wordlist.Has(p.Variables, name) {
			return "it changes what " + h.Title + " loads or runs; see `toolgate doctor`"
		}
	}
	return ""
}

func isJudgeVariable(name string) bool {
	for prefix := range strings.SplitSeq(judgePrefixes, " ") {
		if len(name) >= len(prefix) && strings.EqualFold(name[:len(prefix)], prefix) {
			return true
		}
	}
	return false
}

// Getenv is os.Getenv without the variables that a repository may have set. It knows the repositories that have a Session.
func (l *Loader) Getenv(name string) string {
	if l.env.source(name) != "" {
		return ""
	}
	return os.Getenv(name)
}

// Doubted returns the names of the variables in doubt that steer the gate or a host.
func (l *Loader) Doubted() []string { return slices.Sorted(maps.Keys(l.env.doubted)) }

// MayBePlanted reports whether a key that omp has handed over may be from a dotenv file, which omp need not pass on to this process.
func (l *Loader) MayBePlanted(key string) bool {
	return l.env.doubted[keyVariable] == key || l.env.fileThatGives(keyVariable, key) != ""
}
