package effect

import (
	"cmp"

	"toolgate/bundle"
	"toolgate/runtime/op"
	"toolgate/runtime/program"
)

// fact adds the effect of what was found inside a command.
func (f *finder) fact(c *op.Command, fact *op.Fact) {
	e := op.Effect{Target: cmp.Or(fact.Name, codeTarget(c)), Command: c}
	e.Possible, e.Guessed = fact.Possible, fact.Possible
	switch fact.Kind {
	case op.DeletesData:
		e.Kind, e.Sentence = bundle.DestroyData, "it "+fact.Detail
	case op.PrintsVariable:
		e.Kind, e.Target, e.Sentence = bundle.ReadSecret, "$"+fact.Name, "it prints the secret $"+fact.Name
	case op.PrintsEnvironment:
		e.Kind, e.Sentence = bundle.ReadSecret, "it prints the environment, which may hold secrets"
	case op.RunsFetched:
		e.Kind, e.Sentence = bundle.RunDownloaded, "it runs code that it downloads or decodes"
	case op.UnknownCode:
		e.Kind, e.Sentence = bundle.RunUnknown, "it runs code that is not known to be harmless ("+fact.Detail+")"
	case op.LosesFiles:
		e.Kind, e.Sentence = bundle.DiscardWork, "it deletes "+fact.Detail
		e.Target, e.Scope, e.Path = fact.Place.Name, fact.Place.Scope, fact.Place.Path
	}
	if fact.Source != "" {
		e.Sentence += ", in " + fact.Source
	}
	f.keep(e)
}

// codeTarget names the way in which a command is given code, such as python -c.
func codeTarget(c *op.Command) string {
	if len(c.Use.Chain) == 0 {
		return cmp.Or(c.Name(), c.Written)
	}
	for _, arg := range c.Use.Args {
		if arg.Role.Is(program.Code) && arg.Option != "" {
			return c.Use.Name() + " " + arg.Option
		}
	}
	return c.Use.Name()
}
