package paths

import "testing"

// The disk is what the workspace remembers of it, so this runs on any file system.
func TestLetterCaseFollowsTheDisk(t *testing.T) {
	ws := &Workspace{Root: "/Users/me/app", Home: "/Users/me", Folders: []string{"/srv/Caf\u00e9"}, seen: map[string]entry{}}
	for i, spellings := range [][]string{
		{"/Users", "/users"}, {"/Users/me", "/users/ME", "/Users/Me"}, {"/Users/me/app", "/users/ME/App", "/Users/me/App"},
		{"/Users/me/APP"}, {"/srv"}, {"/srv/Caf\u00e9", "/srv/Cafe\u0301"},
	} {
		for _, name := range spellings {
			ws.seen[name] = entry{exists: true, dir: true, id: FileID{1, uint64(i + 1)}}
		}
	}
	for name, want := range map[string]string{
		"/users/ME/App/Src": "Src", "/users": "/Users", "/Users/Me/.ssh": "/Users/me/.ssh", "/srv/Cafe\u0301/a": "a",
		"/Users/me/APP/a": "/Users/me/APP/a", // another folder
	} {
		if got := ws.Locate("/", name); got.Name != want || got.Escapes {
			t.Errorf("%s: got %+v, want %s", name, got, want)
		}
	}
}
