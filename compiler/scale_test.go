package compiler

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"toolgate/bundle"
)

var vocabulary = map[string][]string{
	"PROGRAM": strings.Fields(`git gh go cargo npm pnpm yarn bun deno node python pip uv poetry ruby bundle rake mvn gradle
		dotnet swift make cmake ninja bazel docker podman kubectl helm terraform pulumi ansible aws gcloud az fly heroku vercel
		psql mysql redis-cli mongosh sqlite3 systemctl journalctl brew apt dnf pacman nix rustup composer php mix stack zig
		flutter adb xcrun vault consul nomad argocd istioctl minikube packer vagrant rclone restic openssl gpg tmux just mise`),
	"VERB": strings.Fields(`status log diff show list get describe build test run check lint fmt clean install uninstall update
		upgrade add remove publish push pull fetch clone init apply destroy plan import export login logout config exec start
		stop restart create delete prune sync deploy rollback scale watch version info search audit migrate backup restore`),
	"FLAG": strings.Fields(`force all recursive global yes no-verify hard prod privileged insecure delete purge token output`),
	"NAME": strings.Fields(`src lib test docs build dist vendor config secrets deploy scripts assets public internal api web
		server client migrations fixtures infra charts billing auth payments reports cache private certs generated`),
	"EXT": strings.Fields(`go ts tsx js py rs rb java json yaml toml lock sql md pem key env tfstate sh proto`),
}

// ruleShapes are the kinds of rule that large policies hold, each with its share of twenty rules.
var ruleShapes = []struct {
	share         int
	tool, pattern string
}{
	{6, bundle.Terminal, `^PROGRAM\s+VERB(\s|$)`},
	{2, bundle.Terminal, `^PROGRAM\s+(VERB|VERB|VERB)\b`},
	{1, bundle.Terminal, `^PROGRAM\s+VERB\s+NAME/\S+$`},
	{2, bundle.Terminal, `\bPROGRAM\s+VERB\b`},
	{2, bundle.Terminal, `^(?=[\s\S]*\bPROGRAM\b)(?=[\s\S]*\b(VERB|VERB)\b)`},
	{1, bundle.Terminal, `\bPROGRAM\s+VERB\b.*--FLAG`},
	{1, bundle.Terminal, `^PROGRAM\b.*\s--FLAG\b`},
	{1, bundle.WriteFile, `^NAME/NAME/`},
	{1, bundle.WriteFile, `(^|/)NAME/.*\.EXT$`},
	{1, bundle.EditFile, `(^|/)NAME\.(EXT|EXT)$`},
	{1, bundle.ReadFile, `(^|/)\.?NAME/NAME(/|$)`},
	{1, bundle.Fetch, `^https?://NAME\.PROGRAM\.(com|dev)(/|$)`},
}

func fillIn(random *rand.Rand, text string) string {
	for _, blank := range []string{"PROGRAM", "VERB", "FLAG", "NAME", "EXT"} {
		for strings.Contains(text, blank) {
			text = strings.Replace(text, blank, pick(random, vocabulary[blank]), 1)
		}
	}
	return text
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

// variedPolicy returns a policy of about so many rules.
func variedPolicy(rules int) Source {
	random := rand.New(rand.NewPCG(1, 1))
	tools := map[string]map[string][]any{}
	for _, shape := range ruleShapes {
		if tools[shape.tool] == nil {
			tools[shape.tool] = map[string][]any{}
		}
		for range (shape.share*rules + 10) / 20 {
			list := pick(random, []string{"always_allow", "always_confirm", "always_deny"})
			rule := map[string]any{"pattern": fillIn(random, shape.pattern), "case_sensitive": random.IntN(25) == 0}
			tools[shape.tool][list] = append(tools[shape.tool][list], rule)
		}
	}
	return Source{Path: "/home/someone/.omp/agent/tool-permissions.json", Data: []byte(asJSON(map[string]any{"tools": tools}))}
}

// Each process reads the whole bundle, and each input walks every index table.
func TestALargePolicyStaysCheap(t *testing.T) {
	b := compiled(t, variedPolicy(1000))
	wantLines(t, messages(b))
	data := b.Encode()
	if len(data) > 560<<10 {
		t.Errorf("the bundle has %d bytes", len(data))
	}
	if n := testing.AllocsPerRun(1, func() { _, _ = bundle.Decode(data) }); n > 100 {
		t.Errorf("decoding allocates %v times", n)
	}
	for _, tool := range b.Tools {
		if set := tool.Sets[0]; len(set.Index) > 2 || set.Unindexed.Len() > 0 {
			t.Errorf("%s has %d index tables and %d rules outside them", tool.Name, len(set.Index), set.Unindexed.Len())
		}
		for _, rule := range tool.Rules {
			for _, term := range rule.Terms {
				if !term.Indexed && term.Table == nil {
					t.Errorf("%s is left to RE2", term.Expr)
				}
			}
		}
	}
}

func BenchmarkPolicy(b *testing.B) {
	for _, rules := range []int{70, 1000} {
		source := variedPolicy(rules)
		policy := compiled(b, source)
		data := policy.Encode()
		b.Run(fmt.Sprint("compile/", rules), func(b *testing.B) {
			for b.Loop() {
				compiled(b, source)
			}
		})
		b.Run(fmt.Sprint("decode/", rules), func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			for b.Loop() {
				if _, err := bundle.Decode(data); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// A rule outside the index is tried on every input, so one such rule in ten would cost more than all the tables.
func TestTenThousandUnanchoredRulesAreAllIndexed(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	word := func() string { return strconv.FormatUint(random.Uint64N(1<<36)+1<<36, 36) }
	patterns, hits := make([]string, 10_000), map[int]string{}
	for i := range patterns {
		first, second := word(), word()
		patterns[i] = fmt.Sprintf(pick(random, []string{`\b%s\s+%s\b`, `%s.*%s`, `(^|/)%s %s`}), first, second)
		if i%1000 == 999 {
			hits[i] = "bin/" + first + " " + second
		}
	}
	set := ruleSet(t, patterns...)
	if len(set.Index) > 8 || set.Unindexed.Len() > 0 {
		t.Errorf("there are %d index tables and %d rules outside them", len(set.Index), set.Unindexed.Len())
	}
	for i, text := range hits {
		if got := matching(t, set, text); !slices.Equal(got, []int{i}) {
			t.Errorf("%q matches the rules %v, want %d", text, got, i)
		}
	}
}
