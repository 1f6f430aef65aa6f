package program_test

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"testing"

	"toolgate/compiler"
)

var update = flag.Bool("update", false, "write table.msgpack anew")

func TestTheEmbeddedTableIsFresh(t *testing.T) {
	names, _ := filepath.Glob("data/*.jsonc")
	var sources []compiler.Source
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		sources = append(sources, compiler.Source{Path: name, Data: data})
	}
	table, mistakes := compiler.ProgramTable(sources)
	for _, d := range mistakes {
		t.Errorf("%s; %s", d, d.Hint)
	}
	if *update && !t.Failed() {
		if err := os.WriteFile("table.msgpack", table, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if embedded, _ := os.ReadFile("table.msgpack"); !bytes.Equal(embedded, table) {
		t.Error("table.msgpack is stale: run go generate ./runtime/program")
	}
}
