package loader

import (
	"fmt"
	"slices"
)

// A Notice is something that the user should know.
type Notice struct {
	Level string `json:"level"`
	Text  string `json:"text"`
}

// The levels of notices, as omp names them.
const (
	Info    = "info"
	Warning = "warning"
	Error   = "error"
)

// NoPolicy is what the user is told when no policy file exists.
const NoPolicy = "there is no policy, so nothing is gated; `toolgate init` writes one"

// maxNotices is more than anyone reads at once.
const maxNotices = 20

func (l *Loader) notify(level, format string, args ...any) {
	if notice := (Notice{level, fmt.Sprintf(format, args...)}); len(l.Notices) < maxNotices && !slices.Contains(l.Notices, notice) {
		l.Notices = append(l.Notices, notice)
	}
}
