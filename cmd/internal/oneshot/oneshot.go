// Package oneshot answers the hosts that start a process for each call. Most of them run a call whose hook
// fails, so whatever goes wrong here, a panic or the deadline included, is answered with a block.
package oneshot

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"toolgate/bundle"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/settle"
	"toolgate/cmd/internal/stream"
	"toolgate/runtime/host"
)

// Answer reads one event, and calls end with the reply, once. At the deadline that is from another goroutine,
// and end is to end the process, since late work is not stopped.
func Answer(h *host.Host, in io.Reader, deadline time.Duration, end func(reply []byte)) {
	var once sync.Once
	timer := time.AfterFunc(deadline, func() {
		once.Do(func() { end(failure(h, fmt.Errorf("it had no answer after %v", deadline))) })
	})
	defer timer.Stop()
	text := reply(h, in)
	once.Do(func() { end(text) })
}

func failure(h *host.Host, err error) []byte {
	return h.Hook.Reply(bundle.Deny, settle.Failure(err).Reason)
}

func reply(h *host.Host, in io.Reader) (text []byte) {
	defer func() {
		if cause := recover(); cause != nil {
			text = failure(h, fmt.Errorf("%v", cause))
		}
	}()
	data, err := io.ReadAll(io.LimitReader(in, stream.MaxLine+1))
	if err == nil && len(data) > stream.MaxLine {
		err = fmt.Errorf("the call is larger than %d MiB", stream.MaxLine>>20)
	}
	if err != nil {
		return failure(h, err)
	}
	e, err := h.ReadEvent(data, os.Getenv)
	if err != nil {
		return failure(h, err)
	}
	l := loader.New()
	l.Host = h.Name
	session, err := l.Session(e.Project)
	if err != nil {
		return failure(h, err)
	}
	if e.Dir == session.Workspace.Cwd {
		e.Dir = ""
	}
	verdict := session.Decide(e.Call)
	call := settle.Call{Call: e.Call, Session: session, SessionID: e.SessionID, Subagent: e.Subagent}
	call.HostAsks = verdict.Mode != bundle.Allow && e.Asks != nil && e.Asks(verdict.Operations)
	out := (&settle.Settler{Loader: l}).Settle(&call, verdict)
	switch {
	case out.Mode != bundle.Allow:
		return h.Hook.Reply(out.Mode, out.Reason)
	case e.SkipsPrompt && out.Vouched():
		return h.Hook.Reply(bundle.Allow, "toolgate allows this call")
	}
	return nil // a default has no opinion, so the host's own prompts stay
}
