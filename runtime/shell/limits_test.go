package shell_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/shell"
)

// An ending is what the analysis of a costly line comes to.
type ending string

const (
	followed  ending = "followed in full"
	exhausted ending = "out of budget"
	refused   ending = "past a limit"
)

func numbered(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i, i+1)
	}
	return text.String()
}

// TestCostlyLines holds that each ends, says so if it was cut short, and still shows the commands
// around the costly part.
func TestCostlyLines(t *testing.T) {
	repeat := strings.Repeat
	ws := workspace(t, strings.Fields(numbered("many/%d-%d/ ", 100))...)
	for name, c := range map[string]struct {
		text string
		want ending
	}{
		"words":          {"echo " + repeat("word ", 200_000), followed},
		"too many words": {"echo " + repeat("a ", 2_000_000), refused},
		"too long":       {repeat("a", shell.MaxLength), refused},
		"operands":       {"rm " + repeat("a ", 50_000), followed},
		"more operands":  {"rm " + repeat("a ", 300_000), exhausted},
		"and":            {repeat("ls && ", 100_000) + "ls", followed},
		"pipes":          {repeat("ls | ", 2000) + "ls", followed},
		"piped groups":   {"{ " + repeat("a; ", 2000) + "} | { " + repeat("b; ", 2000) + "}", exhausted},
		"substitutions":  {repeat("$(", 5000) + "ls" + repeat(")", 5000), refused},
		"wrappers":       {repeat("env ", 5000) + "ls", refused},
		"arithmetic":     {"((" + repeat("1+", 50_000) + "1))", refused},
		"assignments":    {numbered("a%d=%d; ", 40_000), followed},
		"doubled value":  {"a=x; " + repeat("a=$a$a; ", 60), exhausted},
		"exports":        {numbered("export a%[2]d=$b%[1]d$a%[1]d; ", 5000), exhausted},
		"longer path":    {repeat("export PATH=$PATH:/a/b; ", 10_000), exhausted},
		"exported list":  {"a=(" + repeat("x ", 5000) + "); " + repeat("export a; ", 2000), exhausted},
		"long context":   {"export KUBECONFIG=" + repeat("x", 100_000) + "; " + repeat("kubectl get x; ", 1000), exhausted},
		"doubled list":   {`a=(""); ` + repeat(`a+=("${a[@]}"); `, 60), exhausted},
		"conditional cd": {numbered("[ -d %d ] && cd %d; ", 60), followed},
		"brace groups":   {"echo " + repeat("{a,b}", 60), exhausted},
		"brace range":    {"touch {1..999999999}", exhausted},
		"glob":           {"cat many/" + repeat("*/../", 8) + "*", exhausted},
		"document":       {"python <<E\n" + repeat("a line of text\n", 200_000) + "E", followed},
		"script":         {"s=\"" + repeat("a line of text;", 10_000) + "\"; " + repeat(`sh -c "$s"; `, 100), exhausted},
		"functions":      {numbered("f%d() { ls %d; }; ", 10_000), followed},
		"doubled calls":  {numbered("f%d() { f%[2]d; f%[2]d; }; ", 25) + "f0", exhausted},
		"long body":      {"for a in {1..9999}; do case a in " + repeat("a) ;; ", 10_000) + "esac; done", exhausted},
		"nested loops":   {repeat("for a in 1 2 3; do ", 30) + "ls" + repeat("; done", 30), exhausted},
	} {
		t.Run(name, func(t *testing.T) {
			ws.Budget = budget.Budget{}
			if c.want == exhausted { // which then takes a quarter of the time
				ws.Budget.Spend(375_000_000)
			}
			script := follow(ws, "sudo before\n"+c.text+"\nsudo /bin/after")
			got := followed
			if slices.ContainsFunc(script.Doubts, func(d op.Doubt) bool { return d.Limit }) {
				got = refused
			} else if ws.Budget.Exhausted() {
				got = exhausted
			}
			if got != c.want {
				t.Errorf("%s, want %s", got, c.want)
			}
			if forms := seen(script); got != refused && (!slices.Contains(forms, "before") || !slices.Contains(forms, "after")) {
				t.Error("a command around the costly part is missed")
			}
		})
	}
}
