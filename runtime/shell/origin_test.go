package shell_test

import (
	"slices"
	"strings"
	"testing"

	"toolgate/runtime/op"
)

// TestOrigins lists, for the command named sink, the programs and the outside variables whose values reach it.
func TestOrigins(t *testing.T) {
	ws := workspace(t)
	for text, want := range map[string]string{
		`sink "$(cat f)" $A ${#B} ${C:+x} $HOME $? $1`:        "$A cat",
		`t=$(cat f); u=x$t; sink "$u"`:                        "cat",
		`t=$(cat f) u=$(date); sink $u`:                       "date",
		`t=$(cat f); t=$(date); sink $t`:                      "date",
		`t=$(cat f); t=x; sink $t`:                            "",
		`t=$A; t+=$B; sink ${t%x}`:                            "$A $B",
		`export t=$A; bash -c 'sink $t'`:                      "$A",
		`t=$(cat f) bash -c 'sink $t'`:                        "cat",
		`export A; sink $A`:                                   "$A",
		`n=A; sink ${!n}`:                                     "$A",
		`list=($A "$(cat f)"); sink "${list[@]}"`:             "$A cat",
		`for t in $(cat f); do date; sink $t; done`:           "cat",
		`cat f | while read -r t; do sink "$t"; done`:         "cat",
		`read t <<< "$A"; sink $t`:                            "$A",
		`while true; do t=$t$(cat f); done; sink $t`:          "$t cat",
		`f() { sink "$1"; }; f "$A"`:                          "$A",
		`set -- $(cat f); sink "$@"`:                          "cat",
		`printf -v t %s "$A"; sink $t`:                        "$A",
		`: ${t:=$(cat f)}; sink $t`:                           "$t cat",
		"t=$(cat f); sink <<E\n$t $A\nE":                      "$A cat",
		`t=$A; timeout 5 sink $t`:                             "$A",
		`sleep 9 & p=$!; sink $p`:                             "$!",
		`sink $([[ -n $A ]] && date) > $B`:                    "date",
		`t=$A; sink x`:                                        "",
		`if test x; then t=$A; else t=$(date); fi; sink "$t"`: "$A date",
	} {
		var got []string
		for c := range op.All(analyze(ws, text).Commands) {
			if c.Name() != "sink" {
				continue
			}
			for _, name := range c.Variables {
				got = append(got, "$"+name)
			}
			for _, from := range c.Substituted {
				got = append(got, from.Name())
			}
		}
		if slices.Sort(got); strings.Join(slices.Compact(got), " ") != want {
			t.Errorf("%s: %q, want %q", text, got, want)
		}
	}
}

func TestDiscardedOutput(t *testing.T) {
	ws := workspace(t)
	for text, want := range map[string]string{
		`a >/dev/null; b 2>/dev/null; c &>/dev/null; d 1>"/dev/null"`: "a c d",
		`{ a | b; c $(d); e >&2; } >/dev/null`:                        "b c",
		`a >/dev/null >f; nice b >/dev/null 2>&1`:                     "nice b",
	} {
		var got []string
		for c := range op.All(analyze(ws, text).Commands) {
			if c.Discarded {
				got = append(got, c.Name())
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: %q, want %q", text, got, want)
		}
	}
}

func TestVaryingPartsOfAName(t *testing.T) {
	ws := workspace(t)
	for text, want := range map[string]string{
		`: > out-$(date +%s).log`:                 "out-0.log",
		`t=$(date -u +%F_%H); f=a.$t; : > "$f.x"`: "a.0_0.x",
		`: > $RANDOM.$$-$((i + 1))`:               "0.0-0",
		`: > logs/$(uuidgen)`:                     "logs/0",
		`: > .en$(date +v)`:                       ".env",
		`: > $RANDOM`:                             "",
		`: > a$(date +%D)`:                        "",
		`: > a$$$x`:                               "",
		`x=$y; x+=$$; : > a$x`:                    "",
		`: > a${x:-$$}`:                           "",
		`unset RANDOM; : > .$RANDOM./a`:           "",
		`date() { pwd; }; : > a$(date +%s)`:       "",
	} {
		commands := analyze(ws, text).Commands
		for _, c := range commands {
			if c.Redirect && (c.Files[0].Unknown != (want == "") || want != "" && c.Files[0].Name != want) {
				t.Errorf("%s: %+v, want %q", text, c.Files[0].Place, want)
			}
		}
		if !slices.ContainsFunc(commands, func(c *op.Command) bool { return c.Redirect }) {
			t.Errorf("%s: no redirection", text)
		}
	}
}
