// Package hook is the process behind the extensions of omp, pi and opencode, and the pipe that those share.
//
// They exchange JSON lines, each with the id of its conversation. The extension opens one with a call or
// a command. Each reply either ends it, or asks for one more line: the answer to a dialog, the key that
// the host has stored, or word that it is a subagent's turn to ask.
package hook

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"sync"

	"toolgate/cmd/internal/lifecycle"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/settle"
	"toolgate/cmd/internal/stream"
)

// Protocol changes whenever an extension and a binary would no longer understand each other.
const Protocol = 1

// An answer is the next line of a conversation.
type answer struct{ text, why string }

// index returns which of some choices it is, or -1.
func (a answer) index(choices int) int {
	if i, err := strconv.Atoi(a.text); err == nil && i >= 0 && i < choices {
		return i
	}
	return -1
}

// A server's mutex is held but while it waits: for a line, the user, Jev or a file's lock.
type server struct {
	mutex   sync.Mutex
	loader  *loader.Loader
	settler settle.Settler
	out     io.Writer

	waiting    map[int]chan answer
	background sync.WaitGroup

	devices map[string][]settle.Digest // what was approved in the first of a device's two events, by their id
	running map[string]*lifecycle.Call // by their id
	notices noticeboard
	history history
	log     logWriter
}

// Serve answers lines until its input ends.
func Serve(l *loader.Loader, in io.Reader, out io.Writer, protocol int) error {
	s := &server{loader: l, out: out, waiting: map[int]chan answer{}, devices: map[string][]settle.Digest{}}
	s.running = map[string]*lifecycle.Call{}
	s.settler = settle.Settler{Loader: l, Slowly: s.unlocked}
	if _, err := fmt.Fprintf(out, "{\"protocol\":%d}\n", Protocol); err != nil {
		return err
	}
	if protocol != Protocol {
		const remedy = "run `toolgate install`, and restart the agent"
		return fmt.Errorf("the extension speaks protocol %d and this binary %d; %s", protocol, Protocol, remedy)
	}
	defer s.finish()
	for lines := stream.NewReader(in); ; {
		line, err := lines.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		s.mutex.Lock()
		r := newRequest(line, lines.Keep)
		if rest := s.handle(r); rest != nil {
			r.keep()
			s.background.Go(func() {
				s.mutex.Lock()
				defer s.mutex.Unlock()
				rest()
			})
		}
		s.mutex.Unlock()
	}
}

// finish dismisses open dialogs, and lets what is being written be written.
func (s *server) finish() {
	s.mutex.Lock()
	for _, next := range s.waiting {
		close(next)
	}
	s.waiting = nil
	s.mutex.Unlock()
	s.background.Wait()
	s.log.wait()
}

// handle answers a line. What may have to wait, it returns to be done beside later lines.
func (s *server) handle(r *request) (rest func()) {
	switch op := r.text("op"); op {
	case "answer":
		if next := s.waiting[r.id]; next != nil {
			delete(s.waiting, r.id)
			next <- answer{r.text("answer"), r.text("why")}
		}
	case "start", "status":
		s.send(r, reply{Notices: s.report(r, op == "status")})
	case "switch":
		s.settler.EndSession(r.call.Host, r.text("session"))
		s.send(r, reply{})
	case "after":
		s.end(r)
	case "undo":
		return func() { s.send(r, reply{Notices: s.undo(r)}) }
	case "summary":
		s.send(r, reply{Summary: s.history.summary()})
	default:
		return s.call(r)
	}
	return nil
}

func (s *server) send(r *request, message reply) {
	if message.ID = r.id; r.hasUI {
		message.Notices = slices.Concat(s.notices.take(s.loader), message.Notices)
	}
	for i := range message.Notices {
		message.Notices[i].Text = "toolgate: " + message.Notices[i].Text
	}
	_, _ = s.out.Write(message.line()) // if the host has gone, the input ends too
}

// ask sends a reply and waits for the next line of the conversation. If there is none, the answer is empty.
func (s *server) ask(r *request, message reply) (a answer) {
	if s.waiting == nil || s.waiting[r.id] != nil {
		return a
	}
	next := make(chan answer, 1)
	s.waiting[r.id] = next
	s.send(r, message)
	s.unlocked(func() { a = <-next })
	return a
}

func (s *server) unlocked(wait func()) {
	s.mutex.Unlock()
	defer s.mutex.Lock()
	wait()
}
