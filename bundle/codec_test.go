package bundle_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"reflect"
	"slices"
	"testing"

	"github.com/cespare/xxhash/v2"
	"github.com/vmihailenco/msgpack/v5"

	"toolgate/bundle"
	"toolgate/compiler"
)

// sample returns a small bundle that uses every part of the format.
func sample(t testing.TB) *bundle.Bundle {
	global, err := compiler.Compile([]compiler.Source{{Path: "global.json", Data: []byte(`{
		"default": "auto", "log": false, "trustedProjects": ["/w"], "tests": [{"bash": "ls", "expect": "allow"}],
		"tools": {
			"terminal": {"always_deny": ["^git\\b.*é", "a\\B", {"pattern": "b\\|", "unless": "c", "reason": "why"}], "always_allow": 1},
			"read_file": {"default": "deny", "always_allow": [{"pattern": "x", "scope": "inside", "case_sensitive": true}]},
			"write_file": {"always_allow": [{"pattern": "x", "case_sensitive": true}]}}}`)},
		{Path: "auto.json", AutoMode: true, Data: []byte(`{"deny": ["z"]}`)}})
	if err != nil {
		t.Fatal(err)
	}
	b, err := compiler.Merge(global, []compiler.Source{{Path: "project.json",
		Data: []byte(`{"tools": {"read_file": {"always_deny": []}}}`)}}, true)
	if err != nil {
		t.Fatal(err)
	}
	return b
}

const checksumSize = 9

// sealed returns body with a checksum that fits it.
func sealed(body []byte) []byte {
	return binary.BigEndian.AppendUint64(append(slices.Clone(body), 0xcf), xxhash.Sum64(body))
}

func body(b *bundle.Bundle) []byte {
	data := b.Encode()
	return data[:len(data)-checksumSize]
}

func TestRoundTrip(t *testing.T) {
	want := sample(t)
	want.Tests[0].At.Line, want.Tests[0].At.Column = 1<<20, 300
	for _, length := range []int{31, 32, 256, 1 << 16} { // where msgpack changes its codes
		want.TrustedProjects = slices.Repeat([]string{"/"}, length)
		want.Tests[0].Input = string(make([]byte, length))
		if got, err := bundle.Decode(want.Encode()); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("at length %d the bundle has changed (%v)", length, err)
		}
	}
}

func TestABundleIsOneMsgpackValue(t *testing.T) {
	in := bytes.NewReader(sample(t).Encode())
	values, err := msgpack.NewDecoder(in).DecodeSlice()
	if err != nil || in.Len() > 0 || len(values) != 4 || values[0] != "toolgate bundle" {
		t.Errorf("read %d values with %d bytes left: %v", len(values), in.Len(), err)
	}
}

func TestRepeatsAreWrittenOnce(t *testing.T) {
	b := sample(t)
	data := b.Encode()
	for _, part := range [][]byte{[]byte("global.json"), b.Tool(bundle.ReadFile).Sets[0].Index[0].ASCII} {
		if n := bytes.Count(data, part); n != 1 {
			t.Errorf("%q is there %d times", part, n)
		}
	}
}

func TestDamageIsRefused(t *testing.T) {
	refused := func(what string, at int, data []byte) {
		if _, err := bundle.Decode(data); !errors.Is(err, bundle.ErrDamaged) {
			t.Fatalf("%s at %d: the error is %v", what, at, err)
		}
	}
	data := sample(t).Encode()
	end := len(data) - checksumSize
	for at := range data {
		refused("cut", at, data[:at])
		if at < end {
			refused("cut and sealed", at, sealed(data[:at]))
		}
		flipped := slices.Clone(data)
		flipped[at] ^= 1 << (at % 8)
		refused("flipped", at, flipped)
	}
	refused("extended and sealed", end, sealed(data))
	version := bytes.Index(data, []byte("bundle")) + len("bundle")
	data[version]++
	refused("another version", version, sealed(data[:end]))
}

func TestASealedForgeryCanBeWalked(t *testing.T) {
	data := body(sample(t))
	for at := range data {
		for bit := range 8 {
			data[at] ^= 1 << bit
			decodeAndWalk(t, sealed(data))
			data[at] ^= 1 << bit
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(body(sample(f)))
	f.Add(body(&bundle.Bundle{Default: bundle.Default{Mode: bundle.Allow}}))
	f.Fuzz(func(t *testing.T, data []byte) {
		decodeAndWalk(t, data)
		decodeAndWalk(t, sealed(data))
	})
}

// decodeAndWalk follows every index of whatever Decode accepts.
func decodeAndWalk(t *testing.T, data []byte) {
	b, err := bundle.Decode(data)
	if err != nil {
		if !errors.Is(err, bundle.ErrDamaged) {
			t.Fatal(err)
		}
		return
	}
	for _, d := range b.Diagnostics {
		_, _, _ = d.Severity.String(), d.Origin.String(), d.List.String()
	}
	for _, tool := range b.Tools {
		if b.DefaultOf(b.Tool(tool.Name)).Mode.String() == "" {
			t.Fatalf("%s has no default", tool.Name)
		}
		for _, set := range tool.Sets {
			visit := func(numbers bundle.Numbers) {
				for i := range numbers.Len() {
					_ = set.Rules[numbers.At(i)].List.String()
				}
			}
			visit(set.Unindexed)
			for i := range set.Index {
				walk(t, &set.Index[i], visit)
			}
		}
		for _, rule := range tool.Rules {
			for _, term := range rule.Terms {
				if term.Table != nil {
					walk(t, term.Table, func(bundle.Numbers) {})
				}
			}
		}
	}
}

func walk(t *testing.T, table *bundle.Table, visit func(bundle.Numbers)) {
	table.Match("git \x7f\u0080é\U0010ffff\xff")
	for state := range table.States() {
		visit(table.Reported(state))
		for class := range table.Classes {
			if next := table.Step(state, class); next >= table.States() {
				t.Fatalf("state %d leads to %d of %d", state, next, table.States())
			}
		}
	}
	for r := range rune(300) {
		if table.Class(r) >= table.Classes {
			t.Fatalf("%q has no class", r)
		}
	}
}
