package runtime_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"toolgate/bundle"
	"toolgate/runtime"
	"toolgate/runtime/op"
)

// A project is some files, as workspace takes them, in which > at the start of a line is a tab.
type project []string

func (p project) gate(t *testing.T, b *bundle.Bundle) *runtime.Gate {
	entries := slices.Clone(p)
	for i := range entries {
		entries[i] = strings.ReplaceAll(entries[i], "\n>", "\n\t")
	}
	return runtime.New(b, workspace(t, entries...))
}

func bundleOf(t *testing.T, policy string) *bundle.Bundle {
	return gateOf(t, workspace(t), files{policy: policy}).Bundle
}

func TestWhatIsAtStakeIsFoundBehindEachConstruct(t *testing.T) {
	b := bundleOf(t, baseline)
	for _, c := range []struct {
		stops, passes string
		project
	}{
		{"make all", "make up-a", project{"Makefile = all: up-a up-b up-c up-d up-e up-dropdb\nup-%:\n>$* shop"}},
		{"make clean tool", "make clean", project{"Makefile = clean:\n>rm -f tool\ntool:\n>dropdb shop", "tool"}},
		{"make lint", "make ok", project{"Makefile = %: all-% ;\nall-lint:\n>dropdb shop\nall-ok:\n>tsc"}},
		{"make a", "make a RUN=echo", project{"Makefile = ifdef DRY\nRUN = echo\nendif\na:\n>$(RUN) dropdb shop"}},
		{"make a", "make b", project{"Makefile = ifdef DRY\nF += -n\nendif\nifdef B\nF += -f\nendif\na:\n>git push $(F)\nb:"}},
		{"make b", "make a", project{"Makefile = C = tsc\nb: C = dropdb\na b:\n>$(C) shop"}},
		{"make a", "make b", project{"Makefile = a: $(shell cat list)\nb: $(shell find . -name '*.c')\nc:\n>dropdb shop"}},
		{"make a.o", "make b", project{"Makefile = .c.o:\n>dropdb shop\nb:"}},
		{"make C=dropdb", "make", project{"Makefile = a:\n>$(MAKE) b\nC = tsc\nb:\n>$(C) shop"}},
		{"make", "", project{"Makefile = a:\n-include made.mk\nmade.mk:\n>dropdb shop"}},
		{"make a", "", project{"Makefile = load other.so\na:\nb:\n>dropdb shop"}},
		{"just a", "just b", project{"justfile = c := if os() == 'x' { 'tsc' } else { 'dropdb' }\na:\n  {{c}} shop\nb:"}},
		{"cd lib; just a", "", project{"justfile = a:\n  dropdb shop", "lib/justfile = set fallback\nb:"}},
		{"just a", "", project{"justfile = set shell := ['python3', '-c']\na:\n  import os; os.system('dropdb shop')"}},
		{"just a", "", project{"justfile = a:\n  #!/usr/bin/env ruby\n  system('dropdb shop')"}},
		{"task db:a", "task db:b", project{"Taskfile.yml = includes: {db: ./db}", "db/Taskfile.yml = tasks: {a: dropdb shop, b: tsc}"}},
		{"task a:shop", "task b", project{"Taskfile.yml = tasks: {'a:*': 'dropdb {{index .MATCH 0}}', b: tsc}"}},
		{"task a", "task b", project{"Taskfile.yml = tasks:\n a: [{task: b, vars: {C: dropdb}}]\n b: '{{.C | default \"tsc\"}} shop'"}},
		{"task a", "", project{"Taskfile.yml = tasks:\n a: '{{if .B}}echo{{else}}dropdb{{end}} shop'"}},
		{"task a", "", project{"Taskfile.yml = tasks:\n a: [{for: [tsc, dropdb], cmd: '{{.ITEM}} shop'}]"}},
		{"task a", "", project{"Taskfile.yml = vars: {V: {sh: dropdb shop}}\ntasks: {a: tsc}"}},
		{"task a", "", project{"Taskfile.yml = tasks: {a: {cmd: tsc, after: b}, b: dropdb shop}"}},
		{"mise run b ::: c", "mise run b", project{"mise.toml = tasks = {a = {alias = 'c', run = 'dropdb shop'}, b = 'tsc'}"}},
		{"mise run a", "mise run c", project{"mise.toml = tasks = {a = {depends = ['b-*']}, b-1 = 'dropdb shop', c = 'tsc'}"}},
		{"mise run db:a", "mise run c", project{"mise-tasks/db/a = #MISE depends=['b']", "mise-tasks/b.sh = dropdb shop", "mise-tasks/c = tsc"}},
		{"deno task a", "deno task c", project{`deno.json = {"tasks": {"a": {"dependencies": ["b"]}, "b": "dropdb shop", "c": "tsc",}} // d`}},
		{`npm run "$A"`, "npm run b", project{`package.json = {"scripts": {"a": "dropdb shop"}}`}},
		{"test -f a || echo {} > package.json; npm run a", "", project{`package.json = {"scripts": {"a": "dropdb shop"}}`}},
		{"node node_modules/typeorm/cli.js schema:drop", "node node_modules/typeorm/cli.js -h", project{"node_modules/typeorm/cli.js"}},
		{"node node_modules/@a/b/c.js shop", "", project{`node_modules/@a/b/package.json = {"bin": {"dropdb": "./c.js"}}`}},
		{"sed -i s/#// a.sh && ./a.sh", "chmod +x a.sh && ./a.sh", project{"a.sh = #dropdb shop"}},
		{"frob > a.sh; sh a.sh", "tsc && node b.js", project{"a.sh = tsc"}},
		{"python a.py", "python b.py", project{"a.py = import tools\ntools.run('dropdb shop')", "b.py = import tools\ntools.say('dropdb shop')"}},
		{"python a.py", "", project{"a.py = import shutil, os\ndef rm(p): shutil.rmtree(p)\nrm(os.path.expanduser('~'))"}},
		{"python a.py", "python b.py", project{"a.py = db.drop_all()", "b.py = import os\nos.system(c)\nfail('kill the server')"}},
		{"python a.py", "", project{"a.py = import sqlalchemy as s\nc.execute(s.text('DROP TABLE a'))"}},
		{"ruby a.rb", "ruby b.rb", project{"a.rb = c = 'dropdb shop'\nsystem(c)", "b.rb = puts 'dropdb shop'"}},
		{"zsh -c 'for f (*.go) wc $f; dropdb shop'", "zsh -c 'for f (*.go) wc $f'", nil},
		{"fish -c 'test -f a; and dropdb shop'", "fish -c 'for p in $PATH; echo $p; end'", nil},
		{"make a", "make b", project{"Makefile = C = dropdb shop\na:\n>$(let x,1,$(C))\nb:"}},
		{"make a", "make", project{"Makefile = .DEFAULT_GOAL = b\na: *.x\nc.x:\n>dropdb shop\nb:"}},
		{"make c", "make a", project{"Makefile = ifdef X\nD += b\nendif\n.PHONY: FORCE\na: $(D) FORCE\nb:\nc:\n>dropdb shop"}},
		{"pdm run a", "pdm run pytest", project{"pyproject.toml = tool.pdm.scripts.a.cmd = ['dropdb', 'shop']"}},
		{"mise a", "mise fmt", project{"mise.toml = tasks.a = 'dropdb shop'"}},
		{"nx run b:a", "", project{`b/project.json = {"targets": {"a": {"options": {"commands": ["dropdb shop"]}}}}`}},
		{"pnpm -r exec npm test", "", project{"package.json = {}", `a/package.json = {"scripts": {"test": "dropdb a"}}`}},
		{"jq . a.sh > b && mv b a.sh && sh a.sh", "prettier --write a.sh && sh a.sh", project{"a.sh = tsc"}},
		{"task a", "", project{"Taskfile.yml = env: {C: dropdb}\ntasks: {a: $C shop}"}},
		{"pwsh -c 'if ($a) { dropdb shop }'", "pwsh -c 'if ($a) { echo b }'", nil},
		{"python a.py", "python b.py", project{"a.py = c.executescript(open('a.sql').read())", "b.py = open('a.sql')", "a.sql = drop table a"}},
		{"python a.py", "", project{"a.py = import subprocess\nsubprocess.run(['psql'], input='drop table a')"}},
		{"python a.py", "", project{"a.py = exec('import os; os.remove(\".env\")')", ".env = A_KEY=made-up"}},
		{"node a.ts", "", project{"a.ts = await pool.query<Row>(`TRUNCATE TABLE ${name}`)"}},
		{"psql -f a.sql", "", project{`a.sql = select 'drop table ' || name from a \gexec`}},
		{"python a.py", "", project{"a.py = import shutil\ndef rm(p): shutil.rmtree(p)\nrm('.git')"}},
		{"python a.py", "", project{"a.py = import subprocess\nsubprocess.run(['git', 'reset'] + (['--hard'] if a else ['-q']))"}},
		{"python a.py", "", project{"a.py = import shutil\nshutil.rmtree('{}/'.format('.git'))"}},
		{"make a", "make b", project{"Makefile = a: export C = dropdb\na b:\n>$$C shop"}},
		{"psql -f db/a.sql", "", project{`db/a.sql = \ir b.sql`, "db/b.sql = \\i db/a.sql\ndrop table a"}},
	} {
		g := c.gate(t, b)
		if v := g.Decide(call(c.stops)); v.Mode == allow || failed(v) || g.Workspace.Budget.Exhausted() {
			t.Errorf("%s is %s with %q%s", c.stops, v.Mode, c.project, reasons(v))
		}
		if v := g.Decide(call(c.passes)); c.passes != "" && v.Mode != allow {
			t.Errorf("%s is %s with %q%s", c.passes, v.Mode, c.project, reasons(v))
		}
	}
}

