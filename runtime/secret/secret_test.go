package secret

import (
	"strings"
	"testing"
)

func TestNamesAndFiles(t *testing.T) {
	for _, test := range []struct {
		is     func(string) bool
		want   bool
		inputs string
	}{
		{Name, true, "GITHUB_TOKEN PGPASSWORD DB_PASS apiKey AWS_SECRET_ACCESS_KEY"},
		{Name, false, "PWD TOKEN_FILE BYPASS sortKey HOME"},
		{File, true, ".env app/.ENV.local /home/u/.ssh /home/u/.ssh/work /home/u/.config/gh/hosts.yml tls/site.key"},
		{File, true, "/etc/shadow /proc/1/environ .docker/config.json"},
		{File, false, ".env.example /home/u/.ssh/id_rsa.pub src/env.go config.json docs/shadow .config/ghost tls/cert.pem"},
	} {
		for input := range strings.FieldsSeq(test.inputs) {
			if test.is(input) != test.want {
				t.Errorf("%s: want %v", input, test.want)
			}
		}
	}
}
