package edit

import (
	"strings"

	"github.com/tailscale/hujson"
)

const (
	blanks        = " \t"
	lineEnds      = "\r\n"
	defaultIndent = "  "
)

// starting gives a document that has only comments, or nothing, an object.
func (d *document) starting() []patch {
	end := len(d.text)
	if d.lineBefore(end) == "" {
		return []patch{insert(end, "{}"+d.newline())}
	}
	return []patch{insert(end, d.newline()+"{}")}
}

// appending adds an item to an object or array, laid out like its neighbours.
// It goes after any closing comments, which so stay beside what they describe.
func (d *document) appending(container *hujson.Value, item string) []patch {
	opening, closing := container.StartOffset, container.EndOffset-1
	at := len(strings.TrimRight(d.text[:closing], blanks+lineEnds))
	lineEnd := strings.IndexAny(d.text[at:closing], lineEnds)
	closesOnOwnLine := lineEnd >= 0
	if closesOnOwnLine {
		at += lineEnd
	}
	outer := d.indentAt(opening)
	inner := d.newline() + outer + d.indentUnit()

	lastStart, last := lastItem(container)
	if last == nil {
		if !closesOnOwnLine && strings.ContainsAny(d.lineBefore(opening), "{[") {
			return []patch{insert(at, item)}
		}
		if d.usesTrailingCommas() {
			item += ","
		}
		if !closesOnOwnLine {
			item += d.newline() + outer
		}
		return []patch{insert(at, inner+item)}
	}

	lead := " "
	switch belowOpening := strings.ContainsAny(d.text[opening:lastStart], lineEnds); {
	case d.beginsLine(lastStart), closesOnOwnLine && belowOpening:
		lead = d.newline() + d.indentAt(lastStart)
	case closesOnOwnLine:
		lead = inner
	}
	if hasComma(last) {
		return []patch{insert(at, lead+item+",")}
	}
	return []patch{insert(last.EndOffset, ","), insert(at, lead+item)}
}

// removing takes an element and one comma out of an array, and its line if nothing else is on it.
func (d *document) removing(elements []hujson.Value, i int) []patch {
	comma := func(v *hujson.Value) patch {
		at := v.EndOffset + len(v.AfterExtra)
		return patch{at, at + 1, ""}
	}
	element := &elements[i]
	gone := replace(element, "")
	var before, after []patch
	switch isLast := i == len(elements)-1; {
	case isLast && !hasComma(element):
		if i > 0 {
			before = append(before, comma(&elements[i-1]))
		}
	case len(element.AfterExtra) == 0:
		gone.end++
	default:
		after = append(after, comma(element))
	}

	head := strings.TrimRight(d.text[:gone.start], blanks)
	tail := strings.TrimLeft(d.text[gone.end:], blanks)
	switch beginsLine := d.beginsLine(gone.start); {
	case beginsLine && strings.IndexAny(tail, lineEnds) == 0:
		gone.start = len(strings.TrimSuffix(strings.TrimSuffix(head, "\n"), "\r"))
		gone.end = len(d.text) - len(tail)
	case beginsLine || i == 0:
		gone.end = len(d.text) - len(tail)
	default:
		gone.start = len(head)
	}
	return append(append(before, gone), after...)
}

// lastItem returns where the last member or element of v starts, and its value.
func lastItem(v *hujson.Value) (start int, value *hujson.Value) {
	if object, ok := v.Value.(*hujson.Object); ok && len(object.Members) > 0 {
		member := &object.Members[len(object.Members)-1]
		return member.Name.StartOffset, &member.Value
	}
	if array, ok := v.Value.(*hujson.Array); ok && len(array.Elements) > 0 {
		element := &array.Elements[len(array.Elements)-1]
		return element.StartOffset, element
	}
	return 0, nil
}

// hasComma reports whether a comma trails a last item, which hujson marks in this way.
func hasComma(last *hujson.Value) bool { return last.AfterExtra != nil }

func (d *document) usesTrailingCommas() bool {
	for v := range d.root.All() {
		if _, last := lastItem(v); last != nil && hasComma(last) {
			return true
		}
	}
	return false
}

func (d *document) newline() string {
	switch i := strings.IndexAny(d.text, lineEnds); {
	case i < 0:
		return "\n"
	case strings.HasPrefix(d.text[i:], "\r\n"):
		return "\r\n"
	default:
		return d.text[i : i+1]
	}
}

func (d *document) indentUnit() string {
	if start, last := lastItem(&d.root); last != nil && d.beginsLine(start) {
		return strings.TrimPrefix(d.indentAt(start), d.indentAt(d.root.StartOffset))
	}
	return defaultIndent
}

func (d *document) lineBefore(offset int) string {
	return d.text[strings.LastIndexAny(d.text[:offset], lineEnds)+1 : offset]
}

func (d *document) indentAt(offset int) string {
	line := d.lineBefore(offset)
	return line[:len(line)-len(strings.TrimLeft(line, blanks))]
}

func (d *document) beginsLine(offset int) bool { return d.lineBefore(offset) == d.indentAt(offset) }
