package task

import (
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"toolgate/runtime/program"
	"toolgate/runtime/project"
	"toolgate/runtime/script"
	"toolgate/runtime/script/scripttest"
)

// A grammar maps a name to its alternatives, in which <name> is filled in again.
type grammar map[string][]string

var placeholder = regexp.MustCompile(`<[a-z]+>`)

func (g grammar) generate(r *rand.Rand, name string) string {
	choices := g[name]
	return placeholder.ReplaceAllStringFunc(choices[r.IntN(len(choices))], func(inner string) string {
		return g.generate(r, strings.Trim(inner, "<>"))
	})
}

// A variable refers only to those before it, since make refuses a cycle.
var makeGrammar = grammar{
	"call": {"<goal>", "<goal>", "<goal> A=<word>", "<goal> B=<word> <goal>", ""},
	"goal": {"a", "b", "c", "x.o", "y.o", "z.out", "d", "other"},
	"file": {"<body>", "<body>", "<body>", "<body>", ".RECIPEPREFIX = >\n<body>"},
	"body": {"<first>\n<second>\n<second>\n<third>\n<rules>\n<second>\n"},
	"word": {"one", "two.c", "lib/three.c", "four.h"},
	"list": {"<word>", "<word> <word>", "<word> <word> <word>"},
	"is":   {"=", ":=", "?=", "+=", "::="},
	"first": {
		"A <is> <list>", "A<is><list> # note", "export A <is> <list>", "override A = <list>", "A = <word> \\\n  <word>",
		"A := <word>\nA += <word>", "define A\n<list>\nendef", "A = <word>\ndefine A +=\n<word>\nendef", "A = <word>\nundefine A", "",
		"override A += <word>",
	},
	"second": {
		"B <is> <value>", "B <is> <value> <value>", "<if>\nB <is> <value>\nendif", "<if>\nB = <value>\nelse\nB = <value>\nendif",
		"<if>\nB = <word>\nelse <if>\nB := <value>\nendif", "$(eval B <is> <word>)", "define B :=\n<value>\nendef\nA = <word>",
	},
	"third": {"F = $(2) $(1)", "define F\n$1 $(A)\nendef", "F = $(if $(1),$(2),none)"},
	"if":    {"ifeq ($(A),<word>)", "ifneq ($(A),)", "ifdef A", "ifndef A", `ifeq "$(firstword $(A))" "one"`, "ifeq (,$(filter %.c,$(A)))"},
	"value": {
		"<word>", "$(A)", "${A}", "$A", "$(A:.c=.o)", "$(A:%.c=out/%.o)", "$(<each> $(A))", "$(<each> <list>)", "$(subst e,E,$(A))",
		"$(subst e,E,a,e)", "$(patsubst %.c,%.d,$(A))", "$(filter %.c one,$(A))", "$(filter-out %.c,$(A))", "$(addprefix -I,$(A))",
		"$(addsuffix .x,$(A))", "$(if $(A),yes,no,never)", "$(or $(A),<word>)", "$(and $(A),<word>)", "$(foreach v,$(A),[$v])",
		"$(findstring two,$(A))", "$(word 2,$(A))", "$(wordlist 2,3,$(A))", "$(wildcard *.in)", "$(if $(wildcard z.in),here)",
	},
	"each": {"strip", "sort", "dir", "notdir", "basename", "suffix", "firstword", "lastword", "words"},
	"rules": {
		"a: <needs>\n<recipe>\nb: <local>\nb: c\n<recipe>\nc: ; run <arg>\n<objects>\n%.out: %.in\n<recipe>\n<more>\n.DEFAULT:\n\trun default $@",
	},
	"needs":   {"", "b", "c b", "b | c", "x.o y.o", "c c z.out", "b\na: c"},
	"local":   {"B = <word>", "B += <word>", "A := <word>", "z.in"},
	"objects": {"x.o y.o: %.o: %.in\n<recipe>", "%.o: %.in\n<recipe>", "x.o y.o:\n<recipe>", "%.o: B = <word>\nx.o y.o: z.in\n<recipe>"},
	"more": {
		"d::\n<recipe>\nd::\n<recipe>", "define R\n$(1): c\n\trun $$@ $(2)\nendef\n$(eval $(call R,d,<word>))",
		"d:\n<if>\n<recipe>\nelse\n<recipe>\nendif", "d: z.in\nd: x.in\n<recipe>", ".PHONY: d\nd:\n\n# note\n<recipe>",
	},
	"recipe": {"\t<line>", "\t<line>\n\t<line>"},
	"line":   {"run <arg>", "@run <arg> <arg>", "-run <arg> \\\n\t  <arg>", "run $$HOME <arg> # note"},
	"arg":    {"<value>", "$(B)", "$(B)", "$@", "$<", "$^", "$(@F)", "$(<D)", "$(call F,<word>,<word>)", "$(MAKECMDGOALS)"},
}

