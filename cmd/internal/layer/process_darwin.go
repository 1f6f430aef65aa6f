package layer

import (
	"io/fs"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

func lookUp(id int) (process, error) {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", id)
	if err != nil { // for a process that is gone, the answer is too short
		return process{}, fs.ErrNotExist
	}
	return process{id: id, parent: int(info.Eproc.Ppid), start: strconv.FormatInt(info.Proc.P_starttime.Nano(), 10)}, nil
}

// holdChildren can do nothing on macOS, where an orphan keeps its layer by [Variable] alone.
func holdChildren() (*syscall.SysProcAttr, error) { return nil, nil }
