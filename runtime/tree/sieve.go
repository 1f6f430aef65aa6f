package tree

import (
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// A sieve is what walks have learnt for one kind of Stakes: the entries that may be at stake, and the folders that lead to them.
// The next walk passes over all else, so it costs next to nothing where nothing is protected.
type sieve struct {
	folders map[string]*sifted
	indexes map[*repository][]tracked
}

type sieveKey struct {
	interest        op.Interest
	role            program.Role
	settled         bundle.Position
	secrets, guards bool
}

type sifted struct {
	children []child
	steps    int // what it would cost to walk the others
}

// sieve returns nil if what is at stake depends on how a folder is spelled.
func (s *Stakes) sieve() *sieve {
	if s == nil || s.root.Spelled != s.root.Name {
		return nil
	}
	key, sieves := sieveKey{s.interest, s.role, s.settled, s.secrets, s.guards != nil}, s.disk.sieves
	if sieves[key] == nil {
		sieves[key] = &sieve{map[string]*sifted{}, map[*repository][]tracked{}}
	}
	return sieves[key]
}

// mayWant is also true of what could lead a command to another file: a link, or a name that xargs would cut in two.
func (s *Stakes) mayWant(e Entry) bool {
	if e.IsLink() || strings.ContainsAny(e.Base(), " \t\n") || e.IsDir() && s.guards != nil && s.disk.MayHoldVitals(e) {
		return true
	}
	place := s.place(e)
	_, stops := s.stopped(place)
	return stops || s.concerns(place)
}

// MayHoldVitals is true of a folder that holds the project or the home directory, or may hold an agent's settings, as .omp/agent does.
func (d *Disk) MayHoldVitals(e Entry) bool {
	return strings.HasPrefix(e.Base(), ".") || strings.HasPrefix(Entry{Path: e.folder()}.Base(), ".") ||
		paths.Holds(e.Path, d.ws.Root) || paths.Holds(e.Path, d.ws.RealHome())
}

// sift is read, less what is known to be of no concern to some stakes.
func (d *Disk) sift(dir string, s *Stakes, sv *sieve) []child {
	if sv == nil {
		return d.read(dir)
	}
	if known := sv.folders[dir]; known != nil {
		d.ws.Budget.Walk(known.steps)
		return known.children
	}
	all, kept := d.read(dir), &sifted{}
	for _, c := range all {
		if e := (Entry{Path: c.path, Type: c.kind}); e.IsDir() || s.mayWant(e) {
			kept.children = append(kept.children, c)
		}
	}
	kept.steps = readingCost(dir, all) + (len(all)-len(kept.children))*stepsPerVisit
	d.ws.Budget.Walk((len(all) - len(kept.children)) * stepsPerVisit)
	remember(d, sv.folders, dir, kept)
	return kept.children
}

// prune drops the folders in a folder that have turned out to hold nothing of concern.
func (d *Disk) prune(dir string, s *Stakes, sv *sieve) {
	if sv == nil || sv.folders[dir] == nil {
		return
	}
	rest := *sv.folders[dir]
	isBarren := func(c child) bool {
		e, below := Entry{Path: c.path, Type: c.kind}, sv.folders[c.path]
		return e.IsDir() && (IsDependency(e) || below != nil && len(below.children) == 0) && !s.mayWant(e)
	}
	if !slices.ContainsFunc(rest.children, isBarren) {
		return
	}
	rest.children = slices.DeleteFunc(slices.Clone(rest.children), func(c child) bool {
		barren := isBarren(c)
		if below := sv.folders[c.path]; barren && below != nil {
			rest.steps += stepsPerVisit + below.steps
		}
		return barren
	})
	remember(d, sv.folders, dir, &rest)
}

// siftIndex returns the entries of git's index that may be at stake.
func (d *Disk) siftIndex(repo *repository, s *Stakes) []tracked {
	sv := s.sieve()
	if sv == nil || !d.ws.Budget.Walk(len(repo.files)*stepsPerVisit) {
		return repo.files
	}
	kept, known := sv.indexes[repo]
	if !known {
		for i := range repo.files {
			if s.mayWant(repo.entry(&repo.files[i])) {
				kept = append(kept, repo.files[i])
			}
		}
		remember(d, sv.indexes, repo, kept)
	}
	return kept
}
