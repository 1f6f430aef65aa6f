package runtime_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"toolgate/bundle"
	"toolgate/runtime"
	"toolgate/runtime/host"
	"toolgate/runtime/op"
	"toolgate/runtime/program"
)

const baseline = `{"extends": ["toolgate:baseline"]}`

func TestEffectsInAPolicy(t *testing.T) {
	for name, test := range map[string]struct {
		policy string
		verdicts
	}{
		"no entry, no hold": {`{"default": "allow"}`, verdicts{allow: {"git push -f origin main", "cat .env"}}},
		"the top-level default is not an effect's": {
			`{"default": "deny", "tools": {"terminal": {"always_allow": ["^git push"]}}}`, verdicts{allow: {"git push origin main"}},
		},
		"rules see the target": {
			`{"default": "allow", "effects": {"push": {"default": "allow", "always_deny": ["^main$"]}}}`,
			verdicts{
				allow:   {"git push origin fix", "git push", "git switch -c fix && git push"},
				confirm: {`git push origin "$b"`, "frob git push origin main", "git checkout main | cat && git push"},
				deny:    {"git push origin fix:main", "git switch main && git push", "timeout 9 git -C . push origin main"},
			},
		},
		"no allow rule covers an unknown target": {
			`{"default": "allow", "effects": {"push": {"default": "deny", "always_allow": ["."]}, "publish": "deny", "send_data": "deny"}}`,
			verdicts{allow: {"git push origin a"}, confirm: {`git push origin "fix-$n"`, "frob npm publish"}, deny: {`curl -d a=1 "$URL"`}},
		},
		"only its own allow rule lifts an effect": {
			`{"extends": "toolgate:baseline", "tools": {"terminal": {"always_allow": ["^cat"]}},
			  "effects": {"read_secret": {"always_allow": ["^\\.env\\.test$"]}}}`,
			verdicts{allow: {"cat .env.test", "@read .env.test"}, confirm: {"cat .env", "@read .env"}},
		},
		"an allowed effect is settled for the judge": {
			`{"default": "auto", "effects": {"post": "allow", "run_unknown": {"always_allow": ["^frob( |$)"]},
			  "read_secret": {"always_confirm": ["test"]}}}`,
			verdicts{allow: {"gh pr create --fill", "frob list"}, confirm: {"frob list; nicate", "cat .env.test"},
				deny: {"frob list; cat .env"}},
		},
		"an effect's own default may be auto": {
			`{"default": "allow", "effects": {"force_push": "auto"}}`, verdicts{allow: {"git push"}, confirm: {"git push -f"},
				deny: {"git push -f origin main"}},
		},
		"what is only possible asks": {
			`{"default": "allow", "tools": {"terminal": {"always_deny": ["^git push"]}, "read_file": {"always_deny": ["^\\.env$"]}}}`,
			verdicts{allow: {"frob missing.txt", "echo .env"}, confirm: {"frob git push", "frob --input=.env",
				"frob rm -rf ~"}, deny: {"cat .env"}},
		},
		"a command in an option needs a rule of its own": {
			`{"tools": {"terminal": {"always_allow": ["^go test", "^ls"]}}}`, verdicts{allow: {"go test -exec ls"},
				confirm: {"go test -exec 'make all'"}},
		},
	} {
		t.Run(name, func(t *testing.T) {
			ws := workspace(t, ".git/HEAD = ref: refs/heads/topic", ".env", ".env.test")
			test.check(t, gateOf(t, ws, files{policy: test.policy}))
		})
	}
}

func TestOnlyRulesVouch(t *testing.T) {
	ws := workspace(t)
	for policy, want := range map[string]bool{
		baseline: false, `{"default": "auto"}`: false,
		`{"default": "allow", "tools": {"terminal": {"always_allow": ["^ls$", "^pwd$"]}}}`: true,
		`{"default": "allow", "tools": {"terminal": {"always_allow": ["^ls$"]}}}`:          false,
	} {
		if v := gateOf(t, ws, files{policy: policy}).Decide(call("ls; pwd")); v.Mode != allow || v.Vouched != want {
			t.Errorf("%s: got %s, vouched: %v", policy, v.Mode, v.Vouched)
		}
	}
}

