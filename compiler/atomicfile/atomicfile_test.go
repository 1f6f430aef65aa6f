package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/google/renameio/v2"
)

func names(t *testing.T, dir string) (all []string) {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		all = append(all, entry.Name())
	}
	return all
}

func TestWriteRemovesWhatOnlyAKilledWriterHasLeft(t *testing.T) {
	dir := t.TempDir()
	leave := func() string {
		pending, err := renameio.NewPendingFile(dir+"/a.json", renameio.WithTempDir(dir))
		if err != nil {
			t.Fatal(err)
		}
		if _, err := pending.WriteString("half"); errors.Join(err, pending.Close()) != nil {
			t.Fatal(err)
		}
		return pending.Name()
	}
	leave()
	live := lockOf(leave())
	if err := errors.Join(live.Lock(), os.WriteFile(dir+"/.a.json20260101", []byte("backup"), 0o600),
		Write(dir+"/a.json", nil, 0o600)); err != nil {
		t.Fatal(err)
	}
	want := slices.Sorted(slices.Values([]string{".a.json20260101", filepath.Base(live.Path()), "a.json"}))
	if got := names(t, dir); !slices.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func TestWritersDoNotSweepEachOther(t *testing.T) {
	dir := t.TempDir()
	var writers sync.WaitGroup
	for range 20 {
		writers.Go(func() {
			if err := Write(dir+"/a", []byte("text"), 0o600); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	if err := Create(dir+"/a", nil, 0o600); !errors.Is(err, fs.ErrExist) {
		t.Errorf("Create over a file: %v", err)
	}
	if text, _ := os.ReadFile(dir + "/a"); string(text) != "text" || len(names(t, dir)) != 1 {
		t.Errorf("the file holds %q, and the folder %q", text, names(t, dir))
	}
}
