package loader

import (
	"errors"
	"slices"

	"toolgate/bundle"
	"toolgate/cmd/internal/store"
	"toolgate/compiler"
	"toolgate/runtime"
)

// Preview returns a session as it would be after an amendment.
// It compiles the new rules alone, and the project's that lie over them.
func (l *Loader) Preview(s *Session, a Amendment) (*Session, error) {
	content, err := a.Change(nil)
	if err != nil {
		return nil, err
	}
	added, err := compiler.Compile([]compiler.Source{store.Source(s.File(a), content)})
	if err != nil {
		return nil, err
	} else if len(added.Diagnostics) > 0 {
		return nil, errors.New(added.Diagnostics[0].Message)
	}
	added.Default = bundle.Default{}
	after := &Session{}
	for _, v := range s.Views {
		amended := *v
		if !v.isLayer && v.File(a) == s.File(a) {
			b, err := l.amended(v, a, added)
			if err != nil {
				return nil, err
			}
			amended.Gate = runtime.New(b, v.Workspace)
		}
		after.Views = append(after.Views, &amended)
	}
	after.View = after.Views[0]
	return after, nil
}

func (l *Loader) amended(v *View, a Amendment, added *bundle.Bundle) (*bundle.Bundle, error) {
	setsDefault := slices.ContainsFunc(added.Tools, func(t bundle.Tool) bool { return t.Default.Mode != bundle.Unset })
	if a.Project || a.Private || a.AutoMode || !v.Trusted() && !setsDefault {
		return v.Bundle.With(added), nil
	}
	global, err := l.Load(store.Policy{Global: v.Policy.Global})
	if err != nil {
		return nil, err
	}
	b, err := store.Merge(global.With(added), v.Policy)
	if err != nil {
		return nil, err
	}
	return l.withLayers(b), nil
}
