package edit

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

const (
	original = `{"trustedProjects": ["/a"]} // mine`
	trusting = `{"trustedProjects": ["/a", "/b"]} // mine`

	// childPath makes a test play its own child process, working on that file.
	childPath = "EDIT_TEST_PATH"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newPolicy(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "policy.json")
	must(t, os.WriteFile(path, []byte(original), 0o644))
	return path
}

func contentOf(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	must(t, err)
	return string(content)
}

func child(t *testing.T, path string) *exec.Cmd {
	command := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	command.Env = append(os.Environ(), childPath+"="+path)
	return command
}

func TestApplyKeepsLinkAndMode(t *testing.T) {
	target, link := newPolicy(t), filepath.Join(t.TempDir(), "link.json")
	must(t, os.Chmod(target, 0o660))
	must(t, os.Symlink(target, link))
	var checked string
	must(t, Apply(link, trustB, func(content []byte) error { checked = string(content); return nil }))

	if got := contentOf(t, target); got != trusting || checked != trusting {
		t.Errorf("wrote %q after checking %q", got, checked)
	}
	for path, want := range map[string]fs.FileMode{link: fs.ModeSymlink, target: 0o660} {
		info, err := os.Lstat(path)
		must(t, err)
		if files, _ := os.ReadDir(filepath.Dir(path)); info.Mode()&want != want || len(files) != 1 {
			t.Errorf("%s has mode %v, in a folder of %v", path, info.Mode(), files)
		}
	}
}

func TestApplyRefusals(t *testing.T) {
	beside := func(path, name string) string { return filepath.Join(filepath.Dir(path), name) }
	for _, tt := range []struct {
		want     string
		readOnly bool
		prepare  func(policy string) (string, error)
	}{
		{"would not load: bad rule", false, func(p string) (string, error) { return p, nil }},
		{"policy.json is read-only", true, func(p string) (string, error) { return p, os.Chmod(p, 0o444) }},
		{"is read-only", true, func(p string) (string, error) { return p, os.Chmod(filepath.Dir(p), 0o555) }},
		{"link to nothing", false, func(p string) (string, error) { return beside(p, "l"), os.Symlink("gone", beside(p, "l")) }},
		{"link to nothing", false, func(p string) (string, error) { return beside(p, "l/p"), os.Symlink("gone", beside(p, "l")) }},
		{"too many links", false, func(p string) (string, error) { return beside(p, "l"), os.Symlink("l", beside(p, "l")) }},
		{"not a regular file", false, func(p string) (string, error) { return beside(p, "f"), syscall.Mkfifo(beside(p, "f"), 0o600) }},
	} {
		policy := newPolicy(t)
		path, err := tt.prepare(policy)
		must(t, err)
		err = Apply(path, trustB, func([]byte) error { return errors.New("bad rule") })
		if err == nil || !strings.Contains(err.Error(), tt.want) || errors.Is(err, ErrReadOnly) != tt.readOnly {
			t.Errorf("got %v, want %q", err, tt.want)
		}
		if got := contentOf(t, policy); got != original {
			t.Errorf("%s: the file became %q", tt.want, got)
		}
		must(t, os.Chmod(filepath.Dir(policy), 0o755))
	}
}

func TestApplyOfNothingNeedsNoWrite(t *testing.T) {
	path := newPolicy(t)
	must(t, os.Chmod(path, 0o444))
	if err := Apply(path, Trust("/a"), nil); err != nil {
		t.Error(err)
	}
}

func TestExplain(t *testing.T) {
	for errno, want := range map[syscall.Errno]string{
		syscall.ENOSPC: "the disk is full",
		syscall.EDQUOT: "the disk is full",
		syscall.EROFS:  "its place is read-only",
	} {
		if err := explain(&fs.PathError{Op: "write", Err: errno}); !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestTwentyWritersOfANewFile(t *testing.T) {
	if path := os.Getenv(childPath); path != "" {
		must(t, Apply(path, Trust(fmt.Sprint("/", os.Getpid())), nil))
		return
	}
	path := filepath.Join(t.TempDir(), "new", "folder", "policy.json")
	var writers []*exec.Cmd
	for range 20 {
		writer := child(t, path)
		must(t, writer.Start())
		writers = append(writers, writer)
	}
	for _, writer := range writers {
		must(t, writer.Wait())
	}
	got := contentOf(t, path)
	for _, writer := range writers {
		if !strings.Contains(got, fmt.Sprintf(`"/%d"`, writer.Process.Pid)) {
			t.Errorf("writer %d is missing from %s", writer.Process.Pid, got)
		}
	}
}

func TestKilledWriterLeavesAWholeFile(t *testing.T) {
	large := append(bytes.Repeat([]byte{' '}, 4<<20), original...)
	if path := os.Getenv(childPath); path != "" {
		announce := func([]byte) error { _, err := fmt.Println("writing"); return err }
		must(t, Apply(path, func([]byte) ([]byte, error) { return large, nil }, announce))
		return
	}
	for range 5 {
		path := newPolicy(t)
		writer := child(t, path)
		output, err := writer.StdoutPipe()
		must(t, err)
		must(t, writer.Start())
		_, err = bufio.NewReader(output).ReadString('\n')
		must(t, err)
		_, _ = writer.Process.Kill(), writer.Wait() // It may have finished first.

		if got := contentOf(t, path); got != original && got != string(large) {
			t.Fatalf("the file is torn, at %d bytes", len(got))
		}
		must(t, Apply(path, func([]byte) ([]byte, error) { return []byte(trusting), nil }, nil))
	}
}
