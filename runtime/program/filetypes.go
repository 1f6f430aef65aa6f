package program

import (
	"strings"

	"toolgate/runtime/wordlist"
)

// fileTypes are the globs of rg's common types, over its recent versions.
var fileTypes = [...]struct{ names, globs string }{
	{"c", "*.[chH] *.[chH].in *.cats"},
	{"cpp", "*.[ChH] *.[ChH].in *.[ch]pp *.[ch]pp.in *.[ch]xx *.[ch]xx.in *.cc *.cc.in *.hh *.hh.in *.inl"},
	{"cs csharp", "*.cs"},
	{"css", "*.css *.scss"},
	{"docker", "*Dockerfile*"},
	{"go", "*.go"},
	{"html", "*.htm *.html *.ejs"},
	{"java", "*.java *.jsp *.jspx *.properties"},
	{"js", "*.js *.jsx *.vue *.cjs *.mjs"},
	{"json", "*.json *.sarif composer.lock"},
	{"kotlin", "*.kt *.kts"},
	{"md markdown", "*.md *.markdown *.mdown *.mdwn *.mkd *.mkdn *.mdx"},
	{"php", "*.php *.php[3-8] *.pht *.phtml"},
	{"py python", "*.py *.pyi"},
	{"ruby", "*.rb *.rbw *.rake *.gemspec .irbrc Gemfile Rakefile config.ru"},
	{"rust", "*.rs"},
	{"sql", "*.sql *.psql"},
	{"swift", "*.swift"},
	{"toml", "*.toml Cargo.lock"},
	{"ts typescript", "*.ts *.tsx *.cts *.mts"},
	{"txt", "*.txt"},
	{"yaml", "*.yaml *.yml"},
}

// TypeGlobs returns the globs of a type of rg. One that is not listed may take in any file.
func TypeGlobs(name string) []string {
	for _, t := range fileTypes {
		if wordlist.Has(t.names, name) {
			return strings.Fields(t.globs)
		}
	}
	return []string{"*"}
}
