package shell

import (
	"toolgate/runtime/op"
	"toolgate/runtime/program"
)

// addListed adds the files of a field that stands for a listing, and reports whether it is one.
func (w *walker) addListed(*op.Command, program.Role, field, string) bool { return false }
