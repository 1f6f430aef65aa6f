package settle

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"toolgate/cmd/internal/dialog"
	"toolgate/compiler/edit"
	"toolgate/runtime"
)

// A Digest stands for something that a call does, and gives away none of its text.
type Digest string

func digestOf(parts ...string) Digest {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\xff")))
	return Digest(hex.EncodeToString(sum[:]))
}

func findingDigest(c *Call, f *runtime.Finding) Digest {
	parts := []string{c.Session.Workspace.Root, f.Identity()}
	if f.Command != nil && (f.Operand || f.Effect != nil) { // to let cat open a file is not to let curl
		parts = append(parts, f.Command.Written, f.Command.Document)
	}
	return digestOf(parts...)
}

// digests returns one for each thing that a verdict asks about.
func digests(c *Call, v runtime.Verdict) (all []Digest) {
	for f := range dialog.Asked(v) {
		all = append(all, findingDigest(c, f))
	}
	return all
}

func covers(given, asked []Digest) bool {
	return !slices.ContainsFunc(asked, func(d Digest) bool { return !slices.Contains(given, d) })
}

// A grant is an answer for one session: one very thing, or a rule on an effect in one project.
type grant struct {
	Digest  Digest     `json:"digest,omitempty"`
	Rule    *edit.Rule `json:"rule,omitempty"`
	Project string     `json:"project,omitempty"`
}

func grantsOf(c *Call, v runtime.Verdict, choice dialog.Choice) []grant {
	return newGrants(c.Session.Workspace.Root, digests(c, v), choice.Rules)
}

func newGrants(project string, exact []Digest, rules []edit.Rule) (all []grant) {
	for _, d := range exact {
		all = append(all, grant{Digest: d})
	}
	for i := range rules {
		all = append(all, grant{Rule: &rules[i], Project: project})
	}
	return all
}

// granted reports whether answers for the session cover all that a verdict asks.
func (s *Settler) granted(c *Call, v runtime.Verdict) (covered bool) {
	grants := s.grants(s.sessionFile(c.Host, c.SessionID))
	for f := range dialog.Asked(v) {
		digest := findingDigest(c, f)
		target, takesRule := dialog.TargetOf(f)
		fits := func(g grant) bool {
			applies := takesRule && g.Rule != nil && g.Project == c.Session.Workspace.Root
			return g.Digest == digest || applies && dialog.Matcher(*g.Rule, s.Loader.Home)(target)
		}
		if covered = !f.AlwaysAsk && slices.ContainsFunc(grants, fits); !covered {
			return false
		}
	}
	return covered
}

// sessionLife ends the answers of a session whose host does not say when it ends. It runs from the last answer.
const sessionLife = 24 * time.Hour

// sessionFile returns where a session's answers are kept, or "" if only this process can keep them.
func (s *Settler) sessionFile(host, id string) string {
	if id == "" || s.Loader.Store.Dir == "" {
		return ""
	}
	return filepath.Join(s.Loader.Store.Dir, "sessions", string(digestOf(hostName(host), id)))
}

func (s *Settler) grants(file string) []grant {
	all := slices.Clone(s.sessions[file])
	if !isFresh(file, sessionLife) {
		return all
	}
	text, _ := os.ReadFile(file) // what cannot be read is asked again
	for line := range bytes.Lines(text) {
		var given []grant
		if json.Unmarshal(line, &given) == nil {
			all = append(all, given...)
		}
	}
	return all
}

// grant adds one answer as one line, so that several processes need no lock.
func (s *Settler) grant(file string, grants []grant) error {
	if s.sessions == nil {
		s.sessions = map[string][]grant{}
	}
	s.sessions[file] = append(s.sessions[file], grants...)
	if file == "" {
		return errors.New("the call names no session")
	}
	if err := prepare(filepath.Dir(file), sessionLife); err != nil {
		return err
	}
	out, err := os.OpenFile(file, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(json.NewEncoder(out).Encode(grants), out.Close())
}

// HasAnswers reports whether anything is allowed for a session.
func (s *Settler) HasAnswers(host, sessionID string) bool {
	return len(s.grants(s.sessionFile(host, sessionID))) > 0
}

// EndSession forgets what was allowed for a session.
func (s *Settler) EndSession(host, sessionID string) {
	file := s.sessionFile(host, sessionID)
	delete(s.sessions, file)
	_ = os.Remove(file) // there may be none
}
