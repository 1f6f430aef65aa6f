// Package jev asks a Jev model about the hazards of tool calls, and sends it
// neither file contents nor recognisable secrets.
//
// A call that cannot be shown faithfully on those terms is not sent. That, like
// every failure of the service, is an error for the call and never a score.
package jev

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"slices"
	"sync"
	"time"

	"toolgate/cmd/internal/mask"
	"toolgate/runtime"
	"toolgate/runtime/judge"
)

const (
	// deadline covers all requests and retries of one Judge: someone is waiting.
	deadline = 5 * time.Second
	// maxParallel keeps a large batch under the service's 20 requests a second.
	maxParallel = 4
)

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

type client struct {
	config    Config
	http      *http.Client
	deadline  time.Duration
	firstWait time.Duration
}

func newClient(config Config) (*client, error) {
	config, err := config.complete()
	if err != nil {
		return nil, err
	}
	// A redirect would carry the key and the calls to a place that the user did not name.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &client{
		config:    config,
		http:      &http.Client{CheckRedirect: stay},
		deadline:  deadline,
		firstWait: firstWait,
	}, nil
}

// Ask returns one result for each call that the gate has decided, in order, within five seconds.
func Ask(ctx context.Context, config Config, projectDir string, calls ...runtime.Verdict) []Result {
	c, err := newClient(config)
	if err != nil {
		return slices.Repeat([]Result{failure(err)}, len(calls))
	}
	return c.judge(ctx, projectDir, calls)
}

func (c *client) judge(ctx context.Context, root string, calls []runtime.Verdict) []Result {
	ctx, cancel := context.WithTimeoutCause(ctx, c.deadline, fmt.Errorf("no answer within %v", c.deadline))
	defer cancel()
	projectDir := mask.Text(root)

	results := make([]Result, len(calls))
	var open []subject
	for i := range calls {
		shown, err := show(&calls[i], root)
		if err != nil {
			results[i] = failure(fmt.Errorf("%w: %w", ErrNotSent, err))
			continue
		}
		s := subject{shown: shown, result: &results[i]}
		s.digest = sha256.Sum256(append(batch{c.config.Model, projectDir, []subject{s}}.encode(), c.config.BaseURL...))
		found := false
		if results[i], found = cache(c.config.Cache).get(s.digest); !found {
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
func (c *client) settle(ctx context.Context, b batch) {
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
		cache(c.config.Cache).put(s.digest, *s.result)
	}
}
