package host

import "github.com/valyala/fastjson"

// Transcripts says where a host keeps its past sessions, as JSON lines, and how to read them.
type Transcripts struct {
	// Files returns the glob of the files. It is nil if they cannot be read.
	Files func(home string, getenv func(string) string) string
	// Marks are texts of which a line holds at least one if it is worth parsing.
	Marks []string
	// NewReader returns the reader of one file, which is given each such line in turn.
	NewReader func(file string) func(line *fastjson.Value, yield func(PastCall))
}

// A PastCall is a call that a transcript holds. Its input is good until the next line is read.
type PastCall struct {
	Call
	ID  string // one call may be written twice
	Cwd string // the session's directory
}