var justGrammar = grammar{
	"call": {"", "a", "b", "b <word>", "c <word> <word>", "al", "v=<word> a", "d", "a d", "w=<word> b <word> a"},
	"file": {
		"v := <text>\n<export>w := <value>\nalias al := a\n\n" +
			"<attribute>a: <needs>\n<body>\n<attribute><quiet>b p=<default>:\n<body>    run {{p}}\n\n" +
			"c <rest>: (b <value>)\n    run {{ r }}\n<body>\n<systems>",
	},
	"word":      {"one", "two", "lib/three.c"},
	"text":      {`"<word>"`, "'<word>'"},
	"export":    {"", "export "},
	"quiet":     {"", "@"},
	"attribute": {"", "", "[private]\n", "# note: this\n", "[group('x')]\n[no-cd]\n", "[doc('the default script')]\n"},
	"needs":     {"", "b", "(b <text>)", "d && b", "(c <text> <text>) d", "b \\\n  d"},
	"default":   {"<text>", "v", "(v + <text>)"},
	"rest":      {"+r", "*r", "+r='none'", "q *r"},
	"value": {
		"<text>", "v", "v + <text>", "v / <text>", "(v + <text>)", "env('UNSET', <text>)", "(\n  v +\n  <text>\n)",
		"if v == <text> { <text> } else { v }", "if v != <text> { <text> } else if v == 'one' { 'b' } else { 'c' }",
	},
	"systems": {"d:\n<body>", "[unix]\nd:\n<body>\n[windows]\nd:\n    other\n", "[linux]\nd:\n<body>\n[macos]\nd:\n<body>"},
	"body":    {"    <line>\n", "    <line>\n\n    <line>\n"},
	"line":    {"run {{v}}", "@run {{ w }} {{v}}", "-run {{ v + <text> }}", "run a \\\n      {{w}}", "run {{{{v}} {{w}}", "run $HOME"},
}

// Every command that the real program would run is among the steps. Neither runs any: both only print them.
func TestRecipesAsTheRealProgramsReadThem(t *testing.T) {
	for _, runner := range []struct {
		name, file, dryRun string
		grammar
	}{{"make", "Makefile", "-nrs", makeGrammar}, {"just", "justfile", "--dry-run", justGrammar}} {
		t.Run(runner.name, func(t *testing.T) {
			isRequired := os.Getenv("TOOLGATE_REQUIRE_ALL") != ""
			if _, err := exec.LookPath(runner.name); err != nil && !isRequired {
				t.Skip(err)
			}
			const rounds = 150
			compared := 0
			for seed := range uint64(rounds) {
				r := rand.New(rand.NewPCG(seed, 0))
				text, words := runner.generate(r, "file"), strings.Fields(runner.name+" "+runner.generate(r, "call"))
				if strings.HasPrefix(text, ".RECIPEPREFIX") {
					text = strings.ReplaceAll(text, "\n\t", "\n>")
				}
				ws := scripttest.Project(t, map[string]string{runner.file: text, "x.in": "", "y.in": "", "z.in": ""})
				cmd := exec.Command(runner.name, append([]string{runner.dryRun}, words[1:]...)...)
				cmd.Dir, cmd.Env = ws.Root, []string{"PATH=" + os.Getenv("PATH")}
				printed, err := cmd.CombinedOutput()
				if err != nil {
					t.Fatalf("%s: %v\n%s\n%s", words, err, printed, text)
				}
				var ours []string
				call := Call{new(program.Parse(words[0], words)), words, ws.Root, func(string) (string, bool) { return "", false }}
				for _, step := range allSteps(Read(call, &project.Disk{Workspace: ws})) {
					ours = append(ours, commandLines(step.Text)...)
				}
				for _, command := range commandLines(string(printed)) {
					if compared++; !slices.ContainsFunc(ours, func(step string) bool { return covers(step, command) }) {
						t.Fatalf("seed %d: %s runs %q, which is not among %q\n%s", seed, words, command, ours, text)
					}
				}
			}
			if t.Log(compared, "commands"); compared < rounds {
				t.Error("too few commands were compared")
			}
		})
	}
}

// commandLines returns the lines of a text, with continued ones joined and one space between words.
func commandLines(text string) (lines []string) {
	for line := range strings.Lines(strings.ReplaceAll(text, "\\\n", " ")) {
		lines = append(lines, strings.Join(strings.Fields(line), " "))
	}
	return lines
}

func allSteps(r script.Reading) []script.Step {
	for _, gap := range r.Gaps {
		r.Steps = append(r.Steps, gap.Steps...)
	}
	return r.Steps
}

// covers reports whether a step is a command, but for its holes, each of which may be nothing.
func covers(step, command string) bool {
	return fits(strings.ReplaceAll(step, " ", ""), strings.ReplaceAll(command, " ", ""))
}
