package mask

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"toolgate/runtime/op"
	"toolgate/runtime/paths"
)

// In each case the secrets stand between « and ». The filler … keeps made-up
// tokens from looking real to a secret scanner.
var cases = []string{
	`echo «ghp_…» «github_pat_…» «glpat-…» «sk-ant-…» «sk_live_…» «xoxb-…» «AIza…» «npm_…» «hf_…»`,
	`echo «AKIA` + `ABCDEFGHIJKLMNOP» «eyJ….eyJ….…»`,
	`API_KEY=«hunter2» STRIPE_KEY=«x1» DB_PASS=«x2» PGPASSWORD=«x3» MYSQL_PWD=«x4» make`,
	`export AWS_SECRET_ACCESS_KEY=«/K7MDENG/bPx+Rfi»; ls`,
	`SECRET_KEY_BASE="«two words»" TOKEN='«a;b$c»' PASSWORD=«a\&b» PASSPHRASE=$'«a\'b»' run`,
	`PASSWORD='«$ecret»' TOKEN="«a\"b»" run`,
	`docker run --env=GITHUB_TOKEN=«abc» -e "DB_PASSWORD=«abc»" image`,
	`tool -v --password «hunter2» --token=«abc» --api-key '«a b»' -storepass «abc» --verbose`,
	`curl -u alice:«hunter2» https://example.com && docker run -u 1000:1000 image`,
	`curl 'https://example.com/?a=1&b=2' \` + "\n" + ` -sSu "alice:«hunter2»" --user=bob:«pw»`,
	`curl -u "alice:«two words»" example.com`,
	`curl -u «abc123»: example.com`,
	`mysql -u root -p«hunter2» -P3306 db; mkdir -pv x`,
	`/usr/bin/mysqldump -p'«a b»' db`,
	`sshpass -p «hunter2» ssh -p 22 host`,
	`docker login -u me -p «hunter2»; redis-cli -a «abc» ping; openssl enc -pass «pass:abc»`,
	`aws configure set aws_secret_access_key «abc»; npm config set //registry.example/:_authToken «abc»`,
	`curl -H "Authorization: Bearer «abc»" -H 'authorization: «abc»' -H "Proxy-Authorization: Basic «YTpi»"`,
	`curl -H 'X-Api-Key: «abc»' -H "PRIVATE-TOKEN: «abc»" -H 'Cookie: «a=1; b=2»' -b '«sid=1»'`,
	`psql postgres://app:«p@ss»@db:5432/app redis://:«pw»@cache`,
	`git clone https://«…»@example.com/a.git https://«…»:«x-oauth-basic»@example.com/b.git`,
	`https://example.com/?q=go&access_token=«abc»&key=«abc»&X-Amz-Signature=«abc»&page=2`,
	`https://hooks.slack.com/services/«T0/B0/abc»`,
	`{"user": "me", "password": "«a b»", "apiKey":"«abc»", "Authorization": "Bearer «abc»"}`,
	`curl -d "{\"client_secret\": \"«abc»\", \"a\": 1}"`,
	`password = '«abc»'; token := "«abc»"; env["API_KEY"] = "«abc»"`,
	"db:\n  password: «hunter2»\n  user: me\naws_secret_access_key = «abc»\n",
	`CREATE USER a IDENTIFIED BY '«abc»'`,
	"-----BEGIN RSA PRIVATE" + " KEY-----\n«Proc-Type: 4,ENCRYPTED\n\n…\nAb==»\n-----END RSA PRIVATE KEY-----\nls",
	`-----BEGIN PRIVATE` + ` KEY-----\n«…\n…»\n-----END PRIVATE KEY-----`,
	"-----BEGIN PRIVATE" + " KEY-----\n«…\n…»\nrm -rf build",
	`PASSWORD="«never closed»`,
	`curl -H "x-auth-token: «abc def»" -H x-api-key:«abc» --header='X-Auth-Key: «abc»' -H 'Accept: */*' example.com`,
	`curl -H x-auth-token: «abc» example.com`,
	`DB_PASSWORD='«a&b»' TOKEN=«a"b c"d» SECRET=${SECRET:-«abc»} make`,
	`gh secret set K --body «abc»; gh secret set K -b"«a b»"; gh pr create --body text`,
	`twine upload -u __token__ -p «abc» dist/*; cargo login «abc»; ngrok config add-authtoken «abc»`,
	`kubectl create secret generic db --from-literal=url=«abc»; fly secrets set A=«abc» B=«def»`,
	`docker exec db mysql -uroot -p«a\;b» shop; dotnet user-secrets set Db «abc»`,
	`echo «abc» | docker login -u me --password-stdin; printf %s '«a b»' | sudo -S ls; gh auth login --with-token <<< «abc»`,
	`bash -c "TOKEN=«abc» make deploy; twine upload -p '«a b»' x"; ssh host 'PASSWORD=«abc» run'`,
	`x=$(twine upload -p «abc» x) "$(mysql -p«abc»)"`,
	"# it's here\ncat <<E\ndon't\nE\nsshpass -p '«a b»' ssh host",
	"gh secret set K <<E\n«abc»\nE\nls",
	"cat <<E | tee .env\nA=«a b»\nexport B=«c»\nE\necho C=«d» >> .env; echo text > notes",
	`mysql -p«MY_PASS» shop`,
	`it's run as twine upload -p «abc»`,

	``,
	`git checkout 3f786850e387550fdab836ed7e6dc881de23001b -- src/auth/token.go`,
	`git commit -m "auth: refresh the token before it expires" --author=me`,
	`git push -u origin main:main; date -u +%H:%M; sort --key=2 f; mkdir -p a/b`,
	`find /var/lib/mysql -print; mysql -p db`,
	`PWD=/srv TOKEN_FILE=t.txt SSH_AUTH_SOCK=s BYPASS=x max_tokens=100 USE_AUTH=true run`,
	`TOKEN=$(cat .token) API_KEY="$OTHER" SECRET=${x} PASSWORD=$pw run`,
	`curl -H "Authorization: Bearer $TOKEN" -u "me:$PASSWORD" https://me:$PW@example.com`,
	`GOOGLE_APPLICATION_CREDENTIALS=/etc/sa.json ansible --private-key ~/.ssh/id --no-password db --token --help`,
	`grep "password=" app.log | grep "x"`,
	`token=read_token(); secret=os.environ["X"]; if token=="": pass`,
	`grep -- '-----BEGIN PRIVATE` + ` KEY-----' *; rm -rf build`,
	`docker run -p 80:80 image; cat .token | docker login --password-stdin; echo "$T" | gh auth login --with-token`,
	`npm run auth:login fetch-token:dev; docker run my-auth:latest`,
	`find / -name mysql -print; printf "API_KEY=%s\n" "$K"`,
	`ssh://git@example.com:22/a http://localhost:3000/@me task-runner-configuration-file`,
}

