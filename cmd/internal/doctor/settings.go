package doctor

import (
	"encoding/json"
	"path/filepath"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"toolgate/compiler/jsonc"
	"toolgate/runtime/paths"
)

// maxFile is far above the size of any settings file.
const maxFile = 4 << 20

// settings are a file of JSON, TOML or YAML.
type settings struct {
	text   string
	values map[string]any // nil for YAML, and for what does not parse
}

// A rawText stands for a value that was not parsed. It is all that follows the key.
type rawText string

func readSettings(name string) settings {
	data, _ := paths.ReadFile(name, maxFile) // what cannot be read has no effect on the host either
	data = jsonc.Decode(data)
	s := settings{text: string(data)}
	var err error
	if filepath.Ext(name) == ".toml" {
		err = toml.Unmarshal(data, &s.values)
	} else if tree, failure := jsonc.Parse(data); failure == nil {
		tree.Standardize()
		err = json.Unmarshal(tree.Pack(), &s.values)
	}
	if err != nil {
		s.values = nil
	}
	return s
}

// get returns the value at a path such as hooksConfig.enabled.
func (s settings) get(key string) (value any, ok bool) {
	if s.values == nil {
		return s.search(key)
	}
	value = s.values
	for name := range strings.SplitSeq(key, ".") {
		table, _ := value.(map[string]any)
		if value, ok = table[name]; !ok {
			return nil, false
		}
	}
	return value, true
}

// search errs towards finding: a host may be more lenient than our parsers.
func (s settings) search(key string) (rawText, bool) {
	var rest strings.Builder
	for line := range strings.Lines(s.text) {
		if !strings.HasPrefix(strings.TrimSpace(line), "#") {
			rest.WriteString(line)
		}
	}
	text, ok := rest.String(), false
	for name := range strings.SplitSeq(key, ".") {
		if _, text, ok = strings.Cut(text, name); !ok {
			break
		}
	}
	return rawText(text), ok
}
