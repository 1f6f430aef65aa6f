package main

import (
	_ "embed"
	"encoding/json"
	"path/filepath"
	"strings"
	"time"
)

var (
	//go:embed host.ts
	hostSource []byte
	//go:embed echo.ts
	echoSource []byte
)

// extension times whole extensions under bun, in a stand-in for omp.
func (b *bench) extension() {
	if b.bun == "" {
		b.row("the extension", "skipped: set BUN", "", "", "")
		return
	}
	b.bun = must(filepath.Abs(b.bun))
	write(b.home+"/host.ts", hostSource)
	write(b.home+"/echo.ts", echoSource)
	must(b.command(b.small, b.toolgate, "install").Output())
	entries := []string{b.small.dir + "/extensions/toolgate/index.ts", b.home + "/echo.ts"}
	if b.versus != "" {
		entries = append(entries, must(filepath.Abs(b.versus)))
	}
	large, big := b.home+"/large.jsonl", b.home+"/write.jsonl"
	write(large, bashLine(largeCommand()))
	write(big, callLine("write", map[string]string{"path": "big.txt", "content": strings.Repeat("a line of \"text\"\n", 1<<20/17)}))

	paced, first := b.hosted("paced", b.callsFile, 5, entries), b.hosted("first", b.callsFile, 21, entries)
	megabyte := b.hosted("hot", big, 3, entries[:2])
	besidePaced := func(other string, theirs cost) {
		b.beside("a call through the extension, paced", paced[0].Mean, other, theirs.Mean)
		b.beside("  the median call", paced[0].Median, other, theirs.Median)
	}
	const echo, other = "a bare echo", "the other extension"
	besidePaced(echo, paced[1])
	plain := *b
	plain.small = b.withoutUndo(b.small)
	t := plain.hosted("paced", b.callsFile, 5, entries[:2])
	b.beside("  without undo", t[0].Mean, echo, t[1].Mean)
	b.beside("  without undo, the median call", t[0].Median, echo, t[1].Median)
	b.beside("a 1 MB write through the extension", megabyte[0].Mean, echo, megabyte[1].Mean)
	b.beside("loading it, to the first verdict", first[0].Mean, echo, first[1].Mean)
	if b.versus == "" {
		return
	}
	besidePaced(other, paced[2])
	b.beside("loading it, to the first verdict", first[0].Mean, other, first[2].Mean)
	b.beside("check --json, per call", b.perCall, other+", hot", b.hosted("hot", b.callsFile, 5, entries[2:])[0].Mean)
	b.beside("check --json, a 64 KB command", b.perLarge, other+", hot", b.hosted("hot", large, 3, entries[2:])[0].Mean)
}

// A cost is what one run of the host measures.
type cost struct{ Mean, Median time.Duration }

// hosted returns for each extension the medians of what some runs of the host measure.
func (b *bench) hosted(mode, calls string, rounds int, entries []string) []cost {
	means, middles := make([][]time.Duration, len(entries)), make([][]time.Duration, len(entries))
	for range rounds {
		for i, entry := range entries {
			var c cost
			check(json.Unmarshal(must(b.command(b.small, b.bun, "--no-install", b.home+"/host.ts", entry, mode, calls).Output()), &c))
			means[i], middles[i] = append(means[i], c.Mean), append(middles[i], c.Median)
		}
	}
	results := make([]cost, len(entries))
	for i := range results {
		results[i] = cost{median(means[i]), median(middles[i])}
	}
	return results
}
