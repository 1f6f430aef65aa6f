package rights

// In these tables, paths are separated by spaces. One may begin with ~ or a variable, and is skipped if that has no
// value.

// usualValues are those of the variables that are not set.
var usualValues = []struct{ name, value string }{
	{"XDG_CACHE_HOME", "~/.cache"},
	{"XDG_CONFIG_HOME", "~/.config"},
	{"XDG_DATA_HOME", "~/.local/share"},
	{"XDG_STATE_HOME", "~/.local/state"},
	{"CARGO_HOME", "~/.cargo"},
	{"GNUPGHOME", "~/.gnupg"},
	{"GOPATH", "~/go"},
	{"GRADLE_USER_HOME", "~/.gradle"},
	{"PNPM_HOME", "$XDG_DATA_HOME/pnpm"},
	{"npm_config_cache", "~/.npm"},
}

// caches are written by every confined command, since unread code may start any toolchain. Some in ~/.cache are named
// too: if that holds a secret, a command cannot read a folder that it has just made there.
var caches = []struct {
	programs string
	needed   string // folders, which are made if one of the programs is installed
	others   string
}{
	{"sh", "$XDG_CACHE_HOME", "~/.cache"},
	{"npm", "$npm_config_cache", "$NPM_CONFIG_CACHE ~/.node-gyp $PLAYWRIGHT_BROWSERS_PATH $COREPACK_HOME"},
	{"pnpm", "$PNPM_HOME/store $PNPM_HOME/.tools $XDG_CACHE_HOME/pnpm $XDG_STATE_HOME/pnpm", "~/.pnpm-store"},
	{"yarn", "~/.yarn/berry", "$YARN_CACHE_FOLDER"},
	{"bun", "~/.bun/install/cache", "$BUN_INSTALL_CACHE_DIR $DENO_DIR"},
	{"go", "$GOPATH/pkg $XDG_CACHE_HOME/go-build $GOCACHE $GOMODCACHE", "$XDG_CONFIG_HOME/go/telemetry"},
	{
		"cargo", "$CARGO_HOME/registry $CARGO_HOME/git $CARGO_TARGET_DIR",
		"$CARGO_HOME/.package-cache $CARGO_HOME/.package-cache-mutate $CARGO_HOME/.global-cache $SCCACHE_DIR",
	},
	{"uv", "$XDG_CACHE_HOME/uv $UV_CACHE_DIR $XDG_DATA_HOME/uv/python", ""},
	{"pip", "$XDG_CACHE_HOME/pip $PIP_CACHE_DIR", ""},
	{"pipenv", "$XDG_DATA_HOME/virtualenvs", ""},
	{"mvn mvnw", "~/.m2/repository ~/.m2/wrapper", ""},
	{
		"gradle gradlew",
		"$GRADLE_USER_HOME/caches $GRADLE_USER_HOME/daemon $GRADLE_USER_HOME/wrapper $GRADLE_USER_HOME/native " +
			"$GRADLE_USER_HOME/jdks $GRADLE_USER_HOME/notifications $GRADLE_USER_HOME/workers $GRADLE_USER_HOME/.tmp",
		"~/.konan $XDG_DATA_HOME/kotlin",
	},
	{"sbt", "~/.ivy2 ~/.sbt/boot", ""},
	{"dotnet", "~/.nuget/packages $XDG_DATA_HOME/NuGet", "$NUGET_PACKAGES"},
	{"bundle", "~/.bundle/cache", "~/.gem/specs $XDG_DATA_HOME/gem/specs"},
	{"composer", "", "~/.composer/cache"},
	{"mix", "~/.hex", ""},
	{"dart flutter", "~/.pub-cache", "$PUB_CACHE"},
	{"cabal", "~/.cabal/packages ~/.cabal/store", "~/.stack"},
	{"ccache", "", "~/.ccache $CCACHE_DIR"},
	{"mise", "$XDG_STATE_HOME/mise/tracked-configs", ""},
}

// tempFolders are those beside $TMPDIR.
const tempFolders = "/tmp /var/tmp /dev/shm"

// secretParents are the folders whose entries are tried for a store of secrets. A * stands for any one name.
const secretParents = "~ ~/.config $XDG_CONFIG_HOME $XDG_DATA_HOME $CARGO_HOME $GRADLE_USER_HOME ~/.m2 ~/.gem " +
	"~/.docker ~/.composer ~/.pulumi ~/.terraform.d ~/.fly ~/.netlify ~/.kaggle ~/.wrangler ~/.supabase " +
	"~/.railway ~/.omp/agent ~/.omp/profiles/*/agent ~/.pi/agent ~/.claude ~/.codex ~/.gemini ~/.qwen " +
	"$XDG_CONFIG_HOME/git $XDG_CONFIG_HOME/containers $XDG_CONFIG_HOME/configstore $XDG_CONFIG_HOME/solana " +
	"$XDG_DATA_HOME/opencode $XDG_DATA_HOME/fish $XDG_DATA_HOME/com.vercel.cli $XDG_CACHE_HOME/huggingface " +
	"~/.mozilla/firefox/* $XDG_CONFIG_HOME/google-chrome/Default $XDG_CONFIG_HOME/chromium/Default " +
	"$XDG_RUNTIME_DIR/containers /etc/ssh /etc/kubernetes /etc/rancher/k3s"

// secretPaths are further stores, in folders that are too large to try.
const secretPaths = "/etc/shadow /etc/shadow- /etc/gshadow /etc/gshadow- /etc/sudoers /etc/ssl/private /run/secrets " +
	"$GNUPGHOME $AWS_SHARED_CREDENTIALS_FILE $GOOGLE_APPLICATION_CREDENTIALS"

// systemFolders are all that sealed code reads, beside the workspace and its interpreter.
const systemFolders = "/usr /bin /sbin /lib /lib32 /lib64 /etc /opt /nix /snap /proc /sys " +
	"~/.local/lib $XDG_DATA_HOME/uv $XDG_DATA_HOME/mise ~/.config/mise ~/.tool-versions $XDG_CACHE_HOME/uv"
