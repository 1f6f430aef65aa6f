package secret

import (
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"toolgate/runtime/paths"
	"toolgate/runtime/wordlist"
)

// All are in lower case. A name may have one folder before it.
const (
	secretFolders = ".ssh .aws .gnupg .kube .azure .oci .password-store .config/gcloud .config/gh .config/glab-cli " +
		".config/op .config/doctl .config/rclone .config/sops .config/github-copilot .config/stripe .config/hcloud " +
		".wrangler/config library/keychains share/keyrings run/secrets .config/scw .config/exoscale .config/heroku " +
		".config/netlify .config/neonctl .config/planetscale .config/turso .config/argocd .config/ngrok .config/age " +
		".config/infisical .infisical .doppler .aliyun .bluemix .cloudflared .snowflake .snowsql .tsh .mc .mcli " +
		".docker/machine .config/incus .config/lxc .step/secrets"
	secretFiles = ".env .netrc _netrc .git-credentials .npmrc .pypirc .pgpass .my.cnf .mylogin.cnf .htpasswd " +
		".vault-token .s3cfg .boto .dev.vars .terraformrc .databrickscfg .bash_history .zsh_history .psql_history " +
		".mysql_history .docker/config.json containers/auth.json .cargo/credentials .cargo/credentials.toml " +
		".gem/credentials .m2/settings.xml .composer/auth.json .pulumi/credentials.json credentials.tfrc.json " +
		".fly/config.yml .config/hub com.vercel.cli/auth.json .netlify/config.json configstore/firebase-tools.json " +
		"huggingface/token .kaggle/kaggle.json agent/agent.db agent/agent.db-wal agent/agent.db-shm agent/auth.json " +
		".codex/auth.json opencode/auth.json .gemini/oauth_creds.json .claude.json .credentials.json " +
		"credentials.json credentials.yml credentials.yaml .secrets kubeconfig .qwen/oauth_creds.json " +
		"git/credentials .gradle/gradle.properties solana/id.json .supabase/access-token .railway/config.json " +
		".sentryclirc .vault_pass .vault-pass .vault_password .envrc.local .flaskenv key.properties " +
		"keystore.properties wallet.dat fish_history .python_history .node_repl_history .rediscli_history " +
		"logins.json key4.db cookies.sqlite default/cookies kubernetes/admin.conf k3s.yaml etc/shadow etc/gshadow " +
		"etc/sudoers etc/master.passwd .circleci/cli.yml .config/linode-cli .vultr-cli.yaml .civo.json " +
		".render/cli.yaml .expo/state.json .koyeb.yaml .modal.toml .cf/config.json .dbt/profiles.yml " +
		"openstack/clouds.yaml openstack/secure.yaml .ngrok2/ngrok.yml helm/repositories.yaml registry/config.json " +
		"pypoetry/auth.toml composer/auth.json .bundle/credentials .hex/hex.config nuget/nuget.config " +
		".sbt/.credentials .ivy2/.credentials dart/pub-credentials.json pnpm/auth.ini .bunfig.toml " +
		"huggingface/stored_tokens tea/config.yml .config/bk.yaml .travis/config.yml configstore/snyk.json " +
		".jfrog/jfrog-cli.conf .jfrog/jfrog-cli.conf.v6 .dogrc .edgerc .cdsapirc .wakatime.cfg .pg_service.conf " +
		".passwd-s3fs .smbcredentials .msmtprc .authinfo .fetchmailrc .twilio-cli/config.json .influxdbv2/configs " +
		"atlascli/config.toml .convex/config.json sanity/config.json .contentfulrc.json .clasprc.json .serverlessrc " +
		".copilot/config.json cursor/auth.json io.datasette.llm/keys.json .terraform.d/credentials.tfrc " +
		".talos/config .gist .gist-vim"
	secretTypes = ".pem .key .p8 .p12 .pfx .jks .keystore .kdbx .ppk .env .tfstate"

	// plainFolders hold secrets by their names alone, unless the file is source code: internal/secrets/store.go.
	plainFolders = "secret secrets .secrets credential credentials"
	dataTypes    = ".json .yml .yaml .toml .ini .txt .conf .cfg .properties .xml .csv .token .secret"

	// copyEndings mark a copy of a file, which holds what the file does.
	copyEndings = ".bak .backup .old .orig .save"

	// publicEndings mark what lies among secrets and is none.
	publicEndings = ".pub .example .sample .template .tmpl .tpl .dist .defaults .schema cert.pem ca.pem cacert.pem " +
		"chain.pem fullchain.pem public.pem"
)

