// Package stream reads calls that come as JSON lines, in bounded memory.
package stream

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"toolgate/runtime/host"

	"github.com/valyala/fastjson"
)

// MaxLine is far above the largest file that a model writes.
const MaxLine = 32 << 20

// A Line is a call, with the rest of what its line holds.
type Line struct {
	host.Call
	Cwd    string
	Fields *fastjson.Value

	Start []byte // of the text, which is all there is of a bad line
	Err   error  // what is wrong with it
}

// A Reader reads lines. Each is good until the next is read, unless Keep is called.
type Reader struct {
	in     *bufio.Reader
	parser *fastjson.Parser
}

const (
	bufferSize = 64 << 10
	blanks     = " \t\r\n"
)

// NewReader returns a reader.
func NewReader(in io.Reader) *Reader {
	return &Reader{in: bufio.NewReaderSize(in, bufferSize), parser: new(fastjson.Parser)}
}

// ready reports whether another line has already arrived.
func (r *Reader) ready() bool {
	waiting, _ := r.in.Peek(r.in.Buffered()) // that much is there
	return bytes.IndexByte(bytes.TrimLeft(waiting, blanks), '\n') >= 0
}

// Keep leaves the last line's values to the caller.
func (r *Reader) Keep() { r.parser = new(fastjson.Parser) }

// Next returns the next line that is not blank, or io.EOF.
func (r *Reader) Next() (Line, error) {
	for {
		text, err := r.text()
		if line, ok := parse(r.parser, text); ok {
			return line, nil
		}
		if err != nil {
			return Line{}, err
		}
	}
}

func (r *Reader) text() ([]byte, error) {
	part, err := r.in.ReadSlice('\n')
	if !errors.Is(err, bufio.ErrBufferFull) {
		return part, err
	}
	parts := [][]byte{bytes.Clone(part)}
	for errors.Is(err, bufio.ErrBufferFull) {
		if part, err = r.in.ReadSlice('\n'); len(parts)*bufferSize <= MaxLine {
			parts = append(parts, bytes.Clone(part))
		}
	}
	return bytes.Join(parts, nil), err
}

// parse reads a line, unless it is blank.
func parse(parser *fastjson.Parser, text []byte) (line Line, ok bool) {
	if len(text) > MaxLine {
		return Line{Start: text, Err: fmt.Errorf("the call is larger than %d MiB", MaxLine>>20)}, true
	}
	if text = bytes.Trim(text, blanks); len(text) == 0 {
		return line, false
	}
	text = bytes.TrimPrefix(text, []byte("\ufeff"))
	line.Start = text
	if len(text) > bufferSize { // a parser keeps its largest text
		parser = new(fastjson.Parser)
	}
	fields, err := host.Parse(parser, text)
	if err != nil {
		line.Err = errSyntax
		return line, true
	}
	line.Fields, line.Cwd = fields, host.Text(host.Get(fields, "cwd"))
	line.Host = host.Text(host.Get(fields, "host"))
	line.Tool, line.Input = host.Text(host.Get(fields, "tool")), host.Get(fields, "input")
	if !is(line.Input, fastjson.TypeObject) || !is(host.Get(fields, "cwd"), fastjson.TypeString) || line.Tool == "" {
		line.Err = errShape
	}
	return line, true
}

var (
	errSyntax = errors.New("the line is not JSON, or is nested too deeply")
	errShape  = errors.New(`the line is not {"tool": "name", "input": {...}}, with an optional "cwd"`)
)

// is lets a value be absent.
func is(v *fastjson.Value, want fastjson.Type) bool {
	return v == nil || v.Type() == want || v.Type() == fastjson.TypeNull
}
