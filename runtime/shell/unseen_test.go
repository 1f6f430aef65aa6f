package shell_test

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"toolgate/runtime/op"
)

// lexical mixes what shells and parsers disagree on. Each <m> becomes `m N`, which logs N. The only other programs
// within reach are cat and bash, and nothing is redirected to a file, so no reading of a script can do harm.
var lexical = map[string][]string{
	"list": {"<step>", "<step>", "<step>; <list>", "<step>\n<list>", "<step> && <list>", "<step> <comment>\n<list>", "<step> | <list>"},
	"step": {
		"<m>", "echo <word> <word>", "echo <word>", "echo <word> \\\n<word>", "x=<word>", ": <word>", "<document>", "<document>",
		"( <list>\n)", "{ <list>\n}", "if <list>\nthen <list>\nfi", "case <word> in <word>) <list>\n;; *) <list>\nesac",
		"[[ <word> == <word> ]]",
		"eval <word>", "eval '<raw>'", "bash -c \"<raw>\"", "echo <flag>'<escaped>' | bash", "printf '<escaped>' | bash", "(( <raw> ))",
		"printf '<format>' '<escaped>' '<escaped>' | bash", "for x in <word>; do <list>\ndone", "y=(<word> <comment>\n<word>)",
		"[[ a =~ <word> ]]",
		"echo \"$(cat <open>\n<body>\n<body>\nE\n)\"", "x=$(cat <open>\n<body>\n<body>\nE\n)", "x=<word>; echo $((x)) ${!x}", "y[<raw>]=a",
		"for ((<raw>; 0; )); do :; done", "[[ <word> -eq 1 ]]", "f() { <list>\n}; f", "alias q=<word>\nq <word>", "cat <<<<word>",
	},
	"comment": {"# <raw>", "# c \\", "# c \\\\", "#'", "# \"", "# )", "# `", "# <open>"},
	"word": {
		"a", "<part>", "<part>", "<part><part>", "'<raw>'", "\"<quoted>\"", "\"<quoted><quoted>\"", "$'<raw>'", "$\"<quoted>\"",
		"a<junk>", "@(<word>)",
	},
	"part": {
		"$(<list>\n)", "$(<step>)", "`<step>`", "`<raw>`", "${<name><operator><word>}", "${<name><operator><raw>}", "$x",
		"$((<raw>))", "$[<raw>]",
		"${y[<raw>]}", "\\<junk>", "$\\\n(<m>)", "$\\\n{u:-<word>}",
	},
	"quoted":   {"a", "<part>", "<part>", "'<part>'", "<junk>", "\\<part>", "<raw>"},
	"name":     {"u", "u", "HOME", "x"},
	"operator": {":-", ":-", "-", ":=", ":+", "#", "%", "/a/", "/", ":", "^"},
	"document": {"cat <open>\n<body>\n<end>\n:", "cat <open>\n<body>\n<end>\n<body>\nE\n:", "bash <open>\n<body>\nE\n:",
		"cat <open> <<F <comment>\n<body>\nE\n<body>\nF\n:"},
	"open": {"<<E", "<<E", "<<'E'", "<<\"E\"", "<<\\E", "<<-E", "<<-'E'", "<<E''", "<< E", "<<$'E'", "<<E\\\n", "<<\"\\E\""},
	"body": {"<raw>", "<m>", "a\\", "a\\\\", ")", "(", "'", "\"", "`<m>`", "$(<m>)", "\\", "<quoted>", "<body>\n<body>",
		"\t<raw>", "E\\"},
	"end": {"E", "E", "E", "\tE", "E ", "E)", "\\\nE", "\\E", "$E", "E`"},
	"raw": {"<m>", "<junk>", "<junk><raw>", "<raw><junk>", "$(<m>)", "`<m>`", "; <m>;", "\n<m>\n", "echo <junk>; <m>; <junk>", "a"},
	"junk": {
		"'", "\"", "\\'", "\\\"", "`", "\\`", "\\", "\\\\", "\\\n", "\\\\\n", "\n", " ", "#", " #", "(", ")", "{", "}", "$", "\\$",
		";", "E", "\nE\n", "]", "!",
	},
	"flag":   {"", "-e ", "-n ", "-ne ", "-E "},
	"format": {"%s\\n", "%b;", "%s%s", "%c%s\\n", "%.1s %s", "%2s", "%q\\n", "\\155 %s", "%%;%b"},
	"escaped": {"<m>", "\\x6d <n>", "\\155 <n>", "\\0155 <n>", "\\u006d <n>", ":\\n<m>", ":\\x3b<m>", "#\\n<m>", "#\\\\n<m>", "m",
		" <n>", ": \\c'", ": \\\\\\n<m>"},
	"m": {"m <n>"},
	"n": {"§ "},
}

// TestNoCommandRunsUnseen holds that each m that a real shell runs was seen, unless the line asks.
func TestNoCommandRunsUnseen(t *testing.T) {
	inRealShells(t, func(t *testing.T, run realShell) {
		ws := workspace(t)
		must(t, os.WriteFile(ws.Home+"/m", []byte("#!/bin/sh\necho \"$1\" >>\"$LOG\"\n"), 0o755))
		for _, name := range []string{"bash", "cat"} {
			file, err := exec.LookPath(name)
			must(t, err)
			must(t, os.Symlink(file, ws.Home+"/"+name))
		}
		var asked, marks uint64
		for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
			random := rand.New(rand.NewPCG(seed, 1))
			text := lexicalScript(random)
			script := analyze(ws, text)
			for ; len(script.Doubts) > 0; script = analyze(ws, text) {
				text, asked = lexicalScript(random), asked+1
			}
			log := ws.Home + "/log" + strconv.FormatUint(seed, 10)
			must(t, os.WriteFile(log, nil, 0o644))
			run(t, text, ws.Cwd, map[string]string{"HOME": ws.Home, "PATH": ws.Home, "LOG": log})
			ran, err := os.ReadFile(log)
			must(t, err)
			for _, mark := range slices.Compact(markLine.FindAllString(string(ran), -1)) {
				if marks++; !sees(script, mark) {
					t.Errorf("seed %d: m %s ran unseen in %q", seed, mark, text)
				}
			}
		}
		t.Logf("%d scripts ran %d commands; %d more would ask", *seeds, marks, asked)
		if marks < *seeds {
			t.Error("too few commands were put to the test")
		}
	})
}

var markLine = regexp.MustCompile(`(?m)^\d+$`)

// lexicalScript numbers the marks of a script from the grammar, and may put junk anywhere in it.
func lexicalScript(random *rand.Rand) string {
	text := generate(random, lexical, "<list>\n<m>", 0)
	for range random.IntN(3) {
		if at := random.IntN(len(text)); utf8.RuneStart(text[at]) {
			text = text[:at] + generate(random, lexical, "<junk>", 0) + text[at:]
		}
	}
	for n := 10; strings.Contains(text, "§"); n++ {
		text = strings.Replace(text, "§", strconv.Itoa(n), 1)
	}
	return text
}

func sees(script *op.Script, mark string) bool {
	for c := range op.All(script.Commands) {
		if c.Name() == "m" && len(c.Words) > 1 && (c.Words[1] == mark || strings.Contains(c.Words[1], "\x00")) {
			return true
		}
	}
	return false
}
