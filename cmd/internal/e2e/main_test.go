package e2e

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// What TestMain finds or builds for all tests.
var (
	binary, bun, modules string
	scratch              string // holds the binary and every user
	providers            []string
	skipReason           string
)

const ompScript = "/@oh-my-pi/pi-coding-agent/dist/cli.js"

func TestMain(m *testing.M) {
	if err := runTests(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func runTests(m *testing.M) (err error) {
	if scratch, err = os.MkdirTemp("", "toolgate-e2e"); err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(scratch) }()
	if scratch, err = filepath.EvalSymlinks(scratch); err != nil { // as on macOS
		return err
	}
	if err = findOmp(); err == nil {
		err = errors.Join(build(), listProviders())
	} else if os.Getenv("TOOLGATE_REQUIRE_OMP") == "" {
		skipReason, err = err.Error(), nil
		announce("skipping the tests in the real omp: " + skipReason)
	}
	if err == nil {
		m.Run() // its result becomes the exit code when TestMain returns
	}
	return err
}

// announce prefers the terminal, since `go test ./...` hides the output of a package that passes.
func announce(text string) {
	out := os.Stderr
	if terminal, err := os.OpenFile("/dev/tty", os.O_WRONLY, 0); err == nil {
		out = terminal
	}
	_, _ = fmt.Fprintln(out, text)
}

func findOmp() (err error) {
	if modules, err = filepath.Abs("../../../.ci/node_modules"); err != nil {
		return err
	}
	bun = cmp.Or(os.Getenv("BUN"), filepath.Dir(modules)+"/bin/bun")
	for _, file := range []string{bun, modules + ompScript} {
		if _, err := exec.LookPath(file); err != nil {
			return fmt.Errorf("%s is missing; `make test` installs it", file)
		}
	}
	return nil
}

func build() error {
	if binary = os.Getenv("TOOLGATE_BINARY"); binary != "" {
		return nil
	}
	binary = scratch + "/toolgate"
	cmd := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s", "-o", scratch, "toolgate/cmd/toolgate", "toolgate/cmd/toolgate-hook")
	cmd.Env, cmd.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	return cmd.Run()
}

// listProviders asks omp's own catalogue. omp has no offline switch: a provider that is not
// disabled by name may fetch its list of models, or probe a local port.
func listProviders() error {
	cmd := exec.Command(bun, "--no-install", "--eval", `
		import { getBundledProviders } from "@oh-my-pi/pi-catalog/models";
		import { PROVIDER_DESCRIPTORS } from "@oh-my-pi/pi-catalog/provider-models";
		const uncatalogued = "llama.cpp";
		console.log(JSON.stringify([uncatalogued, ...getBundledProviders(), ...PROVIDER_DESCRIPTORS.map((p) => p.providerId)]));`)
	cmd.Dir, cmd.Env, cmd.Stderr = filepath.Dir(modules), []string{"HOME=" + scratch}, os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return fmt.Errorf("listing omp's providers: %w", err)
	}
	return json.Unmarshal(out, &providers)
}
