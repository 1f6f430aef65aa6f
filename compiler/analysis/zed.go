package analysis

import (
	"fmt"
	"slices"
	"strings"

	"toolgate/bundle"
)

func mentions(b *bundle.Bundle, name string) bool {
	return slices.ContainsFunc(b.Tools, func(tool bundle.Tool) bool { return tool.Name == name })
}

// unguardedWrites finds edit_file rules that whole-file writes pass by. In Zed they cover both.
func (s *solver) unguardedWrites(b *bundle.Bundle) []bundle.Diagnostic {
	if mentions(b, bundle.WriteFile) {
		return nil
	}
	for _, d := range domainsOf(bundle.KindOf(bundle.EditFile)) {
		edits, writes := newDecider(b, bundle.EditFile, view{domain: d}), newDecider(b, bundle.WriteFile, view{domain: d})
		for _, r := range edits.clauses {
			if r.mode == writes.fallback.mode || edits.floor.mode != bundle.Unset {
				continue
			}
			stricter, _ := edits.split(r.mode + 1)
			if input, _, result := s.example(query{r.terms, conjunctions(stricter)}, d); result == found {
				return []bundle.Diagnostic{{
					Origin: r.origin, Tool: bundle.EditFile, List: r.mode, At: r.at,
					Message: fmt.Sprintf("edit_file has rules and write_file has none: %q gets %s when edited, but %s when written whole",
						input, r.mode, writes.fallback.mode),
					Hint: `omp's write tool and shell redirections go to "write_file"; give it the same rules`,
				}}
			}
		}
	}
	return nil
}

// askedReads finds a confirm default that reaches reads, which Zed does not gate.
func askedReads(b *bundle.Bundle) []bundle.Diagnostic {
	// A file with tests is not from Zed, and one that states no default is then meant for a project.
	forProject := len(b.Tests) > 0 && b.Default.At.File == ""
	if !b.HasPolicy || b.Default.Mode != bundle.Confirm || b.Fault("") != nil || mentions(b, bundle.ReadFile) || forProject {
		return nil
	}
	d := bundle.Diagnostic{
		At:      b.Default.At,
		Message: `the default "confirm" also applies to read_file, so every read asks, even of "README.md"`,
		Hint:    `Zed does not gate reads; give read_file, grep and find_path {"default": "allow"}, or "confirm" if this is meant`,
	}
	if d.At.File == "" {
		d.At.File = b.Files[max(0, slices.IndexFunc(b.Files, func(file string) bool { return !strings.HasSuffix(file, "auto-mode.json") }))]
		d.Message = `with no "default" it is "confirm", also for read_file, so every read asks, even of "README.md"`
	}
	return []bundle.Diagnostic{d}
}
