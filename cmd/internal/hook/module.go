package hook

import (
	_ "embed"
	"encoding/json"
	"regexp"
	"strings"
)

var (
	//go:embed pipe.ts
	pipe string
	//go:embed confine.ts
	confine string
)

// Omp is omp's adapter, for [Module].
//
//go:embed omp.ts
var Omp string

// Pi returns pi's adapter. Its extension API has the shape of omp's.
func Pi() string { return strings.Replace(Omp, `HOST = "omp"`, `HOST = "pi"`, 1) }

// Module joins a host's adapter and what it imports into the one file that is installed, which starts a binary.
// Only the adapter exports, since opencode takes each export for a plugin.
func Module(adapter, binary string) string {
	const placeholder = `const BINARY: string = "toolgate"`
	shared := pipe
	if strings.Contains(adapter, `confine.ts"`) {
		shared += "\n" + confine
	}
	localImports := regexp.MustCompile(`(?m)^import [^;]* from "\.[^"]*";\n`)
	text := localImports.ReplaceAllString(strings.ReplaceAll(shared, "\nexport ", "\n")+"\n"+adapter, "")
	quoted, _ := json.Marshal(binary) // a string cannot fail
	return strings.Replace(text, placeholder, "const BINARY: string = "+string(quoted), 1)
}
