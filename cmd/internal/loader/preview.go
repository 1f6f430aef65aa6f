package loader

import (
	"errors"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/cmd/internal/store"
	"toolgate/compiler"
	"toolgate/runtime"
)

// Preview returns a session as it would be after an amendment. It compiles the new rules alone, and the project's that lie over them.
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
	after := &Session{}
	for _, v := range s.Views {
		amended := *v
		if v.File(a) == s.File(a) {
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
	if a.Project || a.AutoMode || !v.Trusted() && !setsDefault {
		return withRules(v.Bundle, added), nil
	}
	global, err := l.Load(store.Policy{Global: v.Policy.Global})
	if err != nil {
		return nil, err
	}
	return store.Merge(withRules(global, added), v.Policy)
}

func withRules(base, added *bundle.Bundle) *bundle.Bundle {
	b := *base
	b.HasAutoFile = base.HasAutoFile || added.HasAutoFile
	b.Tools = slices.Clone(base.Tools)
	for _, more := range added.Tools {
		tool := base.Entry(more.Name)
		if tool.Sets = slices.Concat(tool.Sets, more.Sets); more.Default.Mode != bundle.Unset {
			tool.Default = more.Default
		}
		b.Tools = append(slices.DeleteFunc(b.Tools, func(t bundle.Tool) bool { return t.Name == more.Name }), tool)
	}
	slices.SortFunc(b.Tools, func(a, b bundle.Tool) int { return strings.Compare(a.Name, b.Name) })
	return &b
}
