package layer

import (
	"bytes"
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// The fields of /proc/ID/stat, counted after the program's name, which may hold spaces.
const parentField, startField = 1, 19

func lookUp(id int) (process, error) {
	stat, err := os.ReadFile("/proc/" + strconv.Itoa(id) + "/stat")
	if err != nil {
		return process{}, err
	}
	fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
	if len(fields) <= startField {
		return process{}, fmt.Errorf("the status of process %d is cut short", id)
	}
	parent, err := strconv.Atoi(fields[parentField])
	return process{id: id, parent: parent, start: fields[startField]}, err
}

// holdChildren keeps all that the agent starts below this process: orphans come here, and the agent ends if this is killed.
func holdChildren() (*syscall.SysProcAttr, error) {
	return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}, unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
}
