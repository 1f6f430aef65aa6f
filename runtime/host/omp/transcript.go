package omp

import (
	"cmp"

	"toolgate/runtime/host"
)

func transcriptFiles(home string, getenv func(string) string) string {
	const sessions = "/sessions/**/*.jsonl"
	if dir := getenv(host.GlobalDirVariable); dir != "" && !host.IsProfile(dir) {
		return host.Literal(dir) + sessions
	}
	return host.Literal(home+"/"+cmp.Or(getenv(ConfigDirVariable), ConfigDir)) + "/{agent,profiles/*/agent}" + sessions
}

func newReader(string) host.Reader { return host.PiReader("") }
