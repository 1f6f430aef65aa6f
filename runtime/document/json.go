package document

import (
	"errors"

	"github.com/tailscale/hujson"

	"toolgate/runtime/budget"
)

// JSON reads JSON, with or without comments and trailing commas.
func JSON(text string, b *budget.Budget) (*Node, error) {
	if err := afford(text, 4*budget.Byte, b); err != nil {
		return nil, err
	}
	root, err := hujson.Parse([]byte(text + "\n")) // a comment on the last line needs an end
	if err != nil {
		return nil, errors.New("it is not valid JSON") // the parser's message quotes the text, which may be a secret
	}
	return fromJSON(&root, &lines{text: text}), nil
}

func fromJSON(v *hujson.Value, l *lines) *Node {
	n := &Node{Line: l.at(v.StartOffset)}
	switch v := v.Value.(type) {
	case *hujson.Object:
		n.IsMap = true
		for i := range v.Members {
			key := fromJSON(&v.Members[i].Name, l)
			member := fromJSON(&v.Members[i].Value, l)
			member.Key = key.Text
			n.Items = append(n.Items, member)
		}
	case *hujson.Array:
		for i := range v.Elements {
			n.Items = append(n.Items, fromJSON(&v.Elements[i], l))
		}
	case hujson.Literal:
		if v.Kind() != 'n' {
			return scalar(v.String(), n.Line)
		}
	}
	return n
}
