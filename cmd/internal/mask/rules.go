package mask

// A rule says where some programs take a secret that no name announces. Lists are words separated by spaces.
type rule struct {
	after   string // the programs or subcommands after which it holds
	with    string // if set, one of these must have come too
	options string // whose value is the secret

	operands  operands
	separator string // the secret follows it in the value: user:SECRET
	whole     bool   // the value is the secret, if it has the separator

	attached bool // only as -pSECRET
	detached bool // only as -p SECRET
	once     bool // later options are those of another program
}

// operands says which words that belong to no option are secrets.
type operands int

const (
	first     operands = iota + 1 // cargo login SECRET
	second                        // add_user name SECRET
	all                           // openssl passwd SECRET
	pairs                         // secrets set name=SECRET
	afterName                     // config set token SECRET
)

var rules = [...]rule{
	{after: "curl", options: "-u -U --user --proxy-user -E --cert", separator: ":"},
	{after: "curl", options: "-b --cookie", separator: "=", whole: true},
	{after: "curl", options: "--oauth2-bearer"},
	{after: "http https xh xhs", options: "-a", separator: ":"},
	{after: "ab hey", options: "-A -a -P", separator: ":", detached: true},
	{after: "lftp", options: "-u", separator: ","},
	{after: "smbclient rpcclient smbget", options: "-U --user", separator: "%"},

	{after: "mysql mysqldump mysqladmin mysqlimport mysqlshow mysqlcheck mysqlsh mysqlpump mysqlbinlog mysqlslap", options: "-p",
		attached: true},
	{after: "mariadb mariadb-dump mariadb-admin mariadb-import mariadb-check mariadb-backup", options: "-p", attached: true},
	{after: "mysqladmin mariadb-admin", operands: afterName},
	{after: "mongo mongosh mongodump mongorestore mongoexport mongoimport mongostat cqlsh cypher-shell rabbitmqadmin mycli", options: "-p"},
	{after: "redis-cli valkey-cli keydb-cli redis-benchmark", options: "-a", operands: afterName, detached: true},
	{after: "redis-server valkey-server", options: "--requirepass --masterauth"},
	{after: "sqlcmd bcp osql isql tsql ipmitool mosquitto_pub mosquitto_sub zip unzip", options: "-P"},
	{after: "influx doctl vercel railway", options: "-t", detached: true},
	{after: "ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami ldappasswd", options: "-w"},
	{after: "add_user change_password", operands: second},

	{after: "7z 7za 7zr 7zz rar unrar", options: "-p", attached: true},
	{after: "sshpass", options: "-p", once: true},
	{after: "ssh-keygen", options: "-N -P"},
	{after: "openssl", options: "-k -K -hmac", detached: true},
	{after: "passwd", with: "openssl", operands: all},
	{after: "useradd usermod", options: "-p"},
	{after: "security", with: "add-generic-password add-internet-password", options: "-w", detached: true},
	{after: "security", with: "unlock-keychain create-keychain import set-key-partition-list", options: "-p -P", detached: true},
	{after: "wpa_passphrase", operands: second},

	{after: "login", options: "-p", detached: true},
	{after: "login auth", with: "cargo vault bao wandb snyk", operands: first},
	{after: "add-authtoken authtoken", operands: first},
	{after: "twine hatch flit uv poetry pdm maturin", with: "upload publish register", options: "-p -P -a -t"},
	{after: "nuget choco", with: "push delete", options: "-k -p"},
	{after: "config configure setenv setx env:set", operands: afterName},
	{after: "env variable variables", with: "set", operands: afterName, options: "-b --body"},

	{after: "secret secrets", with: "set create put add update", options: "-b --body --value --data --data-value --plaintext",
		operands: pairs},
	{after: "secret secrets", options: "--from-literal", separator: "="},
	{after: "user-secrets", with: "set", operands: second},
	{after: "vault bao", with: "put write patch", operands: pairs},
	{after: "put-parameter", options: "--value"},
}

// secretReaders are the words, and pairs of words, of a command whose input is a secret.
const secretReaders = "--with-token --passphrase-fd chpasswd passwd kinit sudo,-S secret,set secret,put secret,create secrets,create " +
	"secret-tool,store pass,insert env,add credential,approve versions,add"

// A shape is how an issuer's tokens look: a prefix, then at least so many letters, digits and further bytes.
type shape struct {
	prefixes string
	least    int
	further  string
}

var shapes = [...]shape{
	{"ghp_ gho_ ghu_ ghs_ ghr_ AGE-SECRET-KEY-1", 20, ""},
	{"github_pat_ whsec_ sbp_ sntrys_ glsa_", 20, "_"},
	{"glpat- glrt- gldt- glptt- tskey-", 16, "_-"},
	{"sk- GOCSPX- dckr_pat_ hvs. hvb.", 20, "_-"},
	{"sk_live_ sk_test_ rk_live_ rk_test_", 10, "_"},
	{"xoxa- xoxb- xoxc- xoxd- xoxe- xoxo- xoxp- xoxr- xoxs- xapp-", 10, "_-"},
	{"AKIA ASIA", 16, ""},
	{"AIza", 30, "_-"},
	{"ya29. SG. dp.st. dp.pt.", 32, "_-."},
	{"npm_ hf_ gsk_ dop_v1_ shpat_ lin_api_ xai- pplx- r8_ nfp_ rubygems_ dapi", 30, ""},
	{"pypi-", 40, "_-"},
	{"eyJ", 18, "_-."},
}

// webhooks are the URLs whose path is the secret, without their scheme.
const webhooks = "hooks.slack.com/services/ discord.com/api/webhooks/ discordapp.com/api/webhooks/ api.telegram.org/bot"

// queryKeys hold a secret in a URL, though the names are too common to say so elsewhere.
const queryKeys = "key sig signature x-amz-signature x-goog-signature code jwt session sessionid"

// schemes come before the secret in an Authorization header.
const schemes = "bearer basic token bot apikey api-key key digest negotiate oauth ssws"
