package tree_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/valyala/fastjson"

	"toolgate/bundle"
	"toolgate/runtime/host"
	"toolgate/runtime/op"
)

// shop has a committed secret, an ignored one, build output, and work that is not committed.
func shop(t *testing.T) *project {
	need(t, "git", "bash")
	p := newProject(t)
	p.write(".env = API_KEY=made-up", ".gitignore = .env\ndist\n*.log\nnode_modules", "config/secrets.yaml = password: made-up",
		"config/app.yaml",
		"src/a.ts = process.env.PORT // TODO", "src/old.js", "lib/b.ts", "lib/c.ts", "docs/guide.md", "template/.claude/settings.json = {}")
	p.run("git init -q && " + commitAll)
	p.write("dist/a.js", "run.log", "node_modules/x/.env = API_KEY=theirs", "lib/__pycache__/b.pyc", "src/new.ts",
		"docs/guide.md = changed")
	return p
}

func TestSearches(t *testing.T) {
	verdicts{
		bundle.Allow: {
			"grep -rn TODO .", "grep -r 'process.env' .", "grep -rl API_KEY .", "grep -rc API_KEY", "grep -r API_KEY src", "grep -rw KEY .",
			"grep -r --include='*.ts' API_KEY .", "grep -r --exclude=.env API_KEY .", "grep -r --exclude-dir=config password .",
			`grep -r 'foo\|bar' .`, "grep -r 'API_KEY|foo' .", "grep -r theirs .", "rg API_KEY", "rg --hidden API_KEY", "rg -u API_KEY",
			"rg -t ts password", "rg password -g '!config'", "rg -S Password", "ls | rg password", "rg --files", "rg --json TODO",
			"git grep API_KEY",
			"git grep password -- '*.ts'", "git grep password -- ':!config'", "ag API_KEY", "find . -type f | xargs grep TODO",
			`find . -type f -exec grep -l API_KEY {} \;`, "grep -r '(?<=a)b' -P src",
		},
		bundle.Confirm: {
			"grep -r API_KEY .", "grep -ri api_key", "grep -rE 'foo|API_KEY' .", `grep -r 'foo\|API_KEY' .`, "grep -rv TODO .",
			"grep -r '' .",
			`grep -r "$WORD" .`, "grep -r -f words.txt .", "grep -rP '(?<=a)b' .", "grep -d recurse API_KEY .", "grep -r --frobnicate x .",
			"grep -r --include='*.ts' --include='.e*' API_KEY .", "cd src && grep -r API_KEY ..", "grep --recurs API_KEY .",
			"rg password", "rg -uu API_KEY", "rg -g .env API_KEY", "rg -t yaml password", "rg -S password", "rg --passthru x",
			"rg -l --json password",
			"rm .gitignore; rg --hidden API_KEY", "git grep password", "git grep --no-index API_KEY", "git grep x main", "ag -u API_KEY",
			"find . -type f | xargs grep API_KEY", `grep -r API_KEY "$(git rev-parse --show-toplevel)"`, "ls -A | xargs grep -r API_KEY",
		},
	}.check(t, shop(t).gate(baseline))
}

func TestASearchOfSourceCodeLooksOnlyWhereThatMayBeGuarded(t *testing.T) {
	p := shop(t)
	p.write(".aws/login.py = API_KEY = 1", "lib/.env.local = TOKEN=made-up")
	verdicts{
		bundle.Allow: {"grep -r --include='*.py' TOKEN .", "rg -uu -g '*.{py,ts}' TOKEN"},
		bundle.Confirm: {
			"grep -r --include='*.py' API_KEY .", "grep -r --exclude=x --include='*.py' TOKEN .", "rg -uu -g '*.{py,local}' TOKEN",
			"grep -r --include='*.py' --include='*.l*' TOKEN .", "rg -uu -tpy -g '.env*' TOKEN",
		},
	}.check(t, p.gate(baseline))
	denies := p.gate(`{"default": "allow", "tools": {"read_file": {"always_deny": ["a\\.ts$"]}}}`)
	verdicts{bundle.Deny: {"grep -r --include='*.ts' TODO ."}}.check(t, denies)

	p.write("deploy/.aws/keys.go = SECRET_KEY = 1")
	const nested = "grep -r --include='*.go' SECRET_KEY ."
	denies = p.gate(`{"extends": ["toolgate:baseline"], "tools": {"read_file": {"always_deny": ["\\.aws/"]}}}`)
	verdicts{bundle.Deny: {nested, "rg --hidden -tgo SECRET_KEY"}}.check(t, denies)
	verdicts{bundle.Confirm: {nested}, bundle.Allow: {"grep -r --include='*.go' TODO ."}}.check(t, p.gate(baseline))
}

