package program

// A Trait is something true of a whole command. Traits combine.
type Trait uint64

// The traits. First, what it does with files.
const (
	Here             Trait = 1 << iota // with no file operand it works on the current directory
	Recursive                          //
	ExactDestination                   // its destination is the new name even if that is a folder
	Parents                            // a source keeps its folders below the destination
	Wipes                              // it meets the floors on rm
	Destructive                        // it is never offered as a whole for "Always allow"
	Stores                             // it copies what it reads, and prints none of it
	Formats                            // it rewrites the files that it is given, unless it only checks them
	KeepsContent                       // it changes only the mode, the owner or the times of its files
	Reverts                            // its files lose what is not committed
	Gate                               // it changes toolgate's policy or installation
	Switches                           // it changes the branch or context: to its Switch argument, or an unknown one

	SecretInput // its input is a password or a token

	// What its targets are.
	FetchesTemplate // its Subject NAME stands for the package create-NAME
	Rerouted        // it reaches another host than the one that it names
	OnEngine        // it is local work, or a remote change if its context is another machine
	Lists           // it prints the containers or images of every project, unless it has a Filter
	ActsOnList      // it stops or deletes its operands, which matters if they are all that its program Lists

	// How it runs other commands.
	Inert       // with only Harmless options, it changes nothing about what the command does
	SameShell   // the command shares its shell's directory and variables
	Later       // the script runs at some later point
	Elsewhere   // the command runs on another machine or in a container
	LoadsDotenv // it sets the variables of ./.env first
	Feeds       // it adds arguments that it reads
	Shell       // with no script or file it runs its input as shell text
	Interpreter // with no code or file it runs its input
	Decodes     // what it prints cannot be read from its input

	// What it prints.
	Passes       // a here-document, as it is
	TakesMessage // nothing of a here-document, which it takes as a message
	Echoes       // its arguments
	Quiet        // nothing of what it reads or is given, as wc, test and grep -q
	Repeats      // the lines of a file, in its messages, although its program is Quiet
)

// Is reports whether t has any of the traits.
func (t Trait) Is(traits Trait) bool { return t&traits != 0 }

// An Output is a kind of text that a command prints, and that a line may go on to use.
type Output uint8

// The outputs.
const (
	TemporaryPath Output = iota + 1
	Date
	Number         // or another word of letters and digits, such as a UUID
	RepositoryRoot //
	ShellSetup     // for eval or source, with no effect beyond the shell
)

// A Syntax says how a program's arguments are written. Its values combine.
type Syntax uint16

// The syntaxes. With none, it is getopt's.
const (
	Words        Syntax = 1 << iota // -abc is one option, not three, and --abc is the same one
	Bundled                         // the first argument is options even without a dash
	OptionsFirst                    // its options and modes do not hold after its subcommand
	Grouped                         // other words may come before its subcommand
	Shortened                       // a subcommand may be cut short
	HelpLast                        // the word help after a subcommand asks for help
	Remote                          // it works on remote things, so a command that its entry lacks goes by its verb
	VerbGroups                      // a word such as set-definition or search-job may be a group, not a verb
	AnyCase                         // its operands name subcommands and modes in any case
)

// Is reports whether s has any of the values.
func (s Syntax) Is(values Syntax) bool { return s&values != 0 }
