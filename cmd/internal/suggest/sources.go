package suggest

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/valyala/fastjson"

	"toolgate/bundle"
	"toolgate/cmd/internal/dialog"
	"toolgate/cmd/internal/journal"
	"toolgate/cmd/internal/settle"
	"toolgate/cmd/internal/stream"
	"toolgate/runtime/host"
	"toolgate/runtime/host/hosts"
)

// ReadCalls adds lines as `toolgate check --json` takes them.
func (h *History) ReadCalls(name string, in io.Reader) error {
	h.sources = append(h.sources, Source{Name: name})
	for lines := stream.NewReader(in); ; {
		line, err := lines.Next()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case line.Err != nil || line.Input == nil || hosts.Named(line.Host) == nil:
			h.damaged++
		default:
			if _, err := h.add(host.PastCall{Call: line.Call, Cwd: line.Cwd}); err != nil {
				return err
			}
		}
	}
}

// ReadTranscripts adds the calls that every host has kept.
func (h *History) ReadTranscripts() error {
	files, done, total := map[*host.Host][]string{}, int64(0), int64(0)
	for _, agent := range hosts.All {
		if agent.Transcripts.Files == nil {
			continue
		}
		names, err := doublestar.FilepathGlob(agent.Transcripts.Files(h.Loader.Home, os.Getenv),
			doublestar.WithNoFollow())
		if err != nil {
			return err
		}
		for _, name := range names {
			if info, err := os.Stat(name); err == nil && info.Mode().IsRegular() {
				files[agent], total = append(files[agent], name), total+info.Size()
			}
		}
	}
	t := transcripts{History: h, lines: bufio.NewReaderSize(nil, maxLine), advance: func(n int) {
		if done += int64(n); h.Progress != nil && done/progressStep != (done-int64(n))/progressStep {
			h.Progress(min(done, total), total)
		}
	}}
	for _, agent := range hosts.All {
		if files[agent] != nil {
			h.sources, t.seen = append(h.sources, Source{Name: agent.Name}), map[string]*group{}
		}
		for _, name := range files[agent] {
			if err := t.read(agent, name); err != nil {
				return err
			}
		}
	}
	return nil
}

const (
	// maxLine is far above any call. A longer line holds a tool's output, such as an image.
	maxLine      = 8 << 20
	progressStep = 16 << 20
)

// transcripts reads one host's files after another's.
type transcripts struct {
	*History
	lines   *bufio.Reader
	parser  fastjson.Parser
	seen    map[string]*group // the calls of one file, by their ids
	advance func(bytes int)
}

func (t *transcripts) read(agent *host.Host, name string) (err error) {
	file, err := os.Open(name)
	if err != nil {
		t.damaged++
		return nil
	}
	defer func() { _ = file.Close() }() // it was only read
	clear(t.seen)
	read, marks := agent.Transcripts.NewReader(name), agent.Transcripts.Marks
	for t.lines.Reset(file); err == nil; {
		text, more := t.next()
		isMarked := len(marks) == 0 || slices.ContainsFunc(marks, func(mark string) bool {
			return bytes.Contains(text, []byte(mark))
		})
		switch {
		case len(text) == 0:
		case !isMarked:
			if text[0] != '{' || text[len(text)-1] != '}' { // as a torn line is; to parse each would double the time
				t.damaged++
			}
		default:
			if line, bad := host.Parse(&t.parser, text); bad != nil {
				t.damaged++
			} else {
				read(line, func(c host.PastCall) { err = errors.Join(err, t.take(agent, c)) })
			}
		}
		if !more {
			break
		}
	}
	return err
}

// next returns a line, which is empty if it is too long.
func (t *transcripts) next() (text []byte, more bool) {
	text, err := t.lines.ReadSlice('\n')
	t.advance(len(text))
	for errors.Is(err, bufio.ErrBufferFull) {
		text, err = t.lines.ReadSlice('\n')
		t.advance(len(text))
		text = nil
	}
	return bytes.TrimSpace(bytes.TrimPrefix(text, []byte("\ufeff"))), err == nil
}

func (t *transcripts) take(agent *host.Host, c host.PastCall) error {
	g, seen := t.seen[c.ID]
	if c.Refused {
		t.refuse(g)
	}
	if c.Tool == "" || seen {
		return nil
	}
	c.Host = agent.Name
	g, err := t.add(c)
	if len(t.seen) == maxRemembered {
		clear(t.seen)
	}
	if c.ID != "" {
		t.seen[c.ID] = g
	}
	return err
}

// ReadLog notes what the user has refused. If counts is set, it also adds the calls that nothing read so far holds.
func (h *History) ReadLog(entries []journal.Entry, counts bool) error {
	h.sources = append(h.sources, Source{Name: "the log"})
	for _, e := range entries {
		isRefusal := e.Event == journal.Answer && e.Answer == string(dialog.Deny)
		isStop := e.Event == journal.Prompt || e.Event == journal.Block
		if isRefusal { // a replay would miss some, such as a push from a branch that is no longer checked out
			h.refused = append(h.refused, settle.Targets(e)...)
		}
		c, ok := callOf(e)
		if !ok || !isRefusal && (!counts || !isStop) {
			continue
		}
		switch g, err := h.replay(c); {
		case err != nil:
			return err
		case isRefusal:
			h.refuse(g)
		case g != nil:
			if g.logged++; g.logged > g.count {
				h.count(g)
			}
		}
	}
	return nil
}

// callOf returns a call of omp that does what an entry's call did. An entry of format 1 has only its findings.
func callOf(e journal.Entry) (c host.PastCall, ok bool) {
	first := journal.Input{Tool: bundle.Terminal, Text: e.Line}
	if e.Line == "" && len(e.Inputs) > 0 {
		first = e.Inputs[0]
	} else if e.Line == "" && len(e.Findings) > 0 {
		first = journal.Input{Tool: e.Findings[0].Tool, Text: e.Findings[0].Input}
	}
	if c.Cwd = e.Project; first.Tool == bundle.Terminal {
		c.Cwd = cmp.Or(e.Cwd, e.Project)
	}
	switch first.Tool {
	case bundle.Terminal:
		c.Call = host.NewCall("bash", "command", first.Text)
	case bundle.ReadFile, bundle.Fetch:
		c.Call = host.NewCall("read", "path", first.Text)
	case bundle.WriteFile:
		c.Call = host.NewCall("write", "path", first.Text, "content", "text")
	case bundle.EditFile:
		c.Call = host.NewCall("edit", "path", first.Text, "old_string", "a", "new_string", "b")
	default:
		c.Call = host.NewCall(first.Tool)
		return c, strings.HasPrefix(first.Tool, bundle.MCPPrefix) || first.Tool == bundle.WebSearch
	}
	return c, first.Text != "" && !strings.HasSuffix(first.Text, journal.Cut)
}
