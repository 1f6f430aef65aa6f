package hook

import (
	"encoding/json"
	"strconv"

	"toolgate/cmd/internal/dialog"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/sandbox"
)

// A reply that blocks nothing and asks for nothing lets the call run.
type reply struct {
	ID        int             `json:"id"`
	Block     string          `json:"block,omitempty"`
	Dialog    *dialog.Dialog  `json:"dialog,omitempty"`
	WantsKey  bool            `json:"wantsKey,omitempty"`
	WantsTurn bool            `json:"wantsTurn,omitempty"`
	Vouched   bool            `json:"vouched,omitempty"` // the host may skip its own prompt
	After     bool            `json:"after,omitempty"`   // the gate is to hear when the call has run
	Run       *sandbox.Run    `json:"run,omitempty"`
	Note      string          `json:"note,omitempty"` // for the model
	Summary   string          `json:"summary,omitempty"`
	Notices   []loader.Notice `json:"notices,omitempty"`
}

// line writes the usual reply, which is only an id, without reflection.
func (r reply) line() []byte {
	asks := r.Dialog != nil || r.WantsKey || r.WantsTurn
	tells := r.Block != "" || r.Note != "" || r.Summary != "" || r.Notices != nil
	if !asks && !tells && !r.Vouched && !r.After && r.Run == nil {
		return []byte(`{"id":` + strconv.Itoa(r.ID) + "}\n")
	}
	text, _ := json.Marshal(r) // it is all strings and numbers
	return append(text, '\n')
}
