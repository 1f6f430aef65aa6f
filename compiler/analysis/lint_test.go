package analysis

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"toolgate/bundle"
	"toolgate/compiler"
)

// lintCases are policies that draw exactly one warning, which holds the text.
var lintCases = []struct{ policy, want string }{
	{policy("terminal", deny(`^git\b`), allow(`^git status\b`)),
		`never decides anything: stricter lists match all that it does; "git status" gets deny from line 1`},
	{policy("terminal", deny(`^git push\b`), confirm(`^git pull\b`), allow(`^git pu(sh|ll)\b`)), "never decides"},
	{policy("terminal", deny(`\bcurl\b`), confirm(`curl .*\bexample\b`, `^curl\b.*-T`)), "never decides"},
	{policy("write_file", confirm(`{"scope": "outside"}`), allow(`{"pattern": "^/tmp/", "scope": "outside"}`)), `"/tmp/x" gets confirm`},
	{policy("terminal", deny(`^(?=git\b)(?=npm\b)`)), "matches nothing"},
	{policy("terminal", deny(`{"pattern": "^[ab]$", "unless": "^\\w$"}`)), `"unless" takes away`},

	{policy("terminal", allow(`.*`)), `matches everything, so it allows "anything"`},
	{policy("terminal", allow(`^ls\b|`)), "matches everything"},
	{policy("read_file", allow(`(src)?`)), "matches everything"},
	{policy("terminal", allow(`^bash\b`)), `allows "bash -c any-command"`},
	{policy("terminal", allow(`^(ls|env)(\s|$)`)), `allows "env any-command"`},
	{policy("terminal", allow(`^timeout \d+ `)), `allows "timeout 5 any-command"`},
	{policy("terminal", allow(`^uv run\b`)), `allows "uv run any-command"`},
	{policy("terminal", allow(`^find\b`), deny(`-exec\b`)), `allows "find . -execdir any-command {} +"`},
	{policy("terminal", allow(`^ls`)), `allows "lsof"`},
	{policy("terminal", allow(`^ls\s*`)), `allows "lsof"`},
	{policy("terminal", allow(`^ls.*`)), `allows "lsof"`},
	{policy("terminal", allow(`^(ls|ln)`), deny(`^lsof\b`)), `allows "lnx"`},
	{policy("terminal", allow(`^git\s+(status|diff)`)), `allows "git difftool"`},
	{policy("terminal", allow(`^(cat |wc)`)), `allows "wcx"`},
	{policy("terminal", allow(`git status\b`)), `allows "any-command git status"`},
	{policy("terminal", allow(`^ls\b|cat\b`)), `^ anchors only one side of |, so this rule allows "anything cat"`},
	{policy("write_file", allow(`^src/|docs/`)), `allows "anything/docs/x"`},
	{policy("write_file", allow(`\.md|^notes\.txt$`)), `$ anchors only one side of |, so this rule allows ".mdx"`},
	{policy("fetch", allow(`^https://github\.com`)), `allows "https://github.com.example.net"`},
	{policy("fetch", allow(`^https://github\.com\b`)), `allows "https://github.com.example.net"`},

	{policy("terminal", deny(`\<sudo\>`)), `\< is the character < here, not the start of a word as in Rust, so this rule misses "sudo"`},
	{policy("terminal", deny(`^sudo\>`)), `\> is the character >`},
	{policy("terminal", deny(`^[a-z&&[^b]]`)), "&& in a class"},
	{policy("terminal", deny(`git[^]*push[ ]`)), "[^] begins a class"},
	{policy("terminal", deny(`^git[:space:]push`)), `misses "git push"`},
	{policy("terminal", deny(`\bécole`)), "only ASCII"},
	{policy("terminal", deny(`^a{,3}$`)), "{,3} is plain text"},
	{policy("read_file", deny(`\.{pem,key}$`)), `misses ".key"`},
	{policy("read_file", deny(`^keys/*.pem`)), `/* means any number of slashes`},
	{policy("read_file", deny(`{"pattern": "^keys/", "unless": "public/*"}`)), `/* means any number of slashes`},
	{policy("read_file", deny(`\.env*`)), `matches ".en"`},
	{policy("terminal", allow(`^git *`)), `" *" means any number of spaces`},

	{policy("edit_file", deny(`\.env$`)), `".env" gets deny when edited, but allow when written whole`},
	{`{"default": "confirm"}`, "every read asks"},
	{`{}`, `with no "default"`},
}

func TestLint(t *testing.T) {
	for _, c := range lintCases {
		b := compile(t, c.policy)
		got := Lint(b, wrappers)
		if len(got) != 1 || !strings.Contains(got[0].Message, c.want) || len(b.Diagnostics) > 0 {
			t.Errorf("%s:\ngot  %v %v\nwant %s", c.policy, got, b.Diagnostics, c.want)
		} else if d := got[0]; d.Severity != bundle.Warning || d.Hint == "" || d.At.File == "" {
			t.Errorf("%s: incomplete warning %#v", c.policy, d)
		}
	}
}

