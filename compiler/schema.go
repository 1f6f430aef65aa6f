package compiler

import _ "embed"

// Schema is a JSON Schema of a policy file, for editors. It knows only the usual
// spelling of each key and mode, so it refuses some files that compile.
//
//go:embed schema.json
var Schema string