// undoStore keeps earlier versions of any file, under names that say nothing.
const undoStore = ".omp/toolgate/undo/"

// Place is File for a path as it is spelled and as it is resolved. It is also true of Terraform's variables, if they
// hold a secret.
func Place(p *paths.Place) bool {
	if File(p.Name) || p.Spelled != p.Name && File(p.Spelled) {
		return true
	}
	if !p.Exists || p.Dir || !strings.HasSuffix(strings.TrimSuffix(p.Name, ".json"), ".tfvars") {
		return false
	}
	text, whole := peek(p)
	return !whole || setsSecret(text)
}

// Holds is Place, but for a file whose content shows that it is public: a certificate, or an .npmrc without a token.
func Holds(p *paths.Place) bool {
	if !Place(p) {
		return false
	}
	kind := strings.ToLower(path.Ext(p.Name))
	isSettings := isAmongKeys(p.Name) && (p.Spelled == p.Name || isAmongKeys(p.Spelled) || !File(p.Spelled))
	if !p.Exists || p.Dir || kind != ".pem" && kind != ".npmrc" && !isSettings {
		return p.Exists || !strings.HasSuffix(p.Name, ".ssh/config") // which has no setting for a secret
	}
	text, whole := peek(p)
	lower := strings.ToLower(text)
	has := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(lower, word) })
	}
	switch {
	case !whole:
		return true
	case isSettings:
		return has("private key", "sshpass") || setsSecret(text)
	case kind == ".pem":
		return has("private") || !has("begin certificate", "begin public key")
	}
	return has("auth", "token", "password", "secret", "key", "@") || !has("=")
}

// settingsAmongKeys lie in a folder of secrets, and most often hold none.
const settingsAmongKeys = ".ssh/config .ssh/authorized_keys .ssh/allowed_signers .aws/config .gnupg/gpg.conf " +
	".gnupg/gpg-agent.conf gh/config.yml gcloud/active_config"

func isAmongKeys(name string) bool {
	folder, base := path.Split(name)
	return wordlist.Has(settingsAmongKeys, path.Base(folder)+"/"+base) || strings.HasSuffix(folder, ".ssh/config.d/")
}

// maxPeek is more than a certificate or a program's settings take.
const maxPeek = 64 << 10

// peek returns a small file's text. It is not whole if it is large, cannot be read, or is in UTF-16.
func peek(p *paths.Place) (text string, whole bool) {
	data, err := paths.ReadFile(p.Path, maxPeek)
	return string(data), err == nil && len(data) <= maxPeek && !slices.Contains(data, 0)
}

// setsSecret reports whether settings give a secret's name a value, or hold an address with a password.
func setsSecret(text string) bool {
	for setting := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune("\n,{", r) }) {
		at := strings.IndexAny(setting, "=:")
		if at < 0 {
			continue
		}
		name, value := strings.Trim(setting[:at], " \t\"#/"), strings.Trim(setting[at+1:], " \t\r\"'}")
		_, address, _ := strings.Cut(value, "://")
		login, _, hasLogin := strings.Cut(address, "@")
		isValue := value != "" && value != "null" && !isPort(value) && !wordlist.Has(booleans, value)
		isSecrets := IsVariable(strings.ReplaceAll(name, "-", "_")) && Name(name)
		if isSecrets && isValue || hasLogin && strings.Contains(login, ":") {
			return true
		}
	}
	return false
}