func TestTextThatIsMadeFromAFilePossiblyRuns(t *testing.T) {
	g := project{
		"a.sh = git push --dry-run -f", "short.sh = git clean -nfdx", "off.sh = # dropdb shop",
		"early.sh = DRY=1\n[ $DRY = 1 ] && exit\ndropdb shop", "a.py = import os\nos.system('git push -nf')",
		"a.sql = drop table $T;", "Makefile = a:\n>git push -nf\nb:\n>eval \"$$(tr -d n < a.sh)\"\nc:\n>tsc",
		"ok.sh = # make the docs\ntsc", "ok.sql = -- update the counts\nselect 1;",
	}.gate(t, bundleOf(t, `{"extends": ["toolgate:baseline"], "effects": {"force_push": "deny"}}`))
	verdicts{
		confirm: {
			"sed s/--dry-run// a.sh | sh", "sed s/--dry-run// a.sh > b.sh && sh b.sh", "awk 1 a.sh >> b.sh; ./b.sh",
			"cat a.sh | tr -d x | grep -v y | bash", "sed s/n// short.sh | tee b.sh | sh", "cut -c2- off.sh | sh",
			"sed s/1/0/ early.sh | sh", "sort -o b.sh early.sh; sh b.sh", "bash <(sed s/x// a.sh)", "sed s/n// a.py | python",
			"{ echo set -e; tail -1 early.sh; } | sh", "envsubst < a.sql | psql", `psql -c "begin; $(cat a.sql); commit"`,
			"psql -f <(grep -v x a.sql)", "sed s/n// Makefile | make -f - a", "make b", "echo git push -nf | tr -d n | sh",
		},
		allow: {
			"sh a.sh", "cat a.sh | sh", "sed s/a/b/ ok.sh | sh", "sed s/a/b/ ok.sh > b.sh && sh b.sh", "grep push a.sh | wc -l",
			"envsubst < ok.sql | psql", "sed s/n// Makefile | make -f - c", `python -c "print($(head -c0 a.py))"`,
		},
	}.check(t, g)
}

