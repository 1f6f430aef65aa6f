package loader

import (
	"errors"
	"os"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/cmd/internal/store"
	"toolgate/compiler"
	"toolgate/compiler/edit"
	"toolgate/runtime"
	"toolgate/runtime/host/omp"
)

// An Amendment is a change to one of a view's files.
type Amendment struct {
	Change  edit.Change
	Project bool // it goes to the project's file
	Tokens  bool // it goes to an auto-mode file
}

// File returns the file that an amendment is meant for.
func (v *View) File(a Amendment) string {
	dir, name := v.Workspace.AgentDir, runtime.PolicyFile
	if a.Project {
		dir = v.Workspace.Root + "/" + omp.ConfigDir
	}
	if a.Tokens {
		name = runtime.AutoFile
	} else if _, err := os.Lstat(dir + "/" + runtime.LocalFile); err == nil && !a.Project {
		name = runtime.LocalFile
	}
	return dir + "/" + name
}

// Record makes an amendment, and returns the file that holds it. A global policy that cannot be written gets a local file beside it.
func (v *View) Record(a Amendment) (string, error) {
	name := v.File(a)
	err := Amend(name, a.Change)
	if errors.Is(err, edit.ErrReadOnly) && !a.Project && strings.HasSuffix(name, runtime.PolicyFile) {
		name = v.Workspace.AgentDir + "/" + runtime.LocalFile
		err = Amend(name, a.Change)
	}
	return name, err
}

// Amend changes a policy file, unless the result would not load.
func Amend(name string, change edit.Change) error {
	return edit.Apply(name, change, func(content []byte) error {
		b, err := store.Compile(source(name, content))
		if err == nil && b.Fault("") != nil {
			return errors.New(b.Fault("").String())
		}
		return err
	})
}

func source(name string, content []byte) compiler.Source {
	return compiler.Source{Path: name, Tokens: strings.HasSuffix(name, runtime.AutoFile), Data: content}
}

// Preview returns a session as it would be after an amendment. It compiles the new rules alone, and the project's that lie over them.
func (k *Loader) Preview(s *Session, a Amendment) (*Session, error) {
	content, err := a.Change(nil)
	if err != nil {
		return nil, err
	}
	added, err := compiler.Compile([]compiler.Source{source(s.File(a), content)})
	if err != nil {
		return nil, err
	} else if len(added.Diagnostics) > 0 {
		return nil, errors.New(added.Diagnostics[0].Message)
	}
	after := &Session{}
	for _, v := range s.Views {
		amended := *v
		if v.File(a) == s.File(a) {
			b, err := k.amended(v, a, added)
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

func (k *Loader) amended(v *View, a Amendment, added *bundle.Bundle) (*bundle.Bundle, error) {
	setsDefault := slices.ContainsFunc(added.Tools, func(t bundle.Tool) bool { return t.Default.Mode != bundle.Unset })
	if a.Project || a.Tokens || !v.Trusted() && !setsDefault {
		return withRules(v.Bundle, added), nil
	}
	global, err := k.Load(store.Policy{Global: v.Policy.Global})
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
