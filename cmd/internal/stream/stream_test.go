package stream

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync/atomic"
	"testing"

	"toolgate/runtime/host"
)

const good = `{"tool": "bash", "input": {"command": "ls"}}`

func TestBadLineSpoilsOnlyItself(t *testing.T) {
	for _, c := range []struct{ line, wrong string }{
		{good + "\r\n\n \t", ""},
		{"\ufeff" + good, ""},
		{`{"tool": "todo", "input": null, "cwd": null, "more": 1}`, ""},
		{`{"tool": "write", "input": {"content": "` + strings.Repeat("x", 3*bufferSize) + `"}}`, ""},
		{"\ufeff", "not JSON"},
		{good + good, "not JSON"},
		{good[:20], "not JSON"},
		{strings.Repeat("[", 100_000), "not JSON"},
		{`[]`, `not {"tool"`},
		{`{"tool": 5}`, `not {"tool"`},
		{`{"tool": "bash", "input": "ls"}`, `not {"tool"`},
		{`{"tool": "bash", "cwd": 1}`, `not {"tool"`},
		{strings.Repeat("x", MaxLine+1), "larger than"},
	} {
		r := NewReader(strings.NewReader(c.line + "\n" + good))
		line, err := r.Next()
		if err != nil || (line.Err == nil) != (c.wrong == "") || line.Err != nil && !strings.Contains(line.Err.Error(), c.wrong) {
			t.Errorf("%.40q: got %v and %v, want %q", c.line, line.Err, err, c.wrong)
		}
		if line, _ = r.Next(); line.Err != nil || line.Tool != "bash" {
			t.Errorf("%.40q: the next line is lost", c.line)
		}
		if _, err := r.Next(); !errors.Is(err, io.EOF) {
			t.Errorf("%.40q: got %v at the end", c.line, err)
		}
	}
}

// Answers are held back while ready is true, so it must never be when Next would wait.
func TestReadyOnlyForAWholeLine(t *testing.T) {
	for rest, want := range map[string]bool{"": false, "\n \r\n": false, good: false, good + "\n": true,
		"\n\n" + good + "\n": true, "\f\n": true} {
		r := NewReader(strings.NewReader(good + "\n" + rest))
		_, _ = r.Next()
		ready := r.ready()
		if _, err := r.Next(); ready != want || ready && err != nil {
			t.Errorf("before %q: ready is %v, and then %v", rest, ready, err)
		}
	}
}

func TestKeptLineOutlastsTheNext(t *testing.T) {
	r := NewReader(strings.NewReader(good + "\n" + strings.Replace(good, "ls", "rm", 1)))
	first, _ := r.Next()
	r.Keep()
	_, _ = r.Next()
	if got := host.Text(host.Get(first.Input, "command")); got != "ls" {
		t.Errorf("got %q", got)
	}
}

// echo answers a line with its tool, and counts the times that it is told of new arrivals.
type echo struct{ refreshes *atomic.Int32 }

func (e echo) Refresh() { e.refreshes.Add(1) }

func (echo) Answer(out []byte, line Line) []byte { return append(append(out, line.Tool...), '\n') }

func TestAnswersKeepTheOrderOfTheirLines(t *testing.T) {
	var in, want, out strings.Builder
	for i := range 20_000 {
		fmt.Fprintf(&in, "{\"tool\": \"t%d\", \"pad\": \"%s\"}\n\n", i, strings.Repeat("x", i%5000/4999*100_000))
		fmt.Fprintf(&want, "t%d\n", i)
	}
	err := Answer(strings.NewReader(strings.TrimSpace(in.String())), &out, func() Worker { return echo{new(atomic.Int32)} })
	if err != nil || out.String() != want.String() {
		t.Errorf("got %d bytes, want %d: %v", out.Len(), want.Len(), err)
	}
}

func TestALineIsAnsweredBeforeTheNextIsSent(t *testing.T) {
	in, send := io.Pipe()
	receive, out := io.Pipe()
	worker, answers := echo{new(atomic.Int32)}, bufio.NewScanner(receive)
	go func() { _ = out.CloseWithError(Answer(in, out, func() Worker { return worker })) }()
	for i := range 3 {
		if _, err := fmt.Fprintf(send, "{\"tool\": \"t%d\"}\n", i); err != nil || !answers.Scan() || answers.Text() != fmt.Sprint("t", i) {
			t.Fatalf("line %d got %q: %v", i, answers.Text(), err)
		}
		if got := worker.refreshes.Load(); int(got) != i+1 {
			t.Errorf("line %d comes after %d fresh looks at the disk", i, got)
		}
	}
	if err := send.Close(); err != nil || answers.Scan() || answers.Err() != nil {
		t.Errorf("at the end: %q, %v, %v", answers.Text(), err, answers.Err())
	}
}
