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
	UnknownInput Use = "with a target that is only known at run time"
	BeforeJudge  Use = "in a call that goes to the judge"
	Beside       Use = "in an argument that no allow rule names, beside one that is allowed"
)

// A view is a domain and the part of a policy that judges it. A nil test holds for everything.
type view struct {
	*domain  // nil if there is no input
	use      Use
	applies  func(*bundle.Set, *bundle.Rule) bool
	defaults func(bundle.Tool) bool // whether the tool's default applies
	argument string                 // of an MCP tool
	on       []string               // the "on" patterns that its machine matches
	unheld   bundle.Mode            // what an effect with no default gets, if not allow
	slashed  bool                   // deny and confirm rules also see the input with a final slash
}

// The tools that judge the files that shell commands name, and those that some calls reach with no input.
var (
	operandTools   = []string{bundle.ReadFile, bundle.WriteFile, bundle.EditFile, bundle.DeletePath, bundle.MovePath}
	inputlessTools = []string{bundle.Terminal, bundle.EditFile, bundle.Eval, bundle.Browser, bundle.Computer}
)

// viewsOf returns every way in which some policies are applied to a tool, the ordinary ones first.
func (s *solver) viewsOf(kind bundle.Kind, policies ...*bundle.Bundle) (views []view) {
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
	isMCP := strings.HasPrefix(kind.Name, bundle.MCPPrefix)
	if isMCP {
		views = append(views, argumentViews(kind.Name, policies)...)
	}
	if slices.Contains(inputlessTools, kind.Name) || isMCP {
		views = append(views, view{use: WithoutInput})
	}
	if bundle.IsEffect(kind.Name) {
		// In auto mode, an effect with no entry goes to the judge, and an allowed one does not.
		if !slices.ContainsFunc(policies, func(b *bundle.Bundle) bool { return !b.Judges() }) {
			for _, d := range domains {
				views = append(views, view{domain: d, use: BeforeJudge, unheld: bundle.Auto})
			}
		}
		views = append(views, view{use: UnknownInput})
		views = append(views, s.machineViews(kind, policies)...)
	}
	return views
}

// argumentViews has two views for each argument that a rule names: by itself, and beside another that is allowed.
func argumentViews(name string, policies []*bundle.Bundle) (views []view) {
	arguments := []string{""}
	for _, b := range policies {
		for _, rule := range b.Tool(name).Rules {
			if argument := strings.ToLower(rule.Argument); !slices.Contains(arguments, argument) {
				arguments = append(arguments, argument)
				views = append(views, view{domain: &texts, use: Use("in the argument " + rule.Argument), argument: argument})
			}
		}
	}
	for _, argument := range arguments {
		views = append(views, view{domain: &texts, use: Beside, argument: argument, defaults: func(tool bundle.Tool) bool {
			return !isExempt(tool, argument)
		}})
	}
	return views
}

// isExempt reports whether allow rules name some arguments of a tool, but not this one.
func isExempt(tool bundle.Tool, argument string) (exempt bool) {
	for _, rule := range tool.Rules {
		if rule.List == bundle.Allow && rule.Argument != "" {
			if exempt = !strings.EqualFold(rule.Argument, argument); !exempt {
				break
			}
		}
	}
	return exempt
}

// sees reports whether a rule is tried on the inputs of a view.
func (v view) sees(set *bundle.Set, rule *bundle.Rule) bool {
	return v.domain != nil && v.inScope(rule) && (v.applies == nil || v.applies(set, rule)) &&
		(rule.Argument == "" || strings.EqualFold(rule.Argument, v.argument)) &&
		(rule.On == "" || slices.Contains(v.on, rule.On))
}

func deniesItself(tool bundle.Tool) bool { return tool.Default.Mode == bundle.Deny }

func coversCompounds(set *bundle.Set, rule *bundle.Rule) bool {
	return !set.AutoMode || rule.List != bundle.Allow
}

func seesPipelines(_ *bundle.Set, rule *bundle.Rule) bool {
	return rule.Pipeline && rule.List != bundle.Allow
}
