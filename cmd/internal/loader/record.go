package loader

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"toolgate/cmd/internal/store"
	"toolgate/compiler/edit"
	"toolgate/runtime/host"
	"toolgate/runtime/protect"
)

// An Amendment is a change to one of a view's files.
type Amendment struct {
	Change   edit.Change
	Project  bool // it goes to the project's file
	Private  bool // it goes to the user's own file for the project
	AutoMode bool // it goes to an auto-mode file
}

// File returns the file that an amendment is meant for.
func (v *View) File(a Amendment) string {
	if a.Private {
		return v.AnswersFile()
	}
	dir, name := v.Workspace.AgentDir, protect.PolicyFile
	if a.Project {
		dir = v.Workspace.Root + "/" + host.ProjectDir
	}
	if a.AutoMode {
		name = protect.AutoFile
	} else if _, err := os.Lstat(dir + "/" + protect.LocalFile); err == nil && !a.Project {
		name = protect.LocalFile
	}
	return dir + "/" + name
}

// Record makes an amendment, and returns the file that holds it.
// A global policy that cannot be written gets a local file beside it.
func (v *View) Record(a Amendment) (string, error) {
	name := v.File(a)
	if a.Private {
		_ = os.MkdirAll(filepath.Dir(name), 0o700) // Amend says what is wrong
	}
	err := Amend(name, a.Change)
	if errors.Is(err, edit.ErrReadOnly) && !a.Project && strings.HasSuffix(name, protect.PolicyFile) {
		name = v.Workspace.AgentDir + "/" + protect.LocalFile
		err = Amend(name, a.Change)
	}
	return name, err
}

// Amend changes a policy file, unless the result would not load.
func Amend(name string, change edit.Change) error {
	return edit.Apply(name, change, func(content []byte) error {
		b, err := store.Compile(store.Source(name, content))
		if err == nil && b.Fault("") != nil {
			return errors.New(b.Fault("").String())
		}
		return err
	})
}
