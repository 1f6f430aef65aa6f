package compiler

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/tailscale/hujson"

	"toolgate/bundle"
)

type schemaNode struct {
	Description string
	Pattern     string
	Ref         string `json:"$ref"`
	Enum        []any
	Properties  map[string]schemaNode
	Definitions map[string]schemaNode
}

func enumOf(node schemaNode) (names []string) {
	for _, value := range node.Enum {
		name, _ := value.(string)
		names = append(names, name)
	}
	return names
}

func TestSchemaNamesWhatTheParserKnows(t *testing.T) {
	var root schemaNode
	if err := json.Unmarshal([]byte(Schema), &root); err != nil {
		t.Fatal(err)
	}
	keysOf := func(name string) []string { return slices.Collect(maps.Keys(root.Definitions[name].Properties)) }
	wordsOf := func(name string) []string {
		return strings.Split(regexp.MustCompile(`[a-z_|]{9,}`).FindString(root.Definitions[name].Pattern), "|")
	}
	tools := []string{"search_web"}
	for _, kind := range bundle.Kinds {
		tools = append(tools, kind.Name)
	}
	for name, c := range map[string]struct{ got, want []string }{
		"policy":         {keysOf("policy"), slices.Concat(blockKeys, remarks)},
		"entry":          {keysOf("entry"), slices.Concat(entryKeys, remarks)},
		"rule":           {keysOf("rule"), slices.Concat(ruleKeys, remarks)},
		"program":        {keysOf("program"), slices.Concat(programKeys, remarks)},
		"roles":          {wordsOf("roles"), namesOf(roleWords)},
		"programEffects": {wordsOf("programEffects"), namesOf(effectWords())},
		"tools":          {keysOf("tools"), slices.Concat(tools, remarks)},
		"effects":        {keysOf("effects"), slices.Concat(effectKeys(), remarks)},
		"mode":           {enumOf(root.Definitions["mode"]), bundle.ModeNames[bundle.Allow:]},
		"scope":          {enumOf(root.Definitions["rule"].Properties["scope"]), bundle.ScopeNames[:]},
	} {
		if got, want := slices.Sorted(slices.Values(c.got)), slices.Sorted(slices.Values(c.want)); !slices.Equal(got, want) {
			t.Errorf("%s: the schema has %q, the parser %q", name, got, want)
		}
	}
	for name, definition := range root.Definitions {
		for key, property := range definition.Properties {
			if property.Description == "" && root.Definitions[strings.TrimPrefix(property.Ref, "#/definitions/")].Description == "" {
				t.Errorf("%s.%s has no description", name, key)
			}
		}
	}
}

// schemaValidator returns a check of JSONC text against the schema.
func schemaValidator(t *testing.T) func([]byte) error {
	t.Helper()
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(Schema))
	if err != nil {
		t.Fatal(err)
	}
	c := jsonschema.NewCompiler()
	if err := c.AddResource("urn:toolgate", document); err != nil {
		t.Fatal(err)
	}
	schema := c.MustCompile("urn:toolgate")
	return func(text []byte) error {
		standard, err := hujson.Standardize(text)
		if err != nil {
			return err
		}
		value, err := jsonschema.UnmarshalJSON(bytes.NewReader(standard))
		if err != nil {
			return err
		}
		return schema.Validate(value)
	}
}

func TestSchemaAgreesWithTheParser(t *testing.T) {
	entry := func(members string) string { return `{"tools": {"read_file": {` + members + `}}}` }
	validate := schemaValidator(t)
	for block, valid := range map[string]bool{
		`{}`: true,
		`{"$schema": "s.json", "default": "auto", "log": false, "comment": "x", "trustedProjects": ["/a/*", "~/b"]}`: true,
		`{"tools": {"mcp:a:b": {"default": "deny"}, "mcp__a__c": {}, "search_web": {"default_mode": "allow"}}}`:      true,
		`{"tests": [{"bash": "ls", "expect": "allow"}, {"tool": "read", "input": {"path": "a"}, "expect": "deny"}]}`: true,

		entry(`"always_deny": "a", "always_allow": ["b", {"scope": "inside"}]`):                                          true,
		entry(`"always_confirm": [{"pattern": "a", "unless": "b", "reason": "c", "case_sensitive": true}], // d` + "\n"): true,

		`{"programs": {"a b": {"options": {"-e": "context"}, "commands": {"comment": {"effect": "post? push?"}}}}}`: true,
		`{"programs": {"a": {"effect": "deploy"}}}`:                                                                 false,
		`{"programs": {"a": {"efect": "push"}}}`:                                                                    false,
		`{"programs": {"a": {"operands": ["text", "file"]}}}`:                                                       false,
		`{"programs": {"a": {"owns": "cache"}}}`:                                                                    false,
		`{"programs": {"a": "push"}}`:                                                                               false,

		`{"default": "ask"}`:                                          false,
		`{"defualt": "allow"}`:                                        false,
		`{"log": "no"}`:                                               false,
		`{"trustedProjects": ["a"]}`:                                  false,
		`{"tools": []}`:                                               false,
		`{"tools": {"shell": {}}}`:                                    false,
		`{"tests": [{"bash": "ls"}]}`:                                 false,
		`{"tests": [{"expect": "allow"}]}`:                            false,
		`{"tests": [{"bash": "ls", "expect": "auto"}]}`:               false,
		`{"tests": [{"bash": "ls", "read": "a", "expect": "allow"}]}`: false,

		entry(`"always_ask": []`):                                         false,
		entry(`"always_deny": [""]`):                                      false,
		entry(`"always_deny": ["\bx"]`):                                   false,
		entry(`"always_deny": [{"reason": "a"}]`):                         false,
		entry(`"always_deny": [{"scope": "home"}]`):                       false,
		entry(`"always_deny": [{"pattern": "a", "case_sensitive": "y"}]`): false,
	} {
		for _, text := range []string{block, `{"tool_permissions": ` + block + `}`,
			`{"theme": 1, "agent": {"tool_permissions": ` + block + `}}`} {
			if err := validate([]byte(text)); (err == nil) != valid {
				t.Errorf("%s: the schema says %v", text, err)
			}
			if b, err := Compile([]Source{{Path: "policy.json", Data: []byte(text)}}); err != nil {
				t.Fatal(err)
			} else if (len(b.Diagnostics) == 0) != valid {
				t.Errorf("%s: the parser says %v", text, b.Diagnostics)
			}
		}
	}
}

func TestSamplesFitTheSchema(t *testing.T) {
	validate := schemaValidator(t)
	files, _ := filepath.Glob("../samples/*.json")
	for _, file := range files {
		if strings.Contains(filepath.Base(file), "auto-mode") {
			continue
		}
		text, err := os.ReadFile(file)
		if err == nil {
			err = validate(text)
		}
		if err != nil {
			t.Errorf("%s: %v", file, err)
		}
	}
}
