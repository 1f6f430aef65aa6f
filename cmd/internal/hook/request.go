package hook

import (
	"bytes"
	"strconv"
	"sync"

	"github.com/valyala/fastjson"

	"toolgate/cmd/internal/stream"
	"toolgate/runtime/host"
)

// A request is a line from the extension.
type request struct {
	id     int
	call   host.Call
	cwd    string
	hasUI  bool
	fields *fastjson.Value
	err    error  // why it is no call
	keep   func() // makes its values outlast the next line
}

func newRequest(line stream.Line, keep func()) *request {
	r := &request{id: idOf(line), call: line.Call, cwd: line.Cwd, hasUI: line.Fields.GetBool("ui"), fields: line.Fields, err: line.Err}
	r.call.Host, r.keep = r.text("host"), sync.OnceFunc(keep)
	return r
}

func (r *request) text(key string) string { return host.Text(host.Get(r.fields, key)) }

// idOf also finds the id of a line that does not parse, since the extension writes it first.
func idOf(line stream.Line) int {
	if line.Fields != nil {
		return line.Fields.GetInt("id")
	}
	digits, _, _ := bytes.Cut(bytes.TrimPrefix(line.Start, []byte(`{"id":`)), []byte(","))
	id, _ := strconv.Atoi(string(digits[:min(len(digits), 18)])) // without one, nobody waits for the reply
	return id
}
