package sandbox

import (
	"strings"
	"testing"

	"toolgate/runtime/program"
)

func TestComplaints(t *testing.T) {
	roles := map[program.Role]string{program.Delete: "delete ", program.MakeDir: "mkdir ", program.Read: "read "}
	for output, want := range map[string]string{
		"rm: cannot remove '/h/My Files/a': Permission denied":                        "delete /h/My Files/a",
		"mkdir: cannot create directory ‘/h/.x’: Permission denied":                   "mkdir /h/.x",
		"/h/p/x.sh: line 3: /h/.bashrc: Permission denied":                            "/h/.bashrc",
		"./x.sh: 2: cannot create /h/a b: Permission denied":                          "/h/a b",
		"cat: ../keys/id: Permission denied":                                          "read ../keys/id",
		"PermissionError: [Errno 13] Permission denied: '/h/removed'":                 "/h/removed",
		"Error: EACCES: permission denied, rename '/h/a' -> '/h/b'":                   "delete /h/a,/h/b",
		"    x_test.go:9: unlinkat /h/.config/a: permission denied":                   "delete /h/.config/a",
		"java.io.FileNotFoundException: /h/a (Permission denied)":                     "/h/a",
		"java.nio.file.AccessDeniedException: /h/a":                                   "/h/a",
		"python3: can't open file '/h/a.py': [Errno 13] Permission denied":            "/h/a.py",
		"error: failed to create directory `/h/t`\n\nCaused by:\n  Permission denied": "mkdir /h/t",
		"git@example.com: Permission denied (publickey).":                             "~/.ssh",
		"Error: Permission denied (os error 13)":                                      "",
		`sudo: The "no new privileges" flag is set`:                                   "",
		"ok: a guest gets permission denied":                                          "none",
		"ERROR: permission denied for table users":                                    "none",
	} {
		got := "none"
		for _, c := range complaints(output) {
			got = roles[c.role] + strings.Join(c.names, ",")
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", output, got, want)
		}
	}
}

func TestUnquote(t *testing.T) {
	for text, want := range map[string]string{
		`'it'"'"'s' < x`: "it's", `'a'\''b' c`: "a'b", `"a \"\$b\" \n" c`: `a "$b" \n`, `ls \< x`: "ls", `a\`: `a\`, "": "",
	} {
		if got, _ := unquote(text); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}
