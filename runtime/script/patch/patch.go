// Package patch says which files a patch changes. It is as lax as the programs that apply one.
package patch

import (
	"slices"
	"strconv"
	"strings"

	"toolgate/runtime/budget"
	"toolgate/runtime/program"
	"toolgate/runtime/script"
)

// Read returns the files that a command's patch changes.
func Read(use *program.Use, text string, b *budget.Budget) (r script.Reading) {
	if !b.Spend(len(text) * script.StepsPerByte) {
		return r
	}
	if use.Language() == program.AgentPatch {
		if r.Files = agentFiles(text); r.Files == nil {
			r.Unreadable("it names no file to change")
		}
		return r
	}
	p, folder := patch{text: text, strip: -1}, ""
	if use.Language() == program.GitPatch {
		p.strip = 1
	}
	for _, arg := range use.Args {
		switch arg.Option {
		case "-R", "--reverse":
			p.reverse = true
		case "-p", "--strip":
			p.strip, _ = strconv.Atoi(arg.Text) // with what is no number, nothing is patched
		case "--directory":
			if !arg.Role.Is(program.Dir) {
				folder = arg.Text + "/"
			}
		}
	}
	r.Files = p.changes()
	for i := range r.Files {
		r.Files[i].Name = folder + r.Files[i].Name
	}
	return r
}

// BeginsAtTop reports whether a patch's names begin at the top of the repository.
func BeginsAtTop(use *program.Use, text string) bool {
	return use.Language() == program.GitPatch && strings.Contains(text, "diff --git ")
}

// A patch is a diff, with how it is applied.
type patch struct {
	text    string
	strip   int // how many folders are taken off each name; all, if it is negative
	reverse bool
}

const noFile = "/dev/null"

// changes returns the files that a unified, context or git diff names.
func (p patch) changes() (changes []script.File) {
	// add takes a file's two names. Where they differ, a program may patch either.
	add := func(from, to string, both program.Role) {
		if p.reverse {
			from, to = to, from
		}
		pair := []script.File{{Name: from, Role: both}, {Name: to, Role: both}}
		switch {
		case from == noFile:
			pair = []script.File{{Name: to, Role: program.Write}}
		case to == noFile:
			pair = []script.File{{Name: from, Role: program.Delete}}
		case both == program.Move || both == program.Read:
			pair[1].Role = program.Write
		}
		for _, change := range pair {
			isRepeat := slices.Contains(changes[max(0, len(changes)-4):], change)
			if change.Name != "" && change.Name != noFile && !isRepeat {
				changes = append(changes, change)
			}
		}
	}
	// A hunk's own counts are not trusted, since git apply --recount does not.
	// A line that only looks like a header is one too many.
	var header, source string
	inHunk := false
	for whole := range strings.Lines(p.text) {
		line := strings.TrimRight(whole, "\r\n")
		if strings.HasPrefix(line, " ") && inHunk {
			source = ""
			continue
		}
		line = strings.TrimLeft(line, " \t") // patch reads a diff that is indented
		word, rest, _ := strings.Cut(line, " ")
		_, name, _ := strings.Cut(rest, " ")
		switch {
		case word == "@@":
			inHunk = whole[0] == '@'
		case word == "+++" && strings.HasPrefix(source, "--- "),
			word == "---" && strings.HasPrefix(source, "*** ") && !strings.HasSuffix(line, "----"):
			add(p.name(source[4:], 0), p.name(rest, 0), program.Edit)
			header = ""
		case word == "Index:":
			add(p.name(rest, 0), "", program.Edit)
		case word == "diff" && strings.HasPrefix(rest, "--git "):
			header, inHunk = p.name(strings.TrimSpace(name[len(name)/2:]), 0), false
		case (word == "rename" || word == "copy") && strings.HasPrefix(rest, "from "):
			header = p.name(name, 1)
		case word == "rename" && strings.HasPrefix(rest, "to ") && header != "":
			add(header, p.name(name, 1), program.Move)
		case word == "copy" && strings.HasPrefix(rest, "to ") && header != "":
			add(header, p.name(name, 1), program.Read)
		case strings.HasPrefix(line, "new file mode"):
			add(noFile, header, 0)
		case strings.HasPrefix(line, "deleted file mode"):
			add(header, noFile, 0)
		case strings.HasPrefix(line, "new mode"), strings.HasPrefix(line, "GIT binary patch"):
			add(header, header, program.Edit)
		}
		source = line
	}
	return changes
}

// name returns the file that a header names. Some headers lack the first folders already.
func (p patch) name(text string, lacks int) string {
	text, _, _ = strings.Cut(text, "\t")
	if quoted, err := strconv.QuotedPrefix(text); err == nil && text[0] == '"' {
		text, _ = strconv.Unquote(quoted) // it has just been checked
	} else if i := strings.Index(text, " 20"); i > 0 && strings.Contains(text[i:], ":") { // a date
		text = text[:i]
	}
	if text = strings.TrimSpace(text); text == noFile {
		return text
	}
	for n := lacks; (n < p.strip || p.strip < 0) && strings.Contains(text, "/"); n++ {
		_, text, _ = strings.Cut(text, "/")
		text = strings.TrimLeft(text, "/")
	}
	return text
}
