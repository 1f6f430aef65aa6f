package protect

import (
	"path"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/host"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/wordlist"
)

const (
	maxSettings = 1 << 20 // far above the size of a settings file

	// What a search for keys costs, in the budget's steps.
	fileCost, byteCost = 100_000, 20
)

// keyFor returns a key that a changed file has, or may get from the call or from a file that the call reads.
func (g *Guard) keyFor(files *host.Files, ch *change) string {
	if ch.command != nil && linksToAnother(files, ch.command) {
		return "anything through the new link"
	}
	for text := range g.textsFor(files, ch) {
		if len(text) > maxSettings {
			return "more than can be searched"
		}
		if !g.Workspace.Budget.Spend(byteCost * (1 + len(text))) {
			break
		}
		if key := findKey(files.Keys, text); key != "" {
			return key
		}
	}
	return ""
}

// linksToAnother reports whether a command makes a link to a file that the same keys are not looked for in.
func linksToAnother(files *host.Files, c *op.Command) bool {
	return slices.ContainsFunc(c.Files, func(file op.File) bool {
		return file.Role.Is(program.Link) && !wordlist.Has(files.Names, path.Base(file.Name))
	})
}

// textsFor yields the texts that a changed file may be made of.
func (g *Guard) textsFor(files *host.Files, ch *change) func(yield func(string) bool) {
	return func(yield func(string) bool) {
		heeded := func(text string) bool {
			if files.Heeded != nil {
				text = files.Heeded(text)
			}
			return yield(text)
		}
		read := func(place *paths.Place) bool {
			if !place.Exists || place.Dir {
				return g.Workspace.Budget.Spend(byteCost)
			}
			if !g.Workspace.Budget.Spend(fileCost) {
				return false
			}
			text, _ := paths.ReadFile(place.Path, maxSettings) // what cannot be read cannot be copied either
			return yield(string(text))
		}
		replaced := ch.command == nil && ch.Role == program.Write
		if !replaced && !read(&ch.Place) {
			return
		}
		if ch.Below && ch.command != nil && !g.eachOriginal(ch, read) {
			return
		}
		for i := range g.Operations {
			o := &g.Operations[i]
			for content := range strings.SplitSeq(o.Content, paths.Hole) {
				if replaced && !heeded(content) || !replaced && !yield(content) {
					return
				}
			}
			if !eachSource(o, yield, read) {
				return
			}
		}
	}
}

// eachOriginal visits the files that one below a copied folder may be a copy of: kit/a/.env and kit/.env for cp -r
// kit/. a.
func (g *Guard) eachOriginal(ch *change, file func(*paths.Place) bool) bool {
	for _, folder := range ch.command.Files {
		for rest, more := ch.Path, folder.Dir && folder.Role.Is(program.Read|program.Move); more; {
			if _, rest, more = strings.Cut(rest, "/"); more && !file(new(g.Workspace.Locate(folder.Path, rest))) {
				return false
			}
		}
	}
	return true
}

// eachSource visits the texts that an operation runs, and the files whose contents it could put elsewhere.
func eachSource(o *op.Operation, text func(string) bool, file func(*paths.Place) bool) bool {
	for i := 0; o.Tool == bundle.MovePath && i < len(o.Inputs); i++ {
		if !file(&o.Inputs[i]) {
			return false
		}
	}
	if o.Line != nil && !text(o.Line.Text) || o.Code != nil && !text(o.Code.Text) {
		return false
	}
	if o.Script == nil {
		return true
	}
	for c := range op.All(o.Script.Commands) {
		if !text(strings.Join(slices.Concat(c.Assigns, c.Words, []string{c.Document}), " ")) {
			return false
		}
		for i := range c.Files {
			// A script that is run, or a file that a search meets, does not flow into the file.
			if f := &c.Files[i]; !f.Below && !f.Role.Is(program.Runs) && !file(&f.Place) {
				return false
			}
		}
	}
	return true
}

// findKey returns the first of some keys that a text holds as a whole word, in any letter case: API_PROFILE is not
// PI_PROFILE.
func findKey(keys, text string) string {
	text = strings.ToLower(text)
	for key := range strings.FieldsSeq(keys) {
		lower := strings.ToLower(key)
		for from := 0; ; {
			at := strings.Index(text[from:], lower)
			if at < 0 {
				break
			}
			at, from = from+at, from+at+len(lower)
			starts := at == 0 || !isWordByte(text[at-1]) || at > 1 && text[at-2] == '\\' // as in printf 'A=1\nKEY=2'
			if starts && (from == len(text) || !isWordByte(text[from])) {
				return key
			}
		}
	}
	if host.MayHideKey(text) {
		return "a key that is spelt with escapes"
	}
	return ""
}

func isWordByte(b byte) bool { return b == '_' || 'a' <= b && b <= 'z' || '0' <= b && b <= '9' }
