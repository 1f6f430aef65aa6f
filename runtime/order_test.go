package runtime_test

import (
	"testing"

	"toolgate/bundle"
	"toolgate/runtime/protect"
)

func TestOrder(t *testing.T) {
	ws := workspace(t, "notes.md", "lib/cart.go", "vault/pin.txt", "vault/key.pem = x", "alias.md -> vault/pin.txt",
		"cert.pem -> notes.md", "down -> vault/deep", "vault/deep/")
	for name, c := range map[string]struct {
		policy string
		verdicts
	}{
		"no policy gates nothing": {"", verdicts{allow: {"rm -rf /", "@write .omp/config.yml", "ls '"}}},
		"an empty policy asks":    {"{}", verdicts{confirm: {"ls", "@read notes.md"}, allow: {"@todo {}", "@read omp://"}}},
		"a broken file denies":    {`{"default": "allow"`, verdicts{deny: {"ls", "@read notes.md"}, allow: {"@todo {}"}}},
		"a bad pattern denies its tool": {
			`{"default": "allow", "tools": {"read_file": {"always_allow": ["(", "."]}}}`,
			verdicts{deny: {"@read notes.md", "cat notes.md"}, allow: {"ls", "@write notes.md"}},
		},
		"deny, confirm, allow, the tool's default, the global one": {
			`{"default": "allow", "tools": {"terminal": {"default": "deny", "always_allow": ["^make"],
			  "always_confirm": ["dist"], "always_deny": ["prod"]}}}`,
			verdicts{
				deny:    {"make dist prod", "make dist; make prod", "make; ls", "make $(ls)"},
				confirm: {"make dist", "ls dist", "make dist; ls"},
				allow:   {"make", "MAKE a | make b", "@read notes.md"},
			},
		},
		"scopes": {
			`{"default": "confirm", "tools": {"grep": {"always_allow": [{"scope": "inside"}]},
			  "terminal": {"always_deny": [{"scope": "outside"}]},
			  "write_file": {"always_allow": [{"scope": "inside", "pattern": "\\.md$", "unless": "^vault"}],
			  "always_deny": [{"scope": "outside"}]}}}`,
			verdicts{
				deny:    {"@write ../x.md", "@write ../shop2/x.md", "@write ssh://box/x.md"},
				confirm: {"@write x.go", "@write vault/x.md", "@grep lib", "ls /"},
				allow:   {"@write ../shop/x.md"},
			},
		},
		"stop rules see both ends of a link, allow rules only the far one": {
			`{"default": "confirm", "tools": {"read_file": {"always_allow": ["\\.md$"], "always_deny": ["\\.pem$"]},
			  "write_file": {"always_deny": ["^vault/"]}}}`,
			verdicts{deny: {"@read cert.pem", "@write alias.md", "@write down/../x"}, confirm: {"@read alias.md"}, allow: {"@read notes.md"}},
		},
		"of two readings the stricter wins": {
			`{"default": "deny", "tools": {"read_file": {"always_confirm": ["^pin", "^x$"]}}}`,
			verdicts{deny: {"@read pin.txt"}, confirm: {"@read x"}},
		},
		"of several tools the strictest wins": {
			`{"default": "allow", "tools": {"delete_path": {"default": "confirm"}, "edit_file": {"always_deny": ["^gen/"]}}}`,
			verdicts{
				deny:    {`@edit {"input": "[notes.md#0000]\nCUT 1.=1\nMV gen/x"}`},
				confirm: {`@edit {"input": "[notes.md#0000]\nCUT 1.=1\n[lib/cart.go#0000]\nREM"}`},
				allow:   {`@edit {"input": "[notes.md#0000]\nMV lib/x"}`},
			},
		},
		"with no input only the default applies": {
			`{"default": "confirm", "tools": {"eval": {"always_allow": [".*"]}, "terminal": {"always_allow": [".*"]},
			  "browser": {"default": "allow", "always_deny": [".*"]}}}`,
			verdicts{confirm: {`@eval {"code": "import ctypes; ctypes.CDLL('x')"}`, "@bash {}"}, allow: {"@browser {}"}},
		},
		"a URL is stopped however it is spelled": {
			`{"default": "allow", "tools": {"fetch": {"always_deny": ["^https://(www\\.)?example\\.com/a$"]}}}`,
			verdicts{deny: {"@read https:/example.com/a", "@read www.example.com/a", "@read https://example.com/a:raw",
				"@grep https://example.com/a"}, allow: {"@read https://example.com/ab"}},
		},
		"operands meet deny and confirm rules": {
			`{"default": "allow", "tools": {"read_file": {"always_confirm": ["\\.pem$"]}, "write_file": {"always_deny": ["^lib/"]},
			  "edit_file": {"always_confirm": ["^notes"]}, "delete_path": {"always_deny": ["^vault/"]},
			  "move_path": {"always_confirm": ["\\.md$"]}}}`,
			verdicts{
				deny: {"cp notes.md lib", "cd lib && tee x", "rm vault/*", "rm -r vault", "curl -o lib/x https://example.com"},
				confirm: {"head vault/k*", "wc < cert.pem", "@grep vault/key.pem", "@grep *.pem", "@grep lib/*.pem",
					"@grep vault/k*", "@grep vault", "sed -i s/a/b/ notes.md", "mv notes.md x", `rm "$(mystery)"`, `tee "$OUT"`},
				allow: {"echo cert.pem", "ls vault/key.pem", "mystery missing.pem", `cat "$IN"`, "sed s/a/b/ notes.md",
					"cat lib/cart.go", "@grep lib", "mkdir -p lib"},
			},
		},
		"an operand takes only its tool's own deny default": {
			`{"default": "deny", "tools": {"terminal": {"default": "allow"}, "write_file": {"default": "confirm"},
			  "edit_file": {"default": "deny", "always_allow": ["^lib/"]}}}`,
			verdicts{
				deny:    {"sed -i s/a/b/ notes.md"},
				confirm: {"echo x > new.md", `sed -i s/a/b/ "$F"`},
				allow:   {"cat notes.md", "tee new.md", "rm notes.md", `rm "$F"`, "sed -i s/a/b/ lib/cart.go"},
			},
		},
		"a glob is covered where its root and its files are": {
			`{"default": "allow", "tools": {"read_file": {"default": "deny", "always_allow": ["^(lib|vault)$", "\\.go$"]}}}`,
			verdicts{allow: {"@grep lib/*.{go,rs}"}, deny: {"@grep vault/*", "@grep *.go"}},
		},
		"allow rules cover through what is inert": {
			`{"default": "confirm", "tools": {"terminal": {"always_allow": ["^make\\b", "^git log"]}}}`,
			verdicts{
				allow: {"timeout 5 nice make", "CI=1 make", "bash -c 'make; git log'", "git -C lib log", "cd lib && make",
					"make 2>&1 >/dev/null", "if make; then make a; fi # ls"},
				confirm: {
					"sudo make", "xargs make", "./make", "PATH=. make", "git -c core.pager=x log", "git -C .. log", "cd .. && make", "cd lib",
					"bash -c 'make; ls'", "make > out", `@bash {"command": "make", "env": {"LD_PRELOAD": "x"}}`,
				},
			},
		},
		"a redirection is a terminal input and a write": {
			`{"default": "confirm", "tools": {"terminal": {"always_allow": ["^make$", "^> (a|b)$"],
			  "always_deny": ["^>> c$"]}, "write_file": {"always_allow": ["^(a|c)$"]}}}`,
			verdicts{allow: {"make > a", "make > c"}, confirm: {"make > b"}, deny: {"make >> c"}},
		},
		"only a pattern with a pipe sees pipelines": {
			`{"default": "allow", "tools": {"terminal": {"always_deny": ["^yes.*\\| *make", "^ls.*wc"]}}}`,
			verdicts{deny: {"yes | make", "ls; yes|timeout 3 make"}, allow: {"yes; make", "ls | wc"}},
		},
		"the judge hears only what no rule decides": {
			`{"default": "auto", "tools": {"terminal": {"always_allow": ["^mystery$"], "always_confirm": ["^ls -R"]}}}`,
			verdicts{allow: {"ls", "mystery", "@write new.md"}, confirm: {"enigma", "ls -R", "@write /srv/new.md",
				`@eval {"code": "import ctypes; ctypes.CDLL('x')"}`}, deny: {"mystery; cat ~/.ssh/id_rsa"}},
		},
	} {
		t.Run(name, func(t *testing.T) { c.check(t, gateOf(t, ws, files{policy: c.policy})) })
	}
}

