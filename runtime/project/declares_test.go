package project

import (
	"strings"
	"testing"

	"toolgate/runtime/op"
	"toolgate/runtime/program"
	"toolgate/runtime/script/scripttest"
)

func TestDeclares(t *testing.T) {
	ws := scripttest.Project(t, map[string]string{
		"package.json":             "\uFEFF" + `{"workspaces": ["{web,api}"], "devDependencies": {"typescript": "5", "@scope/kit": "1"}}`,
		"web/package.json":         `{"dependencies": {"react": "19"}}`,
		"node_modules/.bin/vitest": "",
		"pyproject.toml": "[project]\ndependencies = ['Flask_Login>=1']\n[dependency-groups]\ndev = ['ruff']\n" +
			"[tool.poetry.dependencies]\nhttpx = {version = '1'}\n[tool.black]\nline-length = 3",
		"requirements-dev.txt": "requests[socks]==2 # why\r\n",
		".venv/bin/mypy":       "",
		"go.mod":               "module example.com/app\nrequire (\n\tgolang.org/x/tools v0.1.0 // not example.com/other\n)\n",
		"Cargo.toml":           "[dependencies]\nserde = '1'\n[dev-dependencies.insta]\nversion = '1'",
		"Gemfile":              "gem 'rails', '~> 8'\n",
	})
	declares := func(dir, line, name string) bool {
		words := strings.Fields(line)
		return Declares(ws, &op.Command{Dir: dir, Words: words, Use: program.Parse(words[0], words)}, name)
	}
	for line, want := range map[string]bool{"pnpm --filter web exec": true, "pnpm -r exec": true, "pnpm -F api exec": false} {
		if declares(ws.Root, line, "react") != want {
			t.Errorf("%s: want %v", line, want)
		}
	}
	for want, list := range map[bool]string{
		true: "npx:tsc npm:typescript@5.1 npm:@scope/kit@^1 pnpm:react bunx:vitest pip3:flask-login uvx:ruff pip:httpx pip:requests>=2 " +
			"uvx:mypy go:golang.org/x/tools/cmd/stringer@latest cargo:serde cargo:insta gem:rails pnpm:ui@workspace:* pip:wheel",
		false: "npx:requests pip:react npm:left-pad npm:react@npm:other npm:react@user/repo npm:../web npm:.bin npx: uvx:black " +
			"go:example.com/other go:golang.org/x/toolset cargo:version brew:react pnpm:a@npm:b@workspace:*",
	} {
		for row := range strings.FieldsSeq(list) {
			manager, name, _ := strings.Cut(row, ":")
			if got := declares(ws.Root+"/web", manager, name); got != want {
				t.Errorf("%s: got %v", row, got)
			}
		}
	}
	if declares(ws.Root, "npm", "react") {
		t.Error("a package of a folder below counts")
	}
}
