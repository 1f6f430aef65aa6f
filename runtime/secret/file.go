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
	secretFolders = ".ssh .aws .gnupg .kube .azure .oci .password-store .config/gcloud .config/gh .config/glab-cli .config/op " +
		".config/doctl .config/rclone .config/sops .config/github-copilot .config/stripe .config/hcloud .wrangler/config " +
		"library/keychains share/keyrings run/secrets"
	secretFiles = ".env .netrc _netrc .git-credentials .npmrc .pypirc .pgpass .my.cnf .mylogin.cnf .htpasswd .vault-token .s3cfg " +
		".boto .dev.vars .terraformrc .databrickscfg .bash_history .zsh_history .psql_history .mysql_history .docker/config.json " +
		"containers/auth.json .cargo/credentials .cargo/credentials.toml .gem/credentials .m2/settings.xml .composer/auth.json " +
		".pulumi/credentials.json credentials.tfrc.json .fly/config.yml .config/hub com.vercel.cli/auth.json .netlify/config.json " +
		"configstore/firebase-tools.json huggingface/token .kaggle/kaggle.json agent/agent.db agent/agent.db-wal agent/agent.db-shm " +
		"agent/auth.json .codex/auth.json opencode/auth.json .gemini/oauth_creds.json .claude.json .credentials.json credentials.json " +
		"credentials.yml credentials.yaml .secrets kubeconfig .qwen/oauth_creds.json git/credentials .gradle/gradle.properties " +
		"solana/id.json .supabase/access-token .railway/config.json .sentryclirc .vault_pass .vault-pass .vault_password .envrc.local " +
		".flaskenv key.properties keystore.properties wallet.dat fish_history .python_history .node_repl_history .rediscli_history " +
		"logins.json key4.db cookies.sqlite default/cookies kubernetes/admin.conf k3s.yaml etc/shadow etc/gshadow etc/sudoers " +
		"etc/master.passwd"
	secretTypes = ".pem .key .p8 .p12 .pfx .jks .keystore .kdbx .ppk .env .tfstate"

	// plainFolders hold secrets by their names alone, unless the file is source code: internal/secrets/store.go.
	plainFolders = "secret secrets .secrets credential credentials"
	dataTypes    = ".json .yml .yaml .toml .ini .txt .conf .cfg .properties .xml .csv .token .secret"

	// copyEndings mark a copy of a file, which holds what the file does.
	copyEndings = ".bak .backup .old .orig .save"

	// publicEndings mark what lies among secrets and is none.
	publicEndings = ".pub .example .sample .template .tmpl .tpl .dist .defaults .schema cert.pem ca.pem cacert.pem chain.pem " +
		"fullchain.pem public.pem"
)

// undoStore keeps earlier versions of any file, under names that say nothing.
const undoStore = ".omp/toolgate/undo/"

// Place is File for a path as it is spelled and as it is resolved.
func Place(p *paths.Place) bool { return File(p.Name) || p.Spelled != p.Name && File(p.Spelled) }

// maxPeek is more than a certificate or a package manager's settings take.
const maxPeek = 64 << 10

// Holds is Place, but for a file whose content shows that it is public: a certificate, or an .npmrc without a token.
func Holds(p *paths.Place) bool {
	if !Place(p) {
		return false
	}
	kind := strings.ToLower(path.Ext(p.Name))
	if !p.Exists || p.Dir || kind != ".pem" && kind != ".npmrc" {
		return true
	}
	data, err := paths.ReadFile(p.Path, maxPeek)
	text := strings.ToLower(string(data))
	has := func(words string) bool {
		return slices.ContainsFunc(strings.Split(words, "|"), func(word string) bool { return strings.Contains(text, word) })
	}
	if kind == ".pem" {
		return err != nil || len(data) > maxPeek || has("private") || !has("begin certificate|begin public key")
	}
	return err != nil || len(data) > maxPeek || has("auth|token|password|secret|key|@") || !has("=")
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
	if wordlist.Has(publicEndings, kind) || strings.HasSuffix(base, ".pem") && wordlist.Has(publicEndings, base) || base == "known_hosts" {
		return false
	}
	if strings.HasPrefix(base, ".env.") || strings.HasPrefix(base, ".env-") || strings.HasPrefix(base, ".env_") {
		return !isSource(kind) && !strings.Contains(base, "example") && !strings.Contains(base, "sample")
	}
	if stem := strings.TrimSuffix(base, kind); kind == ".env" && wordlist.Has(publicEndings, path.Ext("."+stem)) { // example.env
		return false
	}
	if wordlist.Has(secretTypes, kind) || saysSecret(base, kind) || base == "environ" && strings.HasPrefix(name, "/proc/") {
		return true
	}
	for start, previous := 0, 0; start < len(name); {
		part, _, more := strings.Cut(name[start:], "/")
		end := start + len(part)
		if isListed(part, name[previous:end], more) ||
			more && wordlist.Has(plainFolders, part) && (kind == "" && !strings.Contains(name[end+1:], "/") || wordlist.Has(dataTypes, kind)) {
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
		isKey := kind == ".json" &&
			has("client_secret", "service-account", "service_account", "serviceaccountkey", "-adminsdk-", "-credentials.", "_credentials.")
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
	case ".go", ".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".py", ".pyc", ".rs", ".java", ".kt", ".c", ".h", ".cc", ".cpp",
		".cs", ".rb", ".php", ".swift", ".md", ".html", ".css", ".svg", ".png", ".jpg", ".map", ".o":
		return true
	}
	return false
}