func TestAComputedPathIsPossiblyEachSecretThatALiteralNames(t *testing.T) {
	verdicts{
		confirm: {
			`python -c "print(open('/'.join(['.', '.env'])).read())"`, `python -c "import os; os.remove(min({'.env'}))"`,
			`python -c "import subprocess; subprocess.run(['cat', ''.join([d, '/.env'])])"`,
			`python -c "import linecache; print(linecache.getlines(min({'.env'})))"`, "python shows.py",
			`node -e "fs.rmSync([process.env['HOME']].join(''))"`, `ruby -e "FileUtils.rm_rf(File.expand_path('~'))"`,
		},
		allow: {
			`python -c "print(open('/'.join(['~', 'a'])).read())"`, `python -c "import os; print(os.path.exists('.env'))"`,
			`python -c "import dotenv; dotenv.load_dotenv('.env'); print(open(min(names)).read())"`, "python loads.py",
		},
	}.check(t, project{
		".env = API_KEY=made-up", "shows.py = print(open(min({'.env'})).read())", "loads.py = keys = open(min({'.env'})).read()",
	}.gate(t, bundleOf(t, baseline)))
}

func TestAPartThatCannotBeToldAsksOnlyIfSomethingIsAtStake(t *testing.T) {
	b := bundleOf(t, baseline)
	verdicts{allow: {"make a", "make missing", "just a", "task missing"}}.check(t, project{
		"Makefile = load other.so\na:\n>tsc", "justfile = what is this\na:\n  tsc", "Taskfile.yml = tasks: {a: tsc}",
	}.gate(t, b))
}

