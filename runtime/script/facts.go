package script

import (
	"cmp"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
)

// Facts are what a reader finds in a text.
type Facts struct {
	Commands []Command
	Effects  []op.Effect // one with no target has that of the command which runs the text
	Mentions []string    // texts that may name files which it reads
	Includes []string    // files that it runs, in its own language
	Unknown  string      // the first thing that is not known to be harmless, as in "it uses socket"
}

// A Command is one that a text runs, or one that does the same as a part of the text.
type Command struct {
	Text  string   // for a shell
	Words []string // instead of Text: a program and its arguments
	Call  string   // what the text itself says, if the command only does the same: os.remove(a) for rm a
	Dir   string   // where it runs, relative to where the text does
	Line  int

	Loads    bool // it reads a file of secrets, of which nothing is printed or written
	Possible bool // the text has only been guessed at
}

// StepsPerByte is what reading a query, a filter or a patch costs.
const StepsPerByte = 60

// Pattern marks a word that holds a glob.
const Pattern = "\x01"

func (f *Facts) unknown(why string) { f.Unknown = cmp.Or(f.Unknown, why) }

// maxEffects bounds the search for repeats. Past it, the text is unknown.
const maxEffects = 256

func (f *Facts) effect(e op.Effect) {
	switch {
	case len(f.Effects) == maxEffects:
		f.unknown("it does too many things to list")
	case !slices.Contains(f.Effects, e):
		f.Effects = append(f.Effects, e)
	}
}

func (f *Facts) add(more Facts) {
	f.Commands, f.Mentions = append(f.Commands, more.Commands...), append(f.Mentions, more.Mentions...)
	for _, e := range more.Effects {
		f.effect(e)
	}
	f.unknown(more.Unknown)
}

// environment stands for the names of all variables.
const environment = "*"

// shows notes that a secret variable is printed.
func (f *Facts) shows(name string) { f.effect(showing(name)) }

func showing(name string) op.Effect {
	if name == environment {
		return op.Effect{Kind: bundle.ReadSecret, Sentence: "it prints the environment, which may hold secrets"}
	}
	return op.Effect{Kind: bundle.ReadSecret, Target: "$" + name, Sentence: "it prints the secret $" + name}
}

// like adds the command that does the same to a file as a part of the text.
func (f *Facts) like(command, file, call string) {
	f.Commands = append(f.Commands, Command{Words: append(strings.Fields(command), "--", file), Call: call})
}

// short cuts a text down to what fits in a sentence.
func short(text string) string {
	const most = 60
	if len(text) > most {
		text = strings.ToValidUTF8(text[:most], "") + paths.Hole
	}
	return paths.Show(text)
}
