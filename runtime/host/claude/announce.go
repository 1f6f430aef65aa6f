package claude

import (
	"bytes"
	"io"
	"os"
	"strings"
	"syscall"

	"github.com/valyala/fastjson"

	"toolgate/bundle"
	"toolgate/runtime/host"
)

// fileTools are those whose prompt does not show a hook's reason.
// A notice is shown, but only once the user has answered.
const fileTools = "Read Write Edit NotebookEdit Grep Glob"

const askAgain = "Claude Code's prompt cannot show this, so it is shown first. " +
	"Make the very same call again, and the user is asked."

// recent is how far back in a transcript the user may still have a reason before their eyes.
const recent = 1 << 20

func withNotice(r host.Reply) host.Reply {
	r.Notice = strings.TrimSpace(r.Reason + "\n" + r.Notice)
	return r
}

// A transcript is the file of a session in the terminal.
type transcript string

// announce blocks a call the first time, which puts the reason and the code on the screen, and asks the second time.
func (t transcript) announce(r host.Reply) host.Reply {
	if t.holds(r.Reason) {
		return r
	}
	r = withNotice(r)
	r.Mode, r.Reason = bundle.Deny, r.Reason+"\n"+askAgain
	return r
}

// holds reports whether a reason has been announced. If that cannot be told, it is true, and the user is asked at once.
func (t transcript) holds(reason string) bool {
	file, err := os.OpenFile(string(t), os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return !os.IsNotExist(err) // the first call may come before the first line is written
	}
	defer func() { _ = file.Close() }()
	_, _ = file.Seek(-recent, io.SeekEnd) // a shorter file is read from its start
	tail, _ := io.ReadAll(io.LimitReader(file, recent))
	for line := range bytes.Lines(tail) {
		if bytes.Contains(line, []byte(askAgain)) && lineHolds(line, reason) {
			return true
		}
	}
	return false
}

func lineHolds(line []byte, reason string) (found bool) {
	entry, _ := host.Parse(new(fastjson.Parser), line) // the first line may be cut, and then holds nothing
	host.Strings(entry, func(text []byte) { found = found || bytes.Contains(text, []byte(reason)) })
	return found
}
