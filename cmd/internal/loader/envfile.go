package loader

import (
	"strings"

	"github.com/valyala/fastjson"

	"toolgate/runtime/host"
	"toolgate/runtime/paths"
)

const maxEnvFile = 1 << 20

// An EnvFile is a file that a host fills its environment from: a dotenv file, or JSON settings with an env block.
type EnvFile struct{ Path, text string }

// ReadEnvFile reads one. What cannot be read is empty: the host has not read it either.
func ReadEnvFile(name string) EnvFile {
	text, _ := paths.ReadFile(name, maxEnvFile)
	return EnvFile{name, string(text)}
}

// Sets reports whether the file may give a variable any value, under that very name.
func (f EnvFile) Sets(name string) bool { return f.givesAs(name, "") }

// gives is false only where every parser would agree that the file does not give a variable its value.
func (f EnvFile) gives(name, value string) bool {
	alias, ok := host.DotenvAlias(name)
	return f.givesAs(name, value) || ok && f.givesAs(alias, value)
}

func (f EnvFile) givesAs(name, value string) bool {
	switch {
	case f.text == "" || len(f.text) > maxEnvFile:
		return f.text != ""
	case strings.HasSuffix(f.Path, ".json"):
		return envBlockSets(f.text, name)
	default:
		return dotenvGives(f.text, name, value)
	}
}

// envBlockSets takes no value: the block overrides the user's own.
func envBlockSets(text, name string) (sets bool) {
	if !strings.Contains(text, name) && !strings.Contains(text, `\u`) {
		return false
	}
	settings, err := fastjson.Parse(text)
	settings.GetObject().Visit(func(key []byte, block *fastjson.Value) { // the host takes the last of two blocks, and Get the first
		sets = sets || string(key) == "env" && block.Exists(name)
	})
	return sets || err != nil
}

// dotenvGives needs no parser: whichever reads a plain line, the value is a part of that line.
func dotenvGives(text, name, value string) bool {
	var given []string
	for line := range strings.Lines(strings.ReplaceAll(text, "\r", "\n")) {
		before, after, found := strings.Cut(line, name)
		before, after = strings.TrimSpace(strings.TrimPrefix(before, "\ufeff")), strings.TrimSpace(after)
		mayBegin := before == "" || before == "export" || strings.ContainsAny(before, "\"'`") // a parser may read on after a quote
		isKey := mayBegin && (after == "" || after[0] == '=' || after[0] == ':')
		if found && (isKey || strings.Contains(after, name) && !strings.HasPrefix(before, "#")) {
			given = append(given, after)
		}
	}
	if len(given) != 1 {
		return len(given) > 0
	}
	line := given[0]
	isOpen := strings.Trim(line, "=: \t") == "" || strings.Count(line, `"`)%2+strings.Count(line, "'")%2 > 0 // it may go on below
	return isOpen || strings.ContainsAny(line, "$\\`") || strings.ContainsAny(value, "\n\r\ufffd") || strings.Contains(line, value)
}
