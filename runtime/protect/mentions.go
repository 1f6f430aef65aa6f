package protect

import (
	"slices"
	"strings"

	"toolgate/runtime/host"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

var policyNames = []string{PolicyFile, LocalFile, AutoFile}

// Mention finds a command that names toolgate's own files, as in frob tool-permissions.json: what frob does is not
// known. Commands inside a script file are exempt. They ask only if they are seen to change such a file.
func (g *Guard) Mention(o *op.Operation) (c *op.Command, reason string) {
	explained := false
	if o.Script != nil {
		for c := range op.All(o.Script.Commands) {
			switch reason := whatItNames(c); {
			case reason == "":
			case g.changesOwnFile(c): // one reason is enough
				explained = true
			default:
				return c, reason
			}
		}
	}
	// No command holds a here-document, or text that does not parse.
	inName := func(in paths.Place) bool { return namesPolicy(in.Name) }
	if !explained && o.Line != nil && namesPolicy(o.Line.Text) || slices.ContainsFunc(o.Inputs, inName) {
		return nil, "it names a policy file"
	}
	return nil, ""
}

func (g *Guard) changesOwnFile(c *op.Command) bool {
	_, reason := g.Command(c)
	for i := 0; i < len(c.Files) && reason != changesToolgate; i++ {
		reason = g.File(&c.Files[i], c)
	}
	return reason == changesToolgate
}

func whatItNames(c *op.Command) string {
	switch {
	case c.InScript:
	case namesPolicy(c.Written) || slices.ContainsFunc(c.Plain, namesPolicy):
		return "it names a policy file"
	case len(c.Use.Chain) > 0 && !c.Use.Traits.Is(program.Interpreter): // its files are known
	case strings.Contains(c.Written, host.StoreDir) || strings.Contains(c.Document, host.StoreDir):
		return "it names the folder of toolgate's approvals, and what it does there is not known"
	}
	return ""
}

// namesPolicy ignores letter case. It runs on every command, so it looks closely only around each dot.
func namesPolicy(text string) bool {
	for after := 0; ; {
		dot := strings.IndexByte(text[after:], '.')
		after += dot + 1
		end := after + len("json")
		if dot < 0 || end > len(text) {
			return false
		}
		endsHere := func(name string) bool {
			return end >= len(name) && strings.EqualFold(text[end-len(name):end], name)
		}
		if text[after]|0x20 == 'j' && slices.ContainsFunc(policyNames, endsHere) {
			return true
		}
	}
}
