package compiler

import (
	"errors"
	"fmt"
	"slices"
	"sort"

	"github.com/agnivade/levenshtein"
	"github.com/tailscale/hujson"

	"toolgate/bundle"
	"toolgate/compiler/jsonc"
)

// A reader adds one source to a layer.
type reader struct {
	*layer
	source Source
	file   *file
	lines  []int // the offset at which each begins
}

func (l *layer) read(source Source) *file {
	f := &file{path: source.Path, defaults: map[string]bundle.Default{}, extends: map[*file]bool{}, reading: true}
	if slices.ContainsFunc(l.files, func(f *file) bool { return f.reading }) {
		l.extendedSize += len(source.Data)
	}
	l.files = append(l.files, f)
	if source.Path != BaselineName {
		l.Files = append(l.Files, source.Path)
	}
	l.HasAutoFile = l.HasAutoFile || source.AutoMode
	l.HasPolicy = l.HasPolicy || !source.AutoMode

	(&reader{layer: l, source: source, file: f}).parse()
	f.reading = false
	return f
}

func (r *reader) parse() {
	l, source := r.layer, r.source
	whole := bundle.Position{File: source.Path}
	limit := MaxFileSize
	if l.origin == bundle.Untrusted {
		limit = maxUntrustedSize
	}
	switch {
	case source.Unreadable != "":
		l.report(fault(whole, "the file cannot be read: "+source.Unreadable, "make it a readable regular file, or remove it"))
		return
	case len(source.Data) > limit:
		l.report(fault(whole, fmt.Sprintf("the file is larger than %d KiB", limit>>10), "shorten it"))
		return
	case l.extendedSize > limit:
		l.report(fault(whole, fmt.Sprintf("the extended files are larger than %d KiB in all", limit>>10), "shorten them"))
		return
	}

	switch root := r.root(); {
	case root.Value == nil:
	case root.Value.Kind() != '{':
		l.report(r.wrongType(root, "the policy", "an object"))
	case source.AutoMode:
		r.tokenFile(root)
	default:
		r.document(root)
	}
}

// root parses the source. Its Value is nil if the source is empty, or has a mistake.
func (r *reader) root() *hujson.Value {
	text := jsonc.Newlines(jsonc.Decode(r.source.Data))
	r.lines = []int{0}
	for i, c := range text {
		if c == '\n' {
			r.lines = append(r.lines, i+1)
		}
	}
	root, err := jsonc.Parse(text)
	if syntax, ok := errors.AsType[*jsonc.Error](err); ok {
		r.report(fault(r.offset(syntax.Offset), syntax.Message, syntax.Hint))
	}
	return &root
}

func (r *reader) offset(offset int) bundle.Position {
	line := sort.SearchInts(r.lines, offset+1)
	return bundle.Position{File: r.source.Path, Line: line, Column: offset - r.lines[line-1] + 1}
}

func (r *reader) at(v *hujson.Value) bundle.Position { return r.offset(v.StartOffset) }

// A member is a key of an object that has a value other than null.
type member struct {
	name, folded string
	key, value   *hujson.Value
}

func newMember(m *hujson.ObjectMember) member {
	name := jsonc.Text(&m.Name)
	return member{name: name, folded: bundle.Fold(name), key: &m.Name, value: &m.Value}
}

// remarks are keys that any object may carry.
var remarks = []string{"comment", "description"}

// members returns an object's members, but for nulls and remarks.
func members(object *hujson.Value) (all []member) {
	obj, _ := object.Value.(*hujson.Object)
	for i := 0; obj != nil && i < len(obj.Members); i++ {
		m := newMember(&obj.Members[i])
		if m.value.Value.Kind() != 'n' && !slices.Contains(remarks, m.folded) {
			all = append(all, m)
		}
	}
	return all
}

// elements returns a list's items, but for nulls. A lone string is a list of one.
func elements(list *hujson.Value) (items []*hujson.Value, ok bool) {
	array, ok := list.Value.(*hujson.Array)
	if !ok {
		return []*hujson.Value{list}, isString(list)
	}
	for i := range array.Elements {
		if array.Elements[i].Value.Kind() != 'n' {
			items = append(items, &array.Elements[i])
		}
	}
	return items, true
}

func isString(v *hujson.Value) bool { return v.Value.Kind() == '"' }
func isObject(v *hujson.Value) bool { return v.Value.Kind() == '{' }
func isBool(v *hujson.Value) bool   { return v.Value.Kind() == 't' || v.Value.Kind() == 'f' }

// choice returns the index of the name that a value spells, or -1.
func choice(v *hujson.Value, names []string) int {
	if text := bundle.Fold(jsonc.Text(v)); text != "" {
		return slices.Index(names, text)
	}
	return -1
}

func fault(at bundle.Position, message, hint string) bundle.Diagnostic {
	return bundle.Diagnostic{Severity: bundle.Error, At: at, Message: message, Hint: hint}
}

func discard(at bundle.Position, message, hint string) bundle.Diagnostic {
	return bundle.Diagnostic{Severity: bundle.Discard, At: at, Message: message, Hint: hint}
}

func warning(at bundle.Position, message, hint string) bundle.Diagnostic {
	return bundle.Diagnostic{Severity: bundle.Warning, At: at, Message: message, Hint: hint}
}

// about confines a diagnostic to a tool, and to one of its lists unless that is Unset.
func about(tool string, list bundle.Mode, d bundle.Diagnostic) bundle.Diagnostic {
	d.Tool, d.List = tool, list
	return d
}

func (r *reader) wrongType(v *hujson.Value, what, want string) bundle.Diagnostic {
	have := map[hujson.Kind]string{'{': "an object", '[': "a list", '"': "a string", '0': "a number", 't': "true", 'f': "false",
		'n': "null"}
	return fault(r.at(v), fmt.Sprintf("%s is %s", what, have[v.Value.Kind()]), "it must be "+want)
}

// typo is the error for a key that was meant to be name.
func (r *reader) typo(m member, name string) bundle.Diagnostic {
	return fault(r.at(m.key), "unknown key "+quote(m.name), fmt.Sprintf("did you mean %q?", name))
}

// quote shows a file's text in a message, short and on one line.
func quote(text string) string { return fmt.Sprintf("%.60q", text) }

// nearest returns the known name that is the fewest edits from a key.
func nearest(key string, known []string) (name string, edits int) {
	key = bundle.Fold(fmt.Sprintf("%.60s", key))
	distance := func(name string) int { return levenshtein.ComputeDistance(key, bundle.Fold(name)) }
	name = slices.MinFunc(known, func(a, b string) int { return distance(a) - distance(b) })
	return name, distance(name)
}

func suggest(key string, known []string) string {
	name, _ := nearest(key, known)
	return fmt.Sprintf("the nearest known name is %q", name)
}

// misspelt returns the vital key that a key was surely meant to be, or "".
// Two edits turn a short word into another ("tools", "hooks"), so there they must be a swap.
func misspelt(m member, vital ...string) string {
	name, edits := nearest(m.name, vital)
	letters := func(s string) []byte { return slices.Sorted(slices.Values([]byte(s))) }
	if edits == 1 || edits == 2 && (len(name) > len("tools") || slices.Equal(letters(name), letters(m.folded))) {
		return name
	}
	return ""
}
