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
	previewLines = 4
	maxPreviewed = 64 << 10 // bytes that are masked; a key's first line says what its later ones are
)

// preview shows the first lines that a call writes, unless it touches a file of secrets.
func preview(v runtime.Verdict) (fields []field) {
	i := slices.IndexFunc(v.Operations, func(o op.Operation) bool { return strings.TrimSpace(o.Content) != "" })
	if i < 0 || touchesSecret(v) {
		return nil
	}
	o := v.Operations[i]
	lines := strings.Split(mask.Text(o.Content[:min(len(o.Content), maxPreviewed)]), "\n")
	lines = slices.DeleteFunc(lines, func(line string) bool { return strings.TrimSpace(line) == "" })
	if o.Tool != bundle.WriteFile && slices.ContainsFunc(lines, isChangedRow) { // a patch, whose headers say nothing new
		lines = slices.DeleteFunc(lines, func(line string) bool { return !isChangedRow(line) })
	}
	label := "change: "
	for n, line := range lines[:min(len(lines), previewLines)] {
		more := ""
		if n == previewLines-1 && len(lines) > previewLines {
			more = " [and more]"
		}
		line = show.Short(strings.ReplaceAll(strings.TrimRight(line, "\r"), "\t", "  "))
		line = fmt.Sprintf("%8s│ %s%s", label, clip(line, width-10-len(more)), more)
		fields, label = append(fields, field{rank: previewing, lines: []string{line}}), ""
	}
	return fields
}

func isChangedRow(line string) bool {
	return (line[0] == '+' || line[0] == '-') && !strings.HasPrefix(line, "+++ ") && !strings.HasPrefix(line, "--- ")
}

func touchesSecret(v runtime.Verdict) bool {
	isSecret := func(p paths.Place) bool { return secret.File(p.Path) || secret.File(p.Spelled) }
	return slices.ContainsFunc(v.Effects, func(e op.Effect) bool { return e.Kind == bundle.ChangeSecret || e.Kind == bundle.ReadSecret }) ||
		slices.ContainsFunc(v.Operations, func(o op.Operation) bool { return slices.ContainsFunc(o.Inputs, isSecret) })
}
