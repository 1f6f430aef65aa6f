package hook

import (
	"sync/atomic"
	"time"

	"toolgate/cmd/internal/journal"
)

// A logWriter writes the log beside the conversations, and in their order. A failure changes no verdict, and /toolgate reports it.
type logWriter struct {
	written chan struct{} // closed when the last entry is written; nil before the first
	trouble atomic.Pointer[error]
}

// logDelay lets the host have its reply before writing takes the processor.
const logDelay = 2 * time.Millisecond

func (w *logWriter) write(dir string, entry journal.Entry) {
	earlier, done := w.written, make(chan struct{})
	w.written = done
	go func() {
		defer close(done)
		time.Sleep(logDelay)
		if earlier != nil {
			<-earlier
		}
		if err := journal.Append(dir, entry); err != nil {
			w.trouble.Store(&err)
		}
	}()
}

func (w *logWriter) wait() {
	if w.written != nil {
		<-w.written
	}
}
