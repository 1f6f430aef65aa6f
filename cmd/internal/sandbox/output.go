package sandbox

import (
	"slices"
	"strings"

	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/rights"
)

// A program sees only an error code when the sandbox refuses it, so what it was after is read from its output.

// refusals are the words of those codes, as C, Node, Java and sudo print them. A test's own "permission denied" is
// none.
const refusals = "Permission denied|: permission denied\n|EACCES|AccessDeniedException|Operation not permitted|" +
	"no new privileges|Host key verification failed"

// verbs say what was tried, in lower case. The first row that fits counts.
var verbs = []struct {
	words string
	role  program.Role
}{
	{"remove|unlink|rmdir|rmsync|rename|delete|cannot move|rm:|mv:", program.Delete},
	{"mkdir|makedirs|create dir|create the dir|create folder", program.MakeDir},
	{"for reading|cat:|scandir|opendir|spawn|exec", program.Read},
}

// maxComplaints bounds the work on a long output.
const maxComplaints = 20

// A complaint is a line of output about a refusal, with the paths that it may be about, the likeliest first.
type complaint struct {
	names []string
	role  program.Role
}

func holdsAny(text, list string) bool {
	return slices.ContainsFunc(strings.Split(list, "|"), func(part string) bool { return strings.Contains(text, part) })
}

func complaints(output string) (all []complaint) {
	if output += "\n"; !holdsAny(output, refusals) {
		return nil
	}
	lines := slices.Collect(strings.Lines(strings.ReplaceAll(output, "\r", "")))
	for i := 0; i < len(lines) && len(all) < maxComplaints; i++ {
		if !holdsAny(lines[i], refusals) {
			continue
		}
		const causeBelow = 3 // cargo names the path, and a few lines later the cause
		c, isIndented := complaintOf(lines[i]), strings.HasPrefix(lines[i], " ")
		for above := i - 1; above >= max(0, i-causeBelow) && c.names == nil && isIndented; above-- {
			c = complaintOf(lines[above])
		}
		all = append(all, c)
	}
	return all
}

func complaintOf(line string) (c complaint) {
	if holdsAny(line, "(publickey|Host key verification") { // ssh passes over the files that it cannot read
		return complaint{names: []string{"~/.ssh"}}
	}
	if strings.HasPrefix(line, "sudo: ") {
		return complaint{}
	}
	// A quoted text is a name even without a slash. Of the rest, a part may be a path with blanks, or a word of it one
	// without.
	var quoted, plain []string
	words := ""
	for i, part := range splitQuoted(line) {
		if i%2 == 1 {
			quoted = append(quoted, part)
			continue
		}
		for part := range strings.SplitSeq(strings.ReplaceAll(part, " (", ": "), ": ") {
			before, name, ok := strings.Cut(" "+part, " /")
			if words += strings.ToLower(before) + ":"; ok {
				plain = append(plain, "/"+strings.TrimRight(name, " ,.:\n"))
			}
		}
	}
	slices.Reverse(plain) // the first may be the script that complains
	if c.names = slices.Concat(quoted, plain[:min(1, len(plain))]); c.names == nil {
		c.names = relativeName(line)
	}
	for _, row := range verbs {
		if c.role == 0 && holdsAny(words, row.words) {
			c.role = row.role
		}
	}
	return c
}

// splitQuoted returns a line's parts, of which every second is quoted. The ' of can't opens nothing.
func splitQuoted(line string) (parts []string) {
	line = strings.NewReplacer("‘", "'", "’", "'").Replace(line)
	start := 0
	for i := 1; i < len(line); i++ {
		if !strings.ContainsAny(line[i:i+1], "'\"`") || !strings.ContainsAny(line[i-1:i], " (=") {
			continue
		}
		if length := strings.IndexByte(line[i+1:], line[i]); length >= 0 {
			parts = append(parts, line[start:i], line[i+1:i+1+length])
			start = i + length + 2
			i = start
		}
	}
	return append(parts, line[start:])
}

// relativeName finds the ../notes of `cat: ../notes: Permission denied`.
func relativeName(line string) []string {
	parts := strings.Split(line, ": ")
	if len(parts) < 2 {
		return nil
	}
	words := strings.Fields(parts[len(parts)-2])
	if len(words) == 0 || len(parts) == 2 && !strings.ContainsAny(words[len(words)-1], "/.") {
		return nil
	}
	return words[len(words)-1:]
}

// attempts returns what a complaint may be about, for a command in a folder.
func (c complaint) attempts(dir, home string) (all []rights.Attempt) {
	for _, name := range c.names {
		if rest, ok := strings.CutPrefix(name, "~/"); ok {
			name = home + "/" + rest
		}
		if name != "" {
			all = append(all, rights.Attempt{Path: paths.Join(dir, name), Role: c.role, Sure: name[0] == '/'})
		}
	}
	return all
}
