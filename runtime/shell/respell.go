package shell

import (
	"path"
	"strings"

	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

// Respelling is for echo, realpath, dirname and basename: it returns their operands, and what they print for each.
// For any other command, and with an option that changes what is printed, it returns nil.
func Respelling(c *op.Command, ws *paths.Workspace) (operands []string, respell func(string) string) {
	walk := program.WalkOf(&c.Use)
	if walk == nil {
		return nil, nil
	}
	meaning := walk.Always
	for _, arg := range c.Use.Args {
		if arg.Option == "" {
			operands = append(operands, arg.Text)
		} else {
			meaning |= walk.MeaningOf(arg.Option)
		}
	}
	printsOther := meaning.Is(program.PrintsOther) && !meaning.Is(program.FollowsLinks) // readlink without -f
	if len(operands) == 0 || meaning.Is(program.Unknown) || printsOther {
		return nil, nil
	}
	switch walk.Kind {
	case program.WalkEcho:
		return operands, func(name string) string { return name }
	case program.WalkRealpath:
		return operands, func(name string) string { return ws.Resolve(paths.Join(c.Dir, name)) }
	case program.WalkDirname:
		return operands, Dirname
	case program.WalkBasename:
		ending := strings.Join(operands[1:], "")
		return operands[:1], func(name string) string { return strings.TrimSuffix(path.Base(name), ending) }
	}
	return nil, nil
}

// Dirname is not path.Dir, which would fold a/../b.
func Dirname(name string) string {
	folder, _ := path.Split(strings.TrimRight(name, "/"))
	switch trimmed := strings.TrimRight(folder, "/"); {
	case trimmed != "":
		return trimmed
	case strings.HasPrefix(name, "/"):
		return "/"
	}
	return "."
}
