// Package hook is the process behind the omp extension, and the extension itself.
//
// They exchange JSON lines, each with the id of its conversation. The extension
// opens one with a call or a command. Each reply either ends it, or asks for one
// more line: the answer to a dialog, or the key that omp has stored.
package hook

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"sync"

	"toolgate/cmd/internal/dialog"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/stream"
	"toolgate/runtime/host"
)

// Protocol changes whenever an extension and a binary would no longer understand each other.
const Protocol = 1

// A reply with none of Block, Dialog and WantsKey lets the call run.
type reply struct {
	ID       int             `json:"id"`
	Block    string          `json:"block,omitempty"`
	Dialog   *dialog.Dialog  `json:"dialog,omitempty"`
	WantsKey bool            `json:"wantsKey,omitempty"`
	Notices  []loader.Notice `json:"notices,omitempty"`
}

// A server's mutex is held but while it waits: for a line, the user, Jev or a file's lock.
type server struct {
	sync.Mutex
	*loader.Loader
	out io.Writer

	waiting    map[int]chan string
	background sync.WaitGroup

	approvals
	noticeboard
	logWriter logWriter
	latest    []verdictNote
}

// Serve answers lines until its input ends.
func Serve(k *loader.Loader, in io.Reader, out io.Writer, protocol int) error {
	s := &server{Loader: k, out: out, waiting: map[int]chan string{}}
	s.granted, s.devices, s.told = map[grant]bool{}, map[string][]grant{}, map[string]bool{}
	if _, err := fmt.Fprintf(out, "{\"protocol\":%d}\n", Protocol); err != nil {
		return err
	}
	if protocol != Protocol {
		return fmt.Errorf("the extension speaks protocol %d and this binary %d; run `toolgate install`, and restart omp", protocol, Protocol)
	}
	defer s.finish()
	for lines := stream.NewReader(in); ; {
		line, err := lines.Next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		s.Lock()
		if rest := s.handle(line); rest != nil {
			lines.Keep()
			s.background.Go(func() {
				s.Lock()
				defer s.Unlock()
				rest()
			})
		}
		s.Unlock()
	}
}

// finish dismisses open dialogs, and lets what is being written be written.
func (s *server) finish() {
	s.Lock()
	for _, answer := range s.waiting {
		close(answer)
	}
	s.waiting = nil
	s.Unlock()
	s.background.Wait()
}

// handle answers a line. What may have to wait, it returns to be done beside later lines.
func (s *server) handle(line stream.Line) (rest func()) {
	r := &request{server: s, Line: line, id: idOf(line), hasUI: line.Fields.GetBool("ui")}
	switch op := host.Text(host.Get(line.Fields, "op")); op {
	case "answer":
		if answer := s.waiting[r.id]; answer != nil {
			delete(s.waiting, r.id)
			answer <- host.Text(host.Get(line.Fields, "answer"))
		}
	case "start", "status":
		s.Refresh()
		r.report(op == "status")
	case "switch":
		clear(s.granted)
		r.send(reply{})
	default:
		s.Refresh()
		return r.call()
	}
	return nil
}

// idOf also finds the id of a line that does not parse, since the extension writes it first.
func idOf(line stream.Line) int {
	if line.Fields != nil {
		return line.Fields.GetInt("id")
	}
	digits, _, _ := bytes.Cut(bytes.TrimPrefix(line.Start, []byte(`{"id":`)), []byte(","))
	id, _ := strconv.Atoi(string(digits[:min(len(digits), 18)])) // without one, nobody waits for the reply
	return id
}

// A request is one conversation.
type request struct {
	*server
	stream.Line
	id    int
	hasUI bool
}

func (r *request) send(message reply) {
	if message.ID = r.id; r.hasUI {
		message.Notices = append(r.takeNotices(), message.Notices...)
	}
	line := append(strconv.AppendInt(append(make([]byte, 0, 32), `{"id":`...), int64(r.id), 10), '}')
	if message.Block != "" || message.Dialog != nil || message.WantsKey || message.Notices != nil {
		line, _ = json.Marshal(message) // it is all strings and numbers
	}
	_, _ = r.out.Write(append(line, '\n')) // if omp has gone, the input ends too
}

// ask sends a reply and waits for the next line of the conversation. If there is none, the answer is empty.
func (r *request) ask(message reply) (text string) {
	if r.waiting == nil || r.waiting[r.id] != nil {
		return ""
	}
	answer := make(chan string, 1)
	r.waiting[r.id] = answer
	r.send(message)
	r.unlocked(func() { text = <-answer })
	return text
}

func (s *server) unlocked(wait func()) {
	s.Unlock()
	defer s.Lock()
	wait()
}
