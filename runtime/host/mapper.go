package host

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/valyala/fastjson"

	"toolgate/bundle"
	"toolgate/runtime/budget"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/wordlist"
)

// A Mapper collects the operations of one call.
type Mapper struct {
	Call
	Workspace *paths.Workspace

	host   *Host
	joined []op.Operation // at most two for a tool: its inputs, and its operands
	apart  []op.Operation
}

func (m *Mapper) operations() []op.Operation {
	if m.joined == nil {
		return m.apart
	}
	m.joined = append(m.joined, m.apart...)
	all, content := m.joined, ""
	for i := range all {
		if bundle.KindOf(all[i].Tool).Changes {
			if content == "" {
				content = m.content()
			}
			all[i].Content = content
		}
	}
	return all
}

// notContent are the arguments of file tools whose text goes into no file.
const notContent = "path paths file_path filePath notebook_path old_string old_str oldString instruction explanation"

// content returns the text that a call may put into a file.
func (m *Mapper) content() string {
	if patch := Text(m.Input); patch != "" {
		return patch
	}
	var texts []string
	m.Input.GetObject().Visit(func(key []byte, value *fastjson.Value) {
		if !wordlist.Has(notContent, string(key)) {
			Strings(value, func(text []byte) { texts = append(texts, string(text)) })
		}
	})
	return strings.Join(texts, paths.Hole) // so that no match spans two arguments
}

// Text returns an argument that is a string, and "" for any other. Of several keys, the first that is given counts.
func (m *Mapper) Text(keys string) string {
	for key := range strings.FieldsSeq(keys) {
		if v := Get(m.Input, key); IsGiven(v) {
			return Text(v)
		}
	}
	return ""
}

// Flag reports whether any of some arguments may count as true.
func (m *Mapper) Flag(keys string) bool {
	for key := range strings.FieldsSeq(keys) {
		if v := Get(m.Input, key); IsGiven(v) && v.Type() != fastjson.TypeFalse {
			return true
		}
	}
	return false
}

// Append adds an operation of its own.
func (m *Mapper) Append(o op.Operation) { m.apart = append(m.apart, o) }

// UnknownShape notes that the arguments are not those that a tool is known to take.
func (m *Mapper) UnknownShape(tool string) { m.Append(op.Operation{Tool: tool, UnknownShape: true}) }

// Add gives a tool an input. Any further reading of it is an operation of its own, so that the stricter wins.
func (m *Mapper) Add(tool string, readings ...paths.Place) {
	m.join(tool, false, readings[:1])
	for _, other := range readings[1:] {
		m.Append(op.Operation{Tool: tool, Inputs: []paths.Place{other}})
	}
}

// Operands adds files that the call touches as a side effect, as a grep reads its root. They need no allow rule.
func (m *Mapper) Operands(tool string, places ...paths.Place) { m.join(tool, true, places) }

func (m *Mapper) join(tool string, operand bool, inputs []paths.Place) {
	for i := range m.joined {
		if o := &m.joined[i]; o.Tool == tool && o.Operand == operand {
			o.Inputs = append(o.Inputs, inputs...)
			return
		}
	}
	if len(inputs) > 0 {
		m.joined = append(m.joined, op.Operation{Tool: tool, Operand: operand, Inputs: slices.Clone(inputs)})
	}
}

// Affords spends the budget for one more input, and reports whether there was enough.
func (m *Mapper) Affords(size int) bool {
	return m.Workspace.Budget.Borrow(budget.Command + size*budget.Byte)
}

// MapUnlisted maps a call of a tool that has no row: an MCP tool, or one that toolgate does not know.
func (m *Mapper) MapUnlisted() {
	if m.host.MCP.fits(m.Tool) {
		m.mcp(m.host.MCP.virtual(m.Tool))
		return
	}
	var guessed []paths.Place
	Strings(m.Input, func(text []byte) {
		if len(text) > 0 && len(text) <= maxPath && !bytes.ContainsAny(text, "\n\x00") && m.Affords(len(text)) {
			guessed = append(guessed, m.guess(string(text))...)
		}
	})
	if guessed != nil {
		m.Append(op.Operation{Tool: bundle.ReadFile, UnknownTool: true, Guessed: guessed})
	}
}

const maxPath = 4096

// guess takes a text for a path if it names something, or a new file in a folder that exists.
// So /api/users and /help are none.
func (m *Mapper) guess(text string) []paths.Place {
	return slices.DeleteFunc(m.Readings(m.ExpandHome(FromFileURL(text))), func(p paths.Place) bool {
		folder := path.Dir(p.Path)
		isNew := strings.Contains(text, "/") && folder != "/" && m.Workspace.Locate("/", folder).Dir
		return p.Path == "/" || !p.Exists && !isNew
	})
}

func (m *Mapper) mcp(tool string) {
	o := op.Operation{Tool: tool}
	m.Input.GetObject().Visit(func(key []byte, value *fastjson.Value) {
		argument := string(key)
		leaves(key, value, func(label []byte, leaf *fastjson.Value) {
			switch text := leaf.GetStringBytes(); {
			case !m.Affords(len(text) + len(label)):
			case leaf.Type() == fastjson.TypeString:
				o.Inputs, o.Arguments = append(o.Inputs, paths.Text(string(text))), append(o.Arguments, argument)
				o.Labels = append(o.Labels, string(label))
			default:
				o.Scalars = append(o.Scalars, op.Scalar{Argument: argument, Text: leaf.String()})
			}
		})
	})
	m.Append(o)
}

// Cwd returns the directory that relative paths start from.
func (m *Mapper) Cwd() string {
	if m.Dir == "" {
		return m.Workspace.Cwd
	}
	return paths.Join(m.Workspace.Cwd, m.Dir)
}

// Readings returns where a path leads. Hosts fold .. as text in some places, and leave it to the kernel in others.
func (m *Mapper) Readings(name string) []paths.Place {
	name = paths.Join(m.Cwd(), name)
	kernel := m.Workspace.Locate("/", name)
	if strings.Contains(name, "..") {
		if asText := m.Workspace.Locate("/", path.Clean(name)); asText.Path != kernel.Path {
			return []paths.Place{asText, kernel}
		}
	}
	return []paths.Place{kernel}
}

// Dirs is Readings for the directory in which a command starts.
func (m *Mapper) Dirs(name string) []string {
	if name == "" && m.Dir == "" {
		return []string{m.Workspace.Cwd}
	}
	name = paths.Join(m.Cwd(), name)
	asText, kernel := path.Clean(name), m.Workspace.Resolve(name)
	if m.Workspace.Resolve(asText) != kernel {
		return []string{asText, kernel}
	}
	return []string{asText}
}

// Locate returns the readings of each spelling of a file tool's argument.
func (m *Mapper) Locate(name string) (places []paths.Place) {
	for _, spelling := range m.spellings(name) {
		for _, place := range m.Readings(spelling) {
			if !slices.Contains(places, place) {
				places = append(places, place)
			}
		}
	}
	return places
}

func (m *Mapper) spellings(name string) []string {
	if m.host.Spellings == nil {
		return []string{name}
	}
	return m.host.Spellings(m, name)
}

// Exists reports whether any reading of a path does.
func Exists(readings []paths.Place) bool {
	return slices.ContainsFunc(readings, func(p paths.Place) bool { return p.Exists })
}
