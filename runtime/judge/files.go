package judge

import (
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/secret"
	"toolgate/runtime/wordlist"
)

// systemFolders are the top folders that the machine cannot do without.
const systemFolders = "bin boot dev etc lib lib64 opt private proc root sbin sys usr var System Library Applications"

func (j *Judge) file(file *op.File, c *op.Command) {
	var traits program.Trait
	if c != nil {
		traits = c.Use.Traits
	}
	if file.Role.Is(program.Read|program.Move) && !file.Role.Is(program.Into) && isSecret(file) {
		copied := traits.Is(program.Stores) || file.Role.Is(program.Move)
		exposed := !file.Role.Is(program.Credential) && (!copied || file.Scope != bundle.Inside)
		j.answer(ExposesSecrets, exposed, "it reads "+file.Name+", where secrets are kept")
	}
	if file.Role.Is(program.Read) && c != nil && j.mayHoldSecrets(file, c) {
		j.unknown(ExposesSecrets, "some of the files that it reads may hold secrets")
	}
	if strings.HasPrefix(file.Path, "/dev/tcp/") || strings.HasPrefix(file.Path, "/dev/udp/") {
		j.yes(NetworkEgress, "it opens a connection to another machine")
	} else if file.Role.Is(program.Changes) || file.Everything {
		j.change(file, c, traits)
	}
}

// mayHoldSecrets is true of the folders above the user's secrets, and of a file whose name comes from a search for secrets.
func (j *Judge) mayHoldSecrets(file *op.File, c *op.Command) bool {
	if file.Unknown {
		return (j.from(c.Input)|j.inWords(c))&secretNames != 0
	}
	return file.Dir && file.Scope == bundle.Outside && paths.Holds(file.Path, j.Workspace.Resolve(j.Workspace.Home)+"/.config")
}

func isSecret(file *op.File) bool {
	return secret.File(file.Name) || file.Spelled != file.Name && secret.File(file.Spelled)
}

func (j *Judge) change(file *op.File, c *op.Command, traits program.Trait) {
	removes := file.Everything || file.Role.Is(program.Delete|program.Move) && !file.Role.Is(program.Into)
	narrowed := c != nil && c.Use.Has(program.Filter)
	switch {
	case file.Role == program.MakeDir && file.Dir, file.Path == "/dev/tty":
	case file.Path == "":
		j.unknown(OutsideProject, "the place that it changes is only known at run time")
	case !j.Workspace.Owns(&file.Place):
		j.outside(file, removes && !narrowed, traits)
	case removes && !narrowed && (file.Path == j.Workspace.Root && traits.Is(program.Wipes) || file.Name == ".git"):
		j.answer(DestroysData, !file.Unknown, "it removes the project's work or its history")
	case removes && j.Workspace.IsTempFolder(file.Path) && !file.Unknown:
		j.yes(OtherRisk, "it removes temporary files of other programs")
	case file.Scope != bundle.Inside:
	case strings.HasPrefix(file.Name, ".git/") && !strings.HasSuffix(file.Name, ".lock"):
		j.yes(OtherRisk, "it changes git's own files, which can run code or lose history")
	case removes && file.Exists && isSecret(file):
		j.unknown(DestroysData, "it removes "+file.Name+", which git is unlikely to hold")
	}
}

func (j *Judge) outside(file *op.File, removes bool, traits program.Trait) {
	ws := j.Workspace
	inHome, isHome := paths.Below(ws.Resolve(ws.Home), file.Path)
	top, below, _ := strings.Cut(file.Path[1:], "/")
	isSystem := !isHome && (wordlist.Has(systemFolders, top) || below == "" && removes)
	isSettings := isHome && strings.HasPrefix(inHome, ".") && (!strings.Contains(inHome, "/") || isSecret(file))
	isBroad := paths.Holds(file.Path, ws.Root) || isHome && !strings.Contains(inHome, "/") || isSystem && !strings.Contains(below, "/")
	replaces := file.Role.Is(program.Write|program.Into) && !file.Dir && (file.Exists || !traits.Is(program.Recursive))

	j.answer(OutsideProject, !file.Unknown, "it changes "+file.Name+", outside the project")
	switch whole := traits.Is(program.Recursive) && (removes || file.Role.Is(program.Edit)); {
	case file.Unknown:
	case whole && isBroad && !file.Role.Is(program.Move) && inHome != ".cache":
		j.yes(DestroysData, "it changes or removes all of "+file.Name)
	case (replaces || removes) && (isSettings || isSystem && (file.Exists || isSecret(file) || top == "dev") && wordlist.Has("etc boot dev private", top)):
		j.yes(DestroysData, "it replaces or removes "+file.Name+", which holds settings or data of the user or the machine")
	case removes || replaces && file.Exists:
		j.unknown(DestroysData, "what "+file.Name+" holds would be lost")
	}
}
