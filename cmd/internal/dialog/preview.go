package dialog

import (
	"fmt"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/cmd/internal/mask"
	"toolgate/cmd/internal/show"
	"toolgate/runtime"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/secret"
)

const (
	minQuoted    = 2        // rows: one of text, and one to say that there is more
	maxPreview   = 6        // rows
	maxPreviewed = 64 << 10 // bytes that are masked; a key's first line says what its later ones are
)

// preview shows the first lines that a call writes, unless it touches a file of secrets.
func preview(v runtime.Verdict, spare int) []field {
	i := slices.IndexFunc(v.Operations, func(o op.Operation) bool {
		return o.Line == nil && strings.TrimSpace(o.Content) != ""
	})
	if i < 0 || touchesSecret(v) {
		return nil
	}
	o := v.Operations[i]
	lines := linesOf(mask.Text(o.Content[:min(len(o.Content), maxPreviewed)]))
	// A patch, whose headers say nothing new.
	if o.Tool != bundle.WriteFile && slices.ContainsFunc(lines, isChangedRow) {
		lines = slices.DeleteFunc(lines, func(line string) bool { return !isChangedRow(line) })
	}
	return []field{{rank: previewing, lines: quote("change:", lines, min(spare, maxPreview))}}
}

// linesOf returns the lines of a text that are not blank.
func linesOf(text string) (lines []string) {
	for line := range strings.Lines(text) {
		if line = strings.TrimRight(line, " \t\r\n"); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// quote shows the first of some lines in some rows, behind a bar so that none can pass for our own, and says if there
// are more.
func quote(label string, lines []string, rows int) (quoted []string) {
	for n, line := range lines {
		next := show.Wrap("  ", show.Short(strings.ReplaceAll(line, "\t", "  ")), width-labelWidth)
		for i := range next {
			next[i] = fmt.Sprintf("%-*s│%s", labelWidth, label, next[i][1:])
			label = ""
		}
		if quoted = append(quoted, next...); len(quoted) > rows || len(quoted) == rows && n < len(lines)-1 {
			return append(quoted[:rows-1], fmt.Sprintf("%*s[and more]", labelWidth, ""))
		}
	}
	return quoted
}

func isChangedRow(line string) bool {
	return (line[0] == '+' || line[0] == '-') && !strings.HasPrefix(line, "+++ ") && !strings.HasPrefix(line, "--- ")
}

func touchesSecret(v runtime.Verdict) bool {
	isSecret := func(p paths.Place) bool { return secret.File(p.Path) || secret.File(p.Spelled) }
	isOnSecret := func(e op.Effect) bool { return e.Kind == bundle.ChangeSecret || e.Kind == bundle.ReadSecret }
	return slices.ContainsFunc(v.Effects, isOnSecret) ||
		slices.ContainsFunc(v.Operations, func(o op.Operation) bool { return slices.ContainsFunc(o.Inputs, isSecret) })
}
