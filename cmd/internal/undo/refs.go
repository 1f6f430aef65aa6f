package undo

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/cespare/xxhash/v2"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
)

// A repository is where git keeps a work tree's HEAD, and its refs. The zero value is none.
type repository struct{ gitDir, commonDir string }

func (l *look) repository(dir string) repository {
	l.ws.Budget = budget.Budget{}
	_, gitDir, commonDir, _ := l.ws.Repository(dir)
	return repository{gitDir, commonDir}
}

const (
	branches = "refs/heads/"
	stashes  = "stash/" // with a commit after it, it names an entry of the stash, whose value is its message
	symbolic = "ref: "
)

func readText(name string) string {
	const maxRefs = 64 << 20
	data, _ := paths.ReadFile(name, maxRefs) // each of git's files may be missing
	return strings.TrimSpace(string(data))
}

// refs returns where HEAD, the branches and the entries of the stash point.
func (r repository) refs() map[string]string {
	if r.gitDir == "" {
		return nil
	}
	refs := map[string]string{"HEAD": readText(r.gitDir + "/HEAD")}
	for line := range strings.Lines(readText(r.commonDir + "/packed-refs")) {
		if id, name, _ := strings.Cut(strings.TrimSpace(line), " "); strings.HasPrefix(name, branches) {
			refs[name] = id
		}
	}
	_ = filepath.WalkDir(r.commonDir+"/"+branches, func(name string, entry os.DirEntry, err error) error {
		if err == nil && entry.Type()&fs.ModeDir == 0 && !strings.HasSuffix(name, ".lock") {
			refs[name[len(r.commonDir)+1:]] = readText(name)
		}
		return nil
	})
	for line := range strings.Lines(readText(r.commonDir + "/logs/refs/stash")) {
		if ids, message, _ := strings.Cut(strings.TrimSpace(line), "\t"); len(strings.Fields(ids)) > 1 {
			refs[stashes+strings.Fields(ids)[1]] = message
		}
	}
	return refs
}

// stamp changes when HEAD comes to mean another commit.
func (r repository) stamp() uint64 {
	head := readText(r.gitDir + "/HEAD")
	if branch, ok := strings.CutPrefix(head, symbolic); ok {
		if head = readText(r.commonDir + "/" + branch); head == "" {
			before, _, found := strings.Cut(readText(r.commonDir+"/packed-refs")+"\n", " "+branch+"\n")
			if found {
				head = before[strings.LastIndexByte(before, '\n')+1:]
			}
		}
	}
	return xxhash.Sum64String(head)
}

// A Move is a ref that no longer points where it did.
type Move struct{ Folder, Ref, Before, After string }

func movesOf(folder string, before, after map[string]string) (moves []Move) {
	for ref, id := range before {
		if after[ref] != id {
			moves = append(moves, Move{folder, ref, id, after[ref]})
		}
	}
	return moves
}
