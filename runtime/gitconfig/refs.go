package gitconfig

import (
	"slices"
	"strings"

	"toolgate/runtime/paths"
)

// Branch returns the branch that is checked out in a folder, or a hole if there is none or it cannot be told.
func Branch(ws *paths.Workspace, dir string) string {
	_, gitDir, _, ok := ws.Repository(ws.Resolve(dir))
	if !ok {
		return paths.Hole
	}
	head := strings.TrimSpace(strings.TrimPrefix(read(ws, gitDir+"/HEAD", maxFile), "ref:"))
	if head == "refs/heads/.invalid" { // the stub of a repository that keeps its refs in tables
		head = headOfTables(ws, gitDir+"/reftable/")
	}
	if name, ok := strings.CutPrefix(head, "refs/heads/"); ok && name != "" {
		return name
	}
	return paths.Hole
}

// headOfTables returns what HEAD points to, by the newest table that has it.
func headOfTables(ws *paths.Workspace, folder string) string {
	const firstBlock = 64 << 10 // git writes blocks of 4 KiB, and HEAD sorts before refs/
	for _, name := range slices.Backward(strings.Fields(read(ws, folder+"tables.list", maxFile))) {
		t := table{rest: read(ws, folder+name, firstBlock)}
		target, found := t.head()
		if t.broken {
			break
		}
		if found {
			return target
		}
	}
	return ""
}

// A table is what is left to read of a file in git's reftable format.
type table struct {
	rest   string
	broken bool
}

func (t *table) take(n int) string {
	if n < 0 || n > len(t.rest) {
		t.rest, t.broken = "", true
		return ""
	}
	taken := t.rest[:n]
	t.rest = t.rest[n:]
	return taken
}

func bigEndian(text string) (n int) {
	for i := range len(text) {
		n = n<<8 | int(text[i])
	}
	return n
}

func (t *table) varint() int {
	for n := -1; ; {
		c := bigEndian(t.take(1))
		if n = (n+1)<<7 | c&0x7f; c < 0x80 {
			return n
		}
	}
}

// head returns the target of the table's record for HEAD, which is empty if that names no ref.
func (t *table) head() (target string, found bool) {
	whole, hashSize := t.rest, 20
	switch magic := t.take(5); magic {
	case "REFT\x01":
		t.take(19)
	case "REFT\x02":
		if strings.HasSuffix(t.take(23), "s256") {
			hashSize = 32
		}
	default:
		t.broken = true
	}
	if t.take(1) != "r" { // it holds only logs
		return "", false
	}
	end := bigEndian(t.take(3))
	start := len(whole) - len(t.rest)
	if end < start+2 || end > len(whole) {
		t.broken = true
		return "", false
	}
	restarts := bigEndian(whole[end-2 : end])
	t.rest = t.take(end - start - 2 - 3*restarts)
	for name := ""; t.rest != "" && name < "HEAD"; {
		shared, sizeAndKind := t.varint(), t.varint()
		name = name[:max(0, min(shared, len(name)))] + t.take(sizeAndKind>>3)
		t.varint() // when it was updated
		if kind := sizeAndKind & 7; kind == 3 {
			target = t.take(t.varint())
		} else {
			target = ""
			t.take(kind * hashSize)
		}
		found = name == "HEAD"
	}
	return target, found
}
