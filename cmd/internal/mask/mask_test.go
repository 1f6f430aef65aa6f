package mask

import (
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/valyala/fastjson"

	"toolgate/bundle"
	"toolgate/runtime"
	"toolgate/runtime/host"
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
	`curl -u «abc123:» example.com`,
	`mysql -u root -p«hunter2» -P3306 db; mkdir -pv x`,
	`/usr/bin/mysqldump -p'«a b»' db`,
	`sshpass -p «hunter2» ssh -p 22 host`,
	`docker login -u me -p «hunter2»; redis-cli -a «abc» ping; openssl enc -pass «pass:abc»`,
	`aws configure set aws_secret_access_key «abc»; npm config set //registry.example/:_authToken «abc»`,
	`curl -H "Authorization: Bearer «abc»" -H 'authorization: «abc»' -H "Proxy-Authorization: Basic «YTpi»"`,
	`curl -H 'X-Api-Key: «abc»' -H "PRIVATE-TOKEN: «abc»" -H 'Cookie: «a=1; b=2»' -b 'sid=«xy»'`,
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
	`echo '-----BEGIN PRIVATE` + ` KEY-----\n«…\n…»\n-----END PRIVATE KEY-----'`,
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
	"cat <<E | tee .env\nA=«a b»\nexport B=«c»\nE\necho F=«d» >> .env; echo text > notes",
	`mysql -p«MY_PASS» shop`,
	`it's run as twine upload -p «abc»`,
	`frob «q8Zr4Tn1Lw7Yb2Xc» acme_«k3j9x0q2m7d4z8w1v5» «9f86d081884c7d659a2feaa0c55ad015» «wJalrXU8nF3MI/K7MDENG/bPx5RfiCY3XAMpL2KeY»`,
	`curl https://ping.example/«5bf66975-d4c7-4bf5-bcc8-b8d8a82ea278»/fail https://ci.example/hooks/«…»?job=a`,
	`get(url, auth=("me", "«abc»")); BasicAuth(user, '«abc»'); setHeader("X-Api-Key", "«abc»")`,
	"args:\n  - --api-key\n  - «abc»\n  - --verbose",
	`nmcli dev wifi connect home password «abc»; grep -r -i password src`,
	`redis-cli AUTH «abc»; frob login -p «abc»; frob secrets set A=«abc»`,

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
	`python3 -c 'token=read_token(); secret=os.environ["X"]; if token=="": pass'`,
	`grep -- '-----BEGIN PRIVATE` + ` KEY-----' *; rm -rf build`,
	`docker run -p 80:80 image; cat .token | docker login --password-stdin; echo "$T" | gh auth login --with-token`,
	`npm run auth:login fetch-token:dev; docker run my-auth:latest`,
	`kubectl logs web-7d4b9c8f6d-x2x9z; docker rm 4c01db0b339c; ls /tmp/q8Zr4Tn1Lw7Yb2Xc x86_64-unknown-linux-gnu`,
	`go test -run TestHTTP2ServerSendsGoAwayOnTLS13 ./...; cat src/i18n/Base64ToUtf8Converter.java 20240101T120000Z_init.sql`,
	`curl https://github.com/a/b/commit/3f786850e387550fdab836ed7e6dc881de23001b https://example.com/how-to-set-up-oauth2-in-2024`,
	`find / -name mysql -print; printf "API_KEY=%s\n" "$K"`,
	`ssh://git@example.com:22/a http://localhost:3000/@me task-runner-configuration-file`,
}

var (
	marked = regexp.MustCompile(`«[^»]*»`)
	unmark = strings.NewReplacer("«", "", "»", "", "…", strings.Repeat("aB3", 12))
)

func decide(line string) *runtime.Verdict { return decideCall(host.NewCall("bash", "command", line)) }

func decideCall(call host.Call) *runtime.Verdict {
	policy := &bundle.Bundle{Files: []string{"/dev/null/none"}, Default: bundle.Default{Mode: bundle.Confirm}}
	ws := &paths.Workspace{Root: "/app", Cwd: "/app", Home: "/dev/null/home", AgentDir: "/dev/null/agent"}
	return new(runtime.New(policy, ws).Decide(call))
}

func TestLines(t *testing.T) {
	for _, c := range cases {
		line, want := unmark.Replace(c), marked.ReplaceAllLiteralString(c, Placeholder)
		if got := Of(decide(line)).Text(line); got != want {
			t.Errorf("\nline %s\n got %s\nwant %s", line, got, want)
		}
		if got := Text(want); got != want {
			t.Errorf("masking twice:\n got %s\nwant %s", got, want)
		}
	}
}