func TestRipgrepsOwnOptions(t *testing.T) {
	p := shop(t)
	p.write("../.ripgreprc = # mine\n--hidden\n--no-ignore")
	verdicts{
		bundle.Allow: {"RIPGREP_CONFIG_PATH=~/.ripgreprc rg TODO", "RIPGREP_CONFIG_PATH=~/.ripgreprc rg --no-config API_KEY"},
		bundle.Confirm: {
			"RIPGREP_CONFIG_PATH=~/.ripgreprc rg API_KEY", "export RIPGREP_CONFIG_PATH=~/.ripgreprc; rg API_KEY",
		},
	}.check(t, p.gate(`{"default": "allow", "effects": {"read_secret": "confirm"}}`))
}

func TestAHostsOwnSearch(t *testing.T) {
	g := shop(t).gate(baseline)
	for input, want := range map[string]bundle.Mode{
		`{"pattern": "API_KEY"}`:                                    bundle.Allow,
		`{"pattern": "API_KEY", "path": "**/*"}`:                    bundle.Allow,
		`{"pattern": "TODO", "gitignore": false}`:                   bundle.Allow,
		`{"pattern": "connect("}`:                                   bundle.Allow,
		`{"pattern": "PASSWORD"}`:                                   bundle.Allow,
		`{"pattern": "password", "path": "**/*.ts"}`:                bundle.Allow,
		`{"pattern": "PASSWORD", "case": false}`:                    bundle.Confirm,
		`{"pattern": "password", "path": "src; config"}`:            bundle.Confirm,
		`{"pattern": "password", "path": "*.yaml"}`:                 bundle.Confirm,
		`{"pattern": "API_KEY", "gitignore": false}`:                bundle.Confirm,
		`{"pattern": "made-up\\n", "path": "config", "case": true}`: bundle.Confirm,
	} {
		if v := g.Decide(host.Call{Tool: "grep", Input: fastjson.MustParse(input)}); v.Mode != want {
			t.Errorf("%s: got %s, want %s%s", input, v.Mode, want, why(v))
		}
	}
}

