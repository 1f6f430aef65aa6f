package host

import (
	"strings"

	"github.com/valyala/fastjson"
)

// Transcripts says where a host keeps its past sessions, as JSON lines, and how to read them.
type Transcripts struct {
	// Files returns the glob of the files, for doublestar. It is nil if they cannot be read.
	Files func(home string, getenv func(string) string) string
	// Marks are texts of which a line holds at least one if it is worth parsing.
	Marks []string
	// NewReader returns the reader of one file.
	NewReader func(file string) Reader
}

// A Reader is given the lines of one file in turn, and yields the calls of each.
type Reader = func(line *fastjson.Value, yield func(PastCall))

// A PastCall is a call that a transcript holds. Its input is good until the next line is read.
type PastCall struct {
	Call
	ID  string // one call may be written twice
	Cwd string // the session's directory

	Refused bool // there is no call: this says that the user refused the earlier one of that ID
}

// Literal returns the glob that matches one path.
func Literal(name string) string {
	return strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`, ",", `\,`).Replace(name)
}

// PiReader reads a session of pi, or of omp, which keeps pi's format.
func PiReader(host string) Reader {
	cwd := ""
	return func(line *fastjson.Value, yield func(PastCall)) {
		if string(line.GetStringBytes("type")) == "session" {
			cwd = Text(line.Get("cwd"))
		}
		for _, part := range line.GetArray("message", "content") {
			if string(part.GetStringBytes("type")) == "toolCall" {
				call := Call{Host: host, Tool: Text(part.Get("name")), Input: part.Get("arguments")}
				yield(PastCall{Call: call, ID: Text(part.Get("id")), Cwd: cwd})
			}
		}
	}
}
