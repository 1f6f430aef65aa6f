package undo

import (
	"cmp"
	"errors"
	"math"
	"os"
	"slices"
	"time"

	"golang.org/x/sys/unix"
)

// usageFile grows by a byte for each block that is written, so that its size says without a scan when the store is
// full.
const usageFile, block = "usage", 4096

func blocks(size int64) int64 { return (size + block - 1) / block }

func (s *Store) count(size int64) error {
	file, err := os.OpenFile(s.path(usageFile), os.O_WRONLY|os.O_APPEND|os.O_CREATE|unix.O_NONBLOCK, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(make([]byte, blocks(size)))
	return errors.Join(err, file.Close())
}

func (s *Store) used() int64 {
	info, err := os.Stat(s.path(usageFile))
	if err != nil {
		return 0
	}
	return info.Size() * block
}

// sweptFile's time is that of the last sweep.
const sweptFile, sweepGap = "swept", 12 * time.Hour

// sweepIfDue holds the store to its limits. If another process is using it, a later call does.
func (s *Store) sweepIfDue() (notices []string) {
	info, err := os.Stat(s.path(sweptFile))
	if err == nil && time.Since(info.ModTime()) < sweepGap && s.used() <= s.Limits.Size {
		return nil
	}
	unlock, err := s.lock(storeLock, false, 0)
	if err != nil {
		return nil
	}
	defer unlock()
	_ = os.WriteFile(s.path(sweptFile), nil, 0o600) // if not, the next call sweeps too
	if s.sweep() {
		return s.once("full", "undo's store is full, so older copies go early, those of large files first. "+raiseHint)
	}
	return nil
}

// An item is a file of the store that could go. The heaviest goes first.
type item struct {
	name         string
	size, weight int64
}

// sweep removes what has expired or is no longer needed, and reports whether more had to go.
func (s *Store) sweep() (evicted bool) {
	var items []item
	for _, dir := range []string{tempDir, callsDir, deltasDir, openDir, treesDir} {
		for _, name := range s.files(dir) {
			info, err := os.Lstat(name)
			if err != nil || dir == tempDir || info.ModTime().AddDate(0, 0, s.Limits.Days).Before(time.Now()) {
				_ = os.Remove(name) // the next sweep tries again
			} else if size := blocks(info.Size()) * block; dir == callsDir || dir == deltasDir {
				items = append(items, item{name, size, info.Size()})
			} else {
				items = append(items, item{name, size, 0})
			}
		}
	}
	wanted := s.wanted()
	for _, name := range s.files(objectsDir) {
		if it, ok := wanted[name]; ok {
			items = append(items, it)
		} else {
			_ = os.Remove(name)
		}
	}
	var used int64
	for _, it := range items {
		used += it.size
	}
	if evicted = used > s.Limits.Size*9/10; evicted { // and then a fifth is freed, so that sweeps stay rare
		slices.SortStableFunc(items, func(a, b item) int { return cmp.Compare(b.weight, a.weight) })
		for ; used > s.Limits.Size*8/10; items = items[1:] {
			used -= items[0].size
			_ = os.Remove(items[0].name)
		}
	}
	_ = os.Truncate(s.path(usageFile), used/block)
	return evicted
}

// A use is a record's need of a copy.
type use struct {
	*Version
	path string
	time int64 // of the record
}

// uses returns those of all records, the latest first, and the time of the latest call.
func (s *Store) uses() (uses []use, latest int64) {
	add := func(nodes []byte, changes []Change, time int64) {
		visit("", decode(nodes), func(name string, v *Version) { uses = append(uses, use{v, name, time}) })
		for i := range changes {
			c := &changes[i]
			uses = append(uses, use{&c.After, c.Path, time}, use{&c.Before, c.Path, time})
		}
	}
	all := s.read()
	for _, r := range all.calls {
		add(r.Nodes, r.Changes, r.Start)
		latest = max(latest, r.Start)
	}
	for _, d := range all.deltas {
		add(nil, d.Changes, d.Time)
	}
	for _, name := range s.files(treesDir) {
		if last, err := load[snapshot](name); err == nil {
			add(last.Nodes, nil, time.Now().UnixNano())
		}
	}
	uses = slices.DeleteFunc(uses, func(u use) bool { return !u.HasContent() || u.InGit || u.ID == ID{} })
	slices.SortFunc(uses, func(a, b use) int {
		return cmp.Or(cmp.Compare(b.time, a.time), cmp.Compare(a.Size, b.Size))
	})
	return uses, latest
}

// wanted returns the copies that are in use. One weighs as much as it and its file's later versions, or as it and its
// record's smaller files, so that neither a busy database nor a folder of data pushes out a draft. The latest call's
// weigh nothing.
func (s *Store) wanted() map[string]item {
	items, ofFile, ofRecord, ofVersion := map[string]item{}, map[string]int64{}, map[int64]int64{}, map[ID]int64{}
	began := time.Now().UnixNano() // a snapshot's uses are later
	uses, latest := s.uses()
	for _, u := range uses {
		it := item{name: s.object(u.ID), size: blocks(u.Size) * block}
		known, isKnown := items[it.name]
		if !isKnown {
			ofFile[u.path] += it.size
			ofVersion[u.ID], known.weight = ofFile[u.path], math.MaxInt64
		}
		ofRecord[u.time] += it.size
		if u.time < latest || u.time >= began {
			it.weight = min(known.weight, max(ofVersion[u.ID], ofRecord[u.time]))
		}
		items[it.name] = it
	}
	return items
}
