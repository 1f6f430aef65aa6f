package omp

import (
	"strings"

	"github.com/valyala/fastjson"

	"toolgate/bundle"
	"toolgate/runtime/host"
	"toolgate/runtime/wordlist"
)

// Each reader of an edit mode yields the changes that it finds, until yield wants no more.

// structured reads the replace and patch modes. Beside an input, path is only a hint, and may be a false one.
func structured(arguments *fastjson.Value, yield func(change) bool) {
	name := host.Text(host.Get(arguments, "path"))
	if host.Get(arguments, "old_string") != nil || host.Get(arguments, "new_string") != nil {
		yield(change{path: name, edits: true})
	}
	var last change
	for _, entry := range host.Get(arguments, "edits").GetArray() {
		op := host.Text(host.Get(entry, "op"))
		c := change{path: name, movedTo: host.Text(host.Get(entry, "rename")), creates: op == "create", deletes: op == "delete"}
		if c.edits = !c.creates && !c.deletes; c != last && !yield(c) {
			return
		}
		last = c
	}
}

// hashline reads sections that start with [PATH#TAG].
func hashline(input string, yield func(change) bool) {
	var section change
	finish := func() bool {
		section.edits = section.edits || !section.deletes && section.movedTo == ""
		return !section.tagged || yield(section)
	}
	for line := range strings.Lines(input) {
		line = trimSpace(line)
		header, bracketed := cutBrackets(line)
		name, tagged := cutTag(trimSpace(header))
		switch {
		case bracketed && (tagged || section.tagged):
			if !finish() {
				return
			}
			section = change{path: headerPath(name), tagged: true}
		case line == "" || hasAnyPrefix(line, "***", "#"):
		case line == "REM":
			section.deletes = true
		case isMove(line):
			if section.movedTo != "" && !finish() { // of two, omp may take either
				return
			}
			section.movedTo = trimSpace(unquote(trimSpace(line[len("MV"):])))
		default:
			section.edits = true
			section.deletes = section.deletes || hasAnyPrefix(line, "REM ", "REM\t")
		}
	}
	finish()
}

func isMove(line string) bool {
	rest, ok := strings.CutPrefix(line, "MV")
	return ok && trimSpace(rest) != rest
}

const headerWords = "update updatefile updateto add addfile addto delete deletefile deleteto move movefile moveto"

// headerPath drops the quotes, the stars and the words of other modes that omp forgives in a header.
func headerPath(name string) string {
	trim := func(text string) string {
		return strings.TrimLeftFunc(text, func(r rune) bool { return r == '*' || isBlank(r) })
	}
	name = trim(unquote(trimSpace(name)))
	for range 2 { // omp tidies a malformed header once more
		name = trimSpace(unquote(trim(withoutHeaderWords(name))))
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

// applyPatch reads the headers of apply_patch, and those of sloppy mode from omp 18.3.
func applyPatch(input string, yield func(change) bool) {
	var c change
	for line := range strings.Lines(input) {
		header, ok := strings.CutPrefix(trimSpace(line), "***")
		if !ok {
			continue
		}
		verb, name, _ := strings.Cut(header, ":")
		switch name = trimSpace(name); bundle.Fold(verb) {
		case "addfile":
			c = change{path: name, creates: true}
		case "deletefile":
			c = change{path: name, deletes: true}
		case "updatefile":
			c = change{path: name, edits: true}
		case "editfile":
			c = change{path: unquote(trimSpace(strings.TrimSuffix(name, " all"))), edits: true}
		case "moveto":
			c = change{path: c.path, movedTo: name, edits: true}
		default:
			continue
		}
		if !yield(c) {
			return
		}
	}
}

// sloppy reads the tags <SM:EDIT path="P"> and <SM:EDIT file="P"> of omp 18.2.
// omp finds the attribute even inside another's value, so each = of the line is looked at.
func sloppy(input string, yield func(change) bool) {
	for line := range strings.Lines(input) {
		if line = trimSpace(line); !strings.HasPrefix(line, "<") || !strings.Contains(strings.ToUpper(line), "<SM:EDIT") {
			continue
		}
		for key, rest, ok := strings.Cut(line, "="); ok; key, rest, ok = strings.Cut(rest, "=") {
			named := hasAnySuffix(strings.ToLower(trimSpace(key)), "path", "file")
			if named && !yield(change{path: attributeValue(rest), edits: true}) {
				return
			}
		}
	}
}

func attributeValue(text string) string {
	text = trimSpace(text)
	if hasAnyPrefix(text, `"`, "'") {
		value, _, _ := strings.Cut(text[1:], text[:1])
		return trimSpace(value)
	}
	if end := strings.IndexFunc(text, func(r rune) bool { return strings.ContainsRune(`>"'`, r) || isBlank(r) }); end >= 0 {
		text = text[:end]
	}
	return strings.TrimRight(text, "/")
}