func TestText(t *testing.T) {
	marked := regexp.MustCompile(`«[^»]*»`)
	unmark := strings.NewReplacer("«", "", "»", "", "…", strings.Repeat("aB3", 12))
	for _, c := range cases {
		text, want := unmark.Replace(c), marked.ReplaceAllLiteralString(c, Placeholder)
		if got := Text(text); got != want {
			t.Errorf("\ntext %s\n got %s\nwant %s", text, got, want)
		}
		if got := Text(want); got != want {
			t.Errorf("masking twice:\n got %s\nwant %s", got, want)
		}
	}
}

func TestOnlyRemovesText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	pieces := []string{
		"TOKEN=", "--password", " ", `"`, "'", `\`, "\n", "curl ", "mysql ", "-p", "-u", "a:", "é", "\xff", "$", "://", "@", ";",
	}
	for range 3000 {
		var text strings.Builder
		for range random.IntN(12) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		rest, masked := text.String(), Text(text.String())
		for kept := range strings.SplitSeq(masked, Placeholder) {
			var found bool
			if _, rest, found = strings.Cut(rest, kept); !found {
				t.Fatalf("%q became %q", text.String(), masked)
			}
		}
	}
}

func TestSecretAfterRepetitiveText(t *testing.T) {
	for _, unit := range []string{"token=", `token="`, `curl ";curl -u a:b "`, "mysql -p", "://a:", "a"} {
		text := strings.Repeat(unit, 1<<15/len(unit)) + "\nTOKEN=hunter2"
		if strings.Contains(Text(text), "hunter2") {
			t.Errorf("a secret survives after many %q", unit)
		}
	}
}

func TestTextPastTheLimitIsMaskedUnread(t *testing.T) {
	head := strings.Repeat("a ", maxText/2-4)
	if got := Text(head + "ghp_" + strings.Repeat("aB3", 12) + " b"); got != head+Placeholder {
		t.Errorf("it ends in %q", got[len(head):])
	}
}

func TestKnownSecretsAreMaskedWithoutTheirQuotes(t *testing.T) {
	echo := &op.Command{Words: []string{"echo", "a b"}, Written: "echo a b"}
	for _, test := range []struct {
		command    op.Command
		text, want string
	}{
		{op.Command{Assigns: []string{"DB_PASSWORD=a&b"}, Words: []string{"make"}}, "DB_PASSWORD=a&b make", "DB_PASSWORD=[masked] make"},
		{op.Command{Words: []string{"mysql", "-pa b", "lab"}}, "mysql -pa b lab", "mysql -p[masked] lab"},
		{op.Command{Assigns: []string{"TOKEN=a;b" + paths.Hole}}, "TOKEN=a;b$X", "TOKEN=[masked]$X"},
		{op.Command{Words: []string{"curl", "-H", "Authorization: hunter2"}}, "t=hunter2", "t=[masked]"},
		{op.Command{Words: []string{"sudo", "-S", "ls"}, Input: []*op.Command{echo}}, "echo a b", "echo [masked]"},
		{op.Command{Words: []string{"git", "push"}}, "git push", "git push"},
	} {
		known := In(&test.command)
		if got := known.Text(test.text); got != test.want || known.Holds(test.text) != (test.text != test.want) {
			t.Errorf("%q became %q, want %q", test.text, got, test.want)
		}
	}
}