func TestTokenRules(t *testing.T) {
	g := gateOf(t, workspace(t), files{tokens: `{"allow": ["mystery *"], "deny": ["make prod"]}`})
	verdicts{allow: {"mystery a", "make", "@read /etc/hosts"}, confirm: {"mystery a; ls", "mystery $X"},
		deny: {"ls && make prod"}}.check(t, g)
}

func TestBrokenProjectFileAsksButKeepsDenies(t *testing.T) {
	g := gateOf(t, workspace(t), files{policy: `{"default": "allow", "tools": {"eval": {"default": "deny"}}}`})
	verdicts{confirm: {"ls"}, deny: {"@eval {}"}, allow: {"@todo {}"}}.check(t, withUntrusted(t, g, files{policy: "["}))
}

func TestVerdictNamesAllThatWasNotAllowed(t *testing.T) {
	ws := workspace(t)
	g := gateOf(t, ws, files{policy: `{"default": "allow", "tools": {"terminal": {
"always_confirm": ["^make"]}, "read_file": {
  "always_deny": [{"pattern": "pem$", "reason": "keys"}]}}}`})
	v := g.Decide(call("for i in 1 2; do make; done; ls; cat a.pem"))
	if len(v.Findings) != 2 {
		t.Fatalf("the findings are %+v", v.Findings)
	}
	first, second := v.Findings[0], v.Findings[1]
	at := bundle.Position{File: ws.AgentDir + "/" + protect.PolicyFile, Line: 3, Column: 19}
	if first.Mode != deny || first.Input != "a.pem" || first.Reason != "keys" || first.At != at || !first.Operand {
		t.Errorf("the first finding is %+v", first)
	}
	if second.Mode != confirm || second.Input != "make" || second.At.Line != 2 {
		t.Errorf("the second finding is %+v", second)
	}
	if both := g.Decide(call("make")).Stricter(v); both.Mode != deny || len(both.Findings) != 2 || both.Findings[0].Input != "a.pem" {
		t.Errorf("joined with a milder one, it is %+v", both)
	}
}
