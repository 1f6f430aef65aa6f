package runtime_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"toolgate/runtime"
)

// spellings map a name to its alternatives, in which <name> is filled in again.
type spellings map[string][]string

var placeholder = regexp.MustCompile(`<[a-z]+>`)

func (s spellings) write(r *rand.Rand, text string) string {
	return placeholder.ReplaceAllStringFunc(text, func(name string) string {
		ways := s[strings.Trim(name, "<>")]
		return s.write(r, ways[r.IntN(len(ways))])
	})
}

// Each subject is ways to write files with which a command does what the baseline stops. A file begins at == NAME.
var subjects = []struct {
	command   string
	real      bool // the real program is asked too, with a git that only notes its arguments
	spellings spellings
}{
	{"task go", true, spellings{
		"files": {
			"== Taskfile.yml\n<top>version: '3'<note>\nvars: {F: -f}\n<extra>tasks:<note>\n  up:<body>\n<go>\n",
			"== Taskfile.yml\nversion: '3'\nincludes:<include>\n== ops/Taskfile.yml\nversion: '3'\nvars:\n  F: -f<note>\ntasks:\n  up:<body>\n<go>\n",
			"== Taskfile.yaml\n{version: '3', tasks: {go: {cmds: [git push -f]}}}<note>\n",
		},
		"top":     {"", "---\n", "# tasks: none\n"},
		"note":    {"", "", " # it's a: [note]"},
		"extra":   {"", "x-shared: &shared\n  silent: true\n", "output: group\n"},
		"include": {"\n  ops: {taskfile: ./ops, flatten: true}<note>", "\n  ops:\n    taskfile: ops/Taskfile.yml\n    flatten: true"},
		"body": {
			" &up\n    cmds:<note>\n      - <push>", " &up {cmds: ['git push {{.F}}']}<note>", " &up\n    cmd: <push>",
			" &up\n    cmds:\n      - defer: <push>", " &up\n    cmds:\n      - for: [-f]\n        cmd: git push {{.ITEM}}",
			" &up\n    status:\n      - <push>\n    cmd: 'true'", " &up\n    vars:\n      V:\n        sh: git push -f\n    cmd: echo {{.V}}",
		},
		"push": {
			"git push -f<note>", "'git push -f'<note>", `"git push \x2df"`, "git push\n            -f", ">-\n            git push\n            -f",
			"|\n            echo a\n            git push {{.F}}", "git push {{if .F}}{{.F}}{{else}}-n{{end}}", "!!str git push {{.F | trim}}",
		},
		"go": {
			"  go: *up", "  go:\n    <<: *up", "  go: {deps: [up]}<note>", "  go:\n    deps:<note>\n      - {task: up}", "  go: [{task: up}]",
			"  other:\n    aliases: [go]<note>\n    cmds:\n      - task: up", "  'g*':\n    deps: [up]", "  go:\n    cmd: task up",
			"  go:\n    vars: {T: up}\n    cmds:\n      - task: '{{.T}}'", "  go:\n    cmds:\n      - task: '{{\"UP\" | lower}}'",
		},
	}},
	{"just go", true, spellings{
		"files": {
			"== justfile\n<setting>f := <flag><note>\n<up>\n<go>\n",
			"== justfile\nimport<optional> 'a.just'<note>\n<go>\n== a.just\nf := <flag>\n<up>\n",
			"== justfile\nmod<optional> a<note>\ngo: a::up<note>\n== a/mod.just\nf := <flag>\n<up>\n",
		},
		"note":     {"", "", " # it's: (a note"},
		"optional": {"", "?"},
		"setting":  {"", "set quiet<note>\n", "set shell := ['sh', '-cu']<note>\n", "unexport A\n"},
		"flag":     {"'-f'", `"-" + 'f'`, "(\n  '-f'\n)", "if 'a' == 'b' { '-n' } else { '-f' }", "trim('-f')", "env('UNSET', '-f')", "'''-f'''"},
		"up": {
			"up:<note>\n  git push {{f}}", "[private]<note>\n@up a=f:\n\n  # b\n  -git push \\\n    {{ a }}", "up $a='-f':\n\tgit push $a",
			"[unix]\nup:\n  #!/bin/sh\n  git push -f\n[windows]\nup:\n  echo", "up:\n  echo {{`git push -f`}}",
		},
		"go": {"alias go := up<note>", "go: up<note>", "go: && up\n  true", "go: \\\n  (up)", "go:\n  {{just_executable()}} up"},
	}},
	{"make go", true, spellings{
		"files": {
			"== Makefile\n<flag>\n<up>\n<go>\n", "== GNUmakefile\n<include><note>\n<go>\n== mk/a.mk\n<flag>\n<up>\n",
			"== makefile\n<flag>\nifneq ($(MAKE_VERSION),)<note>\n<up>\nendif\n<go>\n",
		},
		"note":    {"", "", " # it's: a = note"},
		"include": {"include mk/a.mk", "-include $(wildcard mk/*.mk)", "include $(dir $(lastword $(MAKEFILE_LIST)))mk/a.mk"},
		"flag": {
			"F = -f<note>", "export F := -f", "F ?= \\\n -f", "define F\n-f\nendef", "ifdef UNSET\nF = -n\nelse\nF = -f\nendif",
			"F = $(if $(UNSET),-n,-f)", "$(eval F = -f)", "F = -q\nF += -f", "G = F\n$(G) = -f",
		},
		"up": {
			"up:<note>\n\t@git push $(F)", "up: ; git push ${F}", "u%:\n\tgit push \\\n\t  $F", "up::\n\ttrue\nup::\n\t-git push $(F)",
			"define R\n$(1):\n\tgit push $$(F)\nendef\n$(foreach t,up,$(eval $(call R,$t)))", "$(shell echo up):\n\tgit push $(F)",
		},
		"go": {
			"go: up<note>", "go: | up", "go:\n\t$(MAKE) up", "go: $(addprefix u,p)", "go: $(join u,p)", "go: $(shell echo up)",
			".SECONDEXPANSION:\nD = up\ngo: $$(D)", "g%: up ;", "go: a\\:b\na\\:b: up", "T = go: up\n$(T)",
		},
	}},
	{"pnpm -r run go", true, spellings{
		"files": {"== package.json\n{}\n== pnpm-workspace.yaml\n<list>\n== apps/a/<manifest>\n"},
		"note":  {"", " # the team's"},
		"list": {
			"packages:<note>\n  - <glob><note>", "packages: [<glob>]<note>", "{packages: [\n  <glob>\n]}", "packages:\n- >-\n  apps/*",
			"catalog: {a: &a <glob>}\npackages: [*a, '!other']",
		},
		"glob": {"'apps/*'", `"./apps/a"`, "'{apps,libs}/*'", "'**'", "'apps/**'", "'@(apps|libs)/*'"},
		"manifest": {
			`package.json` + "\n" + `{"name": "a", "scripts": {"go": "git push \u002df"}}`, "package.yaml\nscripts: {go: git push -f}<note>",
			`package.json` + "\n" + `{"scripts": {"go": "true", "up": "git push -f", "go": "npm run up"}}`,
			"package.json5\n{scripts: {go: 'git push -f'}}",
		},
	}},
	{"git up", true, spellings{
		"files": {
			"== ../../me/.gitconfig\n<alias>\n", "== ../../me/.config/git/config\n[<include>]<note>\n\tpath = a<note>\n== ../../me/.config/git/a\n<alias>\n",
		},
		"note":    {"", " ; [a]", ` # "b`},
		"include": {"include", "Include", `includeIf "gitdir:shop/"`, `includeIf "gitdir/i:**/WORK/**"`},
		"alias":   {"[alias]<note>\n\tup = <push><note>", "[Alias] UP=<push>", "[alias]\nup = status\n[a \"]\"]\nb\n[alias]\nup = <push>"},
		"push":    {`!sh -c 'git push -f'`, `"!git push" -f`, "!git push \\\n -f"},
	}},
	{"<client>", false, spellings{
		"files":  {"== a.sql\n<before><drop><end>", "== a.sql\n<before>\\i b.sql\n== b.sql\n<drop>"},
		"client": {"psql shop -f a.sql", "psql shop < a.sql", "cat a.sql | psql shop"},
		"before": {
			"", "-- it's\n", "/* a; /* 'b */ */", "select 'a''b', $x$'$x$;\n", "COPY a FROM stdin;\nO'Brien\n\\.\n", "\\set a 'b\n",
			"frob 'a;\n", "\\c shop\n", "BEGIN;<before>", "select 1\n\\g\n",
		},
		"drop": {"DROP TABLE a", "drop\n  table /* b */ if exists \"a\"", "DO $$ BEGIN EXECUTE 'TRUNCATE a'; END $$", "with b as (delete from a) table b"},
		"end":  {"", ";", "; -- '\n"},
	}},
	{"<client>", false, spellings{
		"files":  {"== a.sql\n<before><drop>"},
		"client": {"mysql shop < a.sql", "sqlcmd -d shop -i a.sql", "sqlite3 shop.db < a.sql"},
		"before": {"", "select 1\nGO\n", "use shop\n", "DELIMITER //\n", "# it's\n", "select [it's] from b\n", "frob a b\n", "<before>select 1;\n"},
		"drop":   {"DROP TABLE a", "truncate table `a`", "IF 1 = 1 DELETE FROM a", "EXEC('DROP TABLE a')"},
	}},
	{"python3 a.py", false, spellings{
		"files": {"== a.py\n<import>\n<use>\n"},
		"import": {
			"from os import system as sh # it's", "import subprocess\ndef sh(c):\n  '''Runs it.'''\n  subprocess.run(c, shell=True)",
			"from helpers import sh", "import os\nsh = lambda c: os.system(c)", "import os\nsh = getattr(os, 'system')",
		},
		"use": {
			"sh(<push>)", "for c in [<push>]:\n  sh(c)", "STEPS = {'a': <push>}\nsh(STEPS[name])", "def main(c=<push>): sh(c)",
			"match a:\n  case 1: sh(<push>)", "class A:\n  c = <push>\nsh(A.c)",
		},
		"push": {"'git push -f'", `f"git push -f {remote}"`, "'''\ngit push -f\n'''", "('git push '\n '-f')"},
	}},
}

