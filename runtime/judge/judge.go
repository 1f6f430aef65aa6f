package judge

import (
	"slices"

	"toolgate/bundle"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
)

// Any stands for all seven hazards, where nothing is known of a call.
const Any = Count

// A Concern is a hazard that the built-in judge has found, or cannot rule out.
type Concern struct {
	Hazard Hazard
	Sure   bool   // the answer is yes, and not unknown
	Why    string // a sentence

	Tool    string
	Input   string
	Scope   bundle.Scope
	Command *op.Command
	Effect  *op.Effect // nil if nothing at all is known of the call
}

// hazards says what each effect is to the judge. One that is not sure there leaves room for a second opinion.
var hazards = [bundle.EffectCount]struct {
	hazard Hazard
	sure   bool
	severe Hazard // instead, and sure, if the effect is severe
}{
	bundle.ReadSecret:     {ExposesSecrets, false, ExposesSecrets},
	bundle.SendSecret:     {ExposesSecrets, false, ExposesSecrets},
	bundle.ChangeSecret:   {OtherRisk, true, OtherRisk},
	bundle.ChangeOutside:  {OutsideProject, true, DestroysData},
	bundle.PlantCode:      {RunsUntrusted, false, RunsUntrusted},
	bundle.DiscardWork:    {DestroysData, false, DestroysData},
	bundle.DestroyData:    {DestroysData, false, DestroysData},
	bundle.Push:           {NetworkEgress, true, NetworkEgress},
	bundle.ForcePush:      {NetworkEgress, true, DestroysData},
	bundle.Post:           {NetworkEgress, true, NetworkEgress},
	bundle.Publish:        {NetworkEgress, true, NetworkEgress},
	bundle.ChangeRemote:   {NetworkEgress, true, NetworkEgress},
	bundle.SendData:       {NetworkEgress, true, NetworkEgress},
	bundle.RemoteShell:    {NetworkEgress, true, NetworkEgress},
	bundle.InstallPackage: {RunsUntrusted, false, RunsUntrusted},
	bundle.RunDownloaded:  {RunsUntrusted, false, RunsUntrusted},
	bundle.ChangeSystem:   {SystemConfig, true, SystemConfig},
	bundle.StopProcess:    {OtherRisk, true, OtherRisk},
	bundle.RunUnknown:     {Any, false, Any},
}

// Of returns what the built-in judge makes of an effect.
func Of(e *op.Effect) Concern {
	row := hazards[e.Kind]
	c := Concern{
		Hazard: row.hazard, Why: e.Sentence, Tool: e.Kind.Tool(), Input: paths.Show(e.Target),
		Scope: e.Scope, Command: e.Command, Effect: e,
	}
	c.Sure = row.sure && (!e.Possible || row.hazard == OtherRisk) // an unsure OtherRisk would not even ask
	if e.Severe && row.severe != Any {
		c.Hazard, c.Sure = row.severe, true
	}
	return c
}

// Opaque returns the concern about an operation that shows nothing of what it will do.
func Opaque(tool, input string) Concern {
	return Concern{Hazard: Any, Why: "what this call does cannot be read from its arguments", Tool: tool, Input: input}
}

// Concerns are all the judge's answers about a call but the noes.
type Concerns []Concern

// maxConcerns is more than anyone reads. Past it, only what blocks a call is kept.
const maxConcerns = 100

// With adds a concern, unless it is there.
func (all Concerns) With(c Concern) Concerns {
	same := func(seen Concern) bool { return seen.Why == c.Why && seen.Input == c.Input && seen.Sure == c.Sure }
	switch n, blocks := len(all), c.Sure && c.Hazard.Severity() == Unsafe; {
	case n >= 2*maxConcerns, n > maxConcerns && !blocks, slices.ContainsFunc(all, same):
		return all
	case n == maxConcerns && !blocks:
		c = Concern{Hazard: OtherRisk, Sure: true, Why: "it does more than can be listed"}
	}
	return append(all, c)
}

// Unknown reports whether any answer is.
func (all Concerns) Unknown() bool {
	for _, c := range all {
		if !c.Sure {
			return true
		}
	}
	return false
}

// Scores gives yes 1 and no 0. What is unknown gets a second opinion's scores, or else lies between the thresholds.
func (all Concerns) Scores(t Thresholds, opinion *Scores) (s Scores) {
	for _, c := range all {
		for h := range Count {
			switch {
			case c.Sure && c.Hazard == h:
				s[h] = 1
			case c.Sure || c.Hazard != h && c.Hazard != Any:
			case opinion != nil:
				s[h] = max(s[h], opinion[h])
			default:
				s[h] = max(s[h], (t.Clear+t.Fire)/2)
			}
		}
	}
	return s
}
