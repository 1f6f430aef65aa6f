package document

import (
	"errors"
	"path"
	"slices"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
)

// A Node is a value of a document. Its methods take nil for a value that is not there.
// With YAML's aliases a short text makes a large tree, so whoever walks all of one must draw on the budget.
type Node struct {
	Key   string  // in the map that holds it
	Text  string  // of a scalar; null has none
	Items []*Node // of a list or a map
	IsMap bool
	Line  int
}

// Get follows keys through maps. Of two members with one key, the last counts.
func (n *Node) Get(keys ...string) *Node {
	if len(keys) == 0 {
		return n
	}
	for _, member := range slices.Backward(n.Members()) {
		if member.Key == keys[0] {
			return member.Get(keys[1:]...)
		}
	}
	return nil
}

// Members returns those of a map.
func (n *Node) Members() []*Node {
	if n == nil || !n.IsMap {
		return nil
	}
	return n.Items
}

// List returns the items of a list. Any other value is a list of itself.
func (n *Node) List() []*Node {
	switch {
	case n == nil:
		return nil
	case n.IsMap || n.Text != "":
		return []*Node{n}
	}
	return n.Items
}

// String returns the text of a scalar.
func (n *Node) String() string {
	if n == nil {
		return ""
	}
	return n.Text
}

// Strings returns a scalar, or the scalars of a list.
func (n *Node) Strings() (texts []string) {
	for _, item := range n.List() {
		if item.Text != "" {
			texts = append(texts, item.Text)
		}
	}
	return texts
}

// scalar drops what an escape such as \u0000 would make a hole.
func scalar(text string, line int) *Node {
	return &Node{Text: strings.ReplaceAll(text, paths.Hole, ""), Line: line}
}

// Parse reads a text in the format that a file's name says. A name that says none, such as Pipfile, is TOML's.
func Parse(name, text string, b *budget.Budget) (*Node, error) {
	switch path.Ext(name) {
	case ".yml", ".yaml":
		return YAML(text, b)
	case ".json", ".jsonc", ".json5":
		return JSON(text, b)
	}
	return TOML(text, b)
}

const (
	// maxParsed bounds memory: a parsed value takes some hundred bytes, however short its text.
	maxParsed = 1 << 20
	// maxBrackets keeps the parsers, which recurse, off the end of the stack.
	maxBrackets = 20_000
)

var errTooLarge = errors.New("it is too large to parse")

func afford(text string, stepsPerByte int, b *budget.Budget) error {
	brackets := strings.Count(text, "[") + strings.Count(text, "{")
	if len(text) > maxParsed || brackets > maxBrackets || !b.Spend(len(text)*stepsPerByte) {
		return errTooLarge
	}
	return nil
}

// lines turns rising offsets into line numbers.
type lines struct {
	text         string
	offset, past int
}

func (l *lines) at(offset int) int {
	if offset > l.offset {
		l.past += strings.Count(l.text[l.offset:offset], "\n")
		l.offset = offset
	}
	return l.past + 1
}
