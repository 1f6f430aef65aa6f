package shell

import (
	"errors"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

const continuation = "\\\n"

// maxRounds bounds the search for comments. One round finds all but those that an earlier one hid.
const maxRounds = 6

var errComments = errors.New("a backslash ends what may be a comment")

// endComments blanks the backslash at the end of each comment, after which the parser, unlike a shell,
// would join the next line.
// Only parsing tells what is a comment, so it guesses, and corrects the guess until the parser bears it out.
func endComments(text string) (string, error) {
	if !strings.Contains(text, continuation) {
		return text, nil
	}
	var candidates, guess []int
	offset := 0
	for line := range strings.Lines(text) {
		offset += len(line)
		if strings.HasSuffix(line, continuation) && strings.Contains(line, "#") {
			candidates = append(candidates, offset-len(continuation))
			before, _, _ := strings.Cut(line, "#")
			if before == "" || strings.HasSuffix(before, " ") && !strings.ContainsAny(before, `"'`) {
				guess = append(guess, offset-len(continuation))
			}
		}
	}
	for round := 0; round < maxRounds && len(candidates) > 0; round++ {
		blanked := []byte(text)
		for _, at := range guess {
			blanked[at] = ' '
		}
		switch found, err := inComments(string(blanked), candidates); {
		case err == nil && slices.Equal(found, guess):
			return string(blanked), nil
		case err == nil:
			guess = found
		case round < 2 && len(guess) < len(candidates):
			guess = candidates
		case round < 2:
			guess = nil
		default:
			return string(blanked), err
		}
	}
	if len(candidates) > 0 {
		return text, errComments
	}
	return text, nil
}

// inComments returns those of some ascending offsets that end a comment.
func inComments(text string, offsets []int) (found []int, err error) {
	g := &guard{}
	g.Reset(text)
	file, err := syntax.NewParser(syntax.KeepComments(true)).Parse(g, "")
	if err != nil {
		return nil, err
	}
	var joined []syntax.Node // a shell joins the lines of these before it looks for comments in them
	syntax.Walk(file, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.CmdSubst:
			if node.Backquotes {
				joined = append(joined, node)
			}
		case *syntax.Redirect:
			if node.Hdoc != nil {
				joined = append(joined, node.Hdoc)
			}
		case *syntax.Comment:
			start := min(int(node.Hash.Offset()), len(text))
			if i, ok := slices.BinarySearch(offsets, start+strings.IndexByte(text[start:], '\n')-1); ok {
				found = append(found, offsets[i])
			}
		}
		return true
	})
	slices.Sort(found)
	for _, node := range joined {
		i, _ := slices.BinarySearch(found, int(node.Pos().Offset()))
		if i < len(found) && found[i] < int(node.End().Offset()) {
			return nil, errComments
		}
	}
	return slices.Compact(found), nil
}
