package runtime_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"toolgate/runtime/paths"
)

func TestChanges(t *testing.T) {
	ws := workspace(t, "a", "b", "d/x.log", "d/y", "link -> a", "~/notes", "~/other/.git/")
	g := gateOf(t, ws, files{policy: allowAll})
	// A name has its depth after it, and a ! if it is lost. A * is the whole project.
	for text, want := range map[string]string{
		"@read a": "", "cat a | grep x > /dev/null": "", "git status; git diff": "", "mkdir -p d": "", "ssh box rm a": "",
		"@write a": "a:2!", "@edit a": "a:2", "sed -i s/a/b/ a": "a:2!", "echo x >> a": "a:2", "chmod +x a": "a:2", "mkdir new": "new:0",
		"rm -r d": "d:3!", "mv d e": "d:3 e:3!", "cp a b": "b:2!", "echo x > ~/notes": "~/notes:2!",
		"echo x > link": "a:2! link:0", "chmod -R g+w d": "d:1", "find d -name '*.log' -delete": "d/x.log:3! d:1",
		"go test ./...": "*", "frobnicate": "*", "git stash": "*", "git checkout -- .": "*", `rm "$1"`: "*",
		"unzip -o a": "* a:2!", "gzip a": "* a:2", "docker run -v .:/app tool": "*", "git -C ~/other reset --hard": "* *",
		`@lsp {"action": "rename", "file": "a", "new_name": "b"}`: "*", "@mcp__fs_edit_file a": "*", "@mcp__fs_read_file a": "",
		"sed -i.bak s/a/b/ a": "* a:2!", "tar xf a -C ~": "* ~:0",
		"git clean -fdx": "* :2!", "rm a && make": "* a:3!",
	} {
		v := g.Decide(call(text))
		changes := v.Changes(ws)
		got := slices.Repeat([]string{"*"}, len(changes.Folders))
		for _, c := range changes.Files {
			name, inside := paths.Below(ws.Root, c.Path)
			if !inside {
				name = strings.Replace(c.Path, ws.Home, "~", 1)
			}
			got = append(got, fmt.Sprint(name, ":", c.Depth, map[bool]string{true: "!"}[c.Loses]))
		}
		if slices.Sort(got); strings.Join(got, " ") != want {
			t.Errorf("%s changes %q, want %q", text, got, want)
		}
	}
}
