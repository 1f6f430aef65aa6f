package runtime_test

import (
	"os"
	"strings"
	"testing"
)

func TestScriptsThatTheLineAddsToAPackage(t *testing.T) {
	ws := workspace(t, `package.json = {"workspaces": ["apps/*"], "scripts": {"ok": "tsc && $TOOL > $OUT"}}`,
		`apps/api/package.json = {"name": "api"}`)
	verdicts{
		allow: {
			"npm pkg set scripts.new=x", "npm pkg set scripts.new=x && npm run ok", "npm pkg set config.new=x && npm run new",
			"npm pkg set scripts.new=x -w api && npm run new", "npm pkg set scripts.new=tsc && npm run new && npm run ok", "npm run new",
		},
		confirm: {`npm pkg set scripts.new="$CMD" && npm run new`},
		deny: {
			"npm pkg set scripts.new=x && npm run new", "pnpm pkg set a=b 'scripts[a.b]=x'; pnpm a.b", "npm pkg set scripts.preok=x; npm run ok",
			`npm pkg set --json scripts='{"new": "x"}'; npm run new`, "npm pkg set scripts.new=x -w api && cd apps/api && npm run new",
			"bun pm pkg set scripts.new=x; bun run new", "cd ~ && npm init -y && npm pkg set scripts.new=x && npm run new",
		},
	}.check(t, gateOf(t, ws, files{policy: forbidsX}))
}

func TestAFileThatTheLineWritesIsNoBundleAndNoDependency(t *testing.T) {
	padding := strings.Repeat("a();\n", 60_000)
	ws := workspace(t, "bundle.js = "+padding, "small.js = a()", "ok.sh = tsc\n", "node_modules/.bin/tool = tsc")
	must(t, os.WriteFile(ws.Root+"/huge.js", []byte(strings.Repeat("a();\n", 1<<20)), 0o644))
	verdicts{
		allow: {"node bundle.js", "esbuild a.ts --outfile=bundle.js && node bundle.js"},
		confirm: {
			"cat > a.js <<'E'\n" + padding + "E\nnode a.js", "echo 'a()' >> bundle.js; node bundle.js", "cat bundle.js >> small.js; node small.js",
			"echo 'a()' > a.js; cat huge.js >> a.js; node a.js", `echo '"$TOOL"' > new.sh; cat ok.sh >> new.sh; sh new.sh`,
			"python -c '" + padding + "'", "node -e '" + padding + "'", "mongosh --eval '" + padding + "'", cell("py", padding),
		},
		deny: {"echo x > venv/new.sh; sh venv/new.sh", "echo x > node_modules/.bin/tool; node_modules/.bin/tool"},
	}.check(t, gateOf(t, ws, files{policy: forbidsX}))
}

func TestRecipesThatDependOnACommandsOutput(t *testing.T) {
	ws := workspace(t, "Makefile = DIR = keep\nifeq ($(shell uname),Plan9)\nDIR = a\nOUT = b\nendif\nclean:\n\trm $(DIR)\n"+
		"out:\n\trm -rf $(OUT)/*\n",
		"eager/justfile = unused := `x`\na:\n  tsc\n", "lazy/justfile = set lazy\nunused := `x`\na:\n  tsc\n")
	verdicts{
		allow: {"make out", "cd lazy && just"},
		deny:  {"make clean", "cd eager && just"},
	}.check(t, gateOf(t, ws, files{policy: forbidsX}))
}
