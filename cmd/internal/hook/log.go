package hook

import (
	"sync"
	"sync/atomic"
	"time"

	"toolgate/cmd/internal/journal"
	"toolgate/cmd/internal/show"
	"toolgate/runtime"
)

// A logWriter writes the log beside the conversations, and in their order.
type logWriter struct {
	written chan struct{} // closed when the last entry is written; nil before the first
	trouble atomic.Pointer[error]
}

// logDelay lets omp have its reply before writing takes the processor.
const logDelay = 2 * time.Millisecond

func (s *logWriter) write(background *sync.WaitGroup, dir string, entry journal.Entry) {
	earlier, done := s.written, make(chan struct{})
	s.written = done
	background.Go(func() {
		defer close(done)
		time.Sleep(logDelay)
		if earlier != nil {
			<-earlier
		}
		if err := journal.Append(dir, entry); err != nil {
			s.trouble.Store(&err)
		}
	})
}

// log notes an event. A failure changes no verdict, and /toolgate reports it.
func (c *call) log(event, answer string) {
	if c.session.Bundle.NoLog || c.Store.Dir == "" {
		return
	}
	entry := journal.Entry{Time: time.Now(), Event: event, Project: c.session.Workspace.Root, Tool: c.Tool, Answer: answer}
	for i := range c.verdict.Findings {
		f := &c.verdict.Findings[i]
		rule := show.Decider(f)
		if f.Cause == runtime.Floor {
			rule = show.Why(f)
		}
		entry.Findings = append(entry.Findings, journal.Finding{Mode: f.Mode.String(), Tool: f.Tool, Input: f.Input, Rule: rule, Where: f.At.String()})
	}
	c.logWriter.write(&c.background, c.Store.Dir, entry)
}
