package hook

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/renameio/v2"

	"toolgate/runtime/host/omp"
	"toolgate/runtime/paths"
)

const binaryLine = "const BINARY: string = "

// Extension returns the extension that starts a binary.
func Extension(binary string) string { return Module(Omp, binary) }

// BinaryOf returns the binary that an installed extension starts, or "" if the text is not ours.
func BinaryOf(text string) (binary string) {
	if _, rest, ok := strings.Cut(text, binaryLine); ok {
		_ = json.NewDecoder(strings.NewReader(rest)).Decode(&binary) // it stays empty
	}
	return binary
}

// Binary returns the path by which to start this program. One on PATH outlasts an upgrade that moves what it links to.
func Binary() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	if onPath, err := exec.LookPath("toolgate"); err == nil && filepath.IsAbs(onPath) && paths.SameFile(onPath, self) {
		return onPath, nil
	}
	return self, nil
}

// AgentDirs returns every directory that omp loads extensions from: the default one, and each profile's.
func AgentDirs(home, agentDir string) []string {
	dirs, config := []string{agentDir}, filepath.Join(home, ".omp")
	if name := os.Getenv("PI_CONFIG_DIR"); name != "" {
		config = filepath.Join(home, name)
	}
	if isDir(config+"/agent") || config != filepath.Join(home, ".omp") {
		dirs = append(dirs, config+"/agent")
	}
	profiles, _ := os.ReadDir(config + "/profiles") // there may be none
	for _, profile := range profiles {
		if dir := filepath.Join(config, "profiles", profile.Name()); isDir(dir) {
			dirs = append(dirs, dir+"/agent")
		}
	}
	return slices.Compact(dirs)
}

func isDir(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.IsDir()
}

// File returns where the extension goes in an agent directory.
func File(agentDir string) string { return agentDir + "/" + omp.ExtensionFile }

// Install writes the extension, and reports whether that changed anything.
func Install(agentDir, binary string) (changed bool, err error) {
	file, text := File(agentDir), Extension(binary)
	if old, err := os.ReadFile(file); err == nil && string(old) == text {
		return false, nil
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return false, err
	}
	return true, renameio.WriteFile(file, []byte(text), 0o644, renameio.WithTempDir(filepath.Dir(file)))
}

// Uninstall removes the extension, and reports whether it was there.
func Uninstall(agentDir string) (removed bool, err error) {
	if err = os.Remove(File(agentDir)); errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	_ = os.Remove(filepath.Dir(File(agentDir))) // unless the user keeps something else there
	return err == nil, err
}
