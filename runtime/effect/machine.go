package effect

import (
	"cmp"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/wordlist"
)

// machine returns the other machine that a command runs on: web1 for the ls in ssh web1 docker exec app ls.
func (f *finder) machine(c *op.Command) string {
	for ; c.Elsewhere && c.Parent != nil; c = c.Parent {
		if !c.Parent.Use.Traits.Is(program.Elsewhere) {
			continue
		}
		if on := f.destination(c.Parent); on != "" {
			return on
		}
	}
	return ""
}

// destination returns where a command such as ssh, kubectl exec or docker exec takes another. A local container is
// none.
func (f *finder) destination(c *op.Command) string {
	switch sure, _ := c.Use.Effects(); {
	case c.Use.Traits.Is(program.OnEngine):
		return f.engine(c)
	case sure.Is(program.ChangeRemote):
		return cmp.Or(only(f.contexts(c)), c.Use.Program())
	case sure.Is(program.RemoteShell):
		others, named := hosts(c)
		if named {
			return cmp.Or(only(others), "localhost") // most often a tunnel or a virtual machine
		}
		return c.Use.Name()
	}
	return ""
}

// only returns the one name in a list, or a hole if there are several.
func only(names []string) string {
	switch names = slices.Compact(names); len(names) {
	case 0:
		return ""
	case 1:
		return names[0]
	}
	return paths.Hole
}

// servedEffects are those that a client has where its server is, and not where it runs.
const servedEffects = program.DestroyData | program.ChangeSystem | program.ChangeSecret | program.StopProcess |
	program.RunUnknown

// locate gives an effect that is usually local the other machine that it happens on, if there is one.
func (f *finder) locate(e *op.Effect) {
	c := e.Command
	sure, possible := c.Use.Effects()
	switch {
	case e.Path != "" || len(c.Use.Chain) == 0 || !servedEffects.Has(e.Kind):
	case c.Use.Traits.Is(program.OnEngine | program.Elsewhere):
		e.On = f.destination(c)
	case e.Kind == bundle.DestroyData && c.Use.Language().OfQueries() && c.Use.Chain[0].Effect.Is(program.ChangeRemote):
		e.On = cmp.Or(only(f.contexts(c)), c.Use.Program()) // a hosted database
	case e.Kind == bundle.DestroyData && sure.Is(program.ChangeRemote): // a bucket is never local
		e.Forms = e.Target + " on " + cmp.Or(only(f.contexts(c)), c.Use.Program())
	case !(sure | possible).Is(remoteEffects | program.Push):
		e.On = f.server(c)
	}
	e.On = cmp.Or(e.On, f.machine(c))
}

// server returns the host that a client is given, by an argument or else by its environment.
func (f *finder) server(c *op.Command) string {
	var addresses []string
	language := c.Use.Language()
	for _, arg := range c.Use.Args {
		isTarget := arg.Role.Is(program.Target)
		isDatabase := isTarget && language.OfQueries() && language != program.SQLite
		mayHoldHost := strings.HasPrefix(arg.Text, paths.Hole) || strings.Contains(arg.Text, "/") // mongosh db1/shop
		switch {
		case arg.Role.Is(program.Host), isDatabaseURL(arg.Text), isDatabase && mayHoldHost,
			isTarget && hostSetting(arg.Text) != "":
			addresses = append(addresses, arg.Text)
		}
	}
	if addresses == nil && strings.HasPrefix(c.Use.Context(), "$") {
		addresses = f.contexts(c)
		if c.Elsewhere && only(addresses) == paths.Hole { // its settings there are that machine's own
			return ""
		}
	}
	var others []string
	for _, address := range addresses {
		if host := serverOf(address); !isLoopback(host) && !wordlist.Has(ownNames, host) {
			others = append(others, host)
		}
	}
	return only(others)
}

// ownNames are this machine's to a container and to SQL Server's clients.
const ownNames = "host.docker.internal host.containers.internal . (local)"

// databaseSchemes begin the schemes of databases' addresses: postgresql+asyncpg, mongodb+srv, rediss.
const databaseSchemes = "postgres mysql mariadb mongodb redis valkey sqlserver mssql oracle cockroach clickhouse " +
	"cassandra libsql neo4j bolt amqp jdbc"

func isDatabaseURL(text string) bool {
	scheme, _, ok := strings.Cut(text, "://")
	scheme = scheme[strings.IndexByte(scheme, '=')+1:] // as in -x url=postgres://db1
	begins := func(known string) bool { return strings.HasPrefix(scheme, known) }
	return ok && !strings.Contains(scheme, " ") && slices.ContainsFunc(strings.Fields(databaseSchemes), begins)
}

// hostSetting returns the host in "host=db1 dbname=shop", or in the query of a URL.
func hostSetting(address string) string {
	for field := range strings.FieldsFuncSeq(address, func(r rune) bool { return strings.ContainsRune(" ?&;", r) }) {
		key, value, _ := strings.Cut(field, "=")
		if wordlist.Has("host hostaddr service server", strings.ToLower(key)) {
			return strings.Trim(value, `'"`)
		}
	}
	return ""
}

// serverOf returns the host of a database's address. A file or a socket has none.
func serverOf(address string) string {
	if strings.HasPrefix(address, "file:") || strings.HasPrefix(address, "sqlite") {
		return ""
	}
	host := hostOf(strings.TrimPrefix(cmp.Or(hostSetting(address), address), "tcp:"))
	if strings.Contains(host, "$") { // as a dotenv file refers to another variable
		return paths.Hole
	}
	if name, port, ok := strings.Cut(host, ","); ok && isNumber(port) { // as SQL Server's clients spell it
		return name
	}
	return host
}

func isNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
