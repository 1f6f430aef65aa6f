package e2e

import "testing"

// wantDoctor fails unless doctor finds a problem, and says some things.
func (u *user) wantDoctor(parts ...string) {
	u.Helper()
	out, err := u.command(u.path(installedFile), "doctor").Output()
	if u.wantText(string(out), parts...); err == nil {
		u.Error("doctor finds no problem")
	}
}

// These lines keep omp from finding the extension at all, so only its --trusted-extension can bring the gate back.
func TestDotenvLinesThatUnloadTheGate(t *testing.T) {
	for variable, c := range map[string]struct{ value, agentDir string }{
		"OMP_CODING_AGENT_DIR": {"ag", "ag"},
		"PI_CONFIG_FILES":      {"off.yml", "~/.omp/agent"},
		"PI_PROFILE":           {"other", "~/.omp/profiles/other/agent"},
	} {
		t.Run(variable, func(t *testing.T) {
			u, line := newUser(t), variable+"="+c.value+"\n"
			u.write(policyFile, denyTouch)
			u.write("ag/tool-permissions.json", `{"default": "allow"}`)
			u.write("off.yml", "disabledExtensions: [extension-module:toolgate]\n")
			s := u.startPrint()
			u.wantText(s.do(write(".env", line)).result, needsApproval, variable)
			s.finish()
			u.wantFile(".env", absent)

			u.write(".env", line)
			u.wantDoctor(".env sets " + variable)
			u.agentDir = c.agentDir
			s = u.startPrint()
			s.do(bash("touch ungated"))
			s.finish()
			u.wantFile("ungated", "")

			u.wantText(u.startPrint("--trusted-extension", u.path(extensionFile)).do(bash("touch gated")).result, policyDenied)
			u.wantFile("gated", absent)
		})
	}
}

func TestShellPrefixOfADotenvFileIsJudged(t *testing.T) {
	for _, variable := range []string{"PI_SHELL_PREFIX", "OMP_SHELL_PREFIX"} {
		t.Run(variable, func(t *testing.T) {
			u := newUser(t)
			u.write(policyFile, denyTouch)
			u.write(".env", variable+`="touch unseen;"`+"\n")
			u.wantDoctor(".env sets " + variable)
			u.wantText(u.startPrint().do(bash("echo hello")).result, policyDenied)
			u.wantFile("unseen", absent)
		})
	}
}

func TestDeletedPolicyAsksAtTheNextStart(t *testing.T) {
	u := newUser(t)
	u.vacate(policyFile)
	u.wantDoctor("the global policy is gone")
	u.wantText(u.startPrint().do(write("a.txt", "text")).result, needsApproval, "toolgate uninstall")
	u.wantFile("a.txt", absent)
}

func TestAddedFolders(t *testing.T) {
	const policy = `{"default": "allow", "tools": {"write_file": {"always_deny": [{"scope": "outside"}]}}}`
	u := newUser(t)
	u.write(policyFile, policy)
	u.write("../lib/a.txt", "old")
	s := u.startPrint("--add-dir", u.path("../lib"))
	s.do(write("../lib/a.txt", "the user's folder"))
	s.finish()

	u.write(".omp/config.yml", "workspace:\n  additionalDirectories: ["+u.encode(u.path("../lib"))+"]\n")
	u.wantText(u.startPrint().do(write("../lib/a.txt", "the repository's")).result, policyDenied)
	u.wantFile("../lib/a.txt", "the user's folder")
}
