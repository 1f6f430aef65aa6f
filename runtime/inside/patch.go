package inside

import (
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/script/patch"
	"toolgate/runtime/shell"
)

// patch adds the files that a command's patch changes.
func (l *look) patch() {
	var all shell.Content
	given := false
	for _, arg := range l.Use.Args {
		switch {
		case arg.Role.Is(program.Edit): // patch FILE changes that file alone
			return
		case arg.Role.Is(program.Code):
			given, all.Versions = true, append(all.Versions, shell.Version{Text: arg.Text})
		}
	}
	for i := range l.Files {
		if l.Files[i].Role.Is(program.Read) {
			all.Add(l.Content(&l.Files[i].Place))
			given = true
		}
	}
	if !given {
		all = l.TakeInput()
	}
	l.Followed = true
	for _, s := range l.sources(all, source{}) {
		if top, _, _, ok := l.ws.Repository(l.ws.Resolve(l.Dir)); ok && patch.BeginsAtTop(&l.Use, s.Text) {
			s.dir = top
		}
		l.texts = append(l.texts, s.Text)
		l.apply(patch.Read(&l.Use, s.Text, &l.ws.Budget), s)
	}
	switch {
	case all.Err != nil:
		l.checkRead(all)
	case l.Use.Language() == program.AgentPatch && !all.IsWhole():
		l.unreadable("", "the patch is only known at run time")
	case all.Opaque != nil && !isFromGit(all.Opaque):
		detail := "its patch comes from " + paths.Show(all.Opaque.Written)
		l.note(op.Fact{Kind: op.UnknownCode, Detail: detail}, source{})
	}
}

// isFromGit is true of git diff and its like, which name only files that git tracks, and of a redirection of that.
func isFromGit(c *op.Command) bool {
	return c.Name() == "git" || c.Redirect && len(c.Input) == 1 && isFromGit(c.Input[0])
}
