package analysis

import (
	"slices"
	"strings"

	"toolgate/bundle"
)

// A Use is a way for an input to reach a tool's rules, other than as the input of an ordinary call.
type Use string

// The uses. Each reads well after an example.
const (
	AsOperand    Use = "as a file that a shell command names"
	AsDirectory  Use = "as a directory that a shell command names"
	AsPipeline   Use = "as a whole pipeline"
	InCompound   Use = "in a command line that is not one flat command"
	WithoutInput Use = "in a call that gives rules nothing to match"
)

// A view is a domain and the part of a policy that judges it. A nil test holds for everything.
type view struct {
	*domain  // nil if there is no input
	use      Use
	applies  func(*bundle.Set, *bundle.Rule) bool
	defaults func(bundle.Tool) bool // whether the tool's default applies
	slashed  bool                   // deny and confirm rules also see the input with a final slash
}

// The tools that judge the files that shell commands name, and those that some calls reach with no input.
var (
	operandTools   = []string{bundle.ReadFile, bundle.WriteFile, bundle.EditFile, bundle.DeletePath, bundle.MovePath}
	inputlessTools = []string{bundle.Terminal, bundle.EditFile, bundle.Eval, bundle.Browser, bundle.Computer}
)

// viewsOf returns every way in which a tool's policy is applied, the ordinary ones first.
func viewsOf(kind bundle.Kind) (views []view) {
	domains := domainsOf(kind)
	for _, d := range domains {
		views = append(views, view{domain: d})
	}
	if slices.Contains(operandTools, kind.Name) {
		for _, d := range domains {
			views = append(views, view{domain: d, use: AsOperand, defaults: deniesItself})
		}
		for _, d := range domains {
			views = append(views, view{domain: d, use: AsDirectory, defaults: deniesItself, slashed: true})
		}
	}
	if kind.Name == bundle.Terminal {
		views = append(views,
			view{domain: &commands, use: InCompound, applies: coversCompounds},
			view{domain: &pipelines, use: AsPipeline, applies: seesPipelines})
	}
	if slices.Contains(inputlessTools, kind.Name) || strings.HasPrefix(kind.Name, bundle.MCPPrefix) {
		views = append(views, view{use: WithoutInput})
	}
	return views
}

func deniesItself(tool bundle.Tool) bool { return tool.Default.Mode == bundle.Deny }

func coversCompounds(set *bundle.Set, rule *bundle.Rule) bool {
	return !set.Tokens || rule.List != bundle.Allow
}

func seesPipelines(_ *bundle.Set, rule *bundle.Rule) bool {
	return rule.Pipeline && rule.List != bundle.Allow
}
