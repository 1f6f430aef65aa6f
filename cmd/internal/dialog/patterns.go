package dialog

import (
	"net/url"
	"path"
	"regexp"
	"strings"

	"toolgate/bundle"
	"toolgate/compiler/edit"
	"toolgate/runtime"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// A candidate is a pattern that covers one input.
type candidate struct {
	pattern string
	covers  reach
}

// A reach says all that a pattern covers, and what several such do.
type reach struct{ one, many string }

var (
	onlyCommand  = reach{"only this command", "only these commands"}
	anyArguments = reach{"this command with any arguments", "these commands with any arguments"}
	onlyPath     = reach{"only this path", "only these paths"}
	wholeFolder  = reach{"this folder and all under it", "these folders and all under them"}
	fileType     = reach{"every file of this type in the project", "every file of these types in the project"}
	onlyAddress  = reach{"only this address", "only these addresses"}
	wholeHost    = reach{"every address on this host", "every address on these hosts"}
	onlySkill    = reach{"only this skill", "only these skills"}
)

// A ladder is the candidates for one input, from narrow to broad.
type ladder struct {
	tool   string
	scope  bundle.Scope
	rungs  []candidate
	whyNot string // if there are none
}

const (
	maxRungs = 3
	maxExact = 200 // bytes; nobody will give a longer input twice
)

func ladderOf(f *runtime.Finding, home string) ladder {
	l := ladder{tool: f.Tool, scope: f.Scope, whyNot: "no pattern can be derived for this. To stop asking, set a default for the tool."}
	switch c := f.Command; {
	case f.Scope != bundle.Anywhere:
		l.rungs = pathPatterns(f.Input, f.Scope, home)
	case c != nil && c.Redirect && c.Files[0].Role.Is(program.Changes): // a rule for the file covers the redirection too
		l.tool, l.scope = bundle.WriteFile, c.Files[0].Scope
		l.rungs = pathPatterns(c.Files[0].Name, l.scope, home)
	case c != nil && f.Tool == bundle.Terminal:
		l.rungs, l.whyNot = commandPatterns(c)
	case f.Tool == bundle.Fetch:
		l.rungs = urlPatterns(f.Input)
	case f.Tool == bundle.Skill && f.Input != "":
		l.rungs = []candidate{{exactly(f.Input), onlySkill}}
	}
	return l
}

// rule returns the rule of a rung, or of the last if the ladder is shorter.
func (l ladder) rule(rung int) (edit.Rule, reach) {
	c := l.rungs[min(rung, len(l.rungs)-1)]
	rule := edit.Rule{Tool: l.tool, Pattern: c.pattern, CaseSensitive: true}
	if l.scope != bundle.Anywhere {
		rule.Scope = l.scope.String()
	}
	return rule, c.covers
}

func exactly(text string) string { return "^" + regexp.QuoteMeta(text) + "$" }

func pathPatterns(name string, scope bundle.Scope, home string) (rungs []candidate) {
	if len(name) <= maxExact {
		rungs = append(rungs, candidate{exactly(name), onlyPath})
	}
	dir := path.Dir(name)
	tooWide := dir == "." || paths.Holds(dir, home)
	if !tooWide && len(dir) <= maxExact && !strings.Contains(name, "://") {
		rungs = append(rungs, candidate{"^" + regexp.QuoteMeta(dir) + "/", wholeFolder})
	}
	extension := path.Ext(name)
	if typed := len(extension) > 1 && extension != path.Base(name); typed && scope == bundle.Inside {
		rungs = append(rungs, candidate{regexp.QuoteMeta(extension) + "$", fileType})
	}
	return rungs
}

func urlPatterns(address string) (rungs []candidate) {
	if len(address) <= maxExact {
		rungs = append(rungs, candidate{exactly(address), onlyAddress})
	}
	scheme, rest := "", address
	if before, after, ok := strings.Cut(address, "://"); ok {
		scheme, rest = before+"://", after
	}
	if u, err := url.Parse("//" + rest); err == nil && u.User == nil && u.Host != "" {
		rungs = append(rungs, candidate{"^" + regexp.QuoteMeta(scheme+u.Host) + "([/?#]|$)", wholeHost})
	}
	return rungs
}
