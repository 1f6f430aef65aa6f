package mask

import (
	"strings"

	"toolgate/runtime/wordlist"
)

// A shape is how an issuer's tokens look: a prefix, then at least so many letters, digits and further bytes.
type shape struct {
	prefixes string
	least    int
	further  string
}

var shapes = [...]shape{
	{"ghp_ gho_ ghu_ ghs_ ghr_ AGE-SECRET-KEY-1", 20, ""},
	{"github_pat_ whsec_ sbp_ sntrys_ glsa_", 20, "_"},
	{"glpat- glrt- gldt- glptt- tskey-", 16, "_-"},
	{"sk- GOCSPX- dckr_pat_ hvs. hvb.", 20, "_-"},
	{"sk_live_ sk_test_ rk_live_ rk_test_", 10, "_"},
	{"xoxa- xoxb- xoxc- xoxd- xoxe- xoxo- xoxp- xoxr- xoxs- xapp-", 10, "_-"},
	{"AKIA ASIA", 16, ""},
	{"AIza", 30, "_-"},
	{"ya29. SG. dp.st. dp.pt.", 32, "_-."},
	{"npm_ hf_ gsk_ dop_v1_ shpat_ lin_api_ xai- pplx- r8_ nfp_ rubygems_ dapi", 30, ""},
	{"pypi-", 40, "_-"},
	{"eyJ", 18, "_-."},
}

// tokens finds those with an issuer's shape in a run of name bytes.
func tokens(text string, start, end int) []span {
	const shortest, tries = 14, 4
	for n := 0; end-start >= shortest && n < tries; n++ {
		for _, s := range shapes {
			for prefix := range strings.SplitSeq(s.prefixes, " ") {
				if !strings.HasPrefix(text[start:end], prefix) {
					continue
				}
				body := start + len(prefix)
				stop := skip(text, body, func(c byte) bool { return isAlnum(c) || strings.IndexByte(s.further, c) >= 0 })
				isJSON := prefix == "eyJ" && !strings.Contains(text[body:stop], ".")
				if stop-body >= s.least && !isJSON {
					return []span{{start, stop}}
				}
			}
		}
		start = skip(text, skip(text, start, isWord), func(c byte) bool { return c == '-' || c == '.' })
	}
	return nil
}

// The least lengths of a token that is known by its look alone.
const (
	shortestRandom = 16
	shortestMixed  = 24 // with separators in it
	shortestHex    = 32
)

// byLook finds the words that look as if they were drawn at random. A file's path has none, and a URL's path may.
func byLook(text string) (found []span) {
	urlEnd := 0
	for start := 0; start < len(text); start++ {
		if start > 0 && text[start-1] == '\\' { // the n of \n is no part of what follows
			continue
		}
		end := skip(text, start, func(c byte) bool { return isWord(c) || c == '-' || c == '+' || c == '/' })
		if start >= urlEnd && strings.HasPrefix(text[end:], "://") {
			urlEnd = skip(text, end, func(c byte) bool { return c > ' ' && !isQuote(c) })
		}
		switch run := text[start:end]; {
		case len(run) < shortestRandom:
		case start < urlEnd:
			found = append(found, inURL(text, start, end)...)
		case run[0] == '/':
		case isMixed(run):
			found = append(found, span{start, end})
		case !strings.Contains(run, "/"):
			found = append(found, randomParts(text, start, end)...)
		}
		start = end
	}
	return found
}

// beforeHashes are the parts of a forge's URL after which a commit follows.
const beforeHashes = "commit commits blob tree raw archive compare tarball"

// inURL looks at each part of a URL's path, where an id that cannot be guessed is all the password there is.
func inURL(text string, start, end int) (found []span) {
	previous := ""
	for part := range strings.SplitSeq(text[start:end], "/") {
		digits := strings.ReplaceAll(part, "-", "") // a UUID has them
		switch {
		case wordlist.Has(beforeHashes, previous) && isHex(part):
		case isMixed(part), len(digits) >= shortestHex && isHex(digits):
			found = append(found, span{start, start + len(part)})
		default:
			found = append(found, randomParts(text, start, start+len(part))...)
		}
		previous, start = part, start+len(part)+1
	}
	return found
}

// randomParts looks at the letters and digits between separators.
// It leaves what is as long as a hash of git's or Docker's.
func randomParts(text string, start, end int) (found []span) {
	const sha1, sha256 = 40, 64
	for ; start < end; start++ {
		part := text[start:skip(text[:end], start, isAlnum)]
		isToken := len(part) >= shortestRandom && isRandom(part)
		if isHex(part) {
			isToken = len(part) >= shortestHex && len(part) != sha1 && len(part) != sha256
		}
		if isToken {
			found = append(found, span{start, start + len(part)})
		}
		start += len(part)
	}
	return found
}

// isMixed reports whether a text looks like base64.
func isMixed(text string) bool {
	hasBothCases := strings.ToLower(text) != text && strings.ToUpper(text) != text
	return len(text) >= shortestMixed && hasBothCases && isRandom(text)
}

// isRandom counts the places where one kind of character follows another,
// which in random text is every second or third.
// Names have few, since a capital that begins a word does not count, and they have more vowels.
func isRandom(text string) bool {
	changes, vowels := 0, 0
	for i := 1; i < len(text); i++ {
		before, c := text[i-1], text[i]
		if isAlnum(before) && isAlnum(c) && (isLetter(before) != isLetter(c) || isLower(before) && !isLower(c)) {
			changes++
		}
		if strings.IndexByte("aeiouAEIOU", c) >= 0 {
			vowels++
		}
	}
	return changes >= 5 && (strings.ToLower(text) == text || 3*changes >= len(text) || 10*(changes-vowels) >= len(text))
}

// isHex is false for a number, and for letters alone.
func isHex(text string) bool {
	const digits, letters = "0123456789", "abcdefABCDEF"
	hasBoth := strings.ContainsAny(text, digits) && strings.ContainsAny(text, letters)
	return hasBoth && strings.Trim(text, digits+letters) == ""
}
