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
	b.beside("a call through the extension, paced", paced[0], "a bare echo", paced[1])
	b.beside("a 1 MB write through the extension", megabyte[0], "a bare echo", megabyte[1])
	b.beside("loading it, to the first verdict", first[0], "a bare echo", first[1])
	if b.versus == "" {
		return
	}
	const other = "the other extension"
	b.beside("a call through the extension, paced", paced[0], other, paced[2])
	b.beside("loading it, to the first verdict", first[0], other, first[2])
	b.beside("check --json, per call", b.perCall, other+", hot", b.hosted("hot", b.callsFile, 5, entries[2:])[0])
	b.beside("check --json, a 64 KB command", b.perLarge, other+", hot", b.hosted("hot", large, 3, entries[2:])[0])
}

// hosted returns for each extension the median of what some runs of the host measure.
func (b *bench) hosted(mode, calls string, rounds int, entries []string) []time.Duration {
	times := make([][]time.Duration, len(entries))
	for range rounds {
		for i, entry := range entries {
			var t time.Duration
			check(json.Unmarshal(must(b.command(b.small, b.bun, "--no-install", b.home+"/host.ts", entry, mode, calls).Output()), &t))
			times[i] = append(times[i], t)
		}
	}
	results := make([]time.Duration, len(entries))
	for i := range times {
		results[i] = median(times[i])
	}
	return results
}
