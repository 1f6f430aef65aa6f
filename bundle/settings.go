package bundle

// Settings are what a policy says beside its rules.
type Settings struct {
	NoLog              bool
	ReplaceHostPrompts bool // what the gate has judged and allows skips the host's own prompt
	ReadOnly           bool // every change and effect is denied
	Sandbox            Sandbox
	Undo               Undo
}

// A Sandbox says whether unread code is confined. Stricter values are greater.
type Sandbox uint8

// The values of "sandbox": false, true and "required".
const (
	SandboxOff      Sandbox = iota
	SandboxOn               // where that is possible
	SandboxRequired         // elsewhere it is blocked
)

func (s Sandbox) String() string { return [...]string{"off", "on", "required"}[s] }

// Undo bounds the copies that are kept before a call.
type Undo struct {
	Off       bool
	Days      int
	Size      int64 // of the store, in bytes
	CallSize  int64 // that one call may copy
	CallFiles int   // likewise
}

// DefaultUndo holds unless the global policy says otherwise. One call's limits keep it to a second or two.
var DefaultUndo = Undo{Days: 7, Size: 1 << 30, CallSize: 256 << 20, CallFiles: 20_000}
