package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"toolgate/cmd/internal/fixture"
)

// TestTheManualsExamples runs each line such as `toolgate check -- git push  # confirm`, under the jsonc block before it or else
// under what init writes. A block whose first line is a path in a comment, such as `// ~/team.json`, is that file instead.
func TestTheManualsExamples(t *testing.T) {
	dir := t.TempDir()
	for page, text := range manual(t) {
		name := filepath.Base(page)
		script, checks := scriptOf(text)
		if checks == 0 && (name == "README.md" || name == "recipes.md") {
			t.Errorf("%s has no example to run", name)
		}
		fixture.Must(t, os.WriteFile(filepath.Join(dir, name+".txtar"), []byte(script), 0o600))
	}
	testscript.Run(t, testscript.Params{Dir: dir, Setup: func(env *testscript.Env) error {
		env.Setenv("HOME", env.WorkDir)
		env.Setenv("GORACE", noRaceSleep)
		env.Cd = env.WorkDir + "/work/app"
		return nil
	}})
}

// manual returns the text of each page, by its path from here.
func manual(t *testing.T) map[string]string {
	t.Helper()
	pages, err := filepath.Glob("../../docs/*.md")
	fixture.Must(t, err)
	texts := map[string]string{}
	for _, page := range append(pages, "../../README.md", "../../CHANGELOG.md") {
		text, err := os.ReadFile(page)
		fixture.Must(t, err)
		texts[page] = string(text)
	}
	return texts
}

func scriptOf(page string) (script string, checks int) {
	examples := regexp.MustCompile("(?ms)^```jsonc\n(?:// (\\S+/\\S+)\n)?(.*?)^```" +
		"|^(?:\\$ )?(toolgate check [^\n]*?) +# (allow|confirm|deny)\\b|^toolgate init --auto$")
	steps := []string{"exec toolgate init"}
	files := "-- work/app/.git/HEAD --\nref: refs/heads/topic\n-- work/app/.env --\nAPI_KEY=1\n" +
		"-- work/app/package.json --\n" + `{"scripts": {"test": "node --test", "sync": "git push -f origin main"}}` + "\n"
	for i, found := range examples.FindAllStringSubmatch(page, -1) {
		name, policy, check, verdict := strings.Replace(found[1], "~", "$HOME", 1), found[2], found[3], found[4]
		switch {
		case strings.HasPrefix(found[0], "toolgate init"):
			steps = append(steps, "exec "+found[0])
			continue
		case check != "":
			checks++
			files += fmt.Sprintf("-- %d --\n%s || true\n", i, check)
			steps = append(steps, "# "+check, fmt.Sprintf("exec sh $WORK/%d", i), `stdout '\A`+verdict+`\b'`)
			continue
		case name == "":
			name = "$HOME/" + fixture.Global
		}
		files += fmt.Sprintf("-- %d --\n%s", i, policy)
		steps = append(steps, "mkdir "+filepath.Dir(name), fmt.Sprintf("cp $WORK/%d %s", i, name), "exec toolgate compile --strict")
	}
	return strings.Join(steps, "\n") + "\n" + files, checks
}
