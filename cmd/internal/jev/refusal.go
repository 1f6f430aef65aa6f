package jev

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"unicode"

	"toolgate/cmd/internal/mask"
)

const (
	// maxQuoted is as much of a server's text as fits in a dialog.
	maxQuoted = 200
	// statusOverloaded is the service's own addition to HTTP.
	statusOverloaded = 529
)

// meanings explains statuses; the first range that holds one applies.
var meanings = [...]struct {
	from, to int
	meaning  string
}{
	{300, 399, "the server redirects, which is never followed; check TYPESAFE_BASE_URL"},
	{http.StatusUnauthorized, http.StatusUnauthorized, "the key was rejected"},
	{http.StatusForbidden, http.StatusForbidden, "the key is missing or has no access"},
	{http.StatusNotFound, http.StatusNotFound, "there is no such endpoint or model"},
	{http.StatusRequestTimeout, http.StatusRequestTimeout, "the server timed out"},
	{http.StatusTooManyRequests, http.StatusTooManyRequests, "the rate limit was reached"},
	{400, 499, "the request was refused as invalid"},
	{statusOverloaded, statusOverloaded, "the service is overloaded"},
	{500, 599, "the service failed"},
}

// refusal explains a response that is not a success.
func (c *client) refusal(status int, body []byte) error {
	var parsed any
	isJSON := json.Unmarshal(body, &parsed) == nil
	meaning := "the response was unexpected"
	for _, m := range meanings {
		if m.from <= status && status <= m.to {
			meaning = m.meaning
			break
		}
	}
	if status == http.StatusForbidden && !isJSON {
		meaning = "a firewall refused the text of the call"
	}
	if message := c.printable(messageIn(parsed)); message != "" {
		return fmt.Errorf("%s (HTTP %d: %s)", meaning, status, message)
	}
	return fmt.Errorf("%s (HTTP %d)", meaning, status)
}

// messageIn finds the message in the error bodies of the known servers.
// It never looks at "input", where the whole request can be echoed.
func messageIn(body any) string {
	switch body := body.(type) {
	case string:
		return body
	case []any:
		if len(body) > 0 {
			return messageIn(body[0])
		}
	case map[string]any:
		for _, key := range []string{"error", "message", "detail", "msg", "error_type"} {
			if message := messageIn(body[key]); message != "" {
				return message
			}
		}
	}
	return ""
}

// printable makes a server's text fit to show: one short line without the key.
func (c *client) printable(text string) string {
	if c.config.Key != "" {
		text = strings.ReplaceAll(text, c.config.Key, mask.Placeholder)
	}
	// Masking sees far more than is kept, so that no secret is cut in two first.
	text = mask.Text(fmt.Sprintf("%.*s", 16*maxQuoted, text))
	words := strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
	return fmt.Sprintf("%.*s", maxQuoted, strings.Join(words, " "))
}
