package program

// Operands that many entries share.
var (
	texts    = operands{Text}
	listed   = operands{List}
	inputs   = operands{Read}
	targets  = operands{Target}
	subjects = operands{Subject}
	command  = operands{Command}
	tasks    = operands{Task}
)

// An entry that several lists share names its own lists, as containerKill does. With a literal, Go would copy it at each start.
var dryRun = Program{Name: "--dry-run", Does: DryRun}

var shortDryRun = Program{Name: "-n --dry-run", Does: DryRun}

// looking are the subcommands that only show something, in any program that has them.
const looking = "list ls show view get info describe status inspect search help version whoami"

var looks = Program{Name: looking, Does: Nothing, Operands: texts}
