package jev

import (
	"regexp"
	"strings"
	"sync"
)

// editHeaders are the lines of an edit's text that name a file or its fate.
// All other lines are contents.
var editHeaders = [...]struct {
	pattern, operation string
	hashlineOnly       bool // in other modes such a line is contents
}{
	{hashlineHeader, "edit $1", false},
	{`^\s*REM\s*$`, "delete that file", true},
	{`^\s*MV\s+(.+)$`, "move that file to $1", true},
	{`^\s*\*\*\* Add File:\s*(.+)$`, "create $1", false},
	{`^\s*\*\*\* (?:Update|Edit) File:\s*(.+)$`, "edit $1", false},
	{`^\s*\*\*\* Delete File:\s*(.+)$`, "delete $1", false},
	{`^\s*\*\*\* Move to:\s*(.+)$`, "move that file to $1", false},
	{`^\s*<SM:EDIT\s[^>]*?(?:path|file)=("[^"]*"|'[^']*')`, "edit $1", false},
}

const hashlineHeader = `^\s*\[(.+)#[[:xdigit:]]{4}\]\s*$`

var editPatterns = sync.OnceValue(func() (compiled [len(editHeaders)]*regexp.Regexp) {
	for i, header := range editHeaders {
		compiled[i] = regexp.MustCompile(header.pattern)
	}
	return compiled
})

// editOperations reduces an edit, in any of omp's modes, to what it does to which files.
func editOperations(input map[string]any) map[string]any {
	var operations []any
	if text, ok := input["input"].(string); ok {
		// A path beside the text need not be the file that is edited, so it cannot stand in for headers.
		if operations = headersOf(text); operations == nil {
			return nil
		}
	}
	if path, ok := input["path"].(string); ok {
		operations = append(operations, "edit "+path)
		edits, _ := input["edits"].([]any)
		for _, item := range edits {
			edit, _ := item.(map[string]any)
			if op := edit["op"]; op == "create" || op == "delete" {
				operations = append(operations, op.(string)+" "+path)
			}
			if destination, ok := edit["rename"].(string); ok {
				operations = append(operations, "move "+path+" to "+destination)
			}
		}
	}
	if operations == nil {
		return nil
	}
	return map[string]any{"operations": operations}
}

func headersOf(text string) (operations []any) {
	isHashline := false
	for line := range strings.Lines(strings.TrimPrefix(text, "\uFEFF")) {
		line = strings.TrimRight(line, "\r\n")
		for i, pattern := range editPatterns() {
			header := editHeaders[i]
			if match := pattern.FindStringSubmatchIndex(line); match != nil && (isHashline || !header.hashlineOnly) {
				operations = append(operations, string(pattern.ExpandString(nil, header.operation, line, match)))
				isHashline = isHashline || header.pattern == hashlineHeader
			}
		}
	}
	return operations
}