func TestListings(t *testing.T) {
	verdicts{
		bundle.Allow: {
			"find . -name '*.ts' | xargs cat", "find . -name '*.ts' -print0 | sort -z | xargs -0 sed -i s/a/b/", "cat $(ls)",
			"ls -A | grep -v env | xargs cat", "find . -type f ! -name '.env' ! -path './config/*' ! -path './.git/*' -exec cat {} +",
			"find . -name config -prune -o -name '*.yaml' -print | xargs cat", "git ls-files '*.ts' | xargs sed -i s/a/b/",
			"git diff --name-only | xargs sed -i s/a/b/", "grep -rl TODO . | xargs sed -i s/a/b/", "rg -l PORT | head -3 | xargs cat",
			`for f in $(find src -name '*.js'); do mv "$f" "${f%.js}.ts"; done`,
			`find src -type f | while read -r f; do cp "$f" "$f.bak"; done`,
			`find src -type f | xargs -I{} sh -c 'echo {}; head -1 {}'`, `find src -exec sh -c 'touch "$1"' _ {} \;`,
			`files=$(find lib -name '*.ts'); echo "$files" | xargs touch`, "find . -name '*.ts' -exec cp {} /tmp/ ';'",
			"fd -e ts . src -x cat", "find . -name __pycache__ -exec rm -rf {} +",
			"find . -name '*.log' -delete", "find . -name node_modules -prune -exec rm -rf {} +", "find . -type d -empty -delete",
			"find lib -name '*.ts' | xargs dirname | sort -u | xargs -I{} touch {}/index.ts", "find . -name '.env*' | xargs ls -l",
			"ls *.log | xargs rm", "cat $(echo $FILES | sort)",
			`find src -name '*.js' -exec sh -c 'mv "$1" "${1%.js}.ts"' _ {} \;`, "find lib -mtime +9 | xargs rm",
			"find lib -name '*.pyc' > /tmp/names; sort < /tmp/names | xargs rm",
			`cat "$(cd "$(dirname config/app.yaml)/.." && pwd)/src/a.ts"`,
		},
		bundle.Confirm: {
			"find . -name '.e*' | xargs cat", "find . -type f -exec cat {} +", "cat $(ls -A | grep env)", "cat `ls -a`",
			"cat $(realpath .env)",
			"git ls-files | xargs cat", "git ls-files -o | xargs head", "cat $(grep -rl API_KEY .)", "rg --files | xargs cat",
			`for f in $(ls config); do cat "config/$f"; done`, `while IFS= read -r f; do cat < "$f"; done < <(find . -mtime -1)`,
			`find . -name '.e*' | xargs -I{} sh -c 'cat {}'`, `find . -name '.e*' -exec sh -c 'cat "$1"' _ {} \;`, "fd -u env -x cat",
			`mapfile -t all < <(find config); cat "${all[@]}"`, "find . -name '.e*' | sed 's,^./,,' | xargs cat",
			"(cd . && ls -A) | xargs cat",
			`cat "$(cd "$(dirname config/app.yaml)" >/dev/null && pwd -P)/secrets.yaml"`, "find ~ -atime +9 -exec rm -rf {} +",
			"ls -A > /tmp/names; xargs cat < /tmp/names", "find . -name '.e*' > l && cat $(cat l)", "ls -A | parallel cat",
			"parallel cat ::: .e*", "parallel cat ::: $(ls -A)",
			"ls -A | xargs frobnicate", "fd -e ts -x cat", "ls -t dist/* | awk 'NR > 5' | xargs rm",
			`rm -rf "$(cd none && pwd)"/*`, `rm -rf "$(realpath none/x)"/*`,
			"find . -name '.e*' -delete", "find . -name '*.ts' -delete", "find . -name '*.md' | xargs rm", "find . -not -name .git -delete",
			"find . -type f -exec rm {} +", "ls | xargs rm -rf", "find . -name '*.json' -exec sed -i s/a/b/ {} +",
			"find /opt/none -name '*.log' | xargs rm", `rm -rf "$(ls -d none*)"/*`,
			`find . -name 'c*' -type d | while read d; do cat "$d"/*; done`,
			"find . -frobnicate 1 -name '*.ts' | xargs cat", "find . -name '*.ts' -o -exec cat {} +",
			"find . -name '.e*' -execdir cat {} +",
		},
		bundle.Deny: {
			"find ~ -type f | xargs rm", "find ../.. -name me -exec rm -rf {} +", "find ~ -exec rm -rf {} +",
			`cd "$X"; find ~ -exec rm -rf {} +`, "find / -exec rm -rf {} +", "find / -delete",
		},
	}.check(t, shop(t).gate(baseline))
}

func TestCopies(t *testing.T) {
	verdicts{
		bundle.Allow: {
			"cp -r src /tmp/x", "cp -r node_modules /tmp/x", "tar czf /tmp/a.tgz src lib",
			"tar --exclude=.env --exclude=./config -czf /tmp/a.tgz .",
			"rsync -a --exclude .env --exclude config/ ./ /tmp/x/", "zip -r /tmp/a.zip . -x .env 'config/*'", "git add -A", "git add .",
			"find src | tar -cf /tmp/a.tar -T -",
			"git commit -am x", "mv config settings", "mv template skeleton", "rsync -a --delete src/ lib/",
		},
		bundle.Confirm: {
			"cp -r . /tmp/x", "cp -a config /tmp/x", "tar czf - . | base64", "tar -cf /tmp/a.tar --exclude=.env .",
			"tar -C config -cf /tmp/a.tar .",
			"rsync -a --include .env --exclude '*' . /tmp/x", "zip -r /tmp/a.zip . -x .env", "git add -f .", "mv config /tmp/x",
			"find . -type f | tar -cf /tmp/a.tar -T -", "ls -A | zip -@ /tmp/a.zip",
			"git clone ../up t && rsync -a --delete t/ src/",
			"cp -r template/. .", "rsync -a --delete lib/ src/", "diff -r config /tmp/x",
		},
	}.check(t, shop(t).gate(baseline))
}

