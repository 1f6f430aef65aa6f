package mask

import (
	"regexp"
	"sync"

	"toolgate/runtime/secret"
)

// A rule describes one place where secrets occur.
//
// The secret is the pattern's group "secret" or, if it has none, the value that
// follows the match, or that its group "quoted" opens. A group "name" must hold
// a name that says secret.
type rule struct {
	programs string // if set, the rule holds only among the arguments of these
	pattern  string
}

const (
	name        = `(?P<name>[\w.-]+)`
	quote       = `\\?["']`
	bareWord    = `[^\s"'\\;&|<>()` + "`]+"
	cookies     = `(?P<secret>[\w.-]+=[^\s"'\\;]*(?:; ?[\w.-]+=[^\s"'\\;]*)*)`
	httpClients = `curl|https?|xh`
	userOption  = `\s(?:-[A-Za-z]*[uU][ \t]*|-a[ \t]+|--(?:proxy-)?user[ \t=]+)`
	gap         = `(?:\s|\\n)`
	base64      = `[A-Za-z0-9+/=]{16,}`
	keyBegins   = `-----BEGIN [A-Z0-9 ]*PRIVATE KEY[A-Z ]*-----` + gap + `*`
)

var rules = [...]rule{
	// Tokens whose issuers give them a shape.
	{pattern: `\b(?P<secret>` +
		`gh[pousr]_[A-Za-z0-9]{20,}|github_pat_\w{20,}|gl(?:pat|rt|dt|ptt)-[\w-]{16,}` +
		`|sk-[\w-]{20,}|[sr]k_(?:live|test)_\w{10,}|whsec_\w{20,}` +
		`|xox[a-z]-[\w-]{10,}|xapp-[\w-]{10,}` +
		`|(?:AKIA|ASIA)[A-Z0-9]{16}|AIza[\w-]{30,}|ya29\.[\w.-]{20,}|GOCSPX-[\w-]{20,}` +
		`|(?:npm|hf|gsk|dop_v1|shpat|lin_api)_[A-Za-z0-9]{30,}|pypi-[\w-]{40,}|dckr_pat_[\w-]{20,}` +
		`|hv[sb]\.[\w-]{20,}|SG\.[\w-]{16,}\.[\w-]{16,}|AGE-SECRET-KEY-1[A-Z0-9]{20,}` +
		`|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)`},
	// A whole key, then one whose end is missing. That one stops at the first
	// short word, so that a BEGIN line does not swallow the commands after it.
	{pattern: keyBegins + `(?P<secret>(?:[\w\s+/=:,.\\]|\b-\b)*[\w+/=])` + gap + `+-----END`},
	{pattern: keyBegins + `(?P<secret>` + base64 + `(?:` + gap + `+` + base64 + `)*)`},

	// URLs.
	{pattern: `://[^\s/:"']*:(?P<secret>[^\s/"']+)@`},
	{pattern: `https?://(?P<secret>[\w-]{20,})(?::[^\s/"'@]*)?@`},
	{pattern: `(?i)[?&](?:key|sig|signature|x-(?:amz|goog)-signature|code|jwt|session|sessionid)=`},
	{pattern: `(?:hooks\.slack\.com/services|discord(?:app)?\.com/api/webhooks)/(?P<secret>[\w/-]+)`},

	// Headers.
	{pattern: `(?i)authorization(?:` + quote + `)?[ \t]*[:=][ \t]*(?:` + quote + `)?` +
		`(?:(?:bearer|basic|token|bot|apikey|key|digest|negotiate|oauth|ssws)[ \t]+)?(?P<secret>` + bareWord + `)`},
	{pattern: `(?i)\bbearer[ \t]+(?P<secret>[\w.~+/=-]{16,})`},
	{pattern: `(?i)\bcookie:[ \t]*` + cookies},

	// Named values: NAME=x, --name x, "name": "x", and a header or YAML line.
	{pattern: name + `=`},
	{pattern: `\B--?` + name + `[ \t]+`},
	{pattern: name + `(?:` + quote + `\]?)?[ \t]*(?::=|=>|[:=])[ \t]*(?P<quoted>` + quote + `)`},
	{pattern: `(?m)(?:^|["'])[ \t]*` + name + `(?::| =)[ \t]*(?P<secret>` + bareWord + `)[ \t\r]*(?:` + quote + `|$)`},
	{pattern: `(?i)\b(?:identified by|with password)[ \t]+(?P<quoted>')`},

	// Options that mean a secret to some programs only.
	{programs: httpClients, pattern: userOption + `["']?[^\s:"'/]*:`},
	{programs: httpClients, pattern: userOption + `["']?(?P<secret>[\w-]+):["']?(?:\s|$)`},
	{programs: httpClients, pattern: userOption + `["'][^\s:"']*:(?P<secret>[^"'\n]+)["']`},
	{programs: `curl`, pattern: `\s(?:-b|--cookie)[ \t]+["']?` + cookies},
	{programs: `mysql\w*|mariadb[\w-]*|7za?`, pattern: `\s-p`},
	{programs: `(?:docker|podman|az|oc|registry) login|mongo\w*`, pattern: `\s-p[ \t]+`},
	{programs: `redis-cli`, pattern: `\s-a[ \t]+`},
	{programs: `zip|unzip|sqlcmd`, pattern: `\s-P[ \t]+`},
	{programs: `openssl`, pattern: `\spass:`},
	{programs: `config|configure`, pattern: `[\s:]` + name + `[ \t]+`},
	{pattern: `\bsshpass[ \t]+-p[ \t]*`},
}

// A finder is a compiled rule.
type finder struct {
	command *regexp.Regexp // nil if the rule holds everywhere
	pattern *regexp.Regexp
}

var finders = sync.OnceValue(func() []finder {
	const arguments = `(?:"[^"]*"|'[^']*'|\\\n|[^\n;|&])*`
	compiled := make([]finder, len(rules))
	for i, r := range rules {
		compiled[i].pattern = regexp.MustCompile(r.pattern)
		if r.programs != "" {
			compiled[i].command = regexp.MustCompile(`(?:^|[\s;|&("'` + "`" + `]|bin/)(?:` + r.programs + `)[ \t]` + arguments)
		}
	}
	return compiled
})

func (f finder) find(text string) []span {
	if f.command == nil {
		return f.findFrom(text, 0)
	}
	var found []span
	for _, command := range f.command.FindAllStringIndex(text, -1) {
		found = append(found, f.findFrom(text[:command[1]], command[0])...)
	}
	return found
}

func (f finder) findFrom(text string, from int) []span {
	var found []span
	read := 0 // No value is read twice, which keeps the time linear.
	for _, match := range f.pattern.FindAllStringSubmatchIndex(text[from:], -1) {
		group := func(name string) (span, bool) {
			i := f.pattern.SubexpIndex(name)
			if i < 0 {
				return span{}, false
			}
			return span{from + match[2*i], from + match[2*i+1]}, true
		}
		end := from + match[1]
		if n, ok := group("name"); end < read || ok && !secret.Name(text[n.start:n.end]) {
			continue
		}
		value, ok := group("secret")
		if opening, quoted := group("quoted"); quoted {
			value = valueAt(text, opening.start)
		} else if !ok {
			value = valueAt(text, end)
		}
		read = value.end
		if isLiteral(text, value) {
			found = append(found, value)
		}
	}
	return found
}
