package analysis

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"toolgate/bundle"
)

// A SettingChange is a change that no single tool's verdicts show.
type SettingChange struct {
	Setting string `json:"setting"`
	Change  Change `json:"change"`
	Detail  string `json:"detail"`
}

// switches are the settings that loosen a policy when they come on.
var switches = []struct {
	setting, on, off string
	isOn             func(*bundle.Bundle) bool
}{
	{
		"gate", "there is no policy file, so nothing is gated, floors included",
		"there is now a policy file, so calls are gated",
		func(b *bundle.Bundle) bool { return len(b.Files) == 0 },
	},
	{
		"remoteJudge", "auto mode may now send calls to Jev, and allow them on its word",
		"calls are no longer sent to Jev",
		func(b *bundle.Bundle) bool { return b.RemoteJudge },
	},
	{
		"replace_host_prompts", "what toolgate allows now skips the host's own prompt",
		"the host's own prompts are back",
		func(b *bundle.Bundle) bool { return b.ReplaceHostPrompts },
	},
	{
		"sandbox", "unread code is no longer confined", "unread code is now confined",
		func(b *bundle.Bundle) bool { return b.Sandbox == bundle.SandboxOff },
	},
	{
		"sandbox", "unread code now runs where it cannot be confined",
		"unread code is now blocked where it cannot be confined",
		func(b *bundle.Bundle) bool { return b.Sandbox != bundle.SandboxRequired },
	},
	{
		"undo", "no copies are kept any more", "copies are now kept before a call",
		func(b *bundle.Bundle) bool { return b.Undo.Off },
	},
	{
		"read-only", "changes are no longer denied outright", "every change is now denied",
		func(b *bundle.Bundle) bool { return !b.ReadOnly },
	},
}

func settingChanges(before, after *bundle.Bundle) []SettingChange {
	changes := []SettingChange{}
	for _, s := range switches {
		switch was, now := s.isOn(before), s.isOn(after); {
		case now && !was:
			changes = append(changes, SettingChange{s.setting, Looser, s.on})
		case was && !now:
			changes = append(changes, SettingChange{s.setting, Tighter, s.off})
		}
	}
	for _, entry := range uncovered(after.TrustedProjects, before.TrustedProjects) {
		changes = append(changes, SettingChange{"trustedProjects", Looser,
			fmt.Sprintf("%q is now trusted, so its own files can loosen the policy", entry)})
	}
	for _, entry := range uncovered(before.TrustedProjects, after.TrustedProjects) {
		changes = append(changes, SettingChange{"trustedProjects", Tighter,
			fmt.Sprintf("%q is no longer listed", entry)})
	}
	for _, dir := range after.Workspace {
		if !slices.Contains(before.Workspace, dir) {
			changes = append(changes, SettingChange{"workspace", Looser,
				fmt.Sprintf("%q now counts as inside the project", dir)})
		}
	}
	for _, dir := range before.Workspace {
		if !slices.Contains(after.Workspace, dir) {
			changes = append(changes, SettingChange{"workspace", Tighter, fmt.Sprintf("%q is no longer listed", dir)})
		}
	}
	return append(changes, programChanges(before.Programs, after.Programs)...)
}

// programChanges lists the entries of "programs" that differ. A trusted one can both add effects and make a command
// harmless, so its direction is not known.
func programChanges(before, after []bundle.Program) (changes []SettingChange) {
	find := func(list []bundle.Program, same func(bundle.Program) bool) *bundle.Program {
		if i := slices.IndexFunc(list, same); i >= 0 {
			return &list[i]
		}
		return nil
	}
	add := func(p bundle.Program, change Change, what string) {
		changes = append(changes, SettingChange{"programs", change,
			fmt.Sprintf("%s (%s) %s: %s", p.Names, p.At, what, p.Source)})
	}
	for _, p := range after {
		switch old := find(before, sameEntry(p)); {
		case old == nil && p.Origin == bundle.Untrusted:
			add(p, Tighter, "is new")
		case old == nil:
			add(p, Unknown, "is new, and may make commands harmless")
		case old.Origin == bundle.Untrusted && p.Origin != bundle.Untrusted:
			add(p, Unknown, "could only tighten, and now may make commands harmless")
		case old.Origin != bundle.Untrusted && p.Origin == bundle.Untrusted:
			add(p, Tighter, "can now only tighten")
		}
	}
	for _, p := range before {
		if find(after, sameEntry(p)) == nil {
			add(p, Unknown, "is gone, with the effects that it stated")
		}
	}
	return changes
}

func sameEntry(p bundle.Program) func(bundle.Program) bool {
	return func(other bundle.Program) bool { return bytes.Equal(p.Entry, other.Entry) }
}

// uncovered returns the entries of trustedProjects that may trust a root that others do not.
func uncovered(entries, others []string) []string {
	return slices.DeleteFunc(slices.Clone(entries), func(entry string) bool {
		return slices.ContainsFunc(others, func(other string) bool { return covers(other, entry) })
	})
}

func covers(glob, entry string) bool {
	if glob == entry {
		return true
	}
	// What .. leads to after ~ depends on the home directory. Only * and ? are operators.
	if strings.Contains(glob+entry, "..") || strings.ContainsAny(glob, `[]{}\`) {
		return false
	}
	glob, entry = path.Clean(glob), path.Clean(entry)
	return glob == entry || !strings.ContainsAny(entry, "*?") && doublestar.MatchUnvalidated(glob, entry)
}
