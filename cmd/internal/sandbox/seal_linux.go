//go:build amd64 || arm64

package sandbox

import (
	"os"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"
)

// refusedCalls reach other machines or processes, or change what Landlock does not govern.
var refusedCalls = []uint32{
	unix.SYS_SOCKET, unix.SYS_CONNECT, unix.SYS_BIND, unix.SYS_IO_URING_SETUP,
	unix.SYS_TKILL, unix.SYS_RT_SIGQUEUEINFO, unix.SYS_RT_TGSIGQUEUEINFO, unix.SYS_PIDFD_SEND_SIGNAL, unix.SYS_PTRACE,
	unix.SYS_SETPRIORITY, unix.SYS_IOPRIO_SET, unix.SYS_SCHED_SETSCHEDULER, unix.SYS_SCHED_SETATTR,
	unix.SYS_FCHMOD, unix.SYS_FCHMODAT, unix.SYS_FCHMODAT2, unix.SYS_FCHOWN, unix.SYS_FCHOWNAT, unix.SYS_UTIMENSAT,
	unix.SYS_SETXATTR, unix.SYS_LSETXATTR, unix.SYS_FSETXATTR,
	unix.SYS_REMOVEXATTR, unix.SYS_LREMOVEXATTR, unix.SYS_FREMOVEXATTR,
	unix.SYS_KEYCTL, unix.SYS_ADD_KEY, unix.SYS_REQUEST_KEY, unix.SYS_BPF, unix.SYS_PERF_EVENT_OPEN, unix.SYS_UNSHARE,
	unix.SYS_SHMAT, unix.SYS_SHMCTL, unix.SYS_SEMOP, unix.SYS_SEMTIMEDOP, unix.SYS_SEMCTL,
	unix.SYS_MSGSND, unix.SYS_MSGRCV, unix.SYS_MSGCTL, unix.SYS_MQ_OPEN, unix.SYS_MQ_UNLINK,
}

// Where seccomp keeps a call's number, its architecture, and the lower half of its first argument.
const numberAt, archAt, argumentsAt = 0, 4, 16

const (
	allow   = unix.SECCOMP_RET_ALLOW
	refuse  = unix.SECCOMP_RET_ERRNO | uint32(unix.EPERM)
	unknown = unix.SECCOMP_RET_ERRNO | uint32(unix.ENOSYS)

	// Terminal requests that the unix package lacks.
	fionread, fionbio, fionclex, fioclex = 0x541b, 0x5421, 0x5450, 0x5451
)

type filter = []unix.SockFilter

func read(offset uint32) unix.SockFilter {
	return unix.SockFilter{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: offset}
}

func answer(action uint32) unix.SockFilter {
	return unix.SockFilter{Code: unix.BPF_RET | unix.BPF_K, K: action}
}

// when runs some instructions if a test of the value that was read holds, and else skips them.
func when(test uint16, value uint32, then ...unix.SockFilter) filter {
	return append(filter{{Code: unix.BPF_JMP | test | unix.BPF_K, K: value, Jf: uint8(len(then))}}, then...)
}

// byArgument answers a call one way if an argument has one of some values, and another if not.
func byArgument(call, argument, listed, otherwise uint32, values ...uint32) filter {
	body := filter{read(argumentsAt + 8*argument)}
	for _, value := range values {
		body = append(body, when(unix.BPF_JEQ, value, answer(listed))...)
	}
	return when(unix.BPF_JEQ, call, append(body, answer(otherwise))...)
}

func sealFilter() filter {
	const stream, closing, waitless = unix.SOCK_STREAM, unix.SOCK_CLOEXEC, unix.SOCK_NONBLOCK
	self := uint32(os.Getpid())
	f := slices.Concat(
		filter{read(archAt), {Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: auditArch, Jt: 1}, answer(unknown)},
		filter{read(numberAt)},
		// What a newer call does is not known, and libraries do without.
		when(unix.BPF_JGT, unix.SYS_FCHMODAT2, answer(unknown)),
		byArgument(unix.SYS_KILL, 0, allow, refuse, self),
		byArgument(unix.SYS_TGKILL, 0, allow, refuse, self),
		byArgument(unix.SYS_PRLIMIT64, 0, allow, refuse, 0),
		byArgument(unix.SYS_SCHED_SETAFFINITY, 0, allow, refuse, 0),
		// A pair of streams is a pipe, which event loops need. One of datagrams could send to any socket.
		byArgument(unix.SYS_SOCKETPAIR, 1, allow, refuse,
			stream, stream|closing, stream|waitless, stream|closing|waitless),
		byArgument(unix.SYS_FCNTL, 1, refuse, allow, unix.F_SETOWN, unix.F_SETOWN_EX, unix.F_SETLEASE),
		byArgument(unix.SYS_IOCTL, 1, allow, unix.SECCOMP_RET_ERRNO|uint32(unix.ENOTTY),
			unix.TCGETS, unix.TCGETS2, unix.TIOCGWINSZ, unix.TIOCGPGRP, fionread, fionbio, fionclex, fioclex),
	)
	for _, call := range slices.Concat(refusedCalls, olderCalls) {
		f = append(f, when(unix.BPF_JEQ, call, answer(refuse))...)
	}
	return append(f, answer(allow))
}

// seal takes this thread's capabilities, which root would use to reach past the filter, and then sets that.
func seal() error {
	var none [2]unix.CapUserData
	if err := unix.Capset(&unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}, &none[0]); err != nil {
		return err
	}
	f := sealFilter()
	program := &unix.SockFprog{Len: uint16(len(f)), Filter: &f[0]}
	_, _, errno := unix.Syscall(unix.SYS_PRCTL, unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER,
		uintptr(unsafe.Pointer(program)))
	if errno != 0 {
		return errno
	}
	return nil
}
