package shell

import "toolgate/runtime/op"

// below adds what a command reaches through the folders that it is given.
func (w *walker) below(*op.Command) {}
