package omp

import (
	"strings"

	"toolgate/runtime/host"
	"toolgate/runtime/op"
)

// githubCommands gives the command that each operation amounts to. A word
// ?key=text is there if the argument is, and a $ in its text is the argument.
var githubCommands = map[string]string{
	"repo_view":      "gh repo view ?repo=$",
	"file_read":      "gh api ?repo=repos/$/contents ?path=$",
	"pr_create":      "gh pr create ?repo=--repo=$ ?base=--base=$ ?head=--head=$ ?draft=--draft",
	"pr_checkout":    "gh pr checkout ?pr=$ ?repo=--repo=$ ?force=--force",
	"pr_push":        "git push ?force=--force ?forceWithLease=--force-with-lease ?branch=origin ?branch=$",
	"search_issues":  "gh search issues ?query=$",
	"search_prs":     "gh search prs ?query=$",
	"search_code":    "gh search code ?query=$",
	"search_commits": "gh search commits ?query=$",
	"search_repos":   "gh search repos ?query=$",
	"run_watch":      "gh run watch ?run=$",
}

func githubCommand(shared *host.Mapper, t *host.Tool) {
	m := mapper{shared}
	var words []string
	for word := range strings.FieldsSeq(githubCommands[m.Text(t.Key)]) {
		key, text, optional := strings.Cut(word, "=")
		if !optional {
			words = append(words, word)
			continue
		}
		for _, value := range host.List(host.Get(m.Input, key[1:])) {
			if value != "false" && value != "" {
				words = append(words, strings.Replace(text, "$", value, 1))
			}
		}
	}
	if words == nil {
		unknownShape(shared, t)
		return
	}
	m.launch(words, op.Line{Dirs: m.dirs("")})
}
