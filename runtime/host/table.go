package host

import (
	"cmp"
	"strings"

	"github.com/valyala/fastjson"

	"toolgate/bundle"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/wordlist"
)

// A Table is a host's tools. MCP tools need no row.
type Table []Tool

// A Tool says what the calls of some tools amount to.
type Tool struct {
	Names   string
	When    string // "key: value value" if the row is only for some calls
	Virtual string
	Read    func(*Mapper, *Tool) // nil if they are harmless
	Key     string               // the argument that Read looks at, or its names where it has several
	With    string               // a second one, for the readers that say so
}

// Row returns the first row that fits a call, or nil.
func (t Table) Row(c Call) *Tool {
	for i := range t {
		if !wordlist.Has(t[i].Names, c.Tool) {
			continue
		}
		key, values, narrowed := strings.Cut(t[i].When, ": ")
		if !narrowed || wordlist.Has(values, Text(Get(c.Input, key))) {
			return &t[i]
		}
	}
	return nil
}

// Map reads a call by its row.
func (t Table) Map(m *Mapper) {
	if row := t.Row(m.Call); row == nil {
		m.MapUnlisted()
	} else if row.Read != nil {
		row.Read(m, row)
	}
}

// Each yields the rows.
func (t Table) Each(yield func(names, virtual string) bool) {
	for i := range t {
		if !yield(t[i].Names, t[i].Virtual) {
			return
		}
	}
}

// required returns the argument that a row looks at. Without it, the call is of an unknown shape.
func (m *Mapper) required(t *Tool) (text string, ok bool) {
	if text = m.Text(t.Key); text == "" {
		m.UnknownShape(t.Virtual)
	}
	return text, text != ""
}

// DefaultOnly reads a call that has no input for rules.
func DefaultOnly(m *Mapper, t *Tool) { m.Append(op.Operation{Tool: t.Virtual}) }

// WholeText reads a text that rules see as it is.
func WholeText(m *Mapper, t *Tool) {
	if text, ok := m.required(t); ok {
		m.Add(t.Virtual, paths.Text(text))
	}
}

// Command reads a command line, or a list of words. With names the directory in which it starts.
func Command(m *Mapper, t *Tool) {
	line := op.Line{TypedUnseen: m.host.TypesUnseen}
	switch v := Get(m.Input, t.Key); {
	case v != nil && v.Type() == fastjson.TypeString:
		line.Text = Text(v)
	case len(v.GetArray()) > 0:
		line.Words = List(v)
	default:
		m.UnknownShape(t.Virtual)
		return
	}
	line.Dirs = m.Dirs("")
	if dir := m.Text(t.With); dir != "" {
		line.Dirs = nil
		for _, spelling := range m.spellings(dir) {
			line.Dirs = append(line.Dirs, m.Dirs(spelling)...)
		}
	}
	m.Append(op.Operation{Tool: t.Virtual, Line: &line})
}

// Typed reads what is sent to a running process, which may well be a shell.
func Typed(m *Mapper, t *Tool) {
	if m.Text(t.Key) != "" {
		Command(m, t)
	}
}

// PowerShell reads a command as bash would, so that a deny holds, and asks about the rest.
func PowerShell(m *Mapper, t *Tool) {
	Command(m, t)
	m.Append(op.Operation{Tool: t.Virtual, Operand: true, Doubt: "toolgate cannot read PowerShell"})
}

// JavaScript reads a cell of code.
func JavaScript(m *Mapper, t *Tool) {
	m.Append(op.Operation{Tool: t.Virtual, Code: &op.Code{Language: "javascript", Text: m.Text(t.Key)}})
}

// URL reads the address of a page.
func URL(m *Mapper, t *Tool) {
	if address, ok := m.required(t); ok {
		m.Fetch(address)
	}
}

// Fetch gives deny and confirm rules, beside a URL as it is written, the one that a browser makes of it.
func (m *Mapper) Fetch(address string) {
	scheme, rest, _ := strings.Cut(asBrowsersRead(strings.TrimSpace(address)), ":")
	spelled := strings.ToLower(scheme) + "://" + PercentDecoded(strings.TrimLeft(rest, "/"))
	m.Add(bundle.Fetch, paths.Place{Name: address, Spelled: spelled})
}

// Subagent reads the task of a subagent. With names its kind, which rules see first.
func Subagent(m *Mapper, t *Tool) {
	if task, ok := m.required(t); ok {
		m.Add(t.Virtual, paths.Text(cmp.Or(m.Text(t.With), "task")+" "+task))
	}
}

// MCPResource reads a resource of an MCP server as that server's tool read_resource,
// so that a key for the whole server holds.
func MCPResource(m *Mapper, t *Tool) {
	m.mcp(bundle.ToolName("mcp:" + m.Text(t.Key) + ":read_resource"))
}
