package undo

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"syscall"

	"toolgate/runtime"
	"toolgate/runtime/paths"
)

// undoHost is the host of the calls that are themselves an undo.
const undoHost = "toolgate"

// Apply carries a plan out, and says what it has done. What it replaces is kept first, as for any call.
func (p *Plan) Apply() (lines []string, err error) {
	if p.Empty() {
		return nil, p.Err()
	}
	s := p.history.unlimited()
	for _, name := range []string{storeLock, "undo"} {
		unlock, err := s.lock(name, name == storeLock, lockWait)
		if err != nil {
			return nil, err
		}
		defer unlock()
	}
	var steps []*Step
	call := Call{
		Workspace: p.history.ws, Host: undoHost, Tool: "undo", ID: newID(), Subject: p.subject, Approved: true,
	}
	for i := range p.Steps {
		if step := &p.Steps[i]; step.Skip == nil {
			steps = append(steps, step)
			call.Changes.Files = append(call.Changes.Files, runtime.Change{Path: step.Path, Loses: true})
		}
	}
	temps := map[string]bool{} // what a kill leaves behind is then among its changes, and goes when they do
	for _, step := range steps {
		if temp := step.temp(); step.To.HasContent() && !temps[temp] {
			temps[temp], call.Changes.Files = true, append(call.Changes.Files, runtime.Change{Path: temp})
		}
	}
	_, kept, err := s.before(&call)
	if err != nil {
		return nil, fmt.Errorf("nothing is restored, since what is there now cannot be kept first: %w", err)
	}
	unkept := map[string]error{}
	for _, m := range kept.missed {
		unkept[m.path] = m.why
	}
	for i, step := range steps {
		if now := &kept.roots[i]; unkept[step.Path] != nil || now.HasContent() && now.ID == (ID{}) {
			step.Skip = fmt.Errorf("what is there now cannot be kept first: %w", cmp.Or(unkept[step.Path], errTooLarge))
		} else if !now.same(&step.Now) {
			step.Skip = errChanged
		}
	}
	p.carryOut(steps)
	s.After(undoHost, "", call.ID)
	return p.outcome(steps, call.record), p.Err()
}

// carryOut clears the way from the deepest path up, and then restores from the top down. A folder's mode comes last.
func (p *Plan) carryOut(steps []*Step) {
	for _, s := range steps {
		s.try(s.Now.isDir(), func() error { return os.Chmod(s.Path, s.Now.Mode|0o700) })
	}
	for _, s := range slices.Backward(steps) {
		s.try(s.Now.Exists && (!s.To.Exists || s.Now.isDir() != s.To.isDir()), s.remove)
	}
	for _, s := range steps {
		s.try(s.To.isDir(), func() error { return os.MkdirAll(s.Path, 0o777) })
		s.try(s.To.HasContent(), func() error { return p.write(s) })
	}
	for _, s := range slices.Backward(steps) {
		s.try(s.To.isDir(), func() error { return os.Chmod(s.Path, s.To.Mode) })
	}
}

// try does part of a step if it is needed, and never through a link.
func (s *Step) try(needed bool, do func() error) {
	if !needed || s.Skip != nil {
		return
	}
	disk := paths.Workspace{Root: "/"}
	if dir := parent(s.Path); disk.Resolve(dir) != dir {
		s.Skip = errLink
	} else {
		s.Skip = do()
	}
}

func (s *Step) remove() error {
	err := os.Remove(s.Path)
	if errors.Is(err, syscall.ENOTEMPTY) && !s.To.Exists { // it holds what is not the calls' work, or is not kept
		return os.Chmod(s.Path, s.Now.Mode)
	}
	return err
}

func (s *Step) temp() string { return path.Join(parent(s.Path), ".toolgate-undo") }

// write replaces a file whole or not at all.
func (p *Plan) write(s *Step) error {
	temp := s.temp()
	_ = os.Remove(temp)
	err := os.MkdirAll(parent(s.Path), 0o777)
	if err == nil {
		err = p.fill(temp, s)
	}
	if err == nil {
		err = os.Rename(temp, s.Path)
	}
	if err != nil {
		_ = os.Remove(temp)
	}
	return err
}

func (p *Plan) fill(temp string, s *Step) error {
	if s.To.Mode&fs.ModeSymlink != 0 {
		var target strings.Builder
		if err := p.history.content(&target, s.Path, &s.To); err != nil {
			return err
		}
		return os.Symlink(target.String(), temp)
	}
	file, err := os.OpenFile(temp, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(p.history.content(file, s.Path, &s.To), file.Chmod(s.To.Mode), file.Close())
}
