package compiler

import "testing"

func TestTrusting(t *testing.T) {
	for _, tc := range []struct {
		entry, root, home string
		want              bool
	}{
		{"/w/app", "/w/app", "/h", true},
		{"/w/app/", "/w/app", "/h", true},
		{"/w/app", "/w/app2", "/h", false},
		{"/w/app", "/w/app/sub", "/h", false},
		{"/w/app", "/w/App", "/h", false},
		{"/w/*", "/w/app", "/h", true},
		{"/w/*", "/w/a/b", "/h", false},
		{"/w/*", "/w", "/h", false},
		{"/w/**", "/w/a/b", "/h", true},
		{"/w/**", "/w", "/h", true},
		{"/w/**", "/work/a", "/h", false},
		{"/w/ap?", "/w/apé", "/h", true},
		{"/w?app", "/w/app", "/h", false},
		{`/w/[a] {b,c}\d`, `/w/[a] {b,c}\d`, "/h", true},
		{"/w/[a]", "/w/a", "/h", false},
		{"/w/{a,b}", "/w/a", "/h", false},
		{"~/w/*", "/h/w/app", "/h", true},
		{"~/w/*", "/w/app", "/", true},
		{"~/w/*", "/other/w/app", "/h", false},
		{"~/w", "/h*[/w", "/h*[", true},
		{"~/w", "/home/w", "/h*", false},
		{"~/**", "/w/app", "", false},
		{"~other/w", "/hother/w", "/h", false},
		{"**", "/w/app", "/h", false},
	} {
		b := compiled(t, global(asJSON(map[string]any{"trustedProjects": []string{"/elsewhere", tc.entry}})))
		if got := Trusting(b, tc.root, tc.home); (len(got) == 1 && got[0] == tc.entry) != tc.want {
			t.Errorf("%+v: covered by %q", tc, got)
		}
	}
}
