package stream

import (
	"errors"
	"io"
	"strings"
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

// Answers are held back while Ready is true, so it must never be when Next would wait.
func TestReadyOnlyForAWholeLine(t *testing.T) {
	for rest, want := range map[string]bool{"": false, "\n \r\n": false, good: false, good + "\n": true, "\n\n" + good + "\n": true, "\f\n": true} {
		r := NewReader(strings.NewReader(good + "\n" + rest))
		_, _ = r.Next()
		ready := r.Ready()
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
