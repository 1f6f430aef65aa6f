package compiler

import (
	"fmt"
	"strings"
	"testing"

	"toolgate/bundle"
	"toolgate/runtime/program"
)

func TestAMistakeInAProgramBlocksCommandsAndIsPlaced(t *testing.T) {
	for entry, want := range map[string]string{
		`"a": {"efect": "push"}`:              `2:7: unknown key "efect"`,
		`"a": {"effect": "pusj"}`:             `2:17: unknown effect "pusj"`,
		`"a": {"effect": "push post?"}`:       `2:17: some of these effects have a ?`,
		`"a": {"effect": 1}`:                  `2:17: this is a number`,
		`"a": {"options": {"-e": "stage"}}`:   `2:25: unknown role "stage"`,
		`"a": {"options": ["-e"]}`:            `2:19: this is a string`,
		`"a": {"commands": {"up": "push"}}`:   `2:26: "up" is a string`,
		`"a": {"commands": {"[up": {}}}`:      `2:20: "[up" is not a glob`,
		`"a": {"commands": {" ": {}}}`:        `2:20: the name is empty`,
		`"a": {"operands": "exec"}`:           `2:19: "exec" is a role of options`,
		`"a": {"context": "--env"}`:           `2:18: "--env" is not a variable`,
		`"bin/a": {"effect": "destroy_data"}`: `2:1: "bin/a" is not the name of a program`,
	} {
		b, err := Compile([]Source{{Path: "p", Data: []byte("{\"programs\": {\n" + entry + "}}")}})
		if err != nil {
			t.Fatal(err)
		}
		if fault := b.Fault(bundle.Terminal); fault == nil || !strings.HasPrefix(fault.String(), "p:"+want) {
			t.Errorf("%s: got %v, want %s", entry, fault, want)
		}
	}
}

func TestAnUntrustedProgramReachesNoSecretAndIsBounded(t *testing.T) {
	var names strings.Builder
	for i := range 50 {
		fmt.Fprintf(&names, "n%d ", i)
	}
	project := fmt.Sprintf(`{"programs": {
		"a": {"effect": "change_remote", "context": "$TOKEN", "owns": "~/", "reads": "~/.ssh"},
		"aws": {"commands": {%q: {"commands": {%[1]q: {}}}}}}}`, names.String())
	global, _ := Compile(nil)
	for trusted, want := range map[bool]int{true: 2, false: 1} {
		b, err := Merge(global, []Source{{Path: "p", Data: []byte(project)}}, trusted)
		if err != nil || len(b.Programs) != want {
			t.Fatalf("trusted %v: got %d programs (%v)", trusted, len(b.Programs), err)
		}
		use := program.NewTable(b.Programs, bundle.Untrusted).Parse("a", []string{"a"})
		if kept := use.Context() != "" || use.Owns() != nil || use.Reads() != nil; kept != trusted {
			t.Errorf("trusted %v: got %q, %q and %q", trusted, use.Context(), use.Owns(), use.Reads())
		}
	}
}

func TestTheBuiltInTableHasOneEntryForAName(t *testing.T) {
	_, mistakes := ProgramTable([]Source{
		{Path: "a", Data: []byte(`{"programs": {"a b": {}}, "extend": {"c": {}}}`)},
		{Path: "b", Data: []byte(`{"programs": {"b": {"options": "@none"}}}`)},
	})
	if len(mistakes) != 3 {
		t.Errorf("got %v", mistakes)
	}
}
