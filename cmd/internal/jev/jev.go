// Package jev asks a Jev model about the hazards of tool calls, and sends it
// neither file contents nor recognisable secrets.
//
// A call that cannot be shown faithfully on those terms is not sent. That, like
// every failure of the service, is an error for the call and never a score.
package jev

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"sync"
	"time"

	"toolgate/cmd/internal/mask"
	"toolgate/runtime/judge"
)

const (
	// deadline covers all requests and retries of one Judge: someone is waiting.
	deadline = 5 * time.Second
	// maxParallel keeps a large batch under the service's 20 requests a second.
	maxParallel = 4
	// maxCached is more distinct calls than a long day's work makes.
	maxCached = 4096
)

// A Call is a tool's name and its arguments, as omp gives them.
type Call struct {
	Tool  string
	Input json.RawMessage
}

// A Result is the outcome for one call.
type Result struct {
	Scores judge.Scores // all 1 if Err is set, so that a failure cannot pass for safe
	Model  string       // the version that answered
	Err    error
}

func failure(err error) Result {
	result := Result{Err: err}
	for h := range judge.Count {
		result.Scores[h] = 1
	}
	return result
}

// A Client is safe for concurrent use, and a slow answer holds up no other caller.
type Client struct {
	config    Config
	http      *http.Client
	deadline  time.Duration
	firstWait time.Duration

	mu    sync.Mutex
	cache map[digest]Result
}

// A digest identifies what the model was shown of a call and its project.
type digest [sha256.Size]byte

// New returns a client, or what is wrong with the configuration. It makes no request.
func New(config Config) (*Client, error) {
	config, err := config.complete()
	if err != nil {
		return nil, err
	}
	// A redirect would carry the key and the calls to a place that the user did not name.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Client{
		config:    config,
		http:      &http.Client{CheckRedirect: stay},
		deadline:  deadline,
		firstWait: firstWait,
		cache:     map[digest]Result{},
	}, nil
}

// Judge returns one result for each call, in order, within five seconds.
func (c *Client) Judge(ctx context.Context, projectDir string, calls []Call) []Result {
	ctx, cancel := context.WithTimeoutCause(ctx, c.deadline, fmt.Errorf("no answer within %v", c.deadline))
	defer cancel()
	projectDir = mask.Secrets(projectDir)

	results := make([]Result, len(calls))
	var open []subject
	for i, call := range calls {
		shown, err := show(call)
		if err != nil {
			results[i] = failure(fmt.Errorf("%w: %w", ErrNotSent, err))
			continue
		}
		s := subject{shown, sha256.Sum256(fmt.Appendf(nil, "%q%s", projectDir, shown)), &results[i]}
		if !c.recall(s) {
			open = append(open, s)
		}
	}

	var running sync.WaitGroup
	slots := make(chan struct{}, maxParallel)
	for _, b := range split(c.config.Model, projectDir, open) {
		slots <- struct{}{}
		running.Go(func() {
			defer func() { <-slots }()
			c.settle(ctx, b)
		})
	}
	running.Wait()
	return results
}

// settle gives each subject of the batch its result.
func (c *Client) settle(ctx context.Context, b batch) {
	reply, err := c.ask(ctx, b.encode())
	for i, s := range b.subjects {
		scores, problem := judge.Scores{}, err
		if problem == nil {
			scores, problem = reply.scores(i)
		}
		if problem != nil {
			*s.result = failure(fmt.Errorf("asking Jev: %w", problem))
			continue
		}
		*s.result = Result{Scores: scores, Model: c.printable(reply.Model)}
		c.remember(s)
	}
}

func (c *Client) recall(s subject) (found bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	*s.result, found = c.cache[s.digest]
	return found
}

func (c *Client) remember(s subject) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for victim := range c.cache {
		if len(c.cache) < maxCached {
			break
		}
		delete(c.cache, victim)
	}
	c.cache[s.digest] = *s.result
}