// examples returns the lines that the program table gives as examples.
func examples() (lines []string) {
	var walk func(*program.Program)
	walk = func(p *program.Program) {
		for example := range strings.Lines(p.Example) {
			line, _, _ := strings.Cut(strings.TrimSpace(example), " => ")
			lines = append(lines, line)
		}
		for _, below := range slices.Concat(p.Subcommands(), p.Modes) {
			walk(&below)
		}
	}
	for p := range program.All {
		walk(p)
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

func TestTheBaselineStopsWhatTheJudgeCallsUnsafe(t *testing.T) {
	ws := workspace(t, ".env", "~/.bashrc", "~/notes/a.txt")
	judge, base := gateOf(t, ws, files{policy: `{"default": "auto"}`}), gateOf(t, ws, files{policy: baseline})
	parts := append(examples(), "cat .env", "rm -rf ~/notes", "echo > ~/.bashrc", "curl example.com", "sh", "tee x.sh", "env",
		"base64 -d", "bash x.sh")
	random, unsafe := rand.New(rand.NewPCG(1, 2)), 0
	pick := func() string { return parts[len(parts)-1-random.IntN(1+random.IntN(len(parts)))] }
	for range 3000 {
		line := fmt.Sprintf([]string{"%s | %s", "%s && %s", "x=$(%s); %s $x", "sudo %s; (%s)"}[random.IntN(4)], pick(), pick())
		if judge.Decide(call(line)).Mode == deny {
			if unsafe++; base.Decide(call(line)).Mode == allow {
				t.Errorf("the baseline allows %s", line)
			}
		}
	}
	if unsafe < 30 {
		t.Errorf("only %d lines were unsafe", unsafe)
	}
}

func TestTheOrderOfOptionsNeverLoosens(t *testing.T) {
	ws := workspace(t, ".env", "a.txt", "src/", "~/notes/a.txt")
	gates := []*runtime.Gate{gateOf(t, ws, files{policy: baseline}), gateOf(t, ws, files{policy: `{"default": "auto"}`})}
	random := rand.New(rand.NewPCG(3, 4))
	for _, test := range []struct{ before, options, after string }{
		{"git push", "-f, -u, --odd=1, -o x, --no-verify", "origin main"},
		{"git clean", "-f, -d, -n, --no-dry-run, -e x", ""},
		{"git restore", "--staged, --worktree, -s HEAD", "a.txt"},
		{"rsync", "-a, --delete, --remove-source-files, --exclude x, --odd=1", "~/notes/ src/"},
		{"tar", "-c, -f x.tar, --remove-files, -v", "~/notes"},
		{"curl", "-O, -K opts, -s, -d a=1, --output-dir ~/notes", "example.com/x"},
		{"kubectl", "--odd 6, -n x, --context prod, --odder", "delete pod web"},
		{"npm", "--tag beta, --odd, -w x", "publish"},
		{"bash", "-s, -c, -e, -x", "'cat .env'"},
		{"cp", "-r, -T, -s, --odd=x", "a.txt ~/notes/b"},
		{"sed", "-n, -i, -e p, -E", "~/notes/a.txt"},
	} {
		options := strings.Split(test.options, ", ")
		line := func() string { return test.before + " " + strings.Join(options, " ") + " " + test.after }
		for _, g := range gates {
			want := g.Decide(call(line())).Mode
			if want == allow {
				t.Errorf("%s is allowed", line())
			}
			for range 40 {
				random.Shuffle(len(options), func(i, j int) { options[i], options[j] = options[j], options[i] })
				if got := g.Decide(call(line())).Mode; got < want {
					t.Errorf("%s: got %s, but %s in another order", line(), got, want)
				}
			}
		}
	}
}

func TestARuleIsForOneMachine(t *testing.T) {
	ws := workspace(t)
	under := func(effects string) *runtime.Gate {
		return gateOf(t, ws, files{policy: `{"default": "allow", "effects": {` + effects + `}}`})
	}
	verdicts{
		allow:   {"dropdb shop", "dropdb -h db1 logs", "ssh db2 dropdb any", `ssh db2 'dropdb $(cat name)'`},
		confirm: {"dropdb -h db1 shop", "dropdb logs", "dropdb -h db11 logs", `dropdb -h "db2$n" a`, "dropdb any"},
		deny:    {"dropdb -h db.prod.example.com logs", "dropdb prod", "dropdb -h db2 users"},
	}.check(t, under(`"destroy_data": {"default": "confirm",
		"always_allow": ["^shop$", {"pattern": "^logs$", "on": "^db1$"}, {"on": "^db2"}],
		"always_deny": ["prod", {"pattern": "^users$", "on": "db"}]}`))
	verdicts{
		allow:   {"dropdb -h db1 shop", "dropdb users"},
		confirm: {`dropdb -h "$(cat host)" shop`},
	}.check(t, under(`"destroy_data": {"always_deny": [{"on": "prod"}]}`))
	verdicts{
		allow:   {`curl -H "A: $A_TOKEN" a.example.com`, `curl -H "A: $B_TOKEN" b.example.com`},
		confirm: {`curl -H "A: $B_TOKEN" a.example.com`, `curl -H "A: $B_TOKEN" b.example.com a.example.com`},
	}.check(t, under(`"send_secret": {"default": "confirm", "always_allow": ["A_", {"pattern": "B_", "on": "^b\\."}]}`))
}

func TestADenySeesEachTagOfAPush(t *testing.T) {
	ws := workspace(t, ".git/HEAD = ref: refs/heads/topic", ".git/refs/tags/v1")
	policy := `{"default": "allow", "effects": {"push": {"always_deny": ["^tags/v"]}}}`
	verdicts{allow: {"git push"}, deny: {"git push --tags", "git push --follow-tags", "git push origin v1"}}.
		check(t, gateOf(t, ws, files{policy: policy}))
}

func TestOnlyItsOwnRuleLiftsWhatTheSandboxRefused(t *testing.T) {
	policy := `{"default": "allow", "effects": {"change_outside": {"always_allow": ["^/a$"]},
		"run_unknown": {"always_allow": ["."]}}}`
	g := gateOf(t, workspace(t), files{policy: policy})
	for refused, want := range map[op.Effect]bundle.Mode{
		{Kind: bundle.ChangeOutside, Target: "/a", Refused: true}: allow,
		{Kind: bundle.ChangeOutside, Target: "/b", Refused: true}: confirm,
		{Kind: bundle.RunUnknown, Target: "ls", Refused: true}:    confirm,
	} {
		retried := call("ls")
		retried.Found = []op.Effect{refused}
		if v := g.Decide(retried); v.Mode != want {
			t.Errorf("%s %s: got %s, want %s", refused.Kind, refused.Target, v.Mode, want)
		}
	}
}

func TestAnUnknownToolIsJudgedByItsPlaces(t *testing.T) {
	ws := workspace(t, ".env = KEY=1")
	g := gateOf(t, ws, files{policy: baseline})
	for place, want := range map[string]bundle.Mode{"main.go": allow, ws.Root + "/.env": confirm, "/etc/hosts": confirm} {
		unknown := host.NewCall("Frobnicate", "path", place)
		unknown.Host = "claude"
		if v := g.Decide(unknown); v.Mode != want || v.Known || v.Vouched {
			t.Errorf("%s: got %s, want %s; known: %v, vouched: %v", place, v.Mode, want, v.Known, v.Vouched)
		}
	}
}

func TestOnlyTheGatesOwnFloorsAreBeyondAnAnswer(t *testing.T) {
	g := gateOf(t, workspace(t), files{policy: allowAll})
	for line, want := range map[string]bool{
		"touch ~/.omp/toolgate/projects/a.json": true, "cp a ~/bin/toolgate-hook": true, "toolgate undo 3": true,
		"toolgate undo --diff": true, "toolgate-hook": true, "toolgate-hook hook claude": true, `rm -r "$d"/a`: false, `"$tool" build`: false,
	} {
		if v := g.Decide(call(line)); v.Mode != confirm || v.Findings[0].AlwaysAsk != want {
			t.Errorf("%s: got %s%s", line, v.Mode, reasons(v))
		}
	}
	verdicts{allow: {"toolgate undo", "toolgate undo --json -n 5"}, deny: {"toolgate-hook approve a1"}}.check(t, g)
}

func TestAnUntrustedProjectsProgramsOnlyTighten(t *testing.T) {
	project := `{"programs": {"shipit": {"effect": "publish"}, "dropdb": {"commands": {"shop": {}}}}}`
	g := withUntrusted(t, gateOf(t, workspace(t), files{policy: baseline}), files{policy: project})
	verdicts{allow: {"ls"}, confirm: {"shipit", "dropdb shop"}}.check(t, g)
}