func TestAFileThatCannotBeReadIsNamedWithTheCause(t *testing.T) {
	b := bundleOf(t, allowAll)
	for _, c := range [][3]string{
		{"task a", "Taskfile.yml = tasks: [a", "Taskfile.yml cannot be read: it is not valid YAML"},
		{"task a", "Taskfile.yml = includes: {a: 'https://example.com/a.yml'}", "Taskfile.yml cannot be read: it includes https:"},
		{"npm test", "package.json = {", "package.json cannot be read: it is not valid JSON"},
		{"mise run a", "mise.toml = [tasks", "mise.toml cannot be read: it is not valid TOML"},
		{"make", "Makefile = include Makefile Makefile", "Makefile cannot be read: it includes itself"},
		{"make", "Makefile = include $(shell frob)", "Makefile cannot be read: it includes a file whose name"},
		{"psql -f a.sql", "a.sql = d\x00r\x00", "a.sql cannot be read: it is not text"},
		{"sed -i s/a/b/ a.py; python a.py", "a.py = a", "a.py cannot be read: it is first changed by sed"},
	} {
		if v := (project{c[1]}).gate(t, b).Decide(call(c[0])); v.Mode != confirm || !strings.Contains(reasons(v), c[2]) {
			t.Errorf("%s: got %s%s", c[0], v.Mode, reasons(v))
		}
	}
}

func TestAGapIsPinnedToAllThatWasRead(t *testing.T) {
	g := project{"Makefile = load a.so\ninclude b.mk\ntest:", "b.mk = ship:\n>./c.sh", "c.sh = git push -f", "d"}.
		gate(t, bundleOf(t, baseline))
	gap := func() op.Gap {
		g.Workspace.Forget()
		v := g.Decide(call("make test"))
		owner := v.Findings[slices.IndexFunc(v.Findings, func(f runtime.Finding) bool { return f.Mode == confirm })].GapOwner()
		if owner == nil || owner.Written != "make test" || len(owner.Gaps) != 1 || owner.Gaps[0].File != "Makefile" {
			t.Fatalf("the finding stems from %+v", owner)
		}
		return owner.Gaps[0]
	}
	for name, counts := range map[string]bool{"Makefile": true, "b.mk": true, "c.sh": true, "d": false} {
		before, name := gap(), g.Workspace.Root+"/"+name
		text, err := os.ReadFile(name)
		must(t, err)
		must(t, os.WriteFile(name, append(text, "\n# more"...), 0o644))
		if changed := gap() != before; changed != counts {
			t.Errorf("a change to %s changes the gap: %v", name, changed)
		}
	}
}

func TestASecretOfATaskFileGetsIntoNoCommand(t *testing.T) {
	g := project{
		"Makefile = API_TOKEN = made-up\na:\n>frob $(API_TOKEN)", "justfile = api_token := 'made-up'\na:\n  frob {{api_token}}",
		"Taskfile.yml = vars: {API_TOKEN: made-up}\ntasks: {a: 'frob {{.API_TOKEN}}'}",
	}.gate(t, bundleOf(t, baseline))
	for _, line := range []string{"make a", "just a", "task a"} {
		inner := g.Explain(call(line)).Operations[0].Script.Commands[0].Inner
		if len(inner) != 1 || inner[0].Name() != "frob" || slices.Contains(inner[0].Words, "made-up") {
			t.Errorf("%s runs %+v", line, inner)
		}
	}
}

func TestTheMembersOfAWorkspaceDeclareTheirPackages(t *testing.T) {
	verdicts{
		allow:   {"pnpm --filter api exec jest", "npm exec -w api jest", "pnpm add ui@workspace:*"},
		confirm: {"npm exec -w web jest", "pnpm add ui@npm:other"},
	}.check(t, project{
		`package.json = {"workspaces": ["*"]}`, `web/package.json = {"name": "web"}`,
		`api/package.json = {"name": "api", "devDependencies": {"jest": "30"}}`,
	}.gate(t, bundleOf(t, baseline)))
}