func TestCarefulRulesDrawNoWarning(t *testing.T) {
	for _, text := range []string{
		policy("terminal", allow(
			`^git status\b`, `^(ls|cat)(\s|$)`, `^npm run (test|build)\b`, `^python -m pytest\b`, `^pwd$`, `^cargo\s`,
			`^node (--version|-v)$`, `^make test.*`, `^npm run test:`, `^ls -[a-z]+`, `^cat src/`, `^ls *$`, `^ls\b|^wc\b`,
			`^(?!.*--force)git push\b`, `^(\w+=\S+ )*go test\b`, `^bash scripts/check\.sh$`, `^python [a-z]+\.py$`)),
		policy("terminal", allow(`^`)),
		policy("terminal", allow(`^env\b`), confirm(`^env .`)),
		policy("terminal", allow(`^git\b`), confirm(`^git push\b`), deny(`^git push .*--force`)),
		policy("terminal", deny(`\|\s*sh\b`, `\bsh\b`), confirm(`^tee\b`)),
		policy("terminal", deny(`\bsh\b`), confirm(`\| sh\b`)), // only the second sees pipelines
		policy("terminal", deny(`rm -rf /\*`, `2\>`, `\> */dev/sd`, `[;&&|]`, `[[:space:]]-f\z`, `\Q*.{a,b}\E`, `a.{200}b`, `\Bx\C`,
			`x{1,3}`, `\\<a`)),
		policy("write_file", allow(`^docs/|\.md$`, `{"scope": "inside"}`, `{"pattern": ".*", "scope": "inside"}`, `^/tmp/`)),
		policy("write_file", deny(`^keys$`), confirm(`^(keys|certs/)$`)), // a directory operand has a final slash
		policy("read_file", deny(`^secrets/$`, `~$`, `^ssh://`, `{"pattern": "\\.env", "unless": "\\.example$"}`, `^a/*$`)),
		policy("grep", deny(`^\./`, `^~/`, `{"scope": "outside"}`)),
		policy("fetch", allow(`^https://github\.com(/|$)`, `^https://`, `^https*://[a-z]+\.go\.dev/`)),
		`{"default": "confirm", "tools": {"read_file": {"default": "allow"}}}`,
		`{"default": "allow", "tools": {"edit_file": {"always_deny": ["x"]}, "write_file": {}}}`,
	} {
		b := compile(t, text)
		if got := slices.Concat(b.Diagnostics, Inert(b), Lint(b, wrappers)); len(got) > 0 {
			t.Errorf("%s: %v", text, got)
		}
	}
}

func TestLintAcrossFiles(t *testing.T) {
	wide, narrow := policy("terminal", deny(`^git\b`)), policy("terminal", allow(`^git log\b`))
	if got := Lint(merge(t, narrow, wide, false), wrappers); len(got) > 0 {
		t.Errorf("a project that tightens: %v", got)
	}
	if got := Lint(merge(t, wide, narrow, true), wrappers); len(got) != 1 || !strings.Contains(got[0].Message, "from policy.json:1:") {
		t.Errorf("a project's rule under a global one: %v", got)
	}
	if got := Lint(merge(t, policy("terminal", allow(`^ls`)), narrow, true), wrappers); len(got) > 0 {
		t.Errorf("a rule that is replaced: %v", got)
	}
	tokens := compiler.Source{Path: "auto-mode.json", AutoMode: true, Data: []byte(`{"allow": ["git diff *", "ls", "env *"]}`)}
	if got := Lint(compileAll(t, tokens), wrappers); len(got) != 1 || !strings.Contains(got[0].Message, "env any-command") {
		t.Errorf("token rules: %v", got)
	}
}

func TestInert(t *testing.T) {
	for _, c := range []struct{ policy, message, hint string }{
		{policy("terminal", deny(`rm -rf $HOME`)), "matches nothing", `"\\$"`},
		{policy("terminal", deny(`curl.*^sh`)), "matches nothing", ""},
		{policy("terminal", deny(`^\b\.env`)), "matches nothing", ""},
		{policy("terminal", deny(`^(?!git)git push`)), "matches nothing", "lookahead"},
		{policy("terminal", deny(`{"pattern": "^git\\s+push\\b", "unless": "git"}`)), `"unless"`, ""},
		{policy("read_file", deny(`~/\.ssh`)), "no normalised path", "only after a leading ^"},
		{policy("read_file", deny(`^\$HOME/`)), "no normalised path", "variables"},
		{policy("read_file", deny(`^\./src`)), "no normalised path", "no ./"},
		{policy("read_file", deny(`^\.\./`)), "no normalised path", "outside"},
		{policy("read_file", allow(`^src/$`)), "no normalised path", "final slash"},
		{policy("find_path", deny(`^src/$`)), "no normalised path", "final slash"},
		{policy("write_file", deny(`{"pattern": "^/etc/", "scope": "inside"}`)), "path inside the project", "absolute"},
		{policy("write_file", deny(`{"pattern": "^src/", "scope": "outside"}`)), "path outside the project", "absolute"},
		{policy("terminal", confirm(`{"scope": "outside"}`)), "not paths", "scope"},
		{policy("mcp:a:b", confirm(`{"pattern": "x", "scope": "inside"}`)), "not paths", "scope"},
		{policy("eval", deny(`import os`)), "no input", "default"},
	} {
		b := compile(t, c.policy)
		got := Inert(b)
		if len(got) != 1 || got[0].Severity != bundle.Discard || got[0].At.Line == 0 ||
			!strings.Contains(got[0].Message, c.message) || !strings.Contains(got[0].Hint, c.hint) {
			t.Errorf("%s: %#v", c.policy, got)
		}
		if again := Lint(b, wrappers); len(again) > 0 {
			t.Errorf("%s: Lint repeats it: %v", c.policy, again)
		}
	}
}

func TestSamplesDrawNoWarning(t *testing.T) {
	files, _ := filepath.Glob("../../samples/*.json")
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		b := compileAll(t, compiler.Source{Path: file, Data: data, AutoMode: strings.Contains(filepath.Base(file), "auto-mode")})
		for _, d := range slices.Concat(Inert(b), Lint(b, wrappers)) {
			t.Error(d)
		}
	}
}
