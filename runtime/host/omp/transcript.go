package omp

import (
	"cmp"

	"toolgate/runtime/host"
)

func transcriptFiles(home string, getenv func(string) string) string {
	config := host.Literal(home + "/" + cmp.Or(getenv("PI_CONFIG_DIR"), ".omp"))
	dirs := config + "/agent," + config + "/profiles/*/agent"
	if dir := getenv("PI_CODING_AGENT_DIR"); dir != "" {
		dirs = host.Literal(dir)
	}
	return "{" + dirs + "}/sessions/**/*.jsonl"
}

func newReader(string) host.Reader { return host.PiReader("") }
