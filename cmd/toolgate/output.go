package main

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/term"

	"toolgate/bundle"
	"toolgate/cmd/internal/loader"
	"toolgate/cmd/internal/show"
	"toolgate/compiler"
)

// A printer writes lines for people.
type printer struct{ *os.File }

var stdout, stderr = printer{os.Stdout}, printer{os.Stderr}

func (p printer) line(format string, args ...any) {
	_, _ = fmt.Fprintf(p, format+"\n", args...) // a closed pipe ends the process by itself
}

func (p printer) json(value any) error {
	encoder := json.NewEncoder(p)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

type colour string

const (
	red    colour = "1;31"
	green  colour = "1;32"
	yellow colour = "1;33"
	dim    colour = "2"
)

var modeColours = [...]colour{bundle.Allow: green, bundle.Auto: yellow, bundle.Confirm: yellow, bundle.Deny: red}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

func (p printer) paint(c colour, text string) string {
	if os.Getenv("NO_COLOR") != "" || os.Getenv("TERM") == "dumb" || !isTerminal(p.File) {
		return text
	}
	return "\x1b[" + string(c) + "m" + text + "\x1b[0m"
}

func (p printer) mode(m bundle.Mode) string { return p.paint(modeColours[m], m.String()) }

// diagnostic prints a diagnostic with its hint, and with its line if that is in one of the sources.
func (p printer) diagnostic(d bundle.Diagnostic, sources []compiler.Source) {
	severity := p.paint(yellow, "warning")
	if d.Severity == bundle.Error {
		severity = p.paint(red, "error")
	}
	p.line("%s: %s: %s", show.Where(d.At, ""), severity, show.Escape(d.Message))
	if i := slices.IndexFunc(sources, func(s compiler.Source) bool { return s.Path == d.At.File }); i >= 0 {
		p.pointAt(sources[i].Line(d.At.Line), d.At.Column)
	}
	if d.Hint != "" {
		p.line("    %s %s", p.paint(dim, "hint:"), show.Escape(d.Hint))
	}
}

// How many bytes of a long line are shown on each side of a column.
const maxBefore, maxAfter = 60, 100

func (p printer) pointAt(line string, column int) {
	if line == "" {
		return
	}
	line = strings.ReplaceAll(line, "\t", " ")
	at := min(column-1, len(line))
	before := strings.TrimLeft(line[max(0, at-maxBefore):at], " ")
	after := line[at:min(len(line), at+maxAfter)]
	before, after = show.Escape(strings.ToValidUTF8(before, "")), show.Escape(strings.ToValidUTF8(after, ""))
	p.line("    %s%s", before, after)
	p.line("    %*s%s", utf8.RuneCountInString(before), "", p.paint(red, "^"))
}

func printNotices(l *loader.Loader) {
	for _, notice := range l.Notices {
		stderr.line("toolgate: %s: %s", notice.Level, show.Escape(notice.Text))
	}
	l.Notices = nil
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
