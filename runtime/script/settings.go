package script

import (
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// A setting is one value of a TOML or YAML file. Each item of a list is a setting with the list's key.
type setting struct {
	key   []string
	value string
	line  int
}

// maxBrackets keeps the parser, which recurses, off the end of the stack.
const maxBrackets = 20_000

// parseTOML returns the values of a TOML file up to its first error. A decoder would lose their line numbers.
func parseTOML(text string) (all []setting) {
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

func (d Disk) toml(dir, name string) []setting { return parsed(d, dir, name, parseTOML) }

func (d Disk) yaml(dir, name string) []setting { return parsed(d, dir, name, parseYAML) }

// parseYAML reads the block style that task files are written in. Every YAML library compiles regular expressions at start.
func parseYAML(text string) (all []setting) {
	var key []string
	var indents []int
	lines := strings.Split(text, "\n")
	for i := 0; i < len(lines); i++ {
		line := strings.TrimLeft(lines[i], " ")
		if line == "" || line[0] == '#' {
			continue
		}
		for strings.HasPrefix(line, "- ") {
			line = strings.TrimLeft(line[1:], " ")
		}
		indent := len(lines[i]) - len(line)
		for len(key) > 0 && indents[len(key)-1] >= indent {
			key = key[:len(key)-1]
		}
		name, value, isKey := strings.Cut(line+" ", ": ")
		if isKey = isKey && !strings.Contains(name, " ") && len(key) < maxKeyParts; isKey {
			key, indents = append(slices.Clip(key), strings.Trim(name, `"'`)), append(indents[:len(key)], indent)
		} else {
			value, indent = line, indentOf(lines[i])
		}
		value, first := strings.TrimSpace(value), i+1
		values := yamlValues(value)
		if style := strings.TrimRight(value, "+-"); (style == "|" || style == ">") && first < len(lines) {
			end := first
			for end < len(lines) && (indentOf(lines[end]) > indent || strings.TrimSpace(lines[end]) == "") {
				end++
			}
			separator := " "
			if value[0] == '|' {
				separator = "\n"
			}
			values, i, first = []string{strings.Join(dedent(lines[first:end]), separator)}, end-1, first+1
		}
		for _, value := range values {
			all = append(all, setting{key, value, first})
		}
	}
	return all
}

func yamlValues(value string) (values []string) {
	switch {
	case value == "" || value[0] == '#':
		return nil
	case value[0] == '[' && strings.HasSuffix(value, "]"):
		for item := range strings.SplitSeq(value[1:len(value)-1], ",") {
			values = append(values, strings.Trim(item, `"' `))
		}
		return values
	case value[0] == '\'' || value[0] == '"':
		inner := value[1:max(1, strings.LastIndexByte(value, value[0]))]
		return []string{strings.ReplaceAll(strings.ReplaceAll(inner, `\"`, `"`), "''", "'")}
	}
	value, _, _ = strings.Cut(value, " #")
	return []string{value}
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// dedent takes the first line's indentation off each.
func dedent(lines []string) []string {
	out := make([]string, len(lines))
	for i, line := range lines {
		out[i] = line[min(indentOf(line), indentOf(lines[0])):]
	}
	return out
}