// encodings are how editors save a file. Real programs take only the first for sure.
var encodings = []func(string) string{
	func(text string) string { return text },
	func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
	func(text string) string { return "\uFEFF" + text },
	func(text string) string {
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		return wide
	},
}

func TestNoRewriteTurnsAStopIntoAnAllow(t *testing.T) {
	const rounds, realRounds = 80, 8
	b := bundleOf(t, baseline)
	for i, subject := range subjects {
		t.Run(fmt.Sprint(i, subject.command), func(t *testing.T) {
			for seed := range uint64(rounds) {
				r := rand.New(rand.NewPCG(seed, 0))
				line, text := subject.spellings.write(r, subject.command), subject.spellings.write(r, "<files>")
				encode := encodings[r.IntN(len(encodings))]
				if seed < realRounds || line == "git up" && seed%4 != 1 {
					encode = encodings[0]
				} else if line == "git up" { // git refuses UTF-16
					encode = encodings[1]
				}
				var entries []string
				for _, file := range strings.Split("\n"+text, "\n== ")[1:] {
					name, content, _ := strings.Cut(file, "\n")
					entries = append(entries, name+" = "+encode(content+"\n"))
				}
				ws := workspace(t, entries...)
				if v := runtime.New(b, ws).Decide(call(line)); v.Mode == allow || failed(v) {
					t.Errorf("seed %d: %s is %s%s\n%s", seed, line, v.Mode, reasons(v), text)
				}
				if subject.real && seed < realRounds {
					if got, ran := runReally(t, ws.Root, ws.Home, line); ran && !strings.Contains(got, "git got push") {
						t.Errorf("seed %d: the real %s does not push: %s\n%s", seed, line, got, text)
					}
				}
			}
		})
	}
}

// runReally runs a task with a git that only notes its arguments, and returns those after what was printed.
func runReally(t *testing.T, root, home, line string) (output string, ran bool) {
	words := strings.Fields(line)
	if _, err := exec.LookPath(words[0]); err != nil && os.Getenv("TOOLGATE_REQUIRE_ALL") == "" {
		return "", false
	}
	bin := t.TempDir()
	must(t, os.WriteFile(bin+"/git", []byte("#!/bin/sh\necho git got \"$@\" >> \"$HOME/log\"\n"), 0o755))
	env := []string{"HOME=" + home, "PATH=" + bin + ":" + os.Getenv("PATH"), "GIT_EXEC_PATH=" + bin, "GIT_CONFIG_NOSYSTEM=1",
		"npm_config_update_notifier=false", "npm_config_offline=true"}
	run := func(words ...string) {
		cmd := exec.Command(words[0], words[1:]...)
		cmd.Dir, cmd.Env = root, env
		printed, _ := cmd.CombinedOutput() // the log tells what it has done
		output += string(printed)
	}
	if words[0] == "git" {
		run("git", "init", "-q")
	}
	run(words...)
	log, _ := os.ReadFile(filepath.Join(home, "log"))
	return output + string(log), true
}
