package store

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"toolgate/bundle"
	"toolgate/cmd/internal/fixture"
	"toolgate/compiler"
)

func sample() Policy {
	return Policy{Root: "/home/u/app", Home: "/home/u",
		Global: []compiler.Source{{Path: "/home/u/policy.json", Data: []byte(`{"default": "allow", "tools": {
			"terminal": {"always_deny": ["^halt\\b", "^(?=.*curl)(?=.*\\|)"], "always_allow": ["^make( |$)"]},
			"read_file": {"always_confirm": [{"pattern": "\\.key$", "unless": "^test/", "reason": "keys"}]}}}`)}},
		Project: []compiler.Source{{Path: "/home/u/app/policy.json", Data: []byte(`{"tools": {"fetch": {"always_deny": ["^http:"]}}}`)}},
	}
}

func load(t *testing.T, dir string, p Policy) []byte {
	t.Helper()
	b, err := (new(New(dir))).Load(p)
	if err != nil {
		t.Error(err)
		return nil
	}
	return b.Encode()
}

// Users' caches outlive an upgrade, so other bytes need another name.
func TestBytesChangeOnlyWithVersion(t *testing.T) {
	golden := map[[2]int]string{ // by bundle.FormatVersion and compiler.Version
		{5, 6}: "49d94a45c43f5e8b",
	}
	version := [2]int{int(bundle.FormatVersion), compiler.Version}
	got := fmt.Sprintf("%.8x", sha256.Sum256(load(t, "", sample())))
	if want, known := golden[version]; !known {
		t.Errorf("for the new version, make the table %v: %q", version, got)
	} else if got != want {
		t.Errorf("the same sources give other bytes (%s): raise compiler.Version", got)
	}
}

func TestNameDependsOnAllThatGoesIn(t *testing.T) {
	changes := map[string]func(*Policy){
		"nothing":        func(*Policy) {},
		"global text":    func(p *Policy) { p.Global[0].Data = []byte("{}") },
		"project text":   func(p *Policy) { p.Project[0].Data = []byte("{}") },
		"path":           func(p *Policy) { p.Global[0].Path += "c" },
		"readability":    func(p *Policy) { p.Project[0].Unreadable = "no" },
		"root":           func(p *Policy) { p.Root += "2" },
		"home":           func(p *Policy) { p.Home += "2" },
		"main worktree":  func(p *Policy) { p.Main = "/home/u/main" },
		"no project":     func(p *Policy) { p.Project = nil },
		"whose a source": func(p *Policy) { p.Global, p.Project = nil, slices.Concat(p.Global, p.Project) },
	}
	names := map[string]string{}
	for what, change := range changes {
		p := sample()
		change(&p)
		name := new(Store).Path(p)
		if other, taken := names[name]; taken {
			t.Errorf("changing %s and changing %s give one name", what, other)
		}
		names[name] = what
	}
}

func TestDamagedBundleIsCompiledAgain(t *testing.T) {
	dir := t.TempDir()
	name, want := (new(New(dir))).Path(sample()), load(t, dir, sample())
	damaged := [][]byte{nil, []byte("something else"), append(bytes.Clone(want), 0)}
	for at := 0; at < len(want); at += len(want) / 11 {
		flipped := bytes.Clone(want)
		flipped[at] ^= 1 << (at % 8)
		damaged = append(damaged, want[:at], flipped)
	}
	for i, data := range damaged {
		fixture.Must(t, os.WriteFile(name, data, 0o600))
		got := load(t, dir, sample())
		if stored, _ := os.ReadFile(name); !bytes.Equal(got, want) || !bytes.Equal(stored, want) {
			t.Errorf("damage %d is not repaired", i)
		}
	}
}

func TestStoredBundleIsUsed(t *testing.T) {
	s := New(t.TempDir())
	marked := load(t, "", Policy{Global: sample().Global})
	fixture.Must(t, os.WriteFile(s.Path(sample()), marked, 0o600))
	if !bytes.Equal(load(t, s.Dir, sample()), marked) {
		t.Error("the policy was compiled again")
	}
}

func TestUnwritableStoreOnlyCostsTime(t *testing.T) {
	s := New(fixture.NewHome(t, fixture.Files{"file": ""}).Path("file/cache"))
	b, err := s.Load(sample())
	fixture.Must(t, err)
	if s.Trouble == nil || !bytes.Equal(b.Encode(), load(t, "", sample())) {
		t.Errorf("another bundle, or no word of the trouble: %v", s.Trouble)
	}
}

func TestConcurrentCompiles(t *testing.T) {
	dir, want := t.TempDir(), load(t, "", sample())
	var all sync.WaitGroup
	for range 8 {
		all.Go(func() {
			if !bytes.Equal(load(t, dir, sample()), want) {
				t.Error("another bundle")
			}
		})
	}
	all.Wait()
	if entries, _ := os.ReadDir(dir); len(entries) != 2 {
		t.Errorf("want the global bundle and the project's, got %v", entries)
	}
}

func TestPruningTakesOnlyBundles(t *testing.T) {
	h := fixture.NewHome(t, fixture.Files{"cache/log.jsonl": "log", "cache/old.bundle": "old"})
	longAgo := time.Now().Add(-2 * maxAge)
	for _, name := range []string{"cache/log.jsonl", "cache/old.bundle"} {
		fixture.Must(t, os.Chtimes(h.Path(name), longAgo, longAgo))
	}
	load(t, h.Path("cache"), Policy{Global: sample().Global})
	if h.Read("cache/old.bundle") != "" || h.Read("cache/log.jsonl") == "" {
		t.Error("the old bundle is to go, and the log to stay")
	}
	for i := range 2 * maxBundles {
		h.Write(fmt.Sprintf("cache/%d.bundle", i), "")
	}
	load(t, h.Path("cache"), sample())
	if left, _ := filepath.Glob(h.Path("cache/*.bundle")); len(left) > maxBundles {
		t.Errorf("%d bundles are left", len(left))
	}
}

func TestEditThatKeepsSizeAndTimeIsSeen(t *testing.T) {
	h := fixture.NewHome(t, nil)
	f, longAgo := File{Source: compiler.Source{Path: h.Path("policy")}}, time.Unix(1, 0)
	for _, text := range []string{"one", "two"} {
		h.Write("policy", text)
		fixture.Must(t, os.Chtimes(f.Path, longAgo, longAgo))
		if f.Refresh(); string(f.Data) != text {
			t.Errorf("got %q, want %q", f.Data, text)
		}
		time.Sleep(20 * time.Millisecond) // the kernel's clock for files moves in ticks
	}
}
