package host

import (
	"errors"

	"github.com/valyala/fastjson"

	"toolgate/bundle"
)

// ReadEvent reads an event before a call.
//
// Deprecated: use hosts.ReadEvent.
func (h *Host) ReadEvent(data []byte, getenv func(string) string) (Event, error) {
	fields, err := Parse(new(fastjson.Parser), data)
	if err != nil {
		return Event{}, errors.New("the event is not JSON, or is too large or too deep")
	}
	e, err := h.Event(fields, getenv)
	if e.SkipsPrompt = e.MaySkipPrompt(); e.Result != nil {
		err = errors.New("it does not answer " + e.Name)
	}
	return e, err
}

// Reply returns what the process prints for a decision.
//
// Deprecated: use Event.Answer.
func (h *Hook) Reply(mode bundle.Mode, reason string) []byte {
	return h.Write(h.Before, Reply{Mode: mode, Reason: reason})
}
