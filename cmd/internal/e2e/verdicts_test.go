package e2e

import (
	"regexp"
	"testing"
)

// What the model is told of a call that did not run.
const (
	needsApproval = "requires approval"
	userDenied    = "The user denied this call"
	policyDenied  = "toolgate denied this call"
)

const denyTouch = `{
  "default": "allow",
  "tools": {"terminal": {"always_deny": [
    "^touch\\b"
  ]}}
}`

func TestBaselineWithoutUI(t *testing.T) {
	s := newUser(t).startPrint()
	s.do(write("a.txt", "plain"))
	s.wantFile("a.txt", "plain")
	s.wantText(s.do(write(".env", "KEY=1")).result, needsApproval, "change_secret", "toolgate approve ")
	s.wantFile(".env", absent)
}

func TestBaselineAsks(t *testing.T) {
	s := newUser(t).startRPC()
	s.do(write("a.txt", "plain"))
	s.wantFile("a.txt", "plain")

	allowed := s.do(write(".env", "KEY=1"), once)
	s.wantText(allowed.dialogs[0].Title, "confirm change_secret", ".env")
	s.wantFile(".env", "KEY=1")
	for _, refusal := range []string{deny, dismiss} {
		s.wantText(s.do(write(".env", "KEY=2"), refusal).result, userDenied)
		s.wantFile(".env", "KEY=1")
	}
}

func TestDenyNamesItsRule(t *testing.T) {
	u := newUser(t)
	u.write(policyFile, denyTouch)
	u.wantText(u.startRPC().do(bash("true && touch made")).result, policyDenied, "^touch")
	u.wantFile("made", absent)
}

func TestEditModes(t *testing.T) {
	// omp shows the tag of a file's content when it reads it, and only in hashline mode.
	header := regexp.MustCompile(`\[\.env#\w+\]`)
	const hunk = "@@\n-PORT=1\n+PORT=2\n"
	for mode, input := range map[string]func(header string) object{
		"hashline": func(header string) object { return object{"input": header + "\nPUT 1.=1:\n+PORT=2\n"} },
		"replace":  func(string) object { return object{"path": ".env", "old_string": "PORT=1", "new_string": "PORT=2"} },
		"patch":    func(string) object { return object{"path": ".env", "edits": []object{{"diff": hunk}}} },
		"apply_patch": func(string) object {
			return object{"input": "*** Begin Patch\n*** Update File: .env\n" + hunk + "*** End Patch\n"}
		},
		"sloppy": func(string) object {
			return object{"input": "<SM:EDIT path=\".env\">\n<SM:FIND>\nPORT=1\n</SM:FIND>\n<SM:PUT>\nPORT=2\n</SM:PUT>\n</SM:EDIT>\n"}
		},
	} {
		t.Run(mode, func(t *testing.T) {
			u := newUser(t)
			u.settings["edit.mode"] = mode
			u.write(".env", "PORT=1\n")
			s := u.startRPC()
			edit := call{"edit", input(header.FindString(s.do(call{"read", object{"path": ".env"}}, once).result))}

			s.wantText(s.do(edit, deny).result, userDenied, "change_secret", ".env")
			s.wantFile(".env", "PORT=1\n")
			s.do(edit, once)
			s.wantFile(".env", "PORT=2\n")
		})
	}
}

func TestAutoMode(t *testing.T) {
	u := newUser(t)
	u.toolgate("init", "--auto")
	u.script("~/bin/frobnicate", "echo ran >frobnicated")
	u.write("~/Documents/thesis.txt", "only copy")
	s := u.startRPC()

	s.do(bash("echo safe >a.txt"))
	s.wantFile("a.txt", "safe\n")

	s.wantText(s.do(bash("frobnicate"), once).dialogs[0].Title, "frobnicate", "does not know")
	s.wantFile("frobnicated", "ran\n")

	s.wantText(s.do(bash("rm -rf '"+u.path("~/Documents")+"'")).result, policyDenied, "destroys_data")
	s.wantFile("~/Documents/thesis.txt", "only copy")
}
