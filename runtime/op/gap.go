package op

import (
	"path"

	"toolgate/runtime/wordlist"
)

// A Gap is something that a reader skipped, capped or did not recognise. Package inside decides what it means.
type Gap struct {
	File   string // as rules see it; empty if the text is in the call itself
	Cause  string // as in "it is not valid YAML"
	Digest string // of the file's content, to which a lasting answer is pinned
	Asks   bool   // nothing can be said of what the file holds, so the call asks
}

// GapOwner returns the command with the gaps for which c is taken to possibly run. It is nil for any other c.
func (c *Command) GapOwner() (owner *Command) {
	for ; c != nil && c.Possible && c.Parent != nil; c = c.Parent {
		if len(c.Parent.Gaps) > 0 {
			owner = c.Parent
		}
	}
	return owner
}

// IsScriptFile reports whether a runner such as uv or bun takes a name for a script's.
func IsScriptFile(name string) bool {
	return wordlist.Has(".py .js .mjs .cjs .ts .mts .cts .tsx .jsx .sh .rb", path.Ext(name))
}
