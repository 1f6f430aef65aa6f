package omp

import (
	"path"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/paths"
)

// A change is what an edit does to one file.
type change struct {
	path, movedTo           string
	edits, creates, deletes bool
	tagged                  bool // omp can find the file by its name and tag alone
}

// editTargets reads all five edit modes. The call does not say which one is in force, so every reader has its turn.
func editTargets(m *mapper, r *row) {
	input := strings.TrimPrefix(m.text(r.key), "\ufeff")
	changes := slices.Concat(hashline(input), applyPatch(input), sloppy(input), m.structured())
	changes = slices.DeleteFunc(changes, func(c change) bool { return c.path == "" })
	for _, c := range changes {
		if m.affords(len(c.path)) {
			m.change(c)
		}
	}
	if len(changes) == 0 {
		m.append(Operation{Tool: r.virtual, Strange: true, Doubt: "the files that this edit changes cannot be read from its input"})
	}
}

func (m *mapper) change(c change) {
	name := unbracket(c.path)
	if m.uri(name, bundle.EditFile) {
		if c.movedTo != "" && !m.uri(c.movedTo, bundle.WriteFile) {
			m.add(bundle.WriteFile, m.locate(c.movedTo)...)
		}
		return
	}
	places := m.locate(name)
	switch {
	case c.creates || exists(places):
	case c.tagged:
		places = append(places, m.endingIn(path.Base(name))...)
	default:
		places = append(places, m.bySuffix(name)...)
	}
	if c.creates {
		m.add(bundle.WriteFile, places...)
		m.operands(bundle.EditFile, places...)
	}
	if c.deletes {
		m.add(bundle.DeletePath, places...)
	}
	edits := c.edits || !c.creates && !c.deletes && c.movedTo == ""
	if edits {
		m.add(bundle.EditFile, places...)
	}
	if c.movedTo == "" {
		return
	}
	to := []paths.Place{paths.Remote(c.movedTo)}
	if scheme, _ := cutScheme(c.movedTo); scheme == "" {
		to = m.locate(unbracket(c.movedTo))
	}
	if m.move(places, to); edits {
		m.add(bundle.EditFile, to...)
	}
}

// structured reads the replace and patch modes. Beside an input, path is only a hint, and may be a false one.
func (m *mapper) structured() (changes []change) {
	name := m.text("path")
	if Get(m.Input, "old_string") != nil || Get(m.Input, "new_string") != nil {
		changes = append(changes, change{path: name})
	}
	for _, entry := range Get(m.Input, "edits").GetArray() {
		op := Text(Get(entry, "op"))
		changes = append(changes, change{
			path: name, movedTo: Text(Get(entry, "rename")),
			edits: op != "create" && op != "delete", creates: op == "create", deletes: op == "delete",
		})
	}
	return changes
}

// hashline reads sections that start with [PATH#TAG].
func hashline(input string) (changes []change) {
	for line := range strings.Lines(input) {
		line = strings.TrimSpace(line)
		if inner, ok := strings.CutPrefix(line, "["); ok && strings.HasSuffix(inner, "]") {
			if name, tagged := cutTag(strings.TrimSpace(inner[:len(inner)-1])); tagged || len(changes) > 0 {
				changes = append(changes, change{path: headerPath(name), tagged: true})
				continue
			}
		}
		if len(changes) == 0 || line == "" || strings.HasPrefix(line, "***") {
			continue
		}
		section := &changes[len(changes)-1]
		switch keyword := strings.Fields(line[:min(len(line), len("REM "))])[0]; {
		case keyword == "REM":
			section.deletes = true
		case keyword == "MV" && section.movedTo != "": // omp may take either
			changes = append(changes, change{path: section.path, movedTo: unquote(strings.TrimSpace(line[len("MV"):])), edits: section.edits})
		case keyword == "MV":
			section.movedTo = unquote(strings.TrimSpace(line[len("MV"):]))
		default:
			section.edits = true
		}
	}
	return changes
}

// headerPath drops the quotes, and the words of other modes, that omp forgives in a header.
func headerPath(name string) string {
	name = strings.TrimLeft(unquote(strings.TrimSpace(name)), "* \t")
	if words, rest, ok := strings.Cut(name, ":"); ok {
		verb := strings.TrimSuffix(strings.TrimSuffix(bundle.Fold(words), "file"), "to")
		if verb == "update" || verb == "add" || verb == "delete" || verb == "move" {
			name = strings.TrimLeft(rest, "* \t")
		}
	}
	return unquote(name)
}

// applyPatch reads the headers of apply_patch, and those of sloppy mode from omp 18.3.
func applyPatch(input string) (changes []change) {
	for line := range strings.Lines(input) {
		header, ok := strings.CutPrefix(strings.TrimSpace(line), "***")
		if !ok {
			continue
		}
		verb, name, _ := strings.Cut(header, ":")
		switch name = strings.TrimSpace(name); bundle.Fold(verb) {
		case "addfile":
			changes = append(changes, change{path: name, creates: true})
		case "deletefile":
			changes = append(changes, change{path: name, deletes: true})
		case "updatefile":
			changes = append(changes, change{path: name, edits: true})
		case "editfile":
			changes = append(changes, change{path: unquote(strings.TrimSpace(strings.TrimSuffix(name, " all")))})
		case "moveto":
			if last := len(changes) - 1; last >= 0 {
				changes = append(changes, change{path: changes[last].path, movedTo: name, edits: true})
			}
		}
	}
	return changes
}

// sloppy reads the tags <SM:EDIT path="P"> and <SM:EDIT file="P"> of omp 18.2.
func sloppy(input string) (changes []change) {
	for rest := range strings.SplitSeq(input, "<") {
		tag, ok := cutPrefixFold(rest, "SM:EDIT")
		for tag, _, _ = strings.Cut(tag, "\n"); ok && strings.Contains(tag, "="); {
			var key, value string
			key, tag, _ = strings.Cut(tag, "=")
			if tag = strings.TrimSpace(tag); strings.HasPrefix(tag, `"`) || strings.HasPrefix(tag, "'") {
				value, tag, _ = strings.Cut(tag[1:], tag[:1])
			} else {
				value, tag, _ = strings.Cut(strings.Replace(tag, ">", " ", 1), " ")
			}
			if hasAnySuffix(strings.ToLower(strings.TrimSpace(key)), "path", "file") {
				changes = append(changes, change{path: strings.TrimSpace(value)})
			}
		}
	}
	return changes
}
