package undo

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"slices"

	"toolgate/runtime/budget"
)

var (
	errTooMany  = errors.New("there are more files than one call may copy")
	errTooLarge = errors.New("it is more than one call may copy")
)

func (l *look) miss(p *place, why error) {
	if cause, ok := errors.AsType[*fs.PathError](why); ok {
		why = cause.Err
	}
	l.missed = append(l.missed, miss{p.path, why, p.change})
}

// Up to these, it is quicker to read files than git's index.
const few, small = 16, 1 << 20

// choose returns the files that are to be read: those that git's index does not vouch for, and the smallest first.
func (l *look) choose() (chosen []*file) {
	l.unread = slices.DeleteFunc(l.unread, func(f *file) bool { return f.isLeftOut() })
	for _, f := range l.unread {
		if l.ws.Budget = (budget.Budget{}); !f.noGit && (len(l.unread) > few || f.Size > small) {
			if id, ok := l.disk.Committed(f.path, &f.stat); ok {
				f.ID, f.InGit = id, true
			}
		}
		if !f.InGit {
			chosen = append(chosen, f)
		}
	}
	slices.SortFunc(chosen, func(a, b *file) int {
		return cmp.Or(cmp.Compare(a.Size, b.Size), cmp.Compare(a.path, b.path))
	})
	bytes, files := min(l.store.Limits.CallSize, l.store.Limits.Size/2), l.store.Limits.CallFiles
	return slices.DeleteFunc(chosen, func(f *file) bool {
		switch {
		case files == 0:
			l.miss(&f.place, errTooMany)
		case f.Size > bytes:
			l.miss(&f.place, errTooLarge)
		default:
			bytes, files = bytes-f.Size, files-1
			return false
		}
		return true
	})
}

// read finds the ids of files, and copies those up to some size.
func (l *look) read(files []*file, largest int64) {
	for _, f := range files {
		id, err := digestFile(io.Discard, f.path, f.Mode, f.Size)
		if err != nil {
			l.miss(&f.place, err)
			continue
		}
		if f.ID = id; f.Size <= largest {
			err = l.keep(f)
		}
		if err != nil {
			l.miss(&f.place, err)
		}
		if err != nil || l.isRacy(&f.stat) { // the next look reads it again
			f.Stamp = 0
		}
	}
}

func (l *look) keep(f *file) error {
	if l.store.copyOut(io.Discard, &f.Version) == nil {
		return nil
	}
	l.ws.Budget = budget.Budget{}
	if id, ok := l.disk.InHead(f.path); ok && id == f.ID && !f.noGit {
		f.InGit = true
		return nil
	}
	return l.store.copyIn(f.path, &f.Version)
}
