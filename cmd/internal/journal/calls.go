package journal

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// InHost is the answer of a call that has run after a host's own prompt.
const InHost = "host"

// Fold joins each Ran to the entry of its call, and marks the prompts that led to nothing.
func Fold(entries []Entry) (folded []Entry) {
	type call struct{ host, session, id string }
	latest, byCode := map[call]int{}, map[string]int{}
	for _, e := range entries {
		key := call{e.Host, e.Session, e.Call}
		at, known := latest[key]
		if known && (e.Event == Answer || e.Event == Ran) {
			folded[at].Unanswered = false
		}
		// The last try counts.
		if earlier, again := byCode[e.Code]; again && e.Code != "" && folded[earlier].Session == e.Session {
			folded[earlier].Unanswered = false
		}
		switch {
		case e.Event != Ran:
			byCode[e.Code] = len(folded)
			if e.Call != "" && e.Event != Refused {
				latest[key], e.Unanswered = len(folded), e.Event == Prompt
			}
			folded = append(folded, e)
		case known && folded[at].Event == Run:
			folded[at].Ended, folded[at].Failed = true, e.Failed
		case known && folded[at].Event == Prompt:
			run := folded[at]
			run.Time, run.Event, run.Answer, run.Code = e.Time, Run, InHost, ""
			run.Ended, run.Failed = true, e.Failed
			latest[key], folded = len(folded), append(folded, run)
		}
	}
	return folded
}

// Stopped reports whether a folded entry is of a call that did not get to do its work, without the user saying no.
func (e Entry) Stopped() bool { return e.Event == Block || e.Event == Refused || e.Unanswered }

// ParseSince reads an age or a local date. The empty text is the beginning of time.
func ParseSince(text string, now time.Time) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	if age, err := time.ParseDuration(text); err == nil && age >= 0 {
		return now.Add(-age), nil
	}
	for unit, days := range map[string]int{"d": 1, "w": 7} {
		if n, err := strconv.Atoi(strings.TrimSuffix(text, unit)); err == nil && n >= 0 && strings.HasSuffix(text, unit) {
			return now.AddDate(0, 0, -n*days), nil
		}
	}
	for _, layout := range []string{time.DateOnly, "2006-01-02T15:04", "2006-01-02T15:04:05", time.RFC3339} {
		if t, err := time.ParseInLocation(layout, strings.Replace(text, " ", "T", 1), time.Local); err == nil {
			return t, nil
		}
	}
	return now, fmt.Errorf("--since takes an age such as 30m, 12h or 7d, or a date such as 2027-01-31, not %q", text)
}
