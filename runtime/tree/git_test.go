package tree_test

import (
	"fmt"
	"os"
	"testing"

	"golang.org/x/sys/unix"

	"toolgate/runtime/tree"
)

func committed(p *project, disk *tree.Disk, name string) (tree.ID, bool) {
	var stat unix.Stat_t
	must(p, unix.Lstat(p.root+"/"+name, &stat))
	return disk.Committed(p.root+"/"+name, &stat)
}

// TestHeadIsReadAsGitReadsIt covers loose objects and refs, both kinds of delta, and a detached HEAD.
func TestHeadIsReadAsGitReadsIt(t *testing.T) {
	need(t, "bash", "git")
	for _, store := range []string{
		"true",
		"git gc -q --aggressive",
		"git -c repack.useDeltaBaseOffset=false repack -qadf && git checkout -q --detach",
	} {
		p := newProject(t)
		for i := range 60 {
			p.write(fmt.Sprintf("src/deep/file%d.txt = %d", i, i))
		}
		p.write("lib/a.txt", "lib/b.txt", "lib/c.txt", "link -> lib/a.txt")
		p.run("git init -q && " + commitAll)
		// Git keeps the largest version of a folder whole, so that HEAD's is a delta.
		p.run("for i in 1 2 3; do rm src/deep/file$i.txt; " + commitAll + "; done; " + store)
		p.write("lib/a.txt = edited", "lib/b.txt = staged", "src/new.txt", "src/added.txt")
		p.run("git add lib/b.txt src/added.txt; touch lib/c.txt")

		disk := tree.New(p.workspace())
		for _, name := range []string{"lib/a.txt", "lib/b.txt", "src/added.txt", "src/new.txt"} {
			if _, ok := committed(p, disk, name); ok {
				t.Errorf("%s: %s is taken for committed", store, name)
			}
		}
		for _, name := range []string{"lib/c.txt", "link", "src/deep/file7.txt"} {
			id, ok := committed(p, disk, name)
			inHead, _ := disk.InHead(p.root + "/" + name)
			content, _ := disk.Blob(p.root+"/gone", id)
			if !ok || id != inHead || fmt.Sprintf("%x\n", id) != p.run("git rev-parse HEAD:"+name) {
				t.Errorf("%s: %s is %x, and %x in HEAD", store, name, id, inHead)
			}
			if string(content) != p.run("git show HEAD:"+name) {
				t.Errorf("%s: %s holds %q", store, name, content)
			}
		}
	}
}

func TestAConvertedFileIsNotCommittedAsItIs(t *testing.T) {
	need(t, "bash", "git")
	p := newProject(t)
	p.write(".gitattributes = *.bat eol=crlf", "run.bat = echo\r", "run.sh = echo")
	p.write("docs/.gitattributes = *.png -text\n**/*.md text", "docs/old/a.md = a\r", "docs/b.md = b")
	p.run("touch -t 202001010000 run.* docs/old/* && git init -q && " + commitAll)
	for name, want := range map[string]bool{"run.bat": false, "run.sh": true, "docs/old/a.md": false, "docs/b.md": true} {
		if _, ok := committed(p, tree.New(p.workspace()), name); ok != want {
			t.Errorf("%s: got %v", name, ok)
		}
	}
}

func TestWorth(t *testing.T) {
	p := shop(t)
	disk := tree.New(p.workspace())
	for name, want := range map[string]tree.Worth{
		"src": tree.InIndex, "docs/guide.md": tree.InIndex, "src/new.ts": tree.Loose, ".env": tree.Unwatched,
		"dist/a.js": tree.Generated, "node_modules": tree.Generated, "lib/__pycache__/b.pyc": tree.Generated,
	} {
		if got := disk.WorthOf(disk.At(p.root, name)); got != want {
			t.Errorf("%s: got %d, want %d", name, got, want)
		}
	}
}

func TestIgnoreFilesAsPeopleSaveThem(t *testing.T) {
	need(t, "bash", "git")
	for _, text := range []string{
		"a.log\n", "a.log", "\ufeffa.log\n", "x\r\na.log\r\n", "a.log  \n", "a.log \r\n", "a.log\t\n", " a.log\n", "a.log # logs\n",
		"\xff\xfea\x00.\x00l\x00o\x00g\x00\n\x00", "x\ra.log\r", "# caf\xe9\n*.log\n", "./a.log\n", "*.log\n!a.log\r\n", "[\n/a.log\n",
		"a.log/\n", "**/a.log\n", "*.{log,tmp}\n", "A.LOG\n", "link",
	} {
		p := newProject(t)
		p.write("a.log", "list = a.log")
		if text == "link" {
			p.write(".gitignore -> list")
		} else {
			must(t, os.WriteFile(p.root+"/.gitignore", []byte(text), 0o644))
		}
		want := p.run("git init -q --template= && git check-ignore a.log") != ""
		disk := tree.New(p.workspace())
		if got := disk.WorthOf(disk.At(p.root, "a.log")) == tree.Unwatched; got != want {
			t.Errorf("%q: ignored is %v, and to git %v", text, got, want)
		}
	}
}
