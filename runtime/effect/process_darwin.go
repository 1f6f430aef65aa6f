package effect

import (
	"strconv"

	"golang.org/x/sys/unix"
)

// processName returns the name of a running process, as pkill knows it.
func processName(id string) string {
	pid, err := strconv.Atoi(id)
	if err != nil {
		return ""
	}
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err != nil {
		return ""
	}
	return unix.ByteSliceToString(info.Proc.P_comm[:])
}