func TestASecretThatIsNotIgnoredIsNotStaged(t *testing.T) {
	p := shop(t)
	p.write("lib/.env.local = KEY=made-up")
	verdicts{
		bundle.Allow: {
			"git add src", "git add src lib/missing.go", "git add -u", "git commit -am x", "git add -n .",
			"git add -- . ':!lib'", "cd src && git add .",
			"echo .env.local >> .gitignore && git add -A",
		},
		bundle.Confirm: {"git add .", "git add lib/.env.local", "git add lib", "git add src lib.txt lib lib/a", "cd src && git add -A",
			"git add '*.local'", "git -C lib add ."},
	}.check(t, p.gate(baseline))
}

func TestDeletes(t *testing.T) {
	p := shop(t)
	p.write("clone/a.txt", "data/.gitignore = *", "data/app.db")
	p.run("cd clone && git init -q && " + commitAll)
	verdicts{
		bundle.Allow: {
			"rm -rf lib", "rm -rf dist node_modules", "rm -rf lib/*", "rm src/new.ts", "rm -rf src/new.ts", "rm -rf missing",
			"mkdir out && touch out/a && rm -rf out", "rm -rf /tmp/none", "mv src/new.ts lib/ && rm -rf src", "git rm -r lib",
		},
		bundle.Confirm: {
			"rm -rf src", "rm -r docs", "rm -rf src/*", "cd src && rm -rf ./*", "rm -rf config", "rm -rf clone", "rimraf src",
			"rm -rf data", "find . -name '*.db' -delete",
			"mv src /tmp/old-src && rm -rf /tmp/old-src", "mv src/new.ts lib/ && rm -rf lib", "mv src/new.ts missing/; rm -rf src",
		},
	}.check(t, p.gate(baseline))
}

func TestAPromptNamesTheFilesAndNotWhatTheyHold(t *testing.T) {
	p := shop(t)
	p.write("src/x/1.ts", "src/x/2.ts", "src/z.ts")
	g := p.gate(baseline)
	for line, want := range map[string]string{
		"rm -rf src":        "it deletes 4 files that git cannot restore: src/new.ts, src/x/1.ts, src/x/2.ts, ...",
		"rm -rf docs":       "it deletes 1 file that git cannot restore: docs/guide.md",
		"grep -r API_KEY .": ".env",
	} {
		if v := decide(g, line); !strings.Contains(why(v), want) || strings.Contains(fmt.Sprintf("%+v %s", v, why(v)), "made-up") {
			t.Errorf("%s: got %s, want %s", line, why(v), want)
		}
	}
}

func TestPathRulesHoldBelowAFolder(t *testing.T) {
	p := shop(t)
	p.write("linked -> docs")
	verdicts{
		bundle.Allow:   {"grep -r TODO .", "rm -rf src", "cp -r src lib", "find . -name '*.ts' | xargs cat"},
		bundle.Confirm: {"find . -mtime -1 | xargs cat", `grep -r "$WORD" .`},
		bundle.Deny: {"grep -r changed .", "cp -r docs /tmp/x", "ls docs | xargs -I{} cat docs/{}", "rm -rf lib",
			"grep -R changed linked"},
	}.check(t, p.gate(`{"default": "allow", "tools": {"read_file": {"always_deny": ["guide"]},
		"delete_path": {"always_deny": ["^lib/b\\.ts$"]}}}`))
}

func TestThousandsOfNamesAreOnePrompt(t *testing.T) {
	p := newProject(t)
	for i := range 3000 {
		p.write(fmt.Sprintf("src/%d/%d.ts = a", i%30, i))
	}
	const each = `find . -name '*.ts' | while read f; do cat "$f" > "$f.bak"; done`
	verdicts{bundle.Allow: {each, "find . -type f | xargs sed -i s/a/b/", "cat $(find src)"}}.check(t, p.gate(baseline))
	g := p.gate(`{"default": "allow", "tools": {"read_file": {"always_confirm": ["\\.ts$"]}}}`)
	if v := decide(g, each); v.Mode != bundle.Confirm || len(v.Findings) > 3 {
		t.Errorf("got %s, with %d findings", v.Mode, len(v.Findings))
	}
}

func TestAWorktreeInAnIgnoredFolderIsWork(t *testing.T) {
	p := shop(t)
	p.run("git worktree add -q dist/clean && git worktree add -q dist/busy && echo draft > dist/busy/lib/new.ts")
	g := p.gate(`{"default": "allow", "effects": {"discard_work": "confirm"}}`)
	verdicts{bundle.Allow: {"rm -rf dist/clean"}, bundle.Confirm: {"rm -rf dist/busy", "rm -rf dist"}}.check(t, g)
}

