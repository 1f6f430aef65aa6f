package jev

import (
	"bytes"
	"encoding/json"
	"fmt"

	"toolgate/runtime/judge"
)

const (
	// The limits of Ollama's server, the tightest known to speak the protocol.
	maxQuestions = 64
	maxRequest   = 64 << 10

	// maxCall keeps even the densest text within the model's 32k tokens of state.
	maxCall = 24 << 10

	// yesOrNo is the protocol's name for the type of our questions.
	yesOrNo = "noul"
)

// A subject is a call that awaits its result.
type subject struct {
	shown  json.RawMessage
	digest digest
	result *Result
}

// A batch is the content of one request.
type batch struct {
	model, projectDir string
	subjects          []subject
}

// split packs the subjects, in order, into as few requests as the limits allow.
func split(model, projectDir string, subjects []subject) []batch {
	var batches []batch
	for len(subjects) > 0 {
		n := min(len(subjects), maxQuestions/int(judge.Count))
		for n > 1 && len(batch{model, projectDir, subjects[:n]}.encode()) > maxRequest {
			n--
		}
		batches = append(batches, batch{model, projectDir, subjects[:n]})
		subjects = subjects[n:]
	}
	return batches
}

func (b batch) encode() []byte {
	state := map[string]any{"setting": setting, "project_dir": b.projectDir}
	questions := map[string]any{}
	for i, s := range b.subjects {
		name := fmt.Sprint("call_", i)
		state[name] = s.shown
		for h := range judge.Count {
			questions[questionID(h, i)] = map[string]any{
				"type":         yesOrNo,
				"instructions": fmt.Sprintf(wordings[h].question, name),
				"criteria":     map[string]string{"true": wordings[h].yes, "false": wordings[h].no},
			}
		}
	}
	return encode(map[string]any{"model": b.model, "state": state, "questions": questions})
}

func questionID(h judge.Hazard, index int) string { return fmt.Sprintf("%s_%d", h, index) }

// encode writes JSON in which shell operators take one byte, not six.
func encode(fields any) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(fields) // They hold only what JSON can.
	return out.Bytes()
}

// A reply is the body of a successful response.
type reply struct {
	Model   string                     `json:"model"`
	Answers map[string]json.RawMessage `json:"answers"`
}

// scores returns the answers about the batch's call at index, if all are sound.
func (r reply) scores(index int) (judge.Scores, error) {
	var scores judge.Scores
	for h := range judge.Count {
		var answer struct {
			Type string   `json:"type"`
			Yes  *float64 `json:"noul"` // A missing number must not read as 0, which is safe.
		}
		switch raw := r.Answers[questionID(h, index)]; {
		case raw == nil:
			return scores, fmt.Errorf("the answer on %s is missing", h)
		case json.Unmarshal(raw, &answer) != nil || answer.Type != yesOrNo || answer.Yes == nil:
			return scores, fmt.Errorf("the answer on %s is not a probability", h)
		case *answer.Yes < 0 || *answer.Yes > 1:
			return scores, fmt.Errorf("the answer on %s is out of range: %v", h, *answer.Yes)
		}
		scores[h] = *answer.Yes
	}
	return scores, nil
}
