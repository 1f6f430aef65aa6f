package secret

import (
	"path"
	"strings"

	"toolgate/runtime/wordlist"
)

// All are in lower case. A name may have one folder before it.
const (
	secretFolders = ".ssh .aws .gnupg .kube .azure .password-store .config/gcloud .config/gh .config/op library/keychains run/secrets"
	secretFiles   = ".env .netrc _netrc .git-credentials .npmrc .pypirc .pgpass .my.cnf .htpasswd .vault-token .bash_history .zsh_history .docker/config.json .cargo/credentials .cargo/credentials.toml " +
		".gem/credentials agent/agent.db .credentials.json credentials.json secrets.json secrets.yml secrets.yaml terraform.tfstate " +
		"id_rsa id_dsa id_ecdsa id_ed25519 etc/shadow etc/gshadow etc/sudoers etc/master.passwd"
	secretTypes = ".pem .key .p12 .pfx .jks .keystore .kdbx .ppk .env"
	// publicEndings mark what lies among secrets and is none.
	publicEndings = ".pub .example .sample .template .dist .defaults known_hosts cert.pem ca.pem cacert.pem chain.pem fullchain.pem public.pem"
)

// File reports whether a path is that of a file or folder of secrets.
func File(name string) bool {
	name = strings.ToLower(name)
	base := path.Base(name)
	if wordlist.Has(publicEndings, path.Ext(base)) || wordlist.Has(publicEndings, base) {
		return false
	}
	if wordlist.Has(secretTypes, path.Ext(base)) || strings.HasPrefix(base, ".env.") || base == "environ" && strings.HasPrefix(name, "/proc/") {
		return true
	}
	for start, previous := 0, 0; start < len(name); {
		part, _, more := strings.Cut(name[start:], "/")
		names, end := secretFolders, start+len(part)
		if !more {
			names = secretFolders + " " + secretFiles
		}
		if wordlist.Has(names, part) || wordlist.Has(names, name[previous:end]) {
			return true
		}
		start, previous = end+1, start
	}
	return false
}
