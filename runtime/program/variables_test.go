package program

import (
	"testing"

	"toolgate/runtime/paths"
)

func TestValuesThatLoadCode(t *testing.T) {
	for _, row := range []struct {
		name, value string
		want        bool
	}{
		{"NODE_OPTIONS", "-r./hook.js", true},
		{"NODE_OPTIONS", paths.Hole + "--import=./hook.js", true},
		{"NODE_OPTIONS", paths.Hole + " --max-old-space-size=4096", false},
		{"JDK_JAVA_OPTIONS", "-javaagent:a.jar", true},
		{"JDK_JAVA_OPTIONS", "-Xmx2g", false},
		{"RUSTC_WRAPPER", "./wrap", true},
		{"RUSTC_WRAPPER", "sccache", false},
	} {
		if got := LoadsCodeWith(row.name, row.value); got != row.want {
			t.Errorf("%s=%s: got %t", row.name, paths.Show(row.value), got)
		}
	}
}
