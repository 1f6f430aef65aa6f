package shell

import "toolgate/runtime/op"

// scripts is what the walker remembers of the script files and recipes that it follows.
type scripts struct{}

// A scriptFile is the file that holds the statements being followed. Its zero value stands for the line itself.
type scriptFile struct{ name string }

func (f *scriptFile) mark(c *op.Command) { c.Source, c.InScript = f.name, f.name != "" }
