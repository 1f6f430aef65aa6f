package document

import (
	"errors"

	"github.com/pelletier/go-toml/v2/unstable"

	"toolgate/runtime/budget"
)

// TOML reads TOML. It uses the library's parser, since its decoder would lose the line numbers.
func TOML(text string, b *budget.Budget) (*Node, error) {
	if err := afford(text, 8*budget.Byte, b); err != nil {
		return nil, err
	}
	r := tomlReader{lines: lines{text: text}, members: map[memberKey]*Node{}}
	root := &Node{IsMap: true, Line: 1}
	table := root
	var parser unstable.Parser
	for parser.Reset([]byte(text)); parser.NextExpression(); {
		switch e := parser.Expression(); e.Kind {
		case unstable.KeyValue:
			r.fill(r.member(table, e), e.Value())
		case unstable.ArrayTable:
			list := r.member(root, e)
			table = &Node{IsMap: true, Line: list.Line}
			list.Items = append(list.Items, table)
		default:
			table = r.member(root, e)
			table.IsMap = true
		}
	}
	if parser.Error() != nil {
		return nil, errors.New("it is not valid TOML")
	}
	return root, nil
}

type memberKey struct {
	of  *Node
	key string
}

type tomlReader struct {
	lines
	members map[memberKey]*Node
}

// member returns the node that an expression's dotted key names, and makes it if need be.
func (r *tomlReader) member(n *Node, e *unstable.Node) *Node {
	for parts := e.Key(); parts.Next(); {
		if !n.IsMap && len(n.Items) > 0 { // [a.b] after [[a]] belongs to the last a
			n = n.Items[len(n.Items)-1]
		}
		key := memberKey{n, string(parts.Node().Data)}
		if r.members[key] == nil {
			r.members[key] = &Node{Key: key.key, Line: r.at(int(parts.Node().Raw.Offset))}
			n.IsMap, n.Items = true, append(n.Items, r.members[key])
		}
		n = r.members[key]
	}
	return n
}

func (r *tomlReader) fill(n *Node, value *unstable.Node) {
	switch value.Kind {
	case unstable.InlineTable:
		n.IsMap = true
		for members := value.Children(); members.Next(); {
			r.fill(r.member(n, members.Node()), members.Node().Value())
		}
	case unstable.Array:
		for items := value.Children(); items.Next(); {
			item := &Node{Line: r.at(int(items.Node().Raw.Offset))}
			r.fill(item, items.Node())
			n.Items = append(n.Items, item)
		}
	default:
		n.Text = scalar(string(value.Data), n.Line).Text
	}
}
