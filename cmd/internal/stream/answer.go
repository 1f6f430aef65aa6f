package stream

import (
	"bytes"
	"errors"
	"io"
	"os"
	"runtime"
	"sync"

	"github.com/valyala/fastjson"
)

// A Worker answers lines, one at a time.
type Worker interface {
	// Refresh says that the next lines have arrived since the last one was answered.
	Refresh()
	// Answer appends the answer to a line.
	Answer(out []byte, line Line) []byte
}

const (
	// batchSize is some hundred calls: enough that handing them to a worker costs nothing.
	batchSize = 16 << 10
	// maxWorkers bounds the memory, of which each may take what the largest call does.
	maxWorkers = 4
)

// Answer writes the answer to each line, in order and without waiting for more input.
// While lines wait, it starts more workers, up to one for each processor.
func Answer(in io.Reader, out io.Writer, newWorker func() Worker) error {
	p := &pool{lines: NewReader(in), newWorker: newWorker, answers: make(chan chan []byte, 4*maxWorkers)}
	if file, ok := in.(*os.File); ok {
		info, err := file.Stat()
		p.whole = err == nil && info.Mode().IsRegular()
	}
	p.start()
	for pending := range p.answers {
		if _, err := out.Write(<-pending); err != nil {
			return err
		}
	}
	if errors.Is(p.err, io.EOF) {
		return nil
	}
	return p.err
}

// A pool's mutex is held by the worker that reads.
type pool struct {
	sync.Mutex
	lines     *Reader
	whole     bool // the input is a file, so all its lines have arrived together
	arrivals  int
	err       error
	answers   chan chan []byte // in the order of their batches
	workers   int
	newWorker func() Worker
}

func (p *pool) start() {
	p.workers++
	go p.work(p.newWorker())
}

func (p *pool) work(w Worker) {
	var parser fastjson.Parser
	for seen, batch := 0, []byte(nil); ; {
		var arrival int
		var answers chan []byte
		if batch, arrival, answers = p.take(batch[:0:min(cap(batch), 2*batchSize)]); answers == nil {
			return
		}
		if arrival != seen {
			w.Refresh()
		}
		seen = arrival
		out := make([]byte, 0, min(len(batch), batchSize)/2)
		for text := range bytes.Lines(batch) {
			if line, ok := parse(&parser, text); ok {
				out = w.Answer(out, line)
			}
		}
		answers <- out
	}
}

// take waits for a line, and adds those that have arrived with it. It returns where their answers go, which is nil at the end.
func (p *pool) take(batch []byte) (_ []byte, arrival int, answers chan []byte) {
	p.Lock()
	defer p.Unlock()
	if p.err != nil {
		return nil, 0, nil
	}
	if !p.lines.ready() && (!p.whole || p.arrivals == 0) {
		p.arrivals++
	}
	for more := true; more; more = p.err == nil && len(batch) < batchSize && p.lines.ready() {
		var text []byte
		if text, p.err = p.lines.text(); len(text) > bufferSize && len(batch) == 0 { // it is a copy already
			batch = text
		} else {
			batch = append(batch, text...)
		}
	}
	answers = make(chan []byte, 1)
	if p.answers <- answers; p.err != nil {
		close(p.answers)
		return batch, p.arrivals, answers
	}
	waiting := p.lines.ready() || p.whole && len(batch) >= batchSize
	if waiting && len(batch) < 2*bufferSize && p.workers < min(maxWorkers, runtime.GOMAXPROCS(0)) {
		p.start()
	}
	return batch, p.arrivals, answers
}
