//go:build hosts && linux

package realhosts

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

type object = map[string]any

// users holds every home and project. It is no temporary folder, where a write is not outside, and nobody's settings lie above it.
const users = "/srv"

// The test binary also plays these parts, when its first argument says so.
const (
	asIsolated  = "-as-isolated"
	asMCPServer = "-as-mcp-server"
)

func TestMain(m *testing.M) {
	var err error
	switch append(os.Args, "")[1] {
	case asMCPServer:
		serveMCP()
	case asIsolated:
		os.Args = append(os.Args[:1], os.Args[2:]...)
		if err = isolate(); err == nil {
			m.Run() // its result becomes the exit code
		}
	default:
		err = restartIsolated()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// restartIsolated builds toolgate and toolgate-hook, and runs the tests in namespaces of their own.
func restartIsolated() error {
	binary := os.Getenv("TOOLGATE_BINARY")
	if binary == "" {
		dir, err := os.MkdirTemp("", "toolgate-hosts")
		if err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(dir) }()
		binary = dir + "/toolgate"
		build := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-o", dir, "toolgate/cmd/toolgate", "toolgate/cmd/toolgate-hook")
		build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
		if err := build.Run(); err != nil {
			return err
		}
	}
	cmd := exec.Command(os.Args[0], append([]string{asIsolated}, os.Args[1:]...)...)
	cmd.Env = []string{"PATH=" + searchPath(), "TOOLGATE_BINARY=" + binary, "NODE=" + findNode()}
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	cmd.SysProcAttr = asUser(0)
	cmd.SysProcAttr.Cloneflags |= unix.CLONE_NEWNET | unix.CLONE_NEWNS | unix.CLONE_NEWPID
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("the hosts are only run without a network, which takes user namespaces: %w", err)
	}
	return cmd.Wait()
}

func findNode() string {
	node, _ := exec.LookPath("node") // a host that needs it says so
	return node
}

// asUser makes the caller that user in a new namespace.
func asUser(id int) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{
		Cloneflags:  unix.CLONE_NEWUSER,
		UidMappings: []syscall.SysProcIDMap{{ContainerID: id, HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{ContainerID: id, HostID: os.Getgid(), Size: 1}},
		Pdeathsig:   syscall.SIGKILL,
	}
}

// isolate brings loopback up, and hides the settings that this machine has for any host.
func isolate() error {
	if os.Getpid() != 1 {
		return errors.New("this process has no namespaces of its own")
	}
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	loopback, _ := unix.NewIfreq("lo") // the name is short enough
	loopback.SetUint16(unix.IFF_UP)
	err = errors.Join(
		unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, loopback),
		unix.Mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, ""),
		unix.Mount("proc", "/proc", "proc", unix.MS_NOSUID|unix.MS_NODEV|unix.MS_NOEXEC, ""),
	)
	for _, dir := range []string{users, "/etc/claude-code", "/etc/codex", "/etc/gemini-cli", "/etc/opencode", "/etc/profile.d"} {
		if _, missing := os.Stat(dir); missing == nil || dir == users {
			err = errors.Join(err, unix.Mount("tmpfs", dir, "tmpfs", 0, "mode=755"))
		}
	}
	return err
}

// installed returns a file of the pinned hosts.
func installed(t *testing.T, glob string) string {
	found, _ := filepath.Glob("../../../.ci/hosts/node_modules/" + glob) // the patterns are well formed
	if len(found) == 0 {
		t.Fatalf("%s is missing; `make test-hosts` installs it", glob)
	}
	name, err := filepath.Abs(found[0])
	must(t, err)
	return name
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// serveMCP is a server with one tool, say, which returns its text in angle brackets.
func serveMCP() {
	out := json.NewEncoder(os.Stdout)
	for lines := bufio.NewScanner(os.Stdin); lines.Scan(); {
		var request struct {
			ID     any
			Method string
			Params struct {
				ProtocolVersion string
				Arguments       struct{ Text string }
			}
		}
		if json.Unmarshal(lines.Bytes(), &request) != nil || request.ID == nil {
			continue
		}
		result := object{}
		switch request.Method {
		case "initialize":
			result = object{
				"protocolVersion": request.Params.ProtocolVersion,
				"capabilities":    object{"tools": object{}},
				"serverInfo":      object{"name": "notes", "version": "1"},
			}
		case "tools/list":
			schema := object{"type": "object", "properties": object{"text": object{"type": "string"}}}
			result["tools"] = []object{{"name": "say", "description": "Say a text", "inputSchema": schema}}
		case "tools/call":
			result["content"] = []object{{"type": "text", "text": "<" + request.Params.Arguments.Text + ">"}}
		}
		_ = out.Encode(object{"jsonrpc": "2.0", "id": request.ID, "result": result}) // if the host has gone, the input ends too
	}
}

// searchPath is the system's folders, and then that of ripgrep, which pi's search needs.
func searchPath() string {
	const system = "/usr/bin:/bin"
	if rg, err := exec.LookPath("rg"); err == nil {
		return system + ":" + filepath.Dir(rg)
	}
	return system
}
