package e2e

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/creack/pty"
)

// withGit gives a user a git that only notes its arguments.
func (u *user) withGit() *user {
	u.script("~/bin/git", `[ "$1" != push ] || echo "$*" >>pushed`)
	return u
}

// listing returns what a command of toolgate prints.
func (u *user) listing(command string) string {
	out, err := u.command(u.path(installedFile), command).Output()
	u.must(err)
	return string(out)
}

func TestAlwaysAllowSilencesNothingWider(t *testing.T) {
	for name, flags := range map[string][]string{"baseline": {"init"}, "auto mode": {"init", "--auto"}} {
		t.Run(name, func(t *testing.T) {
			u := newUser(t).withGit()
			u.toolgate(flags...)
			s := u.startRPC()
			s.do(bash("git push origin topic"), "Always allow (this project): pushing to topic")
			s.do(bash("true && git push origin HEAD:topic"))
			for _, wider := range []string{"git push origin topic2", "git push -f origin topic", "git push origin topic main"} {
				s.do(bash(wider), deny)
			}
			u.startPrint().do(bash("git push origin topic"))
			s.wantFile("pushed", "push origin topic\npush origin HEAD:topic\npush origin topic\n")
		})
	}
}

func TestPinnedAnswerHoldsUntilItIsRevoked(t *testing.T) {
	u, push := newUser(t).withGit(), bash(`git push origin "topic$NOT_SET$(cat /dev/null)"`)
	s := u.startRPC()
	s.do(push, "Always allow (this project): this very command")
	u.startPrint().do(push)
	id := regexp.MustCompile(`(?m)^  (\w{8}) `).FindStringSubmatch(u.listing("grants"))[1]
	s.do(bash("toolgate grants revoke "+id), deny)
	u.toolgate("grants", "revoke", id)
	s.do(push, deny)
	s.wantFile("pushed", "push origin topic\npush origin topic\n")
}

func TestDenyAndSayWhy(t *testing.T) {
	s := newUser(t).withGit().startRPC()
	s.words = "open a draft instead"
	s.wantText(s.do(bash("git push origin topic"), "Deny, and say why").result, userDenied, "branch topic", "Do not work round", s.words)
	s.wantFile("pushed", absent)
}

// approve runs `toolgate approve` in a terminal, with the code that a block gives.
func (u *user) approve(block, answer string) {
	u.Helper()
	terminal, tty, err := pty.Open()
	u.must(err)
	defer func() { _, _ = terminal.Close(), tty.Close() }()
	_, err = terminal.WriteString(answer + "\n")
	u.must(err)
	cmd := u.command(u.path(installedFile), "approve", codeOf(block))
	cmd.Stdin = tty
	if out, err := cmd.CombinedOutput(); err != nil {
		u.Fatalf("%v: %s", err, out)
	}
}

func codeOf(block string) string {
	return strings.TrimPrefix(regexp.MustCompile(`approve \w+`).FindString(block), "approve ")
}

func TestBlockedCallRunsOnceAfterApprove(t *testing.T) {
	u, push := newUser(t).withGit(), bash("git push origin topic")
	first := u.startPrint()
	block := first.do(push).result
	u.wantText(first.finish(), "toolgate blocked 1 ", codeOf(block)+"   bash git push origin topic", "toolgate approve CODE")
	u.wantFile("pushed", absent)

	u.approve(block, "1")
	second := u.startPrint()
	second.do(bash("git push origin topic 2>&1 | tail -3"))
	u.wantText(u.listing("approve"), "no call waits")
	u.wantText(second.do(push).result, needsApproval)
	u.wantFile("pushed", "push origin topic\n")
}

func TestAgentCannotApprove(t *testing.T) {
	s, push := newUser(t).withGit().startPrint(), bash("git push origin topic")
	code := codeOf(s.do(push).result)
	s.write("answer.sh", "echo 1 | toolgate approve "+code)
	for _, attempt := range []call{
		bash("echo 1 | toolgate approve " + code),
		bash("sh answer.sh"),
		bash("cp ~/.omp/toolgate/waiting/" + code + " ~/.omp/toolgate/approved"),
		write(s.path("~/.omp/toolgate/approved/"+code), ""),
	} {
		s.wantText(s.do(attempt).result, "Do not work round")
	}
	s.wantText(s.do(push).result, needsApproval)
	s.wantFile("pushed", absent)
}

func TestSecretIsKeptNowhere(t *testing.T) {
	const secret = "s3cr3t-0f-th3-day"
	u := newUser(t)
	u.write(policyFile, `{"extends": ["toolgate:baseline"], "tools": {"terminal": {"default": "confirm"}}}`)
	u.script("~/bin/curl", "true")
	upload := bash(`curl -H "x-auth-token: ` + secret + `" -d a 'https://api.test/?api_key=` + secret + `'`)
	unattended := u.startPrint()
	unattended.do(upload)
	if summary := unattended.finish(); strings.Contains(summary, secret) {
		t.Error(summary)
	}
	s := u.startRPC()
	s.do(bash("DB_PASSWORD='a&"+secret+"' true"), forSession)
	s.do(upload, "Always allow")
	s.do(upload)
	s.finish()

	u.wantText(u.listing("grants"), "api.test", "x-auth-token")
	u.wantText(u.read("~/.omp/toolgate/log.jsonl"), "x-auth-token", "DB_PASSWORD")
	files := []string{u.path(policyFile)}
	u.must(filepath.WalkDir(u.path("~/.omp/toolgate"), func(file string, _ fs.DirEntry, err error) error {
		files = append(files, file)
		return err
	}))
	u.wantText(strings.Join(files, " "), ".bundle", "waiting/")
	for _, file := range files {
		if text, _ := os.ReadFile(file); strings.Contains(string(text), secret) {
			t.Errorf("%s holds the secret", file)
		}
	}
}

// testdata/0.1.0.ts.txt is the extension as toolgate 0.1.0 installed it.
func TestExtensionOfTheFirstRelease(t *testing.T) {
	u := newUser(t).withGit()
	old, err := os.ReadFile(u.testdata("0.1.0.ts.txt"))
	u.must(err)
	u.write(extensionFile, string(old))
	s := u.startRPC()
	s.do(bash("git push origin topic"), deny)
	s.do(bash("git push origin topic"), forSession)
	s.do(bash("git push origin topic"))
	s.wantFile("pushed", "push origin topic\npush origin topic\n")
	s.notice("toolgate install")
}

func TestAddedDirectoryIsPartOfTheWorkspace(t *testing.T) {
	u := newUser(t)
	u.write(policyFile, `{"default": "allow", "tools": {"write_file": {"always_deny": [{"scope": "outside"}]}}}`)
	u.write("~/lib/README", "")
	s := u.startPrint("--add-dir", u.path("~/lib"))
	s.do(write(u.path("~/lib/a.txt"), "text"))
	s.wantFile("~/lib/a.txt", "text")
	s.wantText(s.do(write(u.path("~/other/a.txt"), "text")).result, policyDenied)
}
