package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
)

// A turn is one request of omp to the model. It is held open until the test replies.
type turn struct {
	Tools    []struct{ Function struct{ Name string } }
	Messages []struct {
		CallID  string `json:"tool_call_id"`
		Content any
	}
	reply chan object
}

func (t *turn) resultOf(id string) string {
	for _, message := range t.Messages {
		if message.CallID == id {
			return fmt.Sprint(message.Content)
		}
	}
	return ""
}

// serveModel speaks the chat completions protocol on loopback, and hands each turn to the test.
func (u *user) serveModel(turns chan<- *turn) (url string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		t := &turn{reply: make(chan object, 1)}
		if r.URL.Path != "/v1/chat/completions" || json.NewDecoder(r.Body).Decode(t) != nil {
			u.Errorf("omp is not offline: %s %s%s", r.Method, r.Host, r.URL.Path)
			http.NotFound(w, r)
			return
		}
		if len(t.Tools) == 0 { // a side errand, such as naming a subagent
			stream(w, object{"content": "done"})
			return
		}
		select {
		case turns <- t:
		case <-r.Context().Done():
		}
		select {
		case delta := <-t.reply:
			stream(w, delta)
		case <-r.Context().Done():
		}
	}))
	u.Cleanup(server.Close)
	return server.URL
}

func stream(w http.ResponseWriter, delta object) {
	finish := "stop"
	if delta["tool_calls"] != nil {
		finish = "tool_calls"
	}
	chunk, _ := json.Marshal(object{"choices": []object{{"index": 0, "delta": delta, "finish_reason": finish}}})
	w.Header().Set("Content-Type", "text/event-stream")
	_, _ = fmt.Fprintf(w, "data: %s\n\ndata: [DONE]\n\n", chunk)
}
