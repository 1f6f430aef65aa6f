package undo

import (
	"cmp"
	"errors"
	"os"
	"slices"
	"time"

	"golang.org/x/sys/unix"
)

// usageFile grows by a byte for each block that is written, so that its size says without a scan when the store is full.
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
	if info, err := os.Stat(s.path(sweptFile)); err == nil && time.Since(info.ModTime()) < sweepGap && s.used() <= s.Limits.Size {
		return nil
	}
	unlock, err := s.lock(storeLock, false, 20*time.Millisecond)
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

// An item is a file of the store that could go. Of a rank, the heaviest goes first.
type item struct {
	name         string
	size, weight int64
	rank         rank
}

type rank uint8

const (
	past    rank = iota
	present      // it is what a file holds now, which the next command may destroy
	pending      // a call is about to
)

// sweep removes what has expired or is no longer needed, and reports whether more had to go.
func (s *Store) sweep() (evicted bool) {
	var items []item
	for _, dir := range []string{tempDir, openDir, callsDir, deltasDir, treesDir} {
		for _, name := range s.files(dir) {
			info, err := os.Lstat(name)
			if err != nil || dir == tempDir || info.ModTime().AddDate(0, 0, s.Limits.Days).Before(time.Now()) {
				_ = os.Remove(name) // the next sweep tries again
				continue
			}
			it := item{name: name, size: blocks(info.Size()) * block, rank: present}
			if dir == callsDir || dir == deltasDir { // a small one outlasts every copy
				it.rank, it.weight = past, info.Size()
			}
			items = append(items, it)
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
		slices.SortStableFunc(items, func(a, b item) int { return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(b.weight, a.weight)) })
		for ; used > s.Limits.Size*8/10; items = items[1:] {
			used -= items[0].size
			_ = os.Remove(items[0].name)
		}
	}
	_ = os.Truncate(s.path(usageFile), used/block)
	return evicted
}

// wanted returns the copies that records refer to. One weighs as much as it and the later versions of its file together,
// so that a busy database cannot push out a draft.
func (s *Store) wanted() map[string]item {
	type use struct {
		path string
		*Version
		time int64
		rank rank
	}
	var uses []use
	add := func(nodes []byte, changes []Change, time int64, r rank) {
		visit("", decode(nodes), func(name string, v *Version) { uses = append(uses, use{name, v, time, r}) })
		for i := range changes {
			c := &changes[i]
			uses = append(uses, use{c.Path, &c.Before, time - 1, r}, use{c.Path, &c.After, time, r})
		}
	}
	all, now := s.read(), time.Now().UnixNano()
	var latest int64
	for _, r := range all.calls {
		latest = max(latest, r.Start)
	}
	for _, r := range all.calls {
		if r.Start == latest {
			add(r.Nodes, r.Changes, r.Start, pending)
		} else {
			add(r.Nodes, r.Changes, r.Start, past)
		}
	}
	for _, d := range all.deltas {
		add(nil, d.Changes, d.Time, past)
	}
	for _, name := range s.files(treesDir) {
		if last, err := load[snapshot](name); err == nil {
			add(last.Nodes, nil, now, present)
		}
	}
	slices.SortFunc(uses, func(a, b use) int { return cmp.Compare(b.time, a.time) })
	items, weights := map[string]item{}, map[string]int64{}
	for _, u := range uses {
		if !u.HasContent() || u.InGit {
			continue
		}
		it, known := items[s.object(u.ID)]
		if !known {
			it = item{name: s.object(u.ID), size: blocks(u.Size) * block}
			weights[u.path] += it.size
			it.weight = weights[u.path]
		}
		it.rank = max(it.rank, u.rank)
		items[it.name] = it
	}
	return items
}
