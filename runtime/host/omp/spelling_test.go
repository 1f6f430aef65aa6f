package omp

import (
	"slices"
	"testing"

	"toolgate/runtime/host"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/shell"
)

var spelledFiles = []string{
	"notes.md", "key.pem", "my file.md", "log:7", "site.zip", "shop.db", "logo.png", "shot 9\u202fAM.png", "it’s.md",
	"vault/pin.txt", "vault/deep/x.md", "a/twin.md", "b/twin.md", "pages/[id].md", "down -> vault/deep",
	".claude/skills/ship/SKILL.md",
}

func TestWriteSpellings(t *testing.T) {
	check(t, workspace(t, spelledFiles...), "write", "path", [][2]string{
		{"./a/../new.md", "write_file(new.md)"},
		{"$BASE/shop/new.md", "write_file(new.md)"},
		{"@$BASE/new.md", "write_file($BASE/new.md)"},
		{"@~/new.md", "write_file($BASE/me/new.md)"},
		{"@scope/new.md", "write_file(@scope/new.md)"},
		{":../new.md", "write_file($BASE/new.md)"},
		{":new.md", "write_file(:new.md)"},
		{"~root", "write_file($BASE/me/root)"},
		{"$HOME/new.md", "write_file($HOME/new.md)"},
		{"[key.pem]", "write_file(key.pem)"},
		{"[key.pem#0fA9] ", "write_file(key.pem)"},
		{"[a#b]", "write_file([a#b])"},
		{" [key.pem]", "write_file( [key.pem])"},
		{"my\u2003file.md", "write_file(my file.md)"},
		{"notes.md:5", "write_file(notes.md:5)"},
		{"down/../new.md", "write_file(new.md) write_file(vault/new.md)"},
		{"site.zip:index.html", "write_file(site.zip)"},
		{"new.zip:k.pem", "write_file(new.zip)"},
		{"new.db:k.pem", "write_file(new.db) ~write_file(new.db:k.pem)"},
		{"site.zip:/../key.pem", "write_file(key.pem | site.zip)"},
		{"local://plan.md", ""},
		{"local:/plan.md", ""},
		{"conflict://*", "edit_file()"},
		{"notes.md:conflict://2", "edit_file()"},
		{"a:CONFLICT://../key.pem", "write_file(key.pem)"},
		{"ssh://box/etc/motd:raw", "write_file(ssh://box/etc/motd)"},
		{"tape://one", "write_file(tape://one)"},
		{"cfg://theme", "write_file(cfg://theme)!"},
		{"proc://web/kill", ""},
		{"proc://web?/kill", "terminal(text)"},
		{"http://../key.pem", "~write_file(key.pem)"},
	})
}

func TestReadSpellings(t *testing.T) {
	cases := [][2]string{
		{"/", "read_file()"},
		{"[key.pem]", "read_file([key.pem])"},
		{"*.pem", "read_file(*.pem)"},
		{"log:7", "read_file(log:7)"},
		{"log:7:2", "read_file(log:7)"},
		{"notes.md:intro", "~read_file(notes.md) read_file(notes.md:intro)"},
		{"site.zip:a, b.html", "read_file(site.zip)"},
		{"shop.db?q=select a, b from t", "read_file(shop.db)"},
		{"logo.png?q=is it red, or blue/green", "read_file(logo.png)"},

		{"file://$BASE/shop/key%2Epem", "read_file(key.pem)"},
		{"FILE://localhost$BASE/shop/key.pem?x#y", "read_file(key.pem)"},
		{"file://$BASE/shop\\ke\ny.pem", "read_file(key.pem)"},
		{"file://$BASE/shop/key.pem%3A1", "read_file(key.pem)"},
		{"file://$BASE/shop/notes.md%3Bkey.pem", "read_file(notes.md | key.pem)"},

		{"gone.md;key.pem", "read_file(gone.md | key.pem)"},
		{"gone.md, key.pem", "read_file(gone.md | key.pem)"},
		{"gone.md,lost.md", "read_file(gone.md,lost.md)"},
		{"notes.md key.pem:1-2", "read_file(notes.md | key.pem)"},
		{"notes.md\u00a0key.pem", "read_file(notes.md | key.pem)"},
		{"gone.md key.pem", "read_file(gone.md key.pem)"},
		{"my file.md:3,9", "read_file(my file.md)"},
		{`"my file.md";"key.pem"`, "read_file(my file.md | key.pem)"},
		{"{a;b};key.pem", "read_file({a;b} | key.pem)"},
		{`\{;key.pem`, `read_file(\{ | key.pem)`},

		{"pin.txt:2", "read_file(pin.txt) read_file(vault/pin.txt)"},
		{`deep\x.md`, `read_file(deep\x.md) read_file(vault/deep/x.md)`},
		{"twin.md", "read_file(twin.md)"},
		{`./my\ file.md`, `read_file(my\ file.md) read_file(my file.md)`},
		{"it's.md", "read_file(it's.md) read_file(it’s.md)"},
		{"shot 9 AM.png", "read_file(shot 9 AM.png) read_file(shot 9\u202fAM.png)"},

		{"https://example.com/a;b,c d", "fetch(https://example.com/a;b,c d)"},
		{"www.example.com", "fetch(www.example.com)"},
		{"notes.md;https://example.com", "read_file(notes.md) fetch(https://example.com)"},
		{"issue://4?labels=a,b", ""},
		{"omp://a;ssh://box/key:1:raw", "read_file(ssh://box/key)"},
		{"tape://a;key.pem", "read_file(tape://a;key.pem | tape://a) ~read_file(key.pem)"},
		{"ssh://box:22", "read_file(ssh://box:22)"},
		{"skill://ship/notes.md:1", "skill($BASE/shop/.claude/skills/ship/SKILL.md)"},
		{"skill://o%77n?x", "skill($BASE/me/.omp/agent/skills/own/SKILL.md)"},
	}
	for _, selector := range []string{"4", "4-9", "4-", "4+2", "4..9", "L4", "l4-L9", "-4", "1,4-9", "RAW", "img", "conflicts", "raw:4",
		"4-9:raw"} {
		cases = append(cases, [2]string{"key.pem:" + selector, "read_file(key.pem)"})
	}
	check(t, workspace(t, spelledFiles...), "read", "path", cases)
}

