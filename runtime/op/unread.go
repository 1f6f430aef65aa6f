package op

import "toolgate/runtime/program"

// RunsUnread reports whether the command itself runs code that the gate has not read in full: a test, a build, a script.
func (c *Command) RunsUnread() bool {
	if c.Redirect || c.Elsewhere || len(c.Words) == 0 {
		return false
	}
	sure, possible := c.Use.Does()
	return (sure | possible).Is(program.RunUnknown|program.Builds) || c.Use.Traits.Is(program.Interpreter) ||
		c.Use.Has(program.Runs|program.Code|program.Task)
}
