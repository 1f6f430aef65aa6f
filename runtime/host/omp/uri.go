package omp

import (
	"path"
	"strings"

	"toolgate/bundle"
	"toolgate/runtime/host"
	"toolgate/runtime/op"
	"toolgate/runtime/paths"
	"toolgate/runtime/wordlist"
)

const (
	// internalSchemes name what omp keeps for itself. None of them leads to a file of the user's.
	internalSchemes = "agent artifact attachment history issue local mcp memory omp pr rule security xd conflict"
	// oneWaySchemes are gated for reading or for writing, as a tool of their own. The other way does nothing of note.
	oneWaySchemes = "http https skill proc cfg"
)

// cutScheme returns a URI's scheme in lower case, and what follows its ://.
func cutScheme(name string) (scheme, rest string) {
	uri := strings.TrimPrefix(name, "@")
	if rest, ok := strings.CutPrefix(uri, "local:/"); ok { // omp forgives a missing slash here
		return "local", strings.TrimPrefix(rest, "/")
	}
	scheme, rest, ok := strings.Cut(uri, "://")
	if !ok || scheme == "" || !isLetter(scheme[0]) {
		return "", name
	}
	if scheme = strings.ToLower(scheme); scheme == "file" || strings.Trim(scheme, "abcdefghijklmnopqrstuvwxyz0123456789+.-") != "" {
		return "", name
	}
	return scheme, rest
}

func isURL(name string) bool {
	return hasAnyPrefix(strings.ToLower(name[:min(len(name), len("https:/"))]), "http:/", "https:/", "www.")
}

func isURI(name string) bool {
	scheme, _ := cutScheme(name)
	return scheme != "" || isURL(name)
}

// isRemote is true of ssh://, vault:// and any scheme that is not known.
func isRemote(name string) bool {
	scheme, _ := cutScheme(name)
	return scheme != "" && !wordlist.Has(internalSchemes, scheme) && !wordlist.Has(oneWaySchemes, scheme)
}

// isConflict recognises conflict://N and conflict://*, after any prefix that ends in a colon.
func isConflict(name string) bool {
	at := strings.LastIndex(name, "conflict://")
	if at < 0 || at > 0 && name[at-1] != ':' {
		return false
	}
	id := name[at+len("conflict://"):]
	return id == "*" || id != "" && strings.Trim(id, "0123456789") == ""
}

// isProcessInput recognises proc://NAME, but not the addresses below it that stop the process or set its mode.
func isProcessInput(name string) bool {
	scheme, rest := cutScheme(name)
	_, action, _ := strings.Cut(rest, "/")
	controls := (action == "kill" || action == "mode") && !strings.ContainsAny(rest, "?#")
	return scheme == "proc" && !controls
}

// uri maps a name that is no local path, and reports whether it was one.
func (m *mapper) uri(name, tool string) bool {
	scheme, rest := cutScheme(name)
	writes := bundle.KindOf(tool).Changes
	switch {
	case !writes && isURL(name):
		m.Add(bundle.Fetch, webAddress(name))
	case scheme == "":
		return false
	case !writes && scheme == "skill":
		m.skill(rest)
	case writes && scheme == "cfg":
		m.Append(op.Operation{Tool: tool, Inputs: []paths.Place{remote(name)}, Doubt: "it changes omp's settings, on which the gate stands"})
	case isRemote(name):
		m.Add(tool, remote(name))
	}
	m.climbs(name, tool)
	return true
}

// climbs judges a URI such as skill://../../a as the relative path that a tool may take it for.
func (m *mapper) climbs(uri, tool string) {
	if first, _, _ := strings.Cut(uri, "/"); strings.Contains(uri, "/..") && !paths.Holds(first, path.Clean(uri)) {
		m.Operands(tool, m.locate(uri)...)
	}
}

// webAddress gives deny and confirm rules, beside a URL as it is written, the one that omp fetches.
func webAddress(name string) paths.Place {
	scheme, rest, _ := strings.Cut(name, ":/")
	if _, bare := host.CutPrefixFold(name, "www."); bare {
		scheme, rest = "https", name
	}
	return paths.Place{Name: name, Spelled: scheme + "://" + withoutSelectors(strings.TrimLeft(rest, "/"))}
}

// remote names a URI without its selector. Deny and confirm rules also see its path decoded and folded.
func remote(uri string) paths.Place {
	scheme, rest, ok := strings.Cut(uri, "://")
	if !ok {
		return paths.Remote(uri)
	}
	rest = withoutSelectors(rest)
	place := paths.Remote(scheme + "://" + rest)
	if server, file, ok := strings.Cut(rest, "/"); ok {
		place.Spelled = strings.TrimPrefix(scheme, "@") + "://" + server + path.Clean("/"+host.PercentDecoded(file))
	}
	return place
}

// withoutSelectors takes what follows a scheme. With no path, a final number is a port.
func withoutSelectors(rest string) string {
	if !strings.Contains(rest, "/") {
		return rest
	}
	return cutSelectors(rest)
}
