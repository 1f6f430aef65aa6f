package document

import (
	"errors"
	"strings"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"

	"toolgate/runtime/budget"
)

var errYAML = errors.New("it is not valid YAML")

// YAML reads the first document of a text, with its aliases and merge keys resolved.
func YAML(text string, b *budget.Budget) (*Node, error) {
	if err := affordYAML(text, b); err != nil {
		return nil, err
	}
	file, err := parser.ParseBytes([]byte(text), 0, parser.AllowDuplicateMapKey())
	if err != nil {
		return nil, errYAML // the parser's message quotes the text, which may be a secret
	}
	for _, doc := range file.Docs {
		if doc.Body != nil && doc.Body.Type() != ast.DirectiveType {
			r := yamlReader{budget: b, anchors: map[string]*Node{}}
			if root := r.node(doc.Body); r.err == nil {
				return root, nil
			}
			return nil, r.err
		}
	}
	return &Node{}, nil
}

// maxYAMLParts bounds the parser, whose work grows with the square of a map's size and of its depth.
const maxYAMLParts = 10_000

func affordYAML(text string, b *budget.Budget) error {
	parts := 0
	for _, sign := range []string{": ", ":\n", "- ", "? ", "[", "{"} {
		parts += strings.Count(text, sign)
	}
	if parts > maxYAMLParts || !b.Spend(parts*(budget.Command+2*parts)) {
		return errTooLarge
	}
	return afford(text, 8*budget.Byte, b)
}

type yamlReader struct {
	budget  *budget.Budget
	anchors map[string]*Node
	err     error
}

func (r *yamlReader) node(from ast.Node) *Node {
	if from == nil {
		return &Node{}
	}
	n := &Node{Line: from.GetToken().Position.Line}
	switch from := from.(type) {
	case *ast.MappingNode:
		n.IsMap, n.Items = true, r.members(from.Values...)
	case *ast.MappingValueNode:
		n.IsMap, n.Items = true, r.members(from)
	case *ast.SequenceNode:
		for _, item := range from.Values {
			n.Items = append(n.Items, r.node(item))
		}
	case *ast.AnchorNode:
		n = r.node(from.Value)
		r.anchors[from.Name.GetToken().Value] = n
	case *ast.AliasNode:
		if anchor := r.anchors[from.Value.GetToken().Value]; anchor != nil {
			*n = *anchor
		} else {
			r.err = errYAML
		}
	case *ast.TagNode:
		return r.node(from.Value)
	case *ast.MappingKeyNode:
		return r.node(from.Value)
	case *ast.LiteralNode:
		return scalar(from.Value.Value, n.Line+1)
	case *ast.StringNode:
		return scalar(from.Value, n.Line)
	case *ast.NullNode:
	default:
		return scalar(from.GetToken().Value, n.Line)
	}
	return n
}

// members returns a map's own members, after those that << merges in and that it does not set itself.
func (r *yamlReader) members(pairs ...*ast.MappingValueNode) []*Node {
	var own, sources, merged []*Node
	has := map[string]bool{}
	for _, pair := range pairs {
		key, value := r.node(pair.Key).Text, r.node(pair.Value)
		if pair.Key.IsMergeKey() {
			sources = append(sources, value.List()...)
			continue
		}
		value.Key, has[key] = key, true
		own = append(own, value)
	}
	for _, source := range sources {
		if !r.budget.Spend(len(source.Items) * budget.Word) {
			r.err = errTooLarge
			break
		}
		for _, member := range source.Members() {
			if !has[member.Key] {
				merged, has[member.Key] = append(merged, member), true
			}
		}
	}
	return append(merged, own...)
}
