package dialog

import (
	"net/url"
	"path"
	"regexp"
	"strings"

	"toolgate/bundle"
	"toolgate/cmd/internal/answers"
	"toolgate/runtime"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
)

var (
	onlyCommand  = reach{"%s", "just these commands"}
	anyArguments = reach{"%s, with any arguments", "these commands, with any arguments"}
	onlyPath     = reach{"%s", "just these paths"}
	wholeFolder  = reach{"anything in %s", "anything in their folders"}
	fileType     = reach{"any %s file in a project", "any file of these types in a project"}
	onlyText     = reach{"%s", "just this"}
	wholeHost    = reach{"any address on %s", "any address on these hosts"}
	everyCall    = reach{"every %s call", "every call of these tools"}
)

// toolOffers returns the rules for a finding that is about how a call is spelled.
func toolOffers(f *runtime.Finding, home string) (offers []Offer) {
	switch c := f.Command; {
	case f.Scope != bundle.Anywhere:
		offers = pathOffers(f.Tool, f.Input, f.Scope, home)
	// A rule for the file covers the redirection too.
	case c != nil && c.Redirect && c.Files[0].Role.Is(program.Changes):
		offers = pathOffers(bundle.WriteFile, c.Files[0].Name, c.Files[0].Scope, home)
	case c != nil && f.Tool == bundle.Terminal:
		return commandOffers(c)
	case f.Tool == bundle.Fetch:
		offers = urlOffers(f.Input)
	case f.Tool == bundle.Skill && f.Input != "":
		offers = []Offer{newOffer(f.Tool, answers.Exactly(f.Input), bundle.Anywhere, onlyText, f.Input)}
	// Such as eval, a search or an MCP tool.
	case f.Cause == runtime.Default && f.Tool != bundle.Terminal && !bundle.KindOf(f.Tool).Paths:
		offers = []Offer{newOffer(f.Tool, "", bundle.Anywhere, everyCall, f.Tool)}
		offers[0].Weighty = f.Tool != bundle.WebSearch && !strings.HasPrefix(f.Tool, bundle.MCPPrefix)
	}
	return offers
}

func startingWith(text string) string { return "^" + regexp.QuoteMeta(text) }

func pathOffers(tool, name string, scope bundle.Scope, home string) []Offer {
	offers := []Offer{newOffer(tool, answers.Exactly(name), scope, onlyPath, name)}
	if dir, ok := folderOf(name, home); ok {
		offers = append(offers, newOffer(tool, startingWith(dir+"/"), scope, wholeFolder, dir+"/"))
	}
	extension := path.Ext(name)
	if typed := len(extension) > 1 && extension != path.Base(name); typed && scope == bundle.Inside {
		offers = append(offers, newOffer(tool, regexp.QuoteMeta(extension)+"$", scope, fileType, extension))
	}
	return offers
}

// folderOf returns a path's folder, unless that is the project, the home directory, or one above it.
func folderOf(name, home string) (string, bool) {
	dir := path.Dir(name)
	return dir, dir != "." && !paths.Holds(dir, home) && !strings.Contains(name, "://")
}

func urlOffers(address string) []Offer {
	offers := []Offer{newOffer(bundle.Fetch, answers.Exactly(address), bundle.Anywhere, onlyText, address)}
	scheme, rest := "", address
	if before, after, ok := strings.Cut(address, "://"); ok {
		scheme, rest = before+"://", after
	}
	if u, err := url.Parse("//" + rest); err == nil && u.User == nil && u.Host != "" {
		offers = append(offers, newOffer(bundle.Fetch, startingWith(scheme+u.Host)+"([/?#]|$)", bundle.Anywhere,
			wholeHost, u.Host))
	}
	return offers
}
