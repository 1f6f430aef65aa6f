package samples

import (
	"slices"

	"toolgate/bundle"
)

// oldPatterns are terminal rules of the 0.1.0 baseline that nobody would have written on their own.
var oldPatterns = [...]string{
	`^(sudo|sudoedit|doas|su|pkexec|run0|chown|chgrp|setcap)( |$)`,
	`^git reset .*(--hard|--merge|--keep|(HEAD|@)[~^@]|origin/)`,
	`^(git|git (subtree|lfs)|gem|helm|(docker|podman)( \w+)?) push\b`,
	`^(npx|bunx|pnpx|uvx|(npm|pnpm|yarn|bun) (exec|dlx|x))( |$)`,
	`^(terraform|tofu|terragrunt|pulumi) (apply|destroy|import|up|state (rm|mv|push))\b`,
	`^(LD_PRELOAD|LD_LIBRARY_PATH|LD_AUDIT|DYLD_\w+|BASH_ENV|GIT_SSH_COMMAND)=`,
	`^wget .*--(post-file|post-data|body-file|body-data|method)`,
	`^(mkfs\S*|wipefs|fdisk|shred|diskutil erase\w*)( |$)`,
}

// CopiesOldBaseline returns the user's file that began as the baseline of 0.1.0, even if it has been edited since.
func CopiesOldBaseline(b *bundle.Bundle) (file string, ok bool) {
	const enough = 3
	found := map[string]int{}
	for _, set := range b.Tool(bundle.Terminal).Sets {
		for _, rule := range set.Rules {
			if set.Origin == bundle.Global && slices.Contains(oldPatterns[:], rule.Pattern) {
				if found[rule.At.File]++; found[rule.At.File] == enough {
					return rule.At.File, true
				}
			}
		}
	}
	return "", false
}
