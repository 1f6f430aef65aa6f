package effect

import (
	"net/netip"
	"path"
	"slices"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/wordlist"
)

// metadataHosts give a cloud machine's credentials to whoever asks.
const metadataHosts = "169.254.169.254 169.254.170.2 fd00:ec2::254 metadata.google.internal"

// hostOf returns the host of a URL, of HOST:PATH or of USER@HOST, in lower case.
func hostOf(address string) string {
	if scheme, rest, ok := strings.Cut(address, "://"); ok && !strings.Contains(scheme, "/") {
		address = rest
	} else if before, _, ok := strings.Cut(address, ":/"); ok {
		address = before
	}
	if end := strings.IndexAny(address, "/?#"); end >= 0 {
		address = address[:end]
	}
	if strings.Contains(address, `\`) { // programs differ on where such a host ends
		return paths.Hole
	}
	address = address[strings.LastIndexByte(address, '@')+1:]
	if inner, ok := strings.CutPrefix(address, "["); ok {
		address, _, _ = strings.Cut(inner, "]")
	} else if strings.Count(address, ":") == 1 {
		address, _, _ = strings.Cut(address, ":")
	}
	return strings.ToLower(address)
}

func isLoopback(host string) bool {
	if address, err := netip.ParseAddr(host); err == nil {
		return address.IsLoopback() || address.IsUnspecified()
	}
	return host == "" || host == "localhost" || strings.HasSuffix(host, ".localhost") && !paths.HasHole(host)
}

func isAddress(arg program.Arg) bool {
	return arg.Role.Is(program.URL|program.Host) || arg.Role.Is(program.OrRemote) && program.IsRemote(arg.Text)
}

// hosts returns the other machines that a command names, and whether it names any address at all.
func hosts(c *op.Command) (others []string, named bool) {
	for _, arg := range c.Use.Args {
		if isAddress(arg) && arg.Word > 0 {
			named = true
			host := hostOf(arg.Text)
			if !isLoopback(host) && !slices.Contains(others[max(0, len(others)-lookBack):], host) {
				others = append(others, host)
			}
		}
	}
	if named && c.Use.Traits.Is(program.Rerouted) {
		others = append(others, paths.Hole)
	}
	return others, named
}

// staysHere reports whether all the addresses that a command names are this machine's.
func staysHere(c *op.Command) bool {
	others, named := hosts(c)
	return named && others == nil
}

const remoteEffects = program.Fetches | program.SendData | program.RemoteShell | program.Post | program.Publish |
	program.ChangeRemote

// connects reports whether a command talks to another machine.
func connects(c *op.Command) bool {
	if sure, _ := c.Use.Effects(); !sure.Is(remoteEffects) {
		return slices.ContainsFunc(c.Files, func(file op.File) bool { _, ok := socket(file.Path); return ok })
	}
	others, named := hosts(c)
	return len(others) > 0 || !named && !c.Use.Has(program.OrRemote)
}

// forges give no shell to anyone who logs in.
const forges = "github.com ssh.github.com gitlab.com bitbucket.org codeberg.org git.sr.ht ssh.dev.azure.com"

// loginSettings change how a login is tried, and open nothing.
const loginSettings = "batchmode connecttimeout identitiesonly stricthostkeychecking preferredauthentications loglevel"

// triesLogin is true of ssh -T git@github.com, which only says who has logged in.
func triesLogin(c *op.Command) bool {
	return len(c.Inner)+len(c.Input) == 0 && c.Document == "" && c.Use.Has(program.Host) &&
		!slices.ContainsFunc(c.Use.Args, func(arg program.Arg) bool { return !isPartOfLogin(arg) })
}

func isPartOfLogin(arg program.Arg) bool {
	switch {
	case paths.HasHole(arg.Text):
		return false
	case arg.Role.Is(program.Host):
		return strings.HasPrefix(arg.Text, "git@") || wordlist.Has(forges, hostOf(arg.Text))
	case arg.Option == "-o":
		key, _, _ := strings.Cut(strings.Replace(arg.Text, " ", "=", 1), "=")
		return wordlist.Has(loginSettings, strings.ToLower(key))
	}
	return wordlist.Has("-T -v -q -n -4 -6 -i -p", arg.Option)
}

// sendsWords reports whether a command's own words go to a host that it names, or into a post.
func sendsWords(c *op.Command) bool {
	others, _ := hosts(c)
	sure, _ := c.Use.Effects()
	sends := len(others) > 0 && sure.Is(remoteEffects) || sure.Is(program.Post)
	return sends && slices.ContainsFunc(c.Words, paths.HasHole)
}

// fetches finds what a command does that may only have been meant to download.
func (f *finder) fetches(c *op.Command) {
	source := ""
	for _, arg := range c.Use.Args {
		if !isAddress(arg) || arg.Word == 0 {
			continue
		}
		host := hostOf(arg.Text)
		scheme, _, hasScheme := strings.Cut(arg.Text, "://")
		if arg.Role.Is(program.URL) {
			f.databaseRequest(c, arg.Text)
		}
		switch {
		case isLoopback(host):
			continue
		case arg.Role.Is(program.Into):
			f.add(does(c, bundle.SendData, host), "uploads files to")
			if arg.Role.Is(program.Delete) {
				f.add(does(c, bundle.DestroyData, withoutStore(arg.Text)), "deletes all other files in")
			}
		case wordlist.Has(metadataHosts, host):
			f.secretOutput(c, host, true)
		case arg.Role.Is(program.URL) && hasScheme && wordlist.Has(talkingSchemes, strings.ToLower(scheme)):
			f.add(mayDo(c, bundle.SendData, host), "")
		}
		source = arg.Text
	}
	if connects(c) {
		f.downloads(c, source, "")
	}
}

const (
	// databasePorts are where databases answer HTTP: Elasticsearch, ClickHouse, CouchDB, InfluxDB, Qdrant, Meilisearch,
	// Typesense, Solr, Neo4j, ArangoDB, etcd, RabbitMQ.
	databasePorts = "9200 8123 5984 8086 6333 7700 8108 8983 7474 8529 2379 15672"
	// deletingWords say in such a request that it deletes.
	deletingWords = "delete drop truncate deleterange"
	// deletingPaths say so on any port.
	deletingPaths = "_delete_by_query delete_series"
)

func isDeleting(word string) bool { return wordlist.Has(deletingWords, word) }

// databaseRequest finds a request that deletes a database's data, which loopback does not make harmless.
func (f *finder) databaseRequest(c *op.Command, url string) {
	_, rest, ok := strings.Cut(url, "://")
	if !ok {
		rest = url
	}
	address, resource, _ := strings.Cut(rest, "/")
	resource, query, _ := strings.Cut(resource, "?")
	deletes := wordlist.Has(deletingPaths, path.Base(resource))
	if colon := strings.LastIndexByte(address, ':'); colon >= 0 && wordlist.Has(databasePorts, address[colon+1:]) {
		for _, text := range append(values(c, program.Method|program.Sent), path.Base(resource), query) {
			words := lowerWords(text)
			isSearch := strings.HasSuffix(resource, "search") || slices.Contains(words[:min(2, len(words))], "select")
			deletes = deletes || !isSearch && slices.ContainsFunc(words, isDeleting)
		}
	}
	if deletes {
		target := strings.TrimSuffix(address[strings.LastIndexByte(address, '@')+1:]+"/"+resource, "/")
		f.add(mayDo(c, bundle.DestroyData, target), "deletes data of the database at")
	}
}

// talkingSchemes are protocols in which a mere address sends a message.
const talkingSchemes = "smtp smtps telnet gopher gophers dict mqtt ldap ldaps"

// downloads finds the commands that run what a command gets from a source, which is the command itself if it names
// none.
func (f *finder) downloads(c *op.Command, source, phrase string) {
	if source == "" {
		source = c.Use.Name()
	}
	f.runners(c, func(runner reader) {
		if c.Use.Traits.Is(program.Decodes) && runner.Use.Language().OfQueries() { // a dump is restored
			f.add(mayDo(runner.Command, bundle.DestroyData, runner.Use.Name()), "replaces data, with")
			return
		}
		possible := c.Possible || runner.by == byFolder
		e := does(runner.Command, bundle.RunDownloaded, source)
		e.Possible, e.Severe = possible, true
		f.add(e, phrase)
	})
}