func TestAnyOfSeveralSuffixesCountsWhereFilesMayBeIgnored(t *testing.T) {
	for _, sign := range []string{".gitignore", ".git/HEAD"} {
		if got := len(Host.Operations(host.NewCall("read", "path", "twin.md"), workspace(t, "a/twin.md", "b/twin.md", sign))); got != 3 {
			t.Errorf("with %s there are %d readings", sign, got)
		}
	}
}

func TestSearchSpellings(t *testing.T) {
	ws := workspace(t, spelledFiles...)
	check(t, ws, "grep", "path", [][2]string{
		{"", "grep(p | ) ~read_file()"},
		{`["notes.md", "key.pem:1-3"]`, "grep(p | notes.md | key.pem) ~read_file(notes.md | key.pem)"},
		{"site.zip:a,key.pem", "grep(p | site.zip | key.pem) ~read_file(site.zip | key.pem)"},
		{"vault/p*", "grep(p | vault) ~read_file(vault | vault)"},
		{"pages/[id].md", "grep(p | pages/[id].md) ~read_file(pages/[id].md)"},
		{"https://example.com", "grep(p) fetch(https://example.com)"},
		{"ssh://box/etc", "grep(p | ssh://box/etc) ~read_file(ssh://box/etc)"},
		{"artifact://3", "grep(p)"},
	})
	check(t, ws, "glob", "path", [][2]string{
		{"*.md", "find_path()"},
		{"/*", "find_path(/)"},
		{"~/**; vault/{a,b}/*", "find_path($BASE/me | vault)"},
		{`..\*`, "find_path($BASE)"},
	})
}

func TestStopRulesSeeTheAddressThatOmpUses(t *testing.T) {
	for name, want := range map[string]string{
		"https:/example.com/a":        "https://example.com/a",
		"www.example.com":             "https://www.example.com",
		"http://example.com/a:raw:1":  "http://example.com/a",
		"http://example.com:81":       "http://example.com:81",
		"ssh://box/tmp/../%2Essh/key": "ssh://box/.ssh/key",
	} {
		if got := Host.Operations(host.NewCall("read", "path", name), workspace(t))[0].Inputs[0].Spelled; got != want {
			t.Errorf("%s is seen as %s", name, got)
		}
	}
}

func TestWhereACommandRuns(t *testing.T) {
	ws := workspace(t, spelledFiles...)
	for _, c := range []struct {
		command, cwd string
		want         []string
	}{
		{"make", "/", []string{ws.Root}},
		{"make", "~docs", []string{ws.Home + "/docs"}},
		{"make", "down/..", []string{ws.Root, ws.Root + "/vault"}},
		{"cd ~ && make", "", []string{ws.Home}},
		{"cd / && make", "", []string{"/", ws.Root}},
		{"cd / && make", "a", []string{"/"}},
		{`cd "~" && make`, "", []string{ws.Root + "/~", ws.Home}},
		{"cd\t:'..'/&&make", "", []string{ws.Root + "/:..", paths.Join(ws.Root, "..")}},
	} {
		var got []string
		for _, o := range Host.Operations(host.NewCall("bash", "command", c.command, "cwd", c.cwd), ws) {
			for _, command := range shell.Analyze(o.Line, ws, op.NoInterest{}, nil).Commands {
				if command.Name() == "make" {
					got = append(got, ws.Resolve(command.Dir))
				}
			}
		}
		if !slices.EqualFunc(got, c.want, func(got, want string) bool { return got == ws.Resolve(want) }) {
			t.Errorf("%q in %q runs in %q, want %q", c.command, c.cwd, got, c.want)
		}
	}
}
