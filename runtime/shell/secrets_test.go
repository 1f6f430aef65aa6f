package shell_test

import (
	"os"
	"strings"
	"testing"

	"toolgate/runtime/op"
	"toolgate/runtime/paths"
)

func TestVariablesFromAFileOfSecrets(t *testing.T) {
	ws := workspace(t)
	must(t, os.WriteFile(ws.Root+"/.env", []byte("export STRIPE='made-up'\nPORT=3000\n"), 0o644))
	for line, want := range map[string]string{
		"source .env; sink $STRIPE $PORT $OTHER":                   "STRIPE",
		"STRIPE=x; set -a; . ./.env; t=$STRIPE; timeout 5 sink $t": "STRIPE",
		"export $(grep -v '^#' .env | xargs); sink $STRIPE":        "STRIPE",
		`eval "$(cat < .env)"; sink $STRIPE`:                       "STRIPE",
		"env $(cat .env) sh -c 'sink $STRIPE'":                     "STRIPE",
		"dotenv -- sh -c 'sink $STRIPE'":                           "STRIPE",
		"cp ../prod .env; . .env; sink $OTHER":                     "OTHER",
		". .env; cp ../prod .env; . .env; sink $PORT":              "PORT",
		"sink $STRIPE; source .env":                                "",
		"source .env; STRIPE=x; sink $STRIPE":                      "",
	} {
		var got []string
		for c := range op.All(analyze(ws, line).Commands) {
			if c.Name() == "sink" {
				got = append(got, c.Secrets...)
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestPlainSettingsThatAreSourcedAreKnown(t *testing.T) {
	ws := workspace(t)
	for text, want := range map[string]string{
		"# mine\nexport URL='http://localhost:3000'\nKEY=made-up": "sink http://localhost:3000 …",
		"URL=http://localhost\nURL=$OTHER":                        "sink … …",
		"if [ -z \"$URL\" ]; then\nURL=http://localhost\nfi":      "sink … …",
		"URL=http://localhost\r":                                  "sink … …",
	} {
		must(t, os.WriteFile(ws.Root+"/.env", []byte(text), 0o644))
		commands := analyze(ws, "source .env; sink $URL $KEY").Commands
		if got := paths.Show(strings.Join(commands[1].Words, " ")); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