// Whatever the gate makes of a line, with or without a mistake in its quotes, no field of the verdict keeps the secret.
func TestNoFieldKeepsASecret(t *testing.T) {
	const password = "hunter2Zebra"
	for _, line := range []string{
		`curl -d x -H "Authorization: Bearer %" https://example.com`, `curl -X POST -u me:% https://example.com`, "mysql -p% -e 'drop table a'",
		"tailscale up --authkey=%", "htpasswd -b users bob %", "npm publish --otp %", "echo % | sudo -S ls",
		`python3 -c "import requests; requests.post('https://example.com', auth=('bob', '%'))"`,
		`echo '{"args": ["--api-key", "%"]}' > tool.json`, "ssh db 'mysql -p% shop'", "T=%; curl -d x -H \"X-Token: $T\" example.com",
	} {
		for mistake, spoilt := range []string{line, line + ` "`, strings.Replace(line, `"`, "", 1), strings.Replace(line, "'", "", 1)} {
			if mistake > 0 && strings.HasPrefix(line, "T=") { // unread, nothing says what the variable is for
				continue
			}
			spoilt = strings.Replace(spoilt, "%", password, 1)
			v := decide(spoilt)
			texts := []string{spoilt}
			for _, f := range v.Findings {
				texts = append(texts, f.Input, f.Reason)
			}
			for _, e := range v.Effects {
				texts = append(texts, e.Target, e.Sentence)
			}
			if got := strings.Join(Record(Of(v), texts), "\n"); strings.Contains(strings.ToLower(got), strings.ToLower(password)) {
				t.Errorf("%s leaves\n%s", spoilt, got)
			}
		}
	}
}

func TestArgumentsOfMCPToolsAreKnownByTheirKeys(t *testing.T) {
	input := fastjson.MustParse(`{"host": "db", "login": {"user": "bob", "password": "hunter2"}}`)
	known := Of(decideCall(host.Call{Tool: "mcp__db_connect", Input: input}))
	if got := known.Text("db bob hunter2"); got != "db bob "+Placeholder {
		t.Errorf("got %q", got)
	}
}

func TestRandomTokensAreKnownByTheirLook(t *testing.T) {
	const letters = "abcdefghijklmnopqrstuvwxyz"
	random := rand.New(rand.NewPCG(2, 2))
	for _, alphabet := range []string{"0123456789abcdef", letters + "0123456789", letters + strings.ToUpper(letters) + "0123456789"} {
		missed := 0
		for range 200 {
			token := make([]byte, 32)
			for i := range token {
				token[i] = alphabet[random.IntN(len(alphabet))]
			}
			if strings.Contains(Text("frob "+string(token)), string(token)) {
				missed++
			}
		}
		if missed > 6 {
			t.Errorf("%d of 200 tokens made of %s are missed", missed, alphabet)
		}
	}
}

func TestRecordMasksEveryFieldOfACopy(t *testing.T) {
	type inner struct{ Text string }
	type record struct {
		ID     string `mask:"-"`
		List   []inner
		Nested *inner
	}
	const text = "TOKEN=abc"
	original := record{text, []inner{{text}}, &inner{text}}
	got := Record(Known{}, original)
	if got.ID != text || got.List[0].Text != "TOKEN="+Placeholder || *got.Nested != got.List[0] {
		t.Errorf("got %+v", got)
	}
	if original.List[0].Text != text || original.Nested.Text != text {
		t.Errorf("the original has become %+v", original)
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

func TestKnownSecretsAreMaskedInAnySpelling(t *testing.T) {
	for _, c := range [][3]string{
		{`DB_PASSWORD='a&b' make`, "DB_PASSWORD=a&b make", "DB_PASSWORD=[masked] make"},
		{`mysql -p'a b' lab`, "mysql -pa b lab", "mysql -p[masked] lab"},
		{`TOKEN="a;b$X" make`, "a;b", "[masked]"},
		{`frob --token Hunter.2`, `^frob hunter\.2$`, `^frob [masked]$`},
		{"git push", "git push", "git push"},
	} {
		known := Of(decide(c[0]))
		if got := known.Text(c[1]); got != c[2] || known.Holds(c[1]) != (c[1] != c[2]) {
			t.Errorf("after %s, %q became %q, want %q", c[0], c[1], got, c[2])
		}
	}
}
