package script

import (
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// A setting is one value of a TOML file. Each item of a list is a setting with the list's key.
type setting struct {
	key   []string
	value string
	line  int
}

// maxBrackets keeps the parser, which recurses, off the end of the stack.
const maxBrackets = 20_000

// settings returns the values of a TOML file up to its first error. Its decoder is not used, since it does work at start.
func settings(text string) (all []setting) {
	if strings.Count(text, "[")+strings.Count(text, "{") > maxBrackets {
		return nil
	}
	offset, line := 0, 1
	var add func(key []string, n *unstable.Node)
	add = func(key []string, n *unstable.Node) {
		switch n.Kind {
		case unstable.KeyValue:
			add(withKey(key, n), n.Value())
		case unstable.Array, unstable.InlineTable:
			for items := n.Children(); items.Next(); {
				add(key, items.Node())
			}
		default:
			if at := int(n.Raw.Offset); at > offset {
				offset, line = at, line+strings.Count(text[offset:at], "\n")
			}
			all = append(all, setting{key, string(n.Data), line})
		}
	}
	var parser unstable.Parser
	var table []string
	for parser.Reset([]byte(text)); parser.NextExpression(); {
		if n := parser.Expression(); n.Kind == unstable.KeyValue {
			add(table, n)
		} else {
			table = withKey(nil, n)
		}
	}
	return all
}

// maxKeyParts is more than any key that is looked for has.
const maxKeyParts = 8

func withKey(prefix []string, n *unstable.Node) []string {
	key := prefix[:len(prefix):len(prefix)]
	for parts := n.Key(); len(key) < maxKeyParts && parts.Next(); {
		key = append(key, string(parts.Node().Data))
	}
	return key
}
