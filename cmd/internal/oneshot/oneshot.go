// Package oneshot answers the hosts that start a process for each call. Most of them run a call whose hook
// fails, so whatever goes wrong here, a panic or the deadline included, is answered with a block.
package oneshot

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"toolgate/bundle"
	"toolgate/cmd/internal/lifecycle"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/store"
	"toolgate/cmd/internal/stream"
	"toolgate/runtime"
	"toolgate/runtime/host"
	"toolgate/runtime/host/hosts"
)

// A Hook answers one event.
type Hook struct {
	Host   *host.Host
	Loader *loader.Loader

	// Settle takes a verdict that does not allow to its end.
	Settle func(c *lifecycle.Call, v runtime.Verdict, hostAsks bool) lifecycle.Outcome
	// HandOver has another program answer the event, if there is no Settle or the loader cannot compile.
	HandOver func(event []byte) (reply []byte, err error)
}

// blocks is the exit code that, with a message, blocks a call in every host.
const blocks = 2

// deadline comes before the 30 s after which a host may run the call unjudged.
const deadline = 20 * time.Second

// Main answers the event on standard input as the hook of a host, and ends the process.
func (h Hook) Main(name string) {
	exit := func(reply []byte, err error) {
		if err == nil && len(reply) > 0 {
			_, err = os.Stdout.Write(reply)
		}
		if err != nil {
			_, _ = os.Stderr.WriteString("toolgate: " + err.Error() + "\n") // the exit code says the rest
			os.Exit(blocks)
		}
		os.Exit(0)
	}
	if h.Host = hosts.Hooked(name); h.Host == nil {
		exit(nil, fmt.Errorf("%.40q is no host that starts a hook for each call", name))
	}
	h.Answer(os.Stdin, deadline, func(reply []byte) { exit(reply, nil) })
}

// Answer reads one event, and calls end with the reply, once. At the deadline that is from another goroutine,
// and end is to end the process, since late work is not stopped.
func (h Hook) Answer(in io.Reader, deadline time.Duration, end func(reply []byte)) {
	var once sync.Once
	var event atomic.Pointer[host.Event]
	event.Store(&host.Event{Sender: h.Host, Name: h.Host.Hook.Before})
	fail := func(err error) {
		once.Do(func() { end(event.Load().Answer(replyOf(lifecycle.Failure(err)))) })
	}
	timer := time.AfterFunc(deadline, func() { fail(fmt.Errorf("it had no answer after %v", deadline)) })
	defer timer.Stop()
	defer func() {
		if cause := recover(); cause != nil {
			fail(fmt.Errorf("%v", cause))
		}
	}()

	reply, err := h.reply(in, &event)
	if err != nil {
		fail(err)
	}
	once.Do(func() { end(reply) })
}

var errUnsettled = errors.New("the verdict does not allow")

// reply notes the event as soon as it is read, since that says how a failure is to be answered.
func (h Hook) reply(in io.Reader, noted *atomic.Pointer[host.Event]) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(in, stream.MaxLine+1))
	if err != nil {
		return nil, err
	} else if len(data) > stream.MaxLine {
		return nil, fmt.Errorf("the call is larger than %d MiB", stream.MaxLine>>20)
	}
	e, err := hosts.ReadEvent(h.Host, data, os.Getenv)
	noted.Store(&e)
	if err != nil || e.Idle {
		return e.Answer(host.Reply{}), err
	}
	reply, err := h.handle(&e)
	if errors.Is(err, errUnsettled) || errors.Is(err, store.ErrNotCompiled) {
		return h.HandOver(data)
	}
	return e.Answer(reply), err
}

func (h Hook) handle(e *host.Event) (host.Reply, error) {
	h.Loader.Host = e.Sender.Name
	session, err := h.Loader.Session(e.Project)
	if err != nil {
		return host.Reply{}, err
	}
	c := lifecycle.Call{
		Call: e.Call, Loader: h.Loader, Session: session, SessionID: e.SessionID, Subagent: e.Subagent, ID: e.CallID,
	}
	if c.Dir == session.Workspace.Cwd {
		c.Dir = ""
	}
	if e.Result != nil {
		note, notices := c.End(*e.Result)
		return host.Reply{Note: note, Notice: joined(notices)}, nil
	}

	v := c.Decide()
	out := lifecycle.Allowed(v)
	if v.Mode != bundle.Allow {
		if h.Settle == nil {
			return host.Reply{}, errUnsettled
		}
		out = h.Settle(&c, v, e.Asks != nil && e.Asks(v.Operations))
	}
	out = c.Begin(out)
	reply := replyOf(out)
	if c.Vouches(out) && e.MaySkipPrompt() {
		reply.Mode, reply.Reason = bundle.Allow, "toolgate allows this call"
	}
	return reply, nil
}

// replyOf has no opinion on a call that is allowed, so that the host's own prompts stay.
func replyOf(out lifecycle.Outcome) host.Reply {
	if out.Mode == bundle.Allow {
		return host.Reply{Notice: joined(out.Notices)}
	}
	return host.Reply{Mode: out.Mode, Reason: out.Reason, Notice: joined(out.Notices)}
}

func joined(notices []loader.Notice) string {
	lines := make([]string, len(notices))
	for i, notice := range notices {
		lines[i] = "toolgate: " + notice.Text
	}
	return strings.Join(lines, "\n")
}
