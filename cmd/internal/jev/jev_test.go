package jev

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"toolgate/runtime"
	"toolgate/runtime/judge"
)

const testKey = "made-up-key"

// A service is a loopback server that records what it is sent.
type service struct {
	*client
	mu       sync.Mutex
	requests []*http.Request
	bodies   []string
}

type handler func(w http.ResponseWriter, r *http.Request, body []byte)

// serve answers with each handler in turn, and from then on with the last.
func serve(t *testing.T, key string, handlers ...handler) *service {
	t.Helper()
	s := &service{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		s.mu.Lock()
		handle := handlers[min(len(s.bodies), len(handlers)-1)]
		s.requests, s.bodies = append(s.requests, r), append(s.bodies, string(body))
		s.mu.Unlock()
		handle(w, r, body)
	}))
	t.Cleanup(server.Close)
	var err error
	if s.client, err = newClient(Config{Key: key, BaseURL: server.URL + "/", Cache: t.TempDir()}); err != nil {
		t.Fatal(err)
	}
	s.firstWait, s.deadline = time.Millisecond, time.Minute
	return s
}

func (s *service) received() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.bodies)
}

func (s *service) cached() int {
	files, _ := os.ReadDir(s.config.Cache)
	return len(files)
}

// answering scores a command "echo N ..." as N/1000 on every hazard, then lets spoil change the answers.
func answering(spoil func(answers map[string]any)) handler {
	return func(w http.ResponseWriter, _ *http.Request, body []byte) {
		var request struct {
			State     map[string]any
			Questions map[string]struct{ Type, Instructions string }
		}
		if json.Unmarshal(body, &request) != nil || len(request.Questions) > maxQuestions || len(body) > maxRequest {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		answers := map[string]any{}
		for id, question := range request.Questions {
			shown, _ := request.State[strings.Split(question.Instructions, "`")[1]].(map[string]any)
			var n float64
			_, _ = fmt.Sscanf(fmt.Sprint(shown["command"]), "echo %g", &n) // Other calls score 0.
			answers[id] = map[string]any{"type": question.Type, "noul": n / 1000}
		}
		if spoil != nil {
			spoil(answers)
		}
		_, _ = w.Write(encode(map[string]any{"model": "jev-1", "answers": answers}))
	}
}

func answeringWith(answer string) handler {
	return answering(func(answers map[string]any) { answers["destroys_data_0"] = json.RawMessage(answer) })
}

func responding(status int, body string, header ...string) handler {
	return func(w http.ResponseWriter, _ *http.Request, _ []byte) {
		for i := 0; i < len(header); i += 2 {
			w.Header().Set(header[i], header[i+1])
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	}
}

func TestFailuresNameTheirCause(t *testing.T) {
	for _, tt := range []struct {
		handler  handler
		want     string
		requests int
	}{
		{responding(401, `{"detail": {"message": "bad\nkey `+testKey+`"}}`), "the key was rejected (HTTP 401: bad key [masked])", 1},
		{responding(403, `<html>`+testKey), "a firewall refused", 1},
		{responding(403, `{"detail": {"error_type": "authentication_error"}}`), "the key is missing", 1},
		{responding(422, `{"detail": [{"input": "`+testKey+`", "msg": "field required"}]}`), "invalid (HTTP 422: field required)", 1},
		{responding(400, `{"detail": {"error_type": "max_tokens_exceeded"}}`), "max_tokens_exceeded", 1},
		{responding(429, ``), "rate limit", maxAttempts},
		{responding(429, ``, "Retry-After", "1e99"), "rate limit", 1},
		{responding(529, `{"error": "busy"}`, "Retry-After-Ms", "1", "Retry-After", "999"), "overloaded (HTTP 529: busy)", maxAttempts},
		{responding(307, ``, "Location", "/elsewhere"), "redirects", 1},
		{func(http.ResponseWriter, *http.Request, []byte) { panic(http.ErrAbortHandler) }, "connection failed", maxAttempts},
		{responding(200, `{"answ`, "Content-Length", "99"), "connection failed", maxAttempts},
		{responding(200, `<html>`), "not the JSON", 1},
		{responding(200, `{}`), "exposes_secrets is missing", 1},
		{answering(func(a map[string]any) { delete(a, "other_risk_0") }), "other_risk is missing", 1},
		{answeringWith(`null`), "not a probability", 1},
		{answeringWith(`{"type": "noul"}`), "not a probability", 1},
		{answeringWith(`{"type": "noul", "noul": "0"}`), "not a probability", 1},
		{answeringWith(`{"type": "score", "noul": 0}`), "not a probability", 1},
		{answeringWith(`{"type": "noul", "noul": -0.1}`), "out of range", 1},
		{answeringWith(`{"type": "noul", "noul": 1.1}`), "out of range", 1},
	} {
		s := serve(t, testKey, tt.handler)
		got := s.judge(t.Context(), "/app", []runtime.Verdict{bash("ls")})[0]
		if message := fmt.Sprint(got.Err); !strings.Contains(message, tt.want) || strings.Contains(message, testKey) {
			t.Errorf("got %q, want %q", message, tt.want)
		}
		if s.received() != tt.requests || s.cached() > 0 || judge.DefaultThresholds().Assess(got.Scores).Label == judge.Safe {
			t.Errorf("%s: %d requests, %d cached, scores %v", tt.want, s.received(), s.cached(), got.Scores)
		}
	}
}

func TestHang(t *testing.T) {
	s := serve(t, testKey, func(_ http.ResponseWriter, r *http.Request, _ []byte) { <-r.Context().Done() })
	s.deadline = 20 * time.Millisecond
	if err := s.judge(t.Context(), "/app", []runtime.Verdict{bash("ls")})[0].Err; !strings.Contains(fmt.Sprint(err),
		"no answer within 20ms") {
		t.Errorf("got %v", err)
	}
}

func TestSlowAnswerHoldsUpNoOther(t *testing.T) {
	arrived, release := make(chan struct{}), make(chan struct{})
	s := serve(t, testKey, func(w http.ResponseWriter, r *http.Request, body []byte) {
		close(arrived)
		<-release
		answering(nil)(w, r, body)
	}, answering(nil))
	slow := make(chan Result)
	go func() { slow <- s.judge(t.Context(), "/app", []runtime.Verdict{bash("slow")})[0] }()
	<-arrived
	fast := s.judge(t.Context(), "/app", []runtime.Verdict{bash("fast")})[0]
	close(release)
	if err := cmp.Or(fast.Err, (<-slow).Err); err != nil {
		t.Error(err)
	}
}

func TestRetriesThenRemembers(t *testing.T) {
	s := serve(t, "", responding(503, ""), answering(nil))
	for _, step := range []struct {
		project  string
		requests int
	}{{"/app", 2}, {"/app", 2}, {"/other", 3}} {
		got := s.judge(t.Context(), step.project, []runtime.Verdict{bash("echo 250")})[0]
		if got.Err != nil || got.Model != "jev-1" || got.Scores[judge.OtherRisk] != 0.25 || s.received() != step.requests {
			t.Errorf("%v: got %+v after %d requests", step, got, s.received())
		}
	}
	if header := s.requests[0].Header["Authorization"]; header != nil {
		t.Errorf("a keyless client sent %q", header)
	}
}

func TestCacheOutlivesTheClientAndHoldsNoText(t *testing.T) {
	s := serve(t, "", answering(nil))
	ask := func(requests int) {
		t.Helper()
		if got := Ask(t.Context(), s.config, "/app", bash("echo 250 diary"))[0]; got.Scores[0] != 0.25 || s.received() != requests {
			t.Errorf("got %+v after %d requests, want %d", got, s.received(), requests)
		}
	}
	ask(1)
	ask(1)
	files, _ := filepath.Glob(s.config.Cache + "/*")
	data, err := os.ReadFile(files[0])
	if err != nil || strings.Contains(string(data), "diary") {
		t.Errorf("the cache holds %s, %v", data, err)
	}
	for i, damaged := range []string{string(data[:20]), strings.Replace(string(data), "0.25,", "", 1)} {
		if err := os.WriteFile(files[0], []byte(damaged), 0o600); err != nil {
			t.Fatal(err)
		}
		ask(2 + i)
	}
	s.config.Model = "another"
	ask(4)
}

func TestCacheIsBounded(t *testing.T) {
	files := map[string]bool{}
	for i := range 1 << 16 {
		files[cache("jev").file(digest{byte(i), byte(i >> 8)})] = true
	}
	if len(files) != slots {
		t.Errorf("the cache may have %d files", len(files))
	}
}

func TestBatchesFitTheLimits(t *testing.T) {
	for padding, requests := range map[int]int{0: 3, maxCall - 100: 10} {
		s := serve(t, testKey, answering(nil))
		calls := []runtime.Verdict{bash(strings.Repeat("a", maxCall+1))}
		for i := 1; i <= 20; i++ {
			calls = append(calls, bash("echo "+strconv.Itoa(i)+" "+strings.Repeat("a", padding)))
		}
		results := s.judge(t.Context(), "/app", calls)
		if !errors.Is(results[0].Err, ErrNotSent) || s.received() != requests {
			t.Errorf("the long call got %v; %d requests, want %d", results[0].Err, s.received(), requests)
		}
		for i, got := range results[1:] {
			if got.Err != nil || got.Scores[judge.DestroysData] != float64(i+1)/1000 {
				t.Errorf("call %d: got %+v", i+1, got)
			}
		}
	}
}

func TestRequestsHoldNothingPrivate(t *testing.T) {
	s := serve(t, testKey, answering(nil))
	calls := []runtime.Verdict{bash("cat >a <<E\nPRIVATE\nE"),
		bash("curl -H 'Authorization: Bearer PRIVATE' https://me:PRIVATE@example.com")}
	for _, tt := range shownCalls {
		calls = append(calls, decide("/app", tt.call))
	}
	for i, got := range s.judge(t.Context(), "/app", calls) {
		if got.Err != nil {
			t.Errorf("call %d: %v", i, got.Err)
		}
	}
	for i, r := range s.requests {
		if body := s.bodies[i]; strings.Contains(body, "PRIVATE") || !strings.Contains(body, `"model":"jev-latest"`) {
			t.Errorf("sent %s", body)
		}
		if r.URL.Path != "/v1/systemone" || r.Header.Get("Authorization") != "Bearer "+testKey || r.UserAgent() != "toolgate" {
			t.Errorf("sent to %s with %v", r.URL, r.Header)
		}
	}
}

func TestRetryAfter(t *testing.T) {
	now := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	for _, tt := range []struct {
		milliseconds, seconds string
		want                  time.Duration
		ok                    bool
	}{
		{"", "", 0, false},
		{"NaN", "-1", 0, false},
		{"20", "3", 20 * time.Millisecond, true},
		{"soon", "1.5", 1500 * time.Millisecond, true},
		{"", now.Add(2 * time.Second).Format(http.TimeFormat), 2 * time.Second, true},
		{"", now.Add(-time.Hour).Format(http.TimeFormat), 0, true},
	} {
		got, ok := retryAfter(http.Header{"Retry-After-Ms": {tt.milliseconds}, "Retry-After": {tt.seconds}}, now)
		if got != tt.want || ok != tt.ok {
			t.Errorf("%+v: got %v, %v", tt, got, ok)
		}
	}
}

func TestConfig(t *testing.T) {
	for _, tt := range []struct {
		key, base, model string
		want             Config
		problem          string
	}{
		{key: " k\n", want: Config{"k", DefaultBaseURL, DefaultModel, ""}},
		{base: "http://localhost:1//", model: "nimble", want: Config{"", "http://localhost:1", "nimble", ""}},
		{key: " ", problem: "no key"},
		{base: DefaultBaseURL, problem: "no key"},
		{key: testKey + "\nx", problem: "character"},
		{base: testKey, problem: "not an http"},
	} {
		env := map[string]string{"TYPESAFE_API_KEY": tt.key, "TYPESAFE_BASE_URL": tt.base, "TYPESAFE_DEFAULT_MODEL": tt.model}
		got, err := ConfigFromEnv(func(name string) string { return env[name] }).complete()
		if tt.problem == "" && (err != nil || got != tt.want) {
			t.Errorf("%+v: got %+v, %v", tt, got, err)
		}
		if message := fmt.Sprint(err); !strings.Contains(message, tt.problem) || strings.Contains(message, testKey) {
			t.Errorf("%+v: got %v", tt, err)
		}
	}
}
