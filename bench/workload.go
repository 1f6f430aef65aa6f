package main

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
)

// A namer makes up words, the same ones in every run.
type namer struct{ *rand.Rand }

func newNamer(seed uint64) namer { return namer{rand.New(rand.NewPCG(seed, seed))} }

// fill puts a new word for each % in a text.
func (n namer) fill(text string) string {
	for strings.Contains(text, "%") {
		var word []byte
		for range 2 + n.IntN(2) {
			word = append(word, "bcdfghklmnprstvz"[n.IntN(16)], "aeiou"[n.IntN(5)])
		}
		text = strings.Replace(text, "%", string(word), 1)
	}
	return text
}

func generatedRules(n int) []byte {
	shapes := [][3]string{
		{"terminal", "always_allow", `^% (%|%)\b`},
		{"terminal", "always_allow", `^%\s+%(\s|$)`},
		{"terminal", "always_allow", `^git %(\s|$)`},
		{"terminal", "always_confirm", `^% .*--%`},
		{"terminal", "always_confirm", `^(?=[\s\S]*\b%\b)(?=[\s\S]*\b%\b)`},
		{"terminal", "always_deny", `\b%\s+%\b`},
		{"read_file", "always_deny", `(^|/)\.%(/|$)`},
		{"write_file", "always_confirm", `^%/%/`},
		{"edit_file", "always_confirm", `\.%$`},
		{"fetch", "always_allow", `^https://%\.example/`},
	}
	names, tools := newNamer(1), map[string]map[string][]string{}
	for i := range max(n, 0) {
		shape := shapes[i%len(shapes)]
		if tools[shape[0]] == nil {
			tools[shape[0]] = map[string][]string{}
		}
		tools[shape[0]][shape[1]] = append(tools[shape[0]][shape[1]], names.fill(shape[2]))
	}
	return must(json.Marshal(map[string]any{"default": "allow", "tools": tools}))
}

func generatedCalls() (calls [][]byte) {
	commands := []string{
		"git status --short",
		"git diff HEAD~1 -- internal/%/%.go | head -80",
		"go test -run Test% -count=1 ./internal/%/... 2>&1 | tail -30",
		`grep -rn "func %" --include='*.go' internal/% | head`,
		"cd web && npm run lint -- --fix",
		"ls -la internal/%",
		"sed -n '10,60p' internal/%/%.go",
		`find . -name '*_%.go' -not -path './vendor/*' | xargs wc -l`,
		"mkdir -p /tmp/% && cp testdata/%.json /tmp/%/",
		`for f in % % %; do echo "== $f"; cat "docs/$f.md"; done`,
		"git add -A && git commit -m \"$(cat <<'EOF'\nRename % to %\n\nThe old name said too little.\nEOF\n)\"",
		"gh pr view 12 --json title,body --jq .title",
		"make build > /tmp/%.log 2>&1 || tail /tmp/%.log",
		"git push origin %",
	}
	names := newNamer(2)
	for range 200 {
		for _, command := range commands {
			calls = append(calls, bashLine(names.fill(command)))
		}
		calls = append(calls,
			callLine("read", map[string]string{"path": names.fill("/usr/share/%/%.txt:1-80")}),
			callLine("grep", map[string]string{"pattern": names.fill("%"), "path": "internal"}),
			callLine("write", map[string]string{"path": names.fill("internal/%/%.go"),
				"content": strings.Repeat(names.fill("var % = %\n"), 40)}))
	}
	return calls
}

// largeCommand is 64 KB of ordinary steps.
func largeCommand() string {
	var line strings.Builder
	for names := newNamer(3); line.Len() < 64<<10; {
		line.WriteString(names.fill("go test -count=1 -run Test% ./internal/%/... && echo '% is done' && "))
	}
	return line.String() + "true"
}

// unanchoredRules is a policy whose rules may match anywhere in a command, which is the hardest kind to index.
func unanchoredRules(n int) []byte {
	names, patterns := newNamer(4), make([]string, n)
	for i := range patterns {
		patterns[i] = names.fill([]string{`\b%\s+%\b`, `% .*--%`, `%/%`}[i%3])
	}
	return must(json.Marshal(map[string]any{"default": "allow",
		"tools": map[string]any{"terminal": map[string]any{"always_deny": patterns}}}))
}

func assignments(n int) string {
	var line strings.Builder
	for i := range n {
		fmt.Fprintf(&line, "v%d=$v%d.x; ", i+1, i/2)
	}
	return "v0=a; " + line.String() + "echo $v1"
}

// generatedProject writes a repository with scripts, a secret that git ignores, and some number of committed files.
func generatedProject(dir string, files int) {
	names := newNamer(5)
	for name, text := range map[string]string{
		".gitignore": ".env\n*.log\n", ".env": "API_KEY=made-up\n", "Makefile": "build: lint\n\tgo build ./...\nlint:\n\tgo vet ./...\n",
		"web/package.json": `{"scripts": {"lint": "eslint src && tsc --noEmit"}, "devDependencies": {"eslint": "9", "typescript": "5"}}`,
	} {
		write(dir+"/"+name, []byte(text))
	}
	for folder := ""; files > 0; files-- {
		if folder == "" || files%20 == 0 {
			folder = fmt.Sprintf("%s/internal/part%d/%s/", dir, files/1000, names.fill("%"))
		}
		write(folder+names.fill("%_%.go"), []byte(strings.Repeat(names.fill("func %() { %() }\n"), 200)))
	}
	for _, args := range [][]string{{"init", "-q"}, {"add", "-A"}, {"commit", "-qm", "Start"}} {
		git := exec.Command("git", append([]string{"-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c",
			"gc.auto=0"}, args...)...)
		git.Dir, git.Env, git.Stderr = dir, []string{"PATH=" + os.Getenv("PATH")}, os.Stderr
		check(git.Run())
	}
}
