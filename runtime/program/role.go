package program

// A Role says what a program does with an argument. Roles combine.
// An argument with none may be a file that is read or, if the program Builds, written.
type Role uint64

// The roles. First, what is done to the file that the argument names.
const (
	Read       Role = 1 << iota
	Write           // created or replaced
	Append          // like Write, but what it holds is kept
	Edit            // changed in place, in content or in mode
	Delete          // a final link is not followed
	Move            // moved away to the Into argument
	Into            // where the other files go: their new name, or their folder
	MakeDir         //
	List            // only its name and size are looked at, which no rule governs
	Link            // the target of a new symbolic link
	Runs            // it is run as code
	Loaded          // the program uses what it holds and does not show it: a key, a dotenv file
	Sent            // it, or the argument itself, leaves the machine
	IfExists        // it may be something else, such as a branch: it is a file after -- or if it exists
	AtFile          // it names a file only as @FILE, NAME=@FILE or NAME=<FILE
	InRevision      // it names a file only as REVISION:FILE
	OrRemote        // it is no local file if it is a URL or HOST:PATH
	Saved           // the last part of this URL names the file that goes Into a folder
	Mount           // SOURCE:TARGET[:ro] or source=SOURCE,...: a container may read and change a SOURCE that is a path

	// Arguments that are not files.
	Text        // a value that needs no more said of it
	Value       // an option's value that may be a file, like an operand with no role
	URL         //
	Dir         // the directory to work in
	Base        // the directory that its operands are relative to
	Command     // it and the rest are a command
	Exec        // the arguments after it, up to ; or +, are a command for each file found
	Script      // shell text
	Joined      // it and the rest, joined by spaces, are shell text
	Code        // text in another language
	Variable    // a shell variable that is set
	Placeholder // what xargs replaces in its command
	Method      // of an HTTP request
	Setting     // a key of git's configuration

	// Arguments on which its effects depend.
	Subject     // see Program.WithSubject; the project's own folder is none
	Module      // a Subject if it has a version, and so is fetched
	Task        // one of the project's own, of which only the name is known
	Ref         // a branch that is pushed
	Target      // what its effect is aimed at: a database, a process, a branch
	Host        // a machine, as NAME or USER@NAME
	Context     // the account, cluster or stage that it works on; of a flag such as --prod, the flag's name
	ContextFile // holds the current context, as --kubeconfig does
	Within      // a part of the context, such as a namespace, which deny and confirm rules see after it
	Switch      // the branch or context that it makes the current one; see Switches
	Flag        // an option that takes no value, whatever its other roles
	Named       // a variable that is printed
	Secret      // a password or a token, which is masked wherever the command is shown or logged
	Login       // USER:SECRET or NAME=SECRET, of which only the second part is masked

	// How the argument is found, and what its presence says.
	Lead     // a first operand that an option with this role stands in for, as grep's -e does
	Last     // no options follow it
	Many     // see Program.Operands
	Attached // the value is optional, and only there if attached
	Suffix   // as Attached, but BSD's sed takes it from the next argument
	Pair     // a name comes before the value
	Keyed    // the value is what follows KEY=
	Filter   // it narrows what find acts on
	Harmless // it does not keep an Inert program from being so

	Pattern = Text | Lead

	// Changes are the roles that change a file; Files are all that name one.
	Changes = Write | Append | Edit | Delete | Move | Into | MakeDir
	Files   = Changes | Read | List | Link | Runs

	valued = Files | Sent | Text | Value | URL | Dir | Base | Command | Script | Joined | Code | Variable |
		Placeholder | Method | Setting | Target | Host | Context | ContextFile | Within | Switch | Mount |
		Secret | Login
)

// Is reports whether r has any of the roles.
func (r Role) Is(roles Role) bool { return r&roles != 0 }
