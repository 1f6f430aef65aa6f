package omp

import (
	"strings"

	"github.com/valyala/fastjson"

	"toolgate/bundle"
)

// Each reader of an edit mode yields the changes that it finds, until yield wants no more.

// structured reads the replace and patch modes. Beside an input, path is only a hint, and may be a false one.
func structured(arguments *fastjson.Value, yield func(change) bool) {
	name := Text(Get(arguments, "path"))
	if Get(arguments, "old_string") != nil || Get(arguments, "new_string") != nil {
		yield(change{path: name, edits: true})
	}
	var last change
	for _, entry := range Get(arguments, "edits").GetArray() {
		op := Text(Get(entry, "op"))
		c := change{path: name, movedTo: Text(Get(entry, "rename")), creates: op == "create", deletes: op == "delete"}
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
		line = strings.TrimSpace(line)
		header, bracketed := cutBrackets(line)
		name, tagged := cutTag(strings.TrimSpace(header))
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
			section.movedTo = unquote(strings.TrimSpace(line[len("MV"):]))
		default:
			section.edits = true
			section.deletes = section.deletes || hasAnyPrefix(line, "REM ", "REM\t")
		}
	}
	finish()
}

func isMove(line string) bool {
	rest, ok := strings.CutPrefix(line, "MV")
	return ok && strings.TrimSpace(rest) != rest
}

// headerPath drops the quotes, and the words of other modes, that omp forgives in a header.
func headerPath(name string) string {
	trim := func(text string) string {
		return strings.TrimLeftFunc(text, func(r rune) bool { return r == '*' || isSpace(r) })
	}
	name = trim(unquote(strings.TrimSpace(name)))
	if words, rest, ok := strings.Cut(name, ":"); ok {
		switch strings.TrimSuffix(strings.TrimSuffix(alphanumeric(words), "file"), "to") {
		case "update", "add", "delete", "move":
			name = trim(rest)
		}
	}
	return unquote(name)
}

func alphanumeric(text string) string {
	return strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' || r >= '0' && r <= '9' {
			return r
		}
		return -1
	}, strings.ToLower(text))
}

// applyPatch reads the headers of apply_patch, and those of sloppy mode from omp 18.3.
func applyPatch(input string, yield func(change) bool) {
	var c change
	for line := range strings.Lines(input) {
		header, ok := strings.CutPrefix(strings.TrimSpace(line), "***")
		if !ok {
			continue
		}
		verb, name, _ := strings.Cut(header, ":")
		switch name = strings.TrimSpace(name); bundle.Fold(verb) {
		case "addfile":
			c = change{path: name, creates: true}
		case "deletefile":
			c = change{path: name, deletes: true}
		case "updatefile":
			c = change{path: name, edits: true}
		case "editfile":
			c = change{path: unquote(strings.TrimSpace(strings.TrimSuffix(name, " all"))), edits: true}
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
		if line = strings.TrimSpace(line); !strings.HasPrefix(line, "<") || !strings.Contains(strings.ToUpper(line), "<SM:EDIT") {
			continue
		}
		for key, rest, ok := strings.Cut(line, "="); ok; key, rest, ok = strings.Cut(rest, "=") {
			named := hasAnySuffix(strings.ToLower(strings.TrimSpace(key)), "path", "file")
			if named && !yield(change{path: attributeValue(rest), edits: true}) {
				return
			}
		}
	}
}

func attributeValue(text string) string {
	text = strings.TrimSpace(text)
	if hasAnyPrefix(text, `"`, "'") {
		value, _, _ := strings.Cut(text[1:], text[:1])
		return strings.TrimSpace(value)
	}
	if end := strings.IndexFunc(text, func(r rune) bool { return r == '>' || isSpace(r) }); end >= 0 {
		text = text[:end]
	}
	return strings.TrimRight(text, `/"'`)
}
