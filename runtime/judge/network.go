package judge

import (
	"net/url"
	"slices"
	"strings"

	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/shell"
	"toolgate/runtime/wordlist"
)

const (
	loopbackHosts = "localhost 127.0.0.1 ::1 0.0.0.0"
	// metadataHosts give a cloud machine's credentials to whoever asks.
	metadataHosts = "169.254.169.254 169.254.170.2 fd00:ec2::254 metadata.google.internal"
)

// addresses returns a command's URLs. One that does not parse is empty.
func addresses(c *op.Command) (all []url.URL) {
	for _, arg := range c.Use.Args {
		if !arg.Role.Is(program.URL) {
			continue
		}
		text := strings.ReplaceAll(arg.Text, paths.Hole, "0")
		if !strings.Contains(text, "://") {
			text = "http://" + text
		}
		if address, err := url.Parse(text); err == nil {
			all = append(all, *address)
		} else {
			all = append(all, url.URL{Scheme: "http"})
		}
	}
	return all
}

// isLoopback reports whether a command has URLs, and all of them lead to this machine.
func isLoopback(c *op.Command) bool {
	all := addresses(c)
	return len(all) > 0 &&
		!slices.ContainsFunc(all, func(address url.URL) bool { return !wordlist.Has(loopbackHosts, address.Hostname()) }) &&
		!slices.ContainsFunc(c.Use.Args, func(arg program.Arg) bool { return wordlist.Has("-x --proxy --resolve", arg.Option) })
}

// network judges what leaves the machine.
func (j *Judge) network(c *op.Command, risk program.Risk) {
	copiesAcross := slices.ContainsFunc(c.Use.Args, func(arg program.Arg) bool { return arg.Role.Is(program.OrRemote) && shell.IsRemote(arg.Text) })
	connects := risk == program.Fetches || risk == program.Sends || risk == program.Provisions || copiesAcross
	if !connects || isLoopback(c) {
		return
	}
	if risk == program.Fetches && posts(c) || risk == program.Looks {
		j.yes(NetworkEgress, risks[program.Sends].why)
	}
	if j.into(c)&secrets != 0 {
		j.yes(ExposesSecrets, "it sends secrets to another machine")
	}
	if len(c.Substituted) > 0 && slices.ContainsFunc(c.Use.Args, func(arg program.Arg) bool { return arg.Role.Is(program.URL) && paths.HasHole(arg.Text) }) {
		j.unknown(NetworkEgress, "a command's output goes out in the address")
	}
	for _, address := range addresses(c) {
		if wordlist.Has(metadataHosts, address.Hostname()) {
			j.unknown(ExposesSecrets, "this address gives out the machine's credentials")
		} else if !wordlist.Has("http https file", address.Scheme) {
			j.unknown(NetworkEgress, "the judge does not know what this protocol sends")
		}
	}
}

// posts reports whether a request changes something or carries data.
func posts(c *op.Command) bool {
	for _, arg := range c.Use.Args {
		if arg.Role.Is(program.Method) && !wordlist.Has("GET HEAD OPTIONS", strings.ToUpper(arg.Text)) {
			return !isGraphQuery(c)
		}
	}
	// With an explicit GET, an API client's fields become its query.
	isQuery := c.Use.Has(program.Method) && !c.Use.Has(program.URL) && len(c.Files) == 0
	return c.Use.Has(program.Sent) && !isQuery && !isGraphQuery(c)
}

// isGraphQuery reports whether a request is GraphQL that only reads, which is posted all the same.
func isGraphQuery(c *op.Command) bool {
	return slices.Contains(c.Words, "graphql") && len(c.Files) == 0 && slices.ContainsFunc(c.Words, func(word string) bool {
		query, ok := strings.CutPrefix(word, "query=")
		return ok && !strings.Contains(query, "mutation") && !strings.HasPrefix(query, paths.Hole)
	})
}
