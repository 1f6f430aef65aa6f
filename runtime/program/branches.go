package program

import "toolgate/runtime/wordlist"

// MainBranches are those that others build on.
const MainBranches = "main master trunk develop release production prod stable"

// IsMainBranch reports whether a branch is one of them.
func IsMainBranch(name string) bool { return wordlist.Has(MainBranches, name) }
