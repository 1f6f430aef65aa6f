package loader

import (
	"slices"

	"toolgate/bundle"
	"toolgate/cmd/internal/layer"
	"toolgate/runtime"
)

// A layer of `toolgate run` counts twice. Its rules and defaults join the policy, so that it can allow more.
// And a view of its own holds only what it denies, which therefore beats every rule, answer and trusted project.

// findLayers looks once, since a process stays in its run.
func (l *Loader) findLayers() (err error) {
	if !l.knowsLayers && l.UsesOwnFiles() {
		l.layers, err = layer.InForce(l.Store.Dir, l.Getenv(layer.Variable))
		l.knowsLayers = err == nil
	}
	return err
}

func (l *Loader) withLayers(b *bundle.Bundle) *bundle.Bundle {
	for _, added := range l.layers {
		b = b.With(added)
		b.Files = slices.Concat(b.Files, added.Files)
	}
	return b
}

func (l *Loader) addLayerViews(s *Session) {
	if s.layersOver != s.Bundle {
		s.layers, s.layersOver = nil, s.Bundle
		for _, added := range l.layers {
			b := denials(added)
			b.Programs = distrusted(s.Bundle.Programs) // or it would not see the effects of the user's own tools
			s.layers = append(s.layers, &View{Gate: runtime.New(b, s.Workspace), env: &l.env, isLayer: true})
		}
	}
	s.Views = append(s.Views, s.layers...)
}

// denials returns a layer without the defaults that do not deny.
func denials(added *bundle.Bundle) *bundle.Bundle {
	lift := func(d *bundle.Default) {
		if d.Mode != bundle.Deny && d.Mode != bundle.Unset {
			*d = bundle.Default{Mode: bundle.Allow, Base: bundle.Allow}
		}
	}
	b := *added
	b.ReadOnly, b.Tools = false, slices.Clone(added.Tools) // the project's view has seen to that
	lift(&b.Default)
	for i := range b.Tools {
		lift(&b.Tools[i].Default)
	}
	return &b
}

// distrusted returns programs of which a project's only tighten, so that none can hide an effect from a layer.
func distrusted(programs []bundle.Program) []bundle.Program {
	programs = slices.Clone(programs)
	for i := range programs {
		if programs[i].Origin == bundle.Trusted {
			programs[i].Origin = bundle.Untrusted
		}
	}
	return programs
}
