package document

import (
	"errors"
	"strings"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"

	"toolgate/runtime/budget"
)

var errYAML = errors.New("it is not valid YAML")

// YAML reads the first document of a text, with its aliases and merge keys resolved.
func YAML(text string, b *budget.Budget) (*Node, error) {
	tokens, err := tokenize(text, b)
	if err != nil {
		return nil, err
	}
	file, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey())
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

// maxSigns bounds the memory of a text's tokens.
const maxSigns = 100_000

// tokenize pays for the parser too. Its work grows with the square of the tokens, and it gives each a copy of its path.
func tokenize(text string, b *budget.Budget) (token.Tokens, error) {
	signs := 0
	for _, sign := range "\n,:-?[{&!" {
		signs += strings.Count(text, string(sign))
	}
	if signs > maxSigns || afford(text, 8*budget.Byte, b) != nil {
		return nil, errTooLarge
	}
	type level struct{ indent, pathLength int }
	tokens, levels, brackets := lexer.Tokenize(text), []level{{}}, 0
	for _, t := range tokens {
		switch t.Type { //nolint:exhaustive // no other token changes the path
		case token.SequenceStartType, token.MappingStartType:
			brackets++
		case token.SequenceEndType, token.MappingEndType:
			brackets--
		}
		if t.NextType() == token.MappingValueType || t.Type == token.SequenceEntryType {
			indent := t.Position.Column
			if brackets > 0 {
				indent = brackets * maxParsed
			}
			for len(levels) > 1 && levels[len(levels)-1].indent >= indent {
				levels = levels[:len(levels)-1]
			}
			levels = append(levels, level{indent, levels[len(levels)-1].pathLength + len(t.Value) + 1})
		}
		if !b.Spend(budget.Command + len(tokens) + (levels[len(levels)-1].pathLength+max(0, brackets))*budget.Byte) {
			return nil, errTooLarge
		}
	}
	return tokens, nil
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
