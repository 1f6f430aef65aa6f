//go:build hosts && linux

package realhosts

import (
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"

	"github.com/valyala/fastjson"

	"toolgate/runtime/host"
)

// The prompts by which the model tells a subagent from the session that began it.
const (
	mainPrompt     = "Play the main script."
	subagentPrompt = "Play the second script."
)

// A call is one turn of the model.
type call struct {
	namespace, tool string
	input           any // an object, or a string for a tool that takes free text

	before func() // runs just before the model makes it
	result string // what the host answered
	done   bool
}

// A model plays scripts, in whichever protocol it is asked.
type model struct {
	sync.Mutex
	main, subagent []*call
	lastOfSubagent *call // Gemini CLI's subagents must end with a call

	offered map[string]bool // tools
}

// A conversation is what matters of a request.
type conversation struct {
	prompts string
	results []string
	tools   []string
}

// A protocol is that of one maker's API. A nil call is a last word.
type protocol struct {
	path  string
	read  func(request *fastjson.Value) conversation
	write func(id string, c *call) []object
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	request, err := fastjson.ParseBytes(body)
	for _, p := range protocols {
		if err != nil || !strings.HasSuffix(r.URL.Path, p.path) {
			continue
		}
		w.Header().Set("Content-Type", "text/event-stream")
		for _, event := range p.write(m.next(p.read(request))) {
			if name, ok := event["type"]; ok {
				_, _ = fmt.Fprintf(w, "event: %s\n", name)
			}
			_, _ = fmt.Fprintf(w, "data: %s\n\n", asJSON(event))
		}
		return
	}
	http.NotFound(w, r)
}

// next notes the results that a conversation holds, and returns the call that follows them.
func (m *model) next(c conversation) (id string, next *call) {
	m.Lock()
	defer m.Unlock()
	name, script, last := "main", m.main, (*call)(nil)
	if strings.Contains(c.prompts, subagentPrompt) && !strings.Contains(c.prompts, mainPrompt) {
		name, script, last = "sub", m.subagent, m.lastOfSubagent
	}
	id = fmt.Sprintf("%s_%d", name, len(c.results))
	if len(c.tools) == 0 { // a side errand, such as naming the session
		return id, nil
	}
	for _, tool := range c.tools {
		m.offered[tool] = true
	}
	for i, result := range c.results[:min(len(c.results), len(script))] {
		if !script[i].done {
			script[i].result, script[i].done = result, true
		}
	}
	if len(c.results) >= len(script) {
		return id, last
	}
	if next = script[len(c.results)]; next.before != nil {
		next.before()
	}
	return id, next
}

func text(v *fastjson.Value, keys ...string) string {
	var texts []string
	host.Strings(v.Get(keys...), func(text []byte) { texts = append(texts, string(text)) })
	return strings.Join(texts, "\n")
}
