package shell

// An Expander looks into what a command is given to run.
type Expander any
