package sandbox

import (
	"errors"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unsafe"

	"golang.org/x/sys/unix"

	"toolgate/runtime/paths"
	"toolgate/runtime/rights"
)

// The versions of Landlock that matter.
const (
	withRenames    = 2 // before it, no file can be moved to another folder
	withTruncation = 3
)

const (
	reading = unix.LANDLOCK_ACCESS_FS_READ_FILE
	// onFiles are the rights that a single file can be given.
	onFiles = reading | unix.LANDLOCK_ACCESS_FS_WRITE_FILE | unix.LANDLOCK_ACCESS_FS_TRUNCATE
	writing = onFiles&^reading | unix.LANDLOCK_ACCESS_FS_REMOVE_DIR | unix.LANDLOCK_ACCESS_FS_REMOVE_FILE |
		unix.LANDLOCK_ACCESS_FS_MAKE_DIR | unix.LANDLOCK_ACCESS_FS_MAKE_REG | unix.LANDLOCK_ACCESS_FS_MAKE_SOCK |
		unix.LANDLOCK_ACCESS_FS_MAKE_FIFO | unix.LANDLOCK_ACCESS_FS_MAKE_SYM | unix.LANDLOCK_ACCESS_FS_REFER
	// makingDevices is never granted: through a disk's device, root would reach every file.
	makingDevices = unix.LANDLOCK_ACCESS_FS_MAKE_CHAR | unix.LANDLOCK_ACCESS_FS_MAKE_BLOCK
)

// The devices that every command may use, and those that all but sealed code may.
const (
	plainDevices = "/dev/null /dev/zero /dev/full /dev/random /dev/urandom"
	otherDevices = "/dev/tty /dev/ptmx /dev/pts /dev/dri /dev/kfd /dev/kvm /dev/dxg /dev/snd /dev/nvidiactl " +
		"/dev/nvidia-uvm"
)

// version returns that of the kernel's Landlock, or 0.
func version() int {
	n, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION)
	if errno != 0 {
		return 0
	}
	return int(n)
}

// Missing returns why this machine cannot confine a command, or "".
func Missing() string {
	if version() < withRenames {
		return "the kernel lacks Landlock, has it turned off, or is older than 5.19"
	}
	return ""
}

func canSeal() bool { return version() >= withTruncation && auditArch != 0 }

// A ruleset collects what the kernel is to grant.
type ruleset struct {
	fd      uintptr
	handled uint64
}

// restrict holds this thread, and the program that it becomes, to some rights.
func restrict(r *rights.Rights) error {
	if why := Missing(); why != "" {
		return errors.New(why)
	}
	runtime.LockOSThread()
	s := ruleset{handled: reading | writing | makingDevices}
	if version() < withTruncation {
		s.handled &^= unix.LANDLOCK_ACCESS_FS_TRUNCATE
	}
	var errno unix.Errno
	s.fd, _, errno = unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, uintptr(unsafe.Pointer(&s.handled)), 8, 0)
	if errno != 0 {
		return errno
	}
	for _, name := range r.Read {
		s.grant(unix.AT_FDCWD, name, name, reading, r.Hidden)
	}
	for _, name := range r.Write {
		s.grant(unix.AT_FDCWD, name, name, writing, r.ReadOnly)
	}
	for _, name := range devices(r.Sealed) {
		s.grant(unix.AT_FDCWD, name, name, onFiles, nil)
	}
	for fd := range 3 { // so that it can open /dev/stdout again
		flags, err := unix.FcntlInt(uintptr(fd), unix.F_GETFL, 0)
		if err == nil && flags&unix.O_ACCMODE != unix.O_RDONLY {
			_ = s.add(fd, onFiles&^reading) // a pipe needs no rule, and takes none
		}
	}
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return err
	}
	if _, _, errno := unix.Syscall(unix.SYS_LANDLOCK_RESTRICT_SELF, s.fd, 0, 0); errno != 0 {
		return errno
	}
	if r.Sealed {
		return seal()
	}
	return nil
}

func devices(sealed bool) []string {
	names := strings.Fields(plainDevices)
	if sealed {
		return names
	}
	names = append(names, strings.Fields(otherDevices)...)
	if unix.Access("/dev/nvidiactl", unix.F_OK) == nil {
		cards, _ := filepath.Glob("/dev/nvidia[0-9]*") // the pattern is well formed
		names = append(names, cards...)
	}
	if os.Geteuid() != 0 { // a browser maps its user there; root could change the kernel's settings
		names = append(names, "/proc")
	}
	return names
}

// grant gives access to a path, but not to the exceptions in it. Landlock only grants, so a folder that holds one gets
// a rule for each of its other entries. No link is followed, and what cannot be opened is not granted.
func (s *ruleset) grant(dir int, relative, name string, access uint64, exceptions []string) {
	exceptions = rights.Within(name, exceptions)
	how := unix.OpenHow{Flags: unix.O_PATH | unix.O_CLOEXEC, Resolve: unix.RESOLVE_NO_SYMLINKS}
	if len(exceptions) > 0 {
		how.Flags = unix.O_RDONLY | unix.O_DIRECTORY | unix.O_CLOEXEC
	}
	fd, err := unix.Openat2(dir, relative, &how)
	if errors.Is(err, unix.EACCES) { // a folder such as /home may let one pass, but not list it
		for _, exception := range exceptions {
			rest, _ := paths.Below(name, exception)
			if first, _, more := strings.Cut(rest, "/"); more {
				s.grant(unix.AT_FDCWD, path.Join(name, first), path.Join(name, first), access, exceptions)
			}
		}
	}
	if err != nil {
		return
	}
	if len(exceptions) == 0 {
		if s.add(fd, access) != nil {
			_ = s.add(fd, access&onFiles) // it is no folder
		}
		_ = unix.Close(fd)
		return
	}
	folder := os.NewFile(uintptr(fd), name)
	entries, _ := folder.Readdirnames(-1) // what is not listed is not granted
	for _, entry := range entries {
		if child := path.Join(name, entry); !slices.Contains(exceptions, child) {
			s.grant(fd, entry, child, access, exceptions)
		}
	}
	_ = folder.Close()
}

func (s *ruleset) add(fd int, access uint64) error {
	rule := unix.LandlockPathBeneathAttr{Allowed_access: access & s.handled, Parent_fd: int32(fd)}
	_, _, errno := unix.Syscall6(unix.SYS_LANDLOCK_ADD_RULE, s.fd, unix.LANDLOCK_RULE_PATH_BENEATH,
		uintptr(unsafe.Pointer(&rule)), 0, 0, 0)
	if errno != 0 {
		return errno
	}
	return nil
}
