package jev

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"toolgate/compiler/atomicfile"
	"toolgate/runtime/judge"
	"toolgate/runtime/paths"
)

const (
	// slots is the most files that the cache has. A digest picks one, and replaces what it held.
	slots = 1024
	// maxAge lets a model's alias move on.
	maxAge = 7 * 24 * time.Hour
	// maxEntry is several times an entry's size.
	maxEntry = 4 << 10
)

// A digest identifies a request about one call.
type digest [sha256.Size]byte

// A cache is a folder of answers, for processes that end after one call. It holds no text of any call.
// With an empty name, or a folder that cannot be written, the service is only asked more often.
type cache string

type entry struct {
	Digest []byte
	Scores []float64
	Model  string
	Time   time.Time
}

func (c cache) file(d digest) string {
	return filepath.Join(string(c), fmt.Sprintf("%03x.json", (int(d[0])<<8|int(d[1]))%slots))
}

func (c cache) get(d digest) (result Result, found bool) {
	if c == "" {
		return result, false
	}
	var e entry
	data, err := paths.ReadFile(c.file(d), maxEntry)
	if err != nil || json.Unmarshal(data, &e) != nil || !slices.Equal(e.Digest, d[:]) || time.Since(e.Time).Abs() > maxAge ||
		len(e.Scores) != int(judge.Count) || slices.Min(e.Scores) < 0 || slices.Max(e.Scores) > 1 {
		return result, false
	}
	return Result{Scores: judge.Scores(e.Scores), Model: e.Model}, true
}

func (c cache) put(d digest, result Result) {
	if c != "" && os.MkdirAll(string(c), 0o700) == nil {
		_ = atomicfile.Write(c.file(d), encode(entry{d[:], result.Scores[:], result.Model, time.Now()}), 0o600)
	}
}