// File reports whether a path is that of a file or folder of secrets.
func File(name string) bool {
	base := name[strings.LastIndexByte(name, '/')+1:]
	kind := path.Ext(base)
	if !strings.Contains(name, "/.") && !strings.HasPrefix(name, ".") && isSource(kind) { // as most are
		return false
	}
	if strings.Contains(name+"/", undoStore) {
		return true
	}
	if name = strings.TrimRight(name, "~"); wordlist.Has(copyEndings, kind) {
		name = strings.TrimSuffix(name, kind)
	}
	base = name[strings.LastIndexByte(name, '/')+1:]
	kind = path.Ext(base)
	name, base, kind = strings.ToLower(name), strings.ToLower(base), strings.ToLower(kind)
	isCertificate := kind == ".pem" && wordlist.Has(publicEndings, base)
	if wordlist.Has(publicEndings, kind) || isCertificate || base == "known_hosts" {
		return false
	}
	if strings.HasPrefix(base, ".env.") || strings.HasPrefix(base, ".env-") || strings.HasPrefix(base, ".env_") {
		return !isSource(kind) && !strings.Contains(base, "example") && !strings.Contains(base, "sample")
	}
	if kind == ".env" && wordlist.Has(publicEndings, path.Ext("."+strings.TrimSuffix(base, kind))) { // example.env
		return false
	}
	isEnvironment := base == "environ" && strings.HasPrefix(name, "/proc/")
	if wordlist.Has(secretTypes, kind) || saysSecret(base, kind) || isEnvironment {
		return true
	}
	for start, previous := 0, 0; start < len(name); {
		part, _, more := strings.Cut(name[start:], "/")
		end := start + len(part)
		isData := kind == "" && more && !strings.Contains(name[end+1:], "/") || wordlist.Has(dataTypes, kind)
		if isListed(part, name[previous:end], more) || more && isData && wordlist.Has(plainFolders, part) {
			return true
		}
		start, previous = end+1, start
	}
	return false
}

// saysSecret knows the families of names: id_rsa_work, secrets.prod.yaml, client_secret_123.json.
func saysSecret(base, kind string) bool {
	has := func(parts ...string) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(base, part) })
	}
	switch kind {
	case "":
		return strings.HasPrefix(base, "id_") && has("id_rsa", "id_dsa", "id_ecdsa", "id_ed25519") ||
			strings.HasPrefix(base, "ssh_host_") && strings.HasSuffix(base, "_key")
	case ".json", ".yml", ".yaml", ".toml", ".tfvars", ".properties", ".ini":
		isKey := kind == ".json" && has("client_secret", "service-account", "service_account", "serviceaccountkey",
			"-adminsdk-", "-credentials.", "_credentials.")
		return (isKey || strings.HasPrefix(base, "secrets.") || has(".secrets.", "secret.tfvars")) &&
			!has("example", "sample", "template", "schema", ".enc.", "mock", "fake")
	}
	return false
}

// isListed takes one part of a path, alone and with the one before it.
func isListed(part, pair string, isFolder bool) bool {
	if tests.Load() < testsBeforeIndex {
		tests.Add(1)
	} else if !lastParts()[part] {
		return false
	}
	return wordlist.Has(secretFolders, part) || wordlist.Has(secretFolders, pair) ||
		!isFolder && (wordlist.Has(secretFiles, part) || wordlist.Has(secretFiles, pair))
}

// One call has a few names, for which the lists are scanned. A walk has thousands, which pay for an index.
const testsBeforeIndex = 32

var tests atomic.Int32

var lastParts = sync.OnceValue(func() map[string]bool {
	parts := map[string]bool{}
	for name := range strings.FieldsSeq(secretFolders + " " + secretFiles) {
		parts[path.Base(name)] = true
	}
	return parts
})

func isSource(kind string) bool {
	switch kind {
	case ".go", ".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".py", ".pyc", ".rs", ".java", ".kt", ".c", ".h", ".cc",
		".cpp", ".cs", ".rb", ".php", ".swift", ".md", ".html", ".css", ".svg", ".png", ".jpg", ".map", ".o":
		return true
	}
	return false
}
