package analysis

import (
	"regexp/syntax"
	"slices"
)

func contains(re *syntax.Regexp, test func(*syntax.Regexp) bool) bool {
	return test(re) || slices.ContainsFunc(re.Sub, func(sub *syntax.Regexp) bool { return contains(sub, test) })
}

func is(ops ...syntax.Op) func(*syntax.Regexp) bool {
	return func(re *syntax.Regexp) bool { return slices.Contains(ops, re.Op) }
}

// reads returns a test for a literal or class that can match r.
func reads(r rune) func(*syntax.Regexp) bool {
	return func(re *syntax.Regexp) bool {
		for i := 0; re.Op == syntax.OpCharClass && i < len(re.Rune); i += 2 {
			if re.Rune[i] <= r && r <= re.Rune[i+1] {
				return true
			}
		}
		return isDot(re) || re.Op == syntax.OpLiteral && slices.Contains(re.Rune, r)
	}
}

var isDot = is(syntax.OpAnyChar, syntax.OpAnyCharNotNL)

// first returns the part of re that every match begins with.
func first(re *syntax.Regexp) *syntax.Regexp {
	for (re.Op == syntax.OpConcat || re.Op == syntax.OpCapture) && len(re.Sub) > 0 {
		re = re.Sub[0]
	}
	return re
}

// last returns the part of re that every match ends with.
func last(re *syntax.Regexp) *syntax.Regexp {
	for (re.Op == syntax.OpConcat || re.Op == syntax.OpCapture) && len(re.Sub) > 0 {
		re = re.Sub[len(re.Sub)-1]
	}
	return re
}

func concat(subs ...*syntax.Regexp) *syntax.Regexp {
	return &syntax.Regexp{Op: syntax.OpConcat, Sub: subs}
}

// openEnds narrows re to the matches that end in a spelled-out letter with
// nothing to say that the word ends there. It returns nil if there are none.
func openEnds(re *syntax.Regexp) *syntax.Regexp {
	switch re.Op {
	case syntax.OpLiteral:
		if syntax.IsWordChar(re.Rune[len(re.Rune)-1]) {
			return re
		}
	case syntax.OpCharClass:
		if isFewLetters(re.Rune) {
			return re
		}
	case syntax.OpCapture:
		return openEnds(re.Sub[0])
	case syntax.OpAlternate:
		open := &syntax.Regexp{Op: syntax.OpAlternate}
		for _, sub := range re.Sub {
			if end := openEnds(sub); end != nil {
				open.Sub = append(open.Sub, end)
			}
		}
		if len(open.Sub) > 0 {
			return open
		}
	case syntax.OpConcat:
		return openEndsOfSequence(re.Sub)
	}
	return nil
}

func openEndsOfSequence(subs []*syntax.Regexp) *syntax.Regexp {
	if len(subs) == 0 {
		return nil
	}
	before, tail := concat(subs[:len(subs)-1]...), subs[len(subs)-1]
	switch {
	case tail.Op == syntax.OpQuest,
		tail.Op == syntax.OpStar && !reads('x')(first(tail.Sub[0])),
		// After an argument .* is meant to go on with the word, as in test.*; after a program's name it is not.
		tail.Op == syntax.OpStar && isDot(tail.Sub[0]) && !contains(before, reads(' ')):
		return openEnds(before)
	}
	if end := openEnds(tail); end != nil {
		return concat(before, end)
	}
	return nil
}

// isFewLetters recognises the class that the parser makes of the last letters of (ls|ln).
func isFewLetters(ranges []rune) bool {
	const few = 8
	count := 0
	for i := 0; i < len(ranges) && ranges[i] <= 'z'; i += 2 {
		if count += int(ranges[i+1]-ranges[i]) + 1; !syntax.IsWordChar(ranges[i]) {
			return false
		}
	}
	return count > 0 && count <= few
}
