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
	secretFolders = ".ssh .aws .gnupg .kube .azure .oci .password-store .config/gcloud .config/gh .config/glab-cli .config/op .config/doctl .config/rclone " +
		".config/sops .config/github-copilot .config/stripe .config/hcloud .wrangler/config library/keychains share/keyrings run/secrets"
	secretFiles = ".env .netrc _netrc .git-credentials .npmrc .pypirc .pgpass .my.cnf .mylogin.cnf .htpasswd .vault-token .s3cfg .boto .dev.vars .terraformrc .databrickscfg " +
		".bash_history .zsh_history .psql_history .mysql_history .docker/config.json containers/auth.json .cargo/credentials .cargo/credentials.toml " +
		".gem/credentials .m2/settings.xml .composer/auth.json .pulumi/credentials.json credentials.tfrc.json .fly/config.yml .config/hub " +
		"com.vercel.cli/auth.json .netlify/config.json configstore/firebase-tools.json huggingface/token .kaggle/kaggle.json " +
		"agent/agent.db agent/agent.db-wal agent/agent.db-shm agent/auth.json .codex/auth.json opencode/auth.json .gemini/oauth_creds.json .claude.json " +
		".credentials.json credentials.json credentials.yml credentials.yaml client_secret.json service-account.json service_account.json serviceaccountkey.json " +
		"secrets.json secrets.yml secrets.yaml secrets.toml .secrets kubeconfig terraform.tfstate terraform.tfstate.backup " +
		"id_rsa id_dsa id_ecdsa id_ed25519 etc/shadow etc/gshadow etc/sudoers etc/master.passwd"
	secretTypes = ".pem .key .p8 .p12 .pfx .jks .keystore .kdbx .ppk .env"

	// plainFolders hold secrets by their names alone, unless the file is source code: internal/secrets/store.go.
	plainFolders = "secret secrets .secrets credential credentials"
	dataTypes    = ".json .yml .yaml .toml .ini .txt .conf .cfg .properties .xml .csv .token .secret"

	// publicEndings mark what lies among secrets and is none.
	publicEndings = ".pub .example .sample .template .tmpl .tpl .dist .defaults .schema cert.pem ca.pem cacert.pem chain.pem fullchain.pem public.pem"
)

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
	if wordlist.Has(secretTypes, kind) || base == "environ" && strings.HasPrefix(name, "/proc/") {
		return true
	}
	for start, previous := 0, 0; start < len(name); {
		part, _, more := strings.Cut(name[start:], "/")
		end := start + len(part)
		if isListed(part, name[previous:end], more) || more && wordlist.Has(plainFolders, part) && (kind == "" && !strings.Contains(name[end+1:], "/") || wordlist.Has(dataTypes, kind)) {
			return true
		}
		start, previous = end+1, start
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
	case ".go", ".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".py", ".pyc", ".rs", ".java", ".kt", ".c", ".h", ".cc", ".cpp", ".cs", ".rb", ".php", ".swift",
		".md", ".html", ".css", ".svg", ".png", ".jpg", ".map", ".o":
		return true
	}
	return false
}
