package patch

import (
	"fmt"
	"strings"
	"testing"

	"toolgate/runtime/budget"
	"toolgate/runtime/program"
	"toolgate/runtime/script"
)

var patchCases = []struct{ command, text, want string }{
	{"git apply", "--- a/x/y\t2024-01-01\r\n+++ b/x/y\r\n@@ -1,3 +1,3 @@\n --- a/z\n +++ b/z\n-a\n+b\n", "edit x/y"},
	{"git apply -p2 --directory=d", "--- /dev/null\n+++ b/x/y\n", "write d/y"},
	{"git apply -R", "--- /dev/null\n+++ \"b/\\056env\"\n", "delete .env"},
	{"git apply", "diff --git a/x y b/x y\nnew file mode 100644\ndiff --git a/z b/z\nold mode 100644\nnew mode 100755\n", "write x y, edit z"},
	{"git apply", "diff --git a/x b/y\nrename from x\nrename to y\ndiff --git a/.env b/z\ncopy from .env\ncopy to z\n",
		"move x, write y, read .env, write z"},
	{"patch", "*** old/x 2024-01-01 10:00:00\n--- new/y\n***************\n*** 1 ****\n--- 1 ----\n", "edit x, edit y"},
	{"patch -p0", "  --- /etc/x\n  +++ /etc/x\n", "edit /etc/x"},
}

func changesOf(command, text string) []script.File {
	words := strings.Fields(command)
	return Read(new(program.Parse(words[0], words)), text, &budget.Budget{}).Files
}

func TestPatches(t *testing.T) {
	roles := map[program.Role]string{program.Read: "read", program.Write: "write", program.Edit: "edit", program.Delete: "delete",
		program.Move: "move"}
	for _, c := range patchCases {
		var got []string
		for _, change := range changesOf(c.command, c.text) {
			got = append(got, fmt.Sprint(roles[change.Role], " ", change.Name))
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%s %q: got %q, want %s", c.command, c.text, got, c.want)
		}
	}
}

// What comes first is found, whatever follows it.
func FuzzRead(f *testing.F) {
	for _, c := range patchCases {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if len(changesOf("patch -p1", "--- a/x\n+++ b/x\n"+text)) == 0 {
			t.Error("the first file is lost")
		}
	})
}
