package omp

import (
	"strings"

	"github.com/valyala/fastjson"

	"toolgate/runtime/host"
	"toolgate/runtime/script/patch"
	"toolgate/runtime/wordlist"
)

// Each reader of an edit mode yields the changes that it finds, until yield wants no more.

// structured reads the replace and patch modes. Beside an input, path is only a hint, and may be a false one.
func structured(arguments *fastjson.Value, yield func(patch.Change) bool) {
	name := host.Text(host.Get(arguments, "path"))
	if host.Get(arguments, "old_string") != nil || host.Get(arguments, "new_string") != nil {
		yield(patch.Change{Path: name, Edits: true})
	}
	var last patch.Change
	for _, entry := range host.Get(arguments, "edits").GetArray() {
		op := host.Text(host.Get(entry, "op"))
		c := patch.Change{Path: name, MovedTo: host.Text(host.Get(entry, "rename")), Creates: op == "create", Deletes: op == "delete"}
		if c.Edits = !c.Creates && !c.Deletes; c != last && !yield(c) {
			return
		}
		last = c
	}
}

// hashline reads sections that start with [PATH#TAG].
func hashline(input string, yield func(patch.Change) bool) {
	var section patch.Change
	open := false
	finish := func() bool {
		section.Edits = section.Edits || !section.Deletes && section.MovedTo == ""
		return !open || yield(section)
	}
	for line := range strings.Lines(input) {
		line = host.TrimBlank(line)
		header, bracketed := cutBrackets(line)
		name, tagged := cutTag(host.TrimBlank(header))
		switch {
		case bracketed && (tagged || open):
			if !finish() {
				return
			}
			section, open = patch.Change{Path: headerPath(name)}, true
		case line == "" || hasAnyPrefix(line, "***", "#"):
		case line == "REM":
			section.Deletes = true
		case isMove(line):
			if section.MovedTo != "" && !finish() { // of two, omp may take either
				return
			}
			section.MovedTo = host.TrimBlank(host.Unquote(host.TrimBlank(line[len("MV"):])))
		default:
			section.Edits = true
			section.Deletes = section.Deletes || hasAnyPrefix(line, "REM ", "REM\t")
		}
	}
	finish()
}

func isMove(line string) bool {
	rest, ok := strings.CutPrefix(line, "MV")
	return ok && host.TrimBlank(rest) != rest
}

const headerWords = "update updatefile updateto add addfile addto delete deletefile deleteto move movefile moveto"

// headerPath drops the quotes, the stars and the words of other modes that omp forgives in a header.
func headerPath(name string) string {
	trim := func(text string) string {
		return strings.TrimLeftFunc(text, func(r rune) bool { return r == '*' || host.IsBlank(r) })
	}
	name = trim(host.Unquote(host.TrimBlank(name)))
	for range 2 { // omp tidies a malformed header once more
		name = host.TrimBlank(host.Unquote(trim(withoutHeaderWords(name))))
	}
	return name
}

// withoutHeaderWords cuts at the last colon that follows only those words, whatever marks are among them.
func withoutHeaderWords(name string) string {
	rest, letters := name, ""
	for i := 0; i < len(name) && isLetter(name[0]) && len(letters) <= len("updatefile"); i++ {
		switch c := name[i]; {
		case isLetter(c) || c >= '0' && c <= '9':
			letters += strings.ToLower(name[i : i+1])
		case c == ':' && wordlist.Has(headerWords, letters):
			rest = name[i+1:]
		}
	}
	return rest
}

// sloppy reads the tags <SM:EDIT path="P"> and <SM:EDIT file="P"> of omp 18.2.
// omp finds the attribute even inside another's value, so each = of the line is looked at.
func sloppy(input string, yield func(patch.Change) bool) {
	for line := range strings.Lines(input) {
		if line = host.TrimBlank(line); !strings.HasPrefix(line, "<") || !strings.Contains(strings.ToUpper(line), "<SM:EDIT") {
			continue
		}
		for key, rest, ok := strings.Cut(line, "="); ok; key, rest, ok = strings.Cut(rest, "=") {
			named := hasAnySuffix(strings.ToLower(host.TrimBlank(key)), "path", "file")
			if named && !yield(patch.Change{Path: attributeValue(rest), Edits: true}) {
				return
			}
		}
	}
}

func attributeValue(text string) string {
	text = host.TrimBlank(text)
	if hasAnyPrefix(text, `"`, "'") {
		value, _, _ := strings.Cut(text[1:], text[:1])
		return host.TrimBlank(value)
	}
	if end := strings.IndexFunc(text, func(r rune) bool { return strings.ContainsRune(`>"'`, r) || host.IsBlank(r) }); end >= 0 {
		text = text[:end]
	}
	return strings.TrimRight(text, "/")
}