func TestListingsMeetTheFloors(t *testing.T) {
	p := newProject(t)
	p.write(".omp/extensions/a.ts", ".omp/config.yml", "src/a.ts", "../.omp/agent/tool-permissions.json")
	verdicts{
		bundle.Allow: {"find src -name '*.ts' -delete", "find /usr -name '*.h' | xargs cat", `find "/tmp/$X" -name a -exec rm -r {} +`},
		bundle.Confirm: {
			"find . -name '*.yml' | xargs sed -i s/a/b/", "find . -name '.o*' -prune -exec rm -rf {} +", "find ~ -name 'tool*' -delete",
			`find "$X" -name a | xargs rm -rf`, "find / -name '*.json' -delete",
		},
	}.check(t, p.gate(`{"default": "allow"}`))
}

func TestASearchThatPrintsOnlyPlainSettings(t *testing.T) {
	p := shop(t)
	p.write(".env = \ufeffREDIS_HOST=localhost\r\nPORT=3000\r\n# was redis://:made-up@old\r\nAPI_KEY=made-up\r")
	verdicts{
		bundle.Allow: {"grep -rn REDIS .", "grep PORT .env", "rg -uu 'PORT|HOST'", "grep NONE .env", "find . -type f | xargs grep PORT"},
		bundle.Confirm: {
			"grep -ri redis .", "grep -r -A2 PORT .", "grep -3 PORT .env", "grep -v PORT .env", `grep "$X" .env`, "grep -z PORT .env",
			"rg --passthru PORT .env", "grep --frobnicate PORT .env", "cp ../other .env && grep PORT .env", "grep PORT .env; cat .env",
			"git grep PORT HEAD~1", "sed -i s/API_KEY/PORT/ .env && grep PORT .env",
		},
	}.check(t, p.gate(baseline))
	verdicts{bundle.Deny: {"grep -r PORT ."}}.check(t, p.gate(`{"default": "allow", "tools": {"read_file": {"always_deny": ["env$"]}}}`))
}

func TestRestoringWhatHasNotChanged(t *testing.T) {
	p := shop(t)
	p.write(".gitattributes = *.bat eol=crlf", "lib/run.bat = echo\r")
	p.run("git add .gitattributes lib/run.bat && git -c user.name=a -c user.email=a@example.com commit -qm bat")
	p.run("touch lib/run.bat; rm lib/c.ts; echo staged > src/old.js; git add src/old.js; rm -r template; echo new > template")
	verdicts{
		bundle.Allow: {
			"git restore src/a.ts", "git restore lib/run.bat", "git restore lib/c.ts", "git checkout -- lib", "git restore src",
			"git checkout HEAD -- src/a.ts", "git status; git restore lib/b.ts && git -C src restore a.ts", "git restore src/old.js",
		},
		bundle.Confirm: {
			"git restore docs/guide.md", "git restore .", "git restore src/a.ts docs", "git restore '*.md'", "git restore $F",
			"git checkout HEAD -- src/old.js", "git restore -SW src/old.js", "git checkout main -- src", "git checkout main -- src/new.ts",
			"git restore --staged src/old.js && git restore src/old.js", "git stash pop && git restore src/a.ts",
			"mv src/new.ts src/a.ts && git restore src", "git restore template", "GIT_WORK_TREE=../b git restore src/a.ts",
			"export GIT_WORK_TREE=../b; git restore src/a.ts", "sed -i s/a/b/ lib/b.ts; git restore lib",
		},
	}.check(t, p.gate(baseline))
}

func TestAllThatAListingOrACopyChangesIsReached(t *testing.T) {
	p := shop(t)
	g := p.gate(`{"default": "allow"}`)
	for line, want := range map[string]string{
		"find . -name '*.log' -delete":           "run.log",
		"git ls-files lib | xargs sed -i s/a/b/": "lib/b.ts lib/c.ts",
		"cp -r docs/. dist":                      "dist/guide.md",
		"find . | xargs cat":                     "",
	} {
		var got []string
		for c := range op.All(decide(g, line).Operations[0].Script.Commands) {
			for _, reach := range c.Reached {
				got = slices.AppendSeq(got, reach.Paths)
			}
		}
		slices.Sort(got)
		if names := strings.ReplaceAll(strings.Join(slices.Compact(got), " "), p.root+"/", ""); names != want {
			t.Errorf("%s: got %q, want %q", line, names, want)
		}
	}
}
