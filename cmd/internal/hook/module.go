package hook

import (
	_ "embed"
	"encoding/json"
	"strings"
)

//go:embed pipe.ts
var pipe string

// Omp is omp's adapter, for [Module].
//
//go:embed omp.ts
var Omp string

// Pi returns pi's adapter. Its extension API has the shape of omp's.
func Pi() string { return strings.Replace(Omp, `HOST = "omp"`, `HOST = "pi"`, 1) }

// Module joins the pipe and a host's adapter into the one file that is installed, which starts a binary.
// The adapter imports the pipe in one statement. Only the adapter exports, since opencode takes each export for a plugin.
func Module(adapter, binary string) string {
	const placeholder, from = `const BINARY: string = "toolgate"`, "pipe.ts\";\n"
	quoted, _ := json.Marshal(binary) // a string cannot fail
	if before, after, ok := strings.Cut(adapter, from); ok {
		adapter = before[:strings.LastIndex(before, "import ")] + after
	}
	text := strings.Replace(strings.ReplaceAll(pipe, "\nexport ", "\n"), placeholder, "const BINARY: string = "+string(quoted), 1)
	return text + "\n" + adapter
}
