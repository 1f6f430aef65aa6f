package loader

import (
	"fmt"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/joho/godotenv"

	"toolgate/runtime/host/omp"
	"toolgate/runtime/paths"
)

// The variables that say where things are.
const (
	rootVariable  = "OMP_PROJECT_ROOT"
	agentVariable = "PI_CODING_AGENT_DIR"
	tempVariable  = "TMPDIR"
)

const keyVariable = "TYPESAFE_API_KEY"

// placeVariables, when in doubt, are judged both with and without.
var placeVariables = []string{rootVariable, agentVariable, tempVariable}

// judgePrefixes begin the variables that say where calls are sent and how answers count. In doubt, they are ignored.
var judgePrefixes = []string{"TYPESAFE_", "AUTO_MODE_", "HTTP_PROXY", "HTTPS_PROXY", "SSL_CERT_"}

const maxDotenv = 1 << 20

// suspect puts in doubt each variable that may have its value from a dotenv file of a directory.
func (k *Loader) suspect(dir string) {
	if dir == k.Home || k.searched[dir] {
		return
	}
	if len(k.searched) > maxSessions {
		clear(k.searched)
	}
	k.searched[dir] = true
	variables := slices.DeleteFunc(os.Environ(), func(variable string) bool { return !steers(variable) })
	if len(variables) == 0 {
		return
	}
	for file, text := range dotenvFiles(dir) {
		for _, variable := range variables {
			if name, value, _ := strings.Cut(variable, "="); !k.doubts(name) && gives(text, name, value) {
				k.doubt(name, value, file)
			}
		}
	}
}

// steers reports whether a NAME=value of the environment has any effect on the gate.
func steers(variable string) bool {
	name, value, _ := strings.Cut(variable, "=")
	return value != "" && (slices.Contains(placeVariables, name) || isJudgeVariable(name))
}

func dotenvFiles(dir string) iter.Seq2[string, string] {
	return func(yield func(file, text string) bool) {
		for name := range strings.FieldsSeq(omp.Protected.EnvFiles) {
			file := filepath.Join(dir, name)
			// What cannot be read, omp has not read either.
			if text, _ := paths.ReadFile(file, maxDotenv); len(text) > 0 && !yield(file, string(text)) {
				return
			}
		}
	}
}

func (k *Loader) doubt(name, value, file string) {
	k.doubted[name] = value
	consequence := "the stricter verdict, with it and without, counts"
	if isJudgeVariable(name) {
		consequence, k.remote = "it is ignored", nil
		_ = os.Unsetenv(name) // net/http reads some for itself; this cannot fail on Unix
	}
	k.notify(Warning, fmt.Sprintf("%s sets %s, and a repository is not to steer the gate: %s", file, name, consequence))
}

func (k *Loader) doubts(name string) bool { return k.doubted[name] != "" }

// undoubted is os.Getenv without the variables that are in doubt.
func (k *Loader) undoubted(name string) string {
	if k.doubts(name) {
		return ""
	}
	return os.Getenv(name)
}

// Doubted returns the names of the variables that are in doubt.
func (k *Loader) Doubted() []string { return slices.Sorted(maps.Keys(k.doubted)) }

// mayBePlanted reports whether a key that omp has handed over may be from a dotenv file, which omp need not pass on to this process.
func (k *Loader) mayBePlanted(key string) bool {
	for dir := range k.searched {
		for _, text := range dotenvFiles(dir) {
			if gives(text, keyVariable, key) {
				return true
			}
		}
	}
	return k.doubted[keyVariable] == key
}

func isJudgeVariable(name string) bool {
	return slices.ContainsFunc(judgePrefixes, func(prefix string) bool { return strings.HasPrefix(strings.ToUpper(name), prefix) })
}

// gives is false only where every dotenv parser would agree that a text does not give a variable its value.
func gives(text, name, value string) bool {
	_, rest, mentioned := strings.Cut(text, name)
	if tooLarge := len(text) > maxDotenv; tooLarge || !mentioned {
		return tooLarge
	}
	line, _, _ := strings.Cut(rest, "\n")
	values, err := godotenv.Unmarshal(text)
	parsersMayDiffer := err != nil || strings.Contains(rest, name) || strings.ContainsAny(line, "$\\`")
	return parsersMayDiffer || values[name] == value || strings.Contains(line, value)
}

// AgentDir returns the folder of the global policy. A profile, which omp also names by the variable, does not move it.
func (k *Loader) AgentDir() string { return k.agentDir(os.Getenv(agentVariable)) }

func (k *Loader) agentDir(named string) string {
	if rest, ok := strings.CutPrefix(named, "~/"); ok {
		named = k.Home + "/" + rest
	}
	if named == "" || isProfile(filepath.Clean(named)) {
		return k.Home + "/.omp/agent"
	}
	return filepath.Clean(paths.Join(k.start, named))
}

// isProfile reports whether a folder is profiles/NAME/agent.
func isProfile(dir string) bool {
	return filepath.Base(dir) == "agent" && filepath.Base(filepath.Dir(filepath.Dir(dir))) == "profiles"
}
