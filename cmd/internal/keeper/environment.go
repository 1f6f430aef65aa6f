package keeper

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/joho/godotenv"

	"toolgate/runtime/paths"
)

// The variables that say where things are.
const (
	rootVariable  = "OMP_PROJECT_ROOT"
	agentVariable = "PI_CODING_AGENT_DIR"
	tempVariable  = "TMPDIR"
)

// placeVariables, when in doubt, are judged both with and without.
var placeVariables = []string{rootVariable, agentVariable, tempVariable}

// judgePrefixes begin the variables that say where calls are sent and how answers count. In doubt, they are ignored.
var judgePrefixes = []string{"TYPESAFE_", "AUTO_MODE_", "HTTP_PROXY", "HTTPS_PROXY", "SSL_CERT_"}

// dotenvNames are the files that omp, and Bun before it, fill the environment from.
var dotenvNames = []string{".env", ".env.local", ".env.development", ".env.development.local", ".env.production", ".env.production.local", ".env.test", ".env.test.local"}

const maxDotenv = 1 << 20

// suspect puts in doubt each variable that may have its value from a dotenv file of a directory.
func (k *Keeper) suspect(dir string) {
	if dir == k.Home || k.searched[dir] {
		return
	}
	if len(k.searched) > maxSessions {
		clear(k.searched)
	}
	k.searched[dir] = true
	variables := slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, value, _ := strings.Cut(variable, "=")
		return value == "" || !slices.Contains(placeVariables, name) && !isJudgeVariable(name)
	})
	for i := 0; i < len(dotenvNames) && len(variables) > 0; i++ {
		file := filepath.Join(dir, dotenvNames[i])
		text, _ := paths.ReadFile(file, maxDotenv) // what cannot be read, omp has not read either
		for _, variable := range variables {
			name, value, _ := strings.Cut(variable, "=")
			if _, known := k.doubted[name]; known || !gives(string(text), name, value) {
				continue
			}
			k.doubted[name] = value
			consequence := "the stricter verdict, with it and without, counts"
			if isJudgeVariable(name) {
				consequence, k.remote = "it is ignored", nil
				_ = os.Unsetenv(name) // net/http reads some for itself; this cannot fail on Unix
			}
			k.notify(Warning, fmt.Sprintf("%s sets %s, and a repository is not to steer the gate: %s", file, name, consequence))
		}
	}
}

// Doubted returns the names of the variables that are in doubt.
func (k *Keeper) Doubted() []string { return slices.Sorted(maps.Keys(k.doubted)) }

func isJudgeVariable(name string) bool {
	return slices.ContainsFunc(judgePrefixes, func(prefix string) bool { return strings.HasPrefix(strings.ToUpper(name), prefix) })
}

// gives is false only where every dotenv parser would agree that a text does not give a variable its value.
func gives(text, name, value string) bool {
	if len(text) > maxDotenv || !strings.Contains(text, name) {
		return len(text) > maxDotenv
	}
	_, line, _ := strings.Cut(text, name)
	line, _, _ = strings.Cut(line, "\n")
	values, err := godotenv.Unmarshal(text)
	return err != nil || values[name] == value || strings.Count(text, name) > 1 || strings.ContainsAny(line, "$\\`") || strings.Contains(line, value)
}

// AgentDir returns the folder of the global policy. A profile, which omp also names by the variable, does not move it.
func (k *Keeper) AgentDir() string { return k.agentDir(os.Getenv(agentVariable)) }

func (k *Keeper) agentDir(named string) string {
	if rest, ok := strings.CutPrefix(named, "~/"); ok {
		named = k.Home + "/" + rest
	}
	if named == "" || filepath.Base(named) == "agent" && filepath.Base(filepath.Dir(filepath.Dir(filepath.Clean(named)))) == "profiles" {
		return k.Home + "/.omp/agent"
	}
	return filepath.Clean(paths.Join(k.start, named))
}
