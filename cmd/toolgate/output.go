package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"

	"golang.org/x/term"

	"toolgate/bundle"
	"toolgate/cmd/internal/keeper"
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

// maxBefore is how much of a long line is shown before the place of a diagnostic.
const maxBefore = 60

// diagnostic prints a diagnostic with its line and its hint.
func (p printer) diagnostic(d bundle.Diagnostic, sources []compiler.Source) {
	severity := p.paint(yellow, "warning")
	if d.Severity == bundle.Error {
		severity = p.paint(red, "error")
	}
	p.line("%s: %s: %s", show.Where(d.At, ""), severity, show.Escape(d.Message))
	for _, source := range sources {
		// A file that is no policy at all may be a link to a secret.
		if text := source.Line(d.At.Line); source.Path == d.At.File && text != "" && (d.Origin == bundle.Global || strings.HasPrefix(strings.TrimSpace(text), `"`) || d.Tool != "") {
			column := min(d.At.Column-1, len(text))
			before := strings.TrimLeft(text[max(0, column-maxBefore):column], " \t")
			before = show.Escape(strings.ReplaceAll(strings.ToValidUTF8(before, ""), "\t", " "))
			p.line("    %s%.100s", before, show.Escape(strings.ReplaceAll(text[column:min(len(text), column+400)], "\t", " ")))
			p.line("    %*s%s", len([]rune(before)), "", p.paint(red, "^"))
		}
	}
	if d.Hint != "" {
		p.line("    %s %s", p.paint(dim, "hint:"), show.Escape(d.Hint))
	}
}

func printNotices(k *keeper.Keeper) {
	for _, notice := range k.Notices {
		stderr.line("toolgate: %s: %s", notice.Level, show.Escape(notice.Text))
	}
	k.Notices = nil
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
