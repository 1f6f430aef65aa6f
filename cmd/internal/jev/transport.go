package jev

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/cenkalti/backoff/v5"
)

const (
	// maxAttempts is that of TypeSafe's own clients.
	maxAttempts = 3
	// firstWait is about the time that an answer takes.
	firstWait = 250 * time.Millisecond
	// maxReply is a hundred times what a full batch of answers needs.
	maxReply = 1 << 20
)

// ask sends a request until it succeeds, cannot succeed, or has no time left.
func (c *client) ask(ctx context.Context, request []byte) (reply, error) {
	waits := backoff.NewExponentialBackOff()
	waits.InitialInterval = c.firstWait
	end, _ := ctx.Deadline()

	// Retry's own error would be the deadline, or the hint, in place of the cause.
	var cause error
	answer, err := backoff.Retry(ctx, func() (answer reply, next error) {
		answer, cause, next = c.attempt(ctx, request)
		return answer, next
	}, backoff.WithBackOff(waits), backoff.WithMaxTries(maxAttempts), backoff.WithMaxElapsedTime(time.Until(end)))
	if err != nil {
		return reply{}, cause
	}
	return answer, nil
}

// attempt makes one request. On failure, next tells [backoff.Retry] whether and when to repeat it.
func (c *client) attempt(ctx context.Context, request []byte) (answer reply, cause, next error) {
	response, body, err := c.post(ctx, request)
	if err != nil {
		if cause = context.Cause(ctx); cause == nil {
			cause = fmt.Errorf("the connection failed: %s", c.printable(err.Error()))
		}
		return answer, cause, cause
	}
	status := response.StatusCode
	if status == http.StatusOK {
		if json.Unmarshal(body, &answer) != nil {
			cause = errors.New("the reply is not the JSON of an answer")
		}
		return answer, cause, backoff.Permanent(cause)
	}
	cause = c.refusal(status, body)
	if status != http.StatusRequestTimeout && status != http.StatusTooManyRequests && status < http.StatusInternalServerError {
		return answer, cause, backoff.Permanent(cause)
	}
	if wait, ok := retryAfter(response.Header, time.Now()); ok {
		return answer, cause, &backoff.RetryAfterError{Duration: wait}
	}
	return answer, cause, cause
}

func (c *client) post(ctx context.Context, body []byte) (*http.Response, []byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.config.BaseURL+"/v1/systemone", bytes.NewReader(body))
	if err != nil {
		return nil, nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", "application/json")
	request.Header.Set("User-Agent", "toolgate") // The service's firewall refuses some default agents.
	if c.config.Key != "" {
		request.Header.Set("Authorization", "Bearer "+c.config.Key)
	}
	response, err := c.http.Do(request)
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err // The URL may hold credentials.
	}
	if err != nil {
		return nil, nil, err
	}
	defer func() { _ = response.Body.Close() }()
	body, err = io.ReadAll(io.LimitReader(response.Body, maxReply))
	return response, body, err
}

// retryAfter returns the wait that a response asks for, if it asks for one.
func retryAfter(header http.Header, now time.Time) (time.Duration, bool) {
	// Any wait past the deadline ends the attempts; a cap only prevents overflow.
	const longest = time.Hour
	for _, hint := range []struct {
		name string
		unit time.Duration
	}{{"Retry-After-Ms", time.Millisecond}, {"Retry-After", time.Second}} {
		if n, err := strconv.ParseFloat(header.Get(hint.name), 64); err == nil && n >= 0 {
			return time.Duration(min(n*float64(hint.unit), float64(longest))), true
		}
	}
	date, err := http.ParseTime(header.Get("Retry-After"))
	return min(max(date.Sub(now), 0), longest), err == nil
}
