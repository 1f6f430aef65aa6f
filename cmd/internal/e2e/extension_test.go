package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"toolgate/cmd/internal/hook"
)

// A standIn runs the installed extension without omp, on a clock that the test turns.
// It makes a call, lets some seconds pass, and returns why the call was blocked, if it was.
type standIn func(c call, seconds int) (reason string)

func (u *user) startStandIn(path string) standIn {
	u.Helper()
	cmd := u.command(bun, "--no-install", u.testdata("host.ts"), u.path(extensionFile))
	cmd.Env = append(cmd.Env, "PATH="+path+":/usr/bin:/bin")
	stdin, err := cmd.StdinPipe()
	u.must(err)
	stdout, err := cmd.StdoutPipe()
	u.must(err)
	u.start(cmd)
	replies := json.NewDecoder(stdout)
	return func(c call, seconds int) (reason string) {
		u.Helper()
		u.must(json.NewEncoder(stdin).Encode(object{"call": c, "seconds": seconds}))
		u.must(replies.Decode(&reason))
		return reason
	}
}

func (u *user) wantGated(host standIn) {
	u.Helper()
	if reason := host(write("a.txt", "plain"), 0); reason != "" {
		u.Errorf("a harmless call is blocked: %s", reason)
	}
	u.wantText(host(write(".env", "KEY=1"), 0), needsApproval)
}

func TestFaultBlocksOneCall(t *testing.T) {
	greeting := func(protocol int) string { return fmt.Sprintf(`echo '{"protocol":%d}'; `, protocol) }
	hello := greeting(hook.Protocol)
	const listen = "while read -r line; do :; done"
	for name, test := range map[string]struct {
		script  string
		seconds int
		want    string
	}{
		"missing":           {want: "cannot start"},
		"silent":            {script: listen, seconds: 25, want: "silent"},
		"deaf":              {script: hello + "exec sleep 60", seconds: 25, want: "silent"},
		"other protocol":    {script: greeting(hook.Protocol+1) + listen, want: "different versions"},
		"other, and gone":   {script: greeting(hook.Protocol + 1), want: "different versions"},
		"refuses ours":      {script: "exec '" + binary + "' hook --protocol=0", want: "speaks protocol 0"},
		"allows ungreeted":  {script: `echo '{"id":1}'; ` + listen, want: "different versions"},
		"nonsense":          {script: hello + "echo Segmentation; " + listen, want: "nonsense"},
		"ends":              {script: hello + "echo 'out of luck' >&2", want: "has ended (out of luck)"},
		"ends in mid-line":  {script: hello + `printf '{"id":1}'`, want: "has ended"},
		"ends, long-winded": {script: hello + "yes panic | head -n 200000 >&2", want: "has ended (panic)"},
	} {
		// The larger call does not fit in a pipe.
		for _, size := range []int{1, 4 << 20} {
			t.Run(fmt.Sprint(name, "/", size), func(t *testing.T) {
				u := newUser(t)
				if u.vacate(installedFile); test.script != "" {
					u.script(installedFile, test.script)
				}
				host := u.startStandIn(u.path("~/bin"))
				u.wantText(host(write("a.txt", strings.Repeat("x", size)), test.seconds), "toolgate blocked this call", test.want)
				u.link(installedFile, binary)
				u.wantGated(host)
			})
		}
	}
}

func TestMovedBinaryIsFoundOnPath(t *testing.T) {
	u := newUser(t)
	u.vacate(installedFile)
	u.link("~/upgraded/toolgate", binary)
	u.script("bin/toolgate", "echo 'the repository got to choose' >&2")
	u.wantGated(u.startStandIn("bin:" + u.path("~/upgraded")))
}
