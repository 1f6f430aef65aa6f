package layer

import (
	"errors"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
)

// Run starts a program under the layer in a file, and returns its exit code as a shell would give it.
func Run(file, program string, args []string) (code int, err error) {
	runtime.LockOSThread() // the program is killed when the thread that started it ends
	attributes, err := holdChildren()
	if err != nil {
		return 0, err
	}
	if err := os.Setenv(Variable, strings.TrimSpace(os.Getenv(Variable)+" "+filepath.Base(file))); err != nil {
		return 0, err
	}
	signals := make(chan os.Signal, 8)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM, syscall.SIGHUP)
	child, err := os.StartProcess(program, args, &os.ProcAttr{Files: []*os.File{os.Stdin, os.Stdout, os.Stderr}, Sys: attributes})
	if err != nil {
		return 0, err
	}
	go func() {
		for s := range signals {
			if s == syscall.SIGTERM || s == syscall.SIGHUP { // a terminal sends the others to the program itself
				_ = child.Signal(s) // it may have ended
			}
		}
	}()
	return waitFor(child.Pid)
}

// waitFor also collects the orphans that end meanwhile.
func waitFor(id int) (code int, err error) {
	for {
		var status syscall.WaitStatus
		ended, err := syscall.Wait4(-1, &status, 0, nil)
		switch {
		case err != nil && !errors.Is(err, syscall.EINTR):
			return 0, err
		case ended == id && status.Signaled():
			return 128 + int(status.Signal()), nil
		case ended == id:
			return status.ExitStatus(), nil
		}
	}
}
