package omp

// What omp reads when it starts. Lists are separated by spaces.
const (
	// DotenvFiles are those that omp, and Bun before it, fill the environment from.
	DotenvFiles = ".env .env.local .env.development .env.development.local .env.production .env.production.local .env.test .env.test.local"

	// ForeignSettings are other programs' files that omp takes as its own settings.
	ForeignSettings = ".claude/settings.json .claude/settings.local.json .codex/config.toml .gemini/settings.json .cursor/settings.json opencode.json opencode.jsonc"

	// ExtensionFile is where the gate's extension lies in an agent directory.
	ExtensionFile = "extensions/toolgate/index.ts"
)
