package sandbox

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"toolgate/bundle"
	"toolgate/runtime"
	"toolgate/runtime/op"
	"toolgate/runtime/rights"
)

// A ticket is what a hook tells the wrapper about one line. It holds no text of the line, which may have secrets.
type ticket struct {
	Grants []grant
	Line   rights.Rights // of the whole line, if that has to be confined as one
	Whole  bool          // it has to

	Others []string // the keys of the confined commands that have no grant of their own
	Forget []string // the records of the refusals that this run answers
}

// A grant is the rights of the commands at one place of the line. In a loop there are several.
type grant struct {
	Offset int
	Name   string // of the program
	Dir    string
	Keys   []string // of the commands
	Rights rights.Rights
}

// wholeLine stands for the index of a grant, and means ticket.Line.
const wholeLine = -1

// maxGrants bounds the size of a ticket, which each wrapper reads. A line with more is confined as one.
const maxGrants = 64

// maxKeys bounds the commands of a loop that a refusal is recorded for.
const maxKeys = 16

// newTicket fails if code that is to be sealed cannot be.
func (c *Call) newTicket(script *op.Script, confined []*op.Command, v runtime.Verdict, how Consent) (*ticket, bool) {
	t := &ticket{}
	for _, e := range v.Effects {
		if e.Refused && e.Command != nil && how == Once {
			t.Forget = append(t.Forget, c.keyOf(e.Command))
		}
	}
	confined = slices.DeleteFunc(confined, func(command *op.Command) bool { return isFreed(command, v.Effects) })
	if len(confined) == 0 {
		return t, true
	}
	p := rights.NewPlanner(c.Gate, c.Getenv)
	t.Line, t.Whole = p.Of(slices.Concat(script.Commands, confined), v.Effects), isWhole(script, confined)
	all := groups(script, confined)
	if len(all) > maxGrants {
		all, t.Whole = nil, true
	}
	var sealed []*op.Command
	if how == Sealed {
		var ok bool
		sealed = rights.ToSeal(c.Gate, v)
		if t.Line, ok = p.Sealed(sealed, "toolgate-sealed-"+strconv.FormatUint(rand.Uint64(), 36)); !ok {
			remember(c.recordFile(c.keyOf(sealed[0])), record{Sealed: true})
			return nil, false
		}
	}
	for _, group := range all {
		g := grant{Offset: group[0].Offset, Name: group[0].Words[0], Dir: group[0].Dir, Rights: t.Line}
		if !slices.ContainsFunc(sealed, func(command *op.Command) bool { return command.Offset == g.Offset }) {
			g.Rights = p.Of(group, v.Effects)
		}
		for _, command := range group[:min(len(group), maxKeys)] {
			g.Keys = append(g.Keys, c.keyOf(command))
		}
		t.Grants = append(t.Grants, g)
	}
	canWrap := wrappable(script)
	for _, command := range confined {
		if (all == nil || !canWrap(command)) && len(t.Others) < maxKeys {
			t.Others = append(t.Others, c.keyOf(command))
		}
	}
	return t, true
}

// isFreed reports whether the user lets a command run without the sandbox.
func isFreed(c *op.Command, effects []op.Effect) bool {
	return slices.ContainsFunc(effects, func(e op.Effect) bool {
		return e.Refused && e.Kind == bundle.RunUnknown && e.Command != nil && e.Command.Is(c)
	})
}

// ticketLife is how long an unused folder of tickets stays. A background job or a restart may need one late.
const ticketLife = 7 * 24 * time.Hour

func digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:12])
}

func folderOf(store string) string { return store + "/sandbox" }

func ticketsOf(store, session string) string { return folderOf(store) + "/tickets/" + digest(session) }

// issue writes a ticket, and returns how its line is to run.
func (c *Call) issue(t *ticket, line *op.Line) (Run, error) {
	data, err := json.Marshal(t)
	if err != nil {
		return Run{}, err
	}
	if c.usesPrefix() {
		return Run{}, save(c.prefixTicket(line.Text)+waiting, data, ticketLife)
	}
	file := ticketsOf(c.Store, c.Session) + "/" + digest(string(data))
	if _, err := os.Lstat(file); err != nil {
		if err := save(file, data, ticketLife); err != nil {
			return Run{}, err
		}
	}
	run := Run{Ticket: file}
	if len(t.Grants) == 0 && !t.Whole {
		return run, nil
	}
	w, err := newWrapper(c.Store, file)
	if line.Words != nil {
		run.Words = slices.Concat(w.words(wholeLine), line.Words)
	} else {
		run.Line = w.rewrite(t, line)
	}
	return run, err
}

// save writes a file of the store at once, but not durably: after a crash, nothing needs it.
// When it starts a folder, it removes those beside it that have outlived their use.
func save(file string, data []byte, life time.Duration) error {
	temporary := file
	if len(data) > 0 { // an empty file is whole at once
		temporary += "." + strconv.Itoa(os.Getpid())
	}
	err := os.WriteFile(temporary, data, 0o600)
	if folder := filepath.Dir(file); errors.Is(err, fs.ErrNotExist) {
		sweep(filepath.Dir(folder), life)
		err = errors.Join(os.MkdirAll(folder, 0o700), os.WriteFile(temporary, data, 0o600))
	}
	if err != nil || temporary == file {
		return err
	}
	return os.Rename(temporary, file)
}

func sweep(folder string, life time.Duration) {
	entries, _ := os.ReadDir(folder) // there may be none yet
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > life {
			_ = os.RemoveAll(folder + "/" + entry.Name()) // the next sweep tries again
		}
	}
}

func load[T any](file string) (*T, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	value := new(T)
	return value, json.Unmarshal(data, value)
}
