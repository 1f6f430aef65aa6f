package runtime_test

import (
	"os"
	"strings"
	"testing"
)

// liftAll is the most that rules can do against a floor.
const liftAll = `{"default": "allow", "tools": {"terminal": {"always_allow": [".*"], "always_deny": ["^forbidden"]},
	"read_file": {"always_allow": [".*"]}, "write_file": {"always_allow": [".*"]}, "edit_file": {"always_allow": [".*"]},
	"delete_path": {"always_allow": [".*"]}, "move_path": {"always_allow": [".*"]}}}`

func TestRemovalFloors(t *testing.T) {
	verdicts{
		deny: {
			"rm -rf /", "rm /*", "rm ~", `rm -r "$HOME"/`, "rm -rf ${HOME}/*", "rm -r ..", "rm ../.. -rf", "rm -r ../*", "rm -rf -- //",
			"rm -r lib/../..", "sudo /bin/rm -rf /", "bash -c 'rm -rf ~'", "cd && rm -rf *", "d=/; rm -rf $d", "rm -rf house/",
			"find ~ -delete", "rm -rf lib ~/.", `@hub {"op": "start", "application": "rm", "args": ["-rf", "/"]}`,
			`@bash {"command": "rm -rf .", "cwd": "~"}`,
		},
		confirm: {
			"rm -rf .", "rm *", "rm -rf ./*", "cd lib && rm -rf ..", "rm -r ../shop", "find . -delete", `rm -rf "$DIR"`,
			"rm -r $DIR/build",
		},
		allow: {
			"rm -rf lib", "rm -rf lib/*", "rm *.o", "cd lib && rm -rf *", "rm -rf ~/cache", "rm -rf ../other", "rm -r '~'", "rm house",
			`rm "$FILE"`, "rm -rf lib/$NAME", "find . -name '*.o' -delete", "echo rm -rf /", `d=$(mktemp -d); rm -rf "$d"`,
		},
	}.check(t, gateOf(t, workspace(t, "lib/a.o", "house -> ~"), files{policy: liftAll}))
}

func TestFloorsOnWhatCannotBeRead(t *testing.T) {
	verdicts{
		deny: {
			"$TOOL; forbidden", "forbidden\nls '", strings.Repeat("echo $(", 70) + strings.Repeat(")", 70),
			"ls " + strings.Repeat("a", 4<<20),
		},
		confirm: {
			"ls '", "$TOOL build", "$(which ls)", `bash -c "$SCRIPT"`, `eval "$(direnv)"`, `ls > "$OUT"`, `@edit {"input": "fix it"}`,
		},
		allow: {
			`ls "$DIR" $(pwd)`, "t=ls; $t", "eval ls", "ls > $HOME/out", "@write pages/$id.tsx", strings.Repeat("ls && ", 100) + "ls",
		},
	}.check(t, gateOf(t, workspace(t), files{policy: liftAll}))
}

func TestSymlinkFloors(t *testing.T) {
	ws := workspace(t, "lib/", "out -> ~", "in -> lib", "gone -> /nowhere/x", "ping -> pong", "pong -> ping", "~/back -> ../work/shop")
	verdicts{
		confirm: {
			"@read out/x", "@write out/x", "@write gone", "@glob out/*", "@grep out", "@write ping", "ls > out/x", "tee out/x",
			"ln -s .. up", "ln -s ../../x lib/up",
		},
		allow: {"@write in/x", "@write ~/x", "@write ~/back/x", "ln -s ../x lib/up", "rm out"},
	}.check(t, gateOf(t, ws, files{policy: liftAll}))
}

func TestForgetSeesANewLink(t *testing.T) {
	ws := workspace(t)
	g := gateOf(t, ws, files{policy: allowAll})
	verdicts{allow: {"@write out/x"}}.check(t, g)
	must(t, os.Symlink(ws.Home, ws.Root+"/out"))
	g.Forget()
	verdicts{confirm: {"@write out/x"}}.check(t, g)
}
