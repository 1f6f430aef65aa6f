package answers

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"toolgate/compiler/atomicfile"
	"toolgate/compiler/edit"
)

// Format is the version of a grant's file. One of a later format is neither applied nor changed.
const Format = 1

// A Scope says how far an answer reaches.
type Scope string

// The scopes.
const (
	Session Scope = "session"
	Project Scope = "project"
	Global  Scope = "global"
)

// A Grant is one answer that outlasts its call. Each is a file of its own, so none can tear or revive another.
type Grant struct {
	Format int    `json:"v"`
	ID     string `json:"id"`
	Scope  Scope  `json:"scope"`
	Covers string `json:"covers"` // in the dialog's words

	Time    time.Time `json:"time,omitzero"`
	Call    string    `json:"call,omitempty"`    // that it came from, masked
	Project string    `json:"project,omitempty"` // the repository that it was given in
	Host    string    `json:"host,omitempty"`
	Session string    `json:"session,omitempty"` // that it is for

	Pins   []Pin       `json:"pins,omitempty"`
	Rules  []edit.Rule `json:"rules,omitempty"`
	Tokens string      `json:"tokens,omitempty"`
	// File is the policy that holds a lasting grant's rules or tokens, and Defaults what its rules have replaced there.
	File     string            `json:"file,omitempty"`
	Defaults map[string]string `json:"defaults,omitempty"`
}

// sessionLife ends the answers of a session whose host does not say when it ends. It runs from each one's last use.
const sessionLife = 24 * time.Hour

const idLength = 8

// Named returns a grant with its id, which depends only on what is allowed, and where.
func (g Grant) Named() Grant {
	project := g.Project
	if g.File != "" { // which says it all, and is known without the record
		project = ""
	}
	text, _ := json.Marshal([]any{g.Pins, g.Rules, g.Tokens, g.File, project, g.Session}) // it is all strings
	g.Format, g.ID = Format, string(digestOf(string(text))[:idLength])
	return g
}

// prefix begins the files of all grants for the same session or project, so that a call reads only its own.
func (g Grant) prefix() string {
	const length = 32
	switch g.Scope {
	case Session:
		return "sessions/" + string(digestOf(HostName(g.Host), g.Session)[:length]) + "-"
	case Project:
		return "grants/" + string(digestOf(g.Project)[:length]) + "-"
	}
	return "grants/global-"
}

func (g Grant) path(store string) string { return filepath.Join(store, g.prefix()+g.ID) }

// Save writes a grant that has been named.
func (g Grant) Save(store string) error {
	if store == "" || g.Scope == Session && g.Session == "" {
		return errors.New("there is no place to keep it")
	}
	dir := filepath.Dir(g.path(store))
	err := os.MkdirAll(dir, 0o700)
	if g.Scope == Session {
		err = Prepare(dir, sessionLife)
	}
	if err != nil {
		return err
	}
	text, _ := json.Marshal(g) // it is all strings
	return atomicfile.Write(g.path(store), text, 0o600)
}

// Renew gives a session's grant that has just been of use another day.
func (g Grant) Renew(store string) {
	if g.Scope == Session && store != "" {
		_ = os.Chtimes(g.path(store), time.Time{}, time.Now()) // at worst it is asked about again
	}
}

// Grants returns those that may apply to a call.
func (c *Call) Grants() []Grant {
	project := Repository(c.Workspace)
	grants := read(c.Store, Grant{Scope: Project, Project: project}.prefix())
	for _, g := range OfSession(c.Store, c.Host, c.SessionID) {
		if g.Project == project {
			grants = append(grants, g)
		}
	}
	return grants
}

// OfSession returns the grants of a session, in any project.
func OfSession(store, host, id string) []Grant {
	if id == "" {
		return nil
	}
	return read(store, Grant{Scope: Session, Host: host, Session: id}.prefix())
}

// read returns the grants whose files begin with a prefix. What cannot be read is asked again.
func read(store, prefix string) (grants []Grant) {
	if store == "" {
		return nil
	}
	dir, start := filepath.Split(store + "/" + prefix)
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), start) {
			continue
		}
		var g Grant
		file := filepath.Join(dir, entry.Name())
		text, _ := os.ReadFile(file)
		isWhole := json.Unmarshal(text, &g) == nil && g.Format == Format && g.path(store) == file
		if isWhole && (g.Scope != Session || IsFresh(file, sessionLife)) {
			grants = append(grants, g)
		}
	}
	return grants
}
