package program

import (
	"path"
	"slices"
	"strings"

	"toolgate/runtime/paths"
	"toolgate/runtime/wordlist"
)

// inertVariables change how a program reports or builds, never which code it runs or where it writes.
const inertVariables = "CI CGO_ENABLED GOOS GOARCH GOARM GOAMD64 GO111MODULE GOMAXPROCS GOTRACEBACK GOEXPERIMENT " +
	"NODE_ENV NODE_NO_WARNINGS RAILS_ENV RACK_ENV MIX_ENV RUST_BACKTRACE RUST_LOG CARGO_TERM_COLOR CARGO_INCREMENTAL " +
	"PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE PYTHONHASHSEED PYTHONUTF8 PYTHONIOENCODING " +
	"NO_COLOR FORCE_COLOR CLICOLOR CLICOLOR_FORCE COLORTERM TERM COLUMNS LINES " +
	"LANG LANGUAGE LC_ALL LC_COLLATE LC_CTYPE LC_MESSAGES LC_NUMERIC LC_TIME TZ " +
	"DEBUG VERBOSE LOG_LEVEL GIT_TERMINAL_PROMPT DEBIAN_FRONTEND"

// loadingVariables make programs load or run other code.
const loadingVariables = "PATH ENV BASH_ENV PROMPT_COMMAND PS4 ZDOTDIR SHELL PAGER MANPAGER EDITOR VISUAL BROWSER " +
	"LESSOPEN NODE_OPTIONS NODE_PATH BUN_OPTIONS PYTHONSTARTUP PYTHONHOME PERL5OPT PERL5LIB RUBYOPT RUBYLIB " +
	"JAVA_TOOL_OPTIONS _JAVA_OPTIONS GIT_SSH GIT_SSH_COMMAND GIT_PAGER GIT_EDITOR GIT_SEQUENCE_EDITOR " +
	"GIT_EXTERNAL_DIFF GIT_ASKPASS GIT_EXEC_PATH GIT_PROXY_COMMAND GIT_CONFIG_COUNT GIT_CONFIG_PARAMETERS " +
	"GIT_TEMPLATE_DIR SSH_ASKPASS SUDO_ASKPASS RSYNC_RSH RUSTC_WRAPPER RUSTC_WORKSPACE_WRAPPER JDK_JAVA_OPTIONS " +
	"LESSCLOSE npm_config_script_shell NPM_CONFIG_SCRIPT_SHELL GOFLAGS MAKEFLAGS GNUMAKEFLAGS TAR_OPTIONS " +
	"npm_config_node_options GIT_CONFIG_GLOBAL GIT_CONFIG_SYSTEM"

// inertSettings begin the keys of git's configuration that name no program and no place.
const inertSettings = "user. color. advice. init.defaultbranch commit.gpgsign commit.verbose tag. gpg.format i18n. " +
	"column. blame. grep. core.autocrlf core.safecrlf core.quotepath core.filemode core.ignorecase core.eol " +
	"core.excludesfile core.longpaths core.symlinks core.whitespace core.abbrev core.commentchar " +
	"core.sparsecheckout core.preloadindex core.untrackedcache core.compression pull. push.default " +
	"push.autosetupremote push.followtags fetch.prune fetch.parallel branch. rebase. submodule.recurse " +
	"merge.conflictstyle merge.ff merge.renamelimit diff.rename diff.algorithm diff.noprefix diff.colormoved " +
	"diff.mnemonicprefix log. status. gc. rerere. pack. index. maintenance.auto protocol.version http.postbuffer " +
	"http.version format.pretty safe.directory protocol.file.allow http.sslbackend http.lowspeed"

// InertSetting reports whether a setting of git, with or without its =value, can run no code.
func InertSetting(setting string) bool {
	if _, value, ok := strings.Cut(setting, "="); ok && (disablesPager(value) || isOrdinaryCommand(value)) {
		return true
	}
	for prefix := range strings.SplitSeq(inertSettings, " ") {
		if strings.HasPrefix(strings.ToLower(setting), prefix) {
			return true
		}
	}
	// Another tool's key may name a command too, unless it is a user's or a branch's name or the like.
	key, value, _ := strings.Cut(strings.ToLower(setting), "=")
	section, _, _ := strings.Cut(key, ".")
	last := key[strings.LastIndexByte(key, '.')+1:]
	return IsName(value) && !wordlist.Has(gitSections, section) && wordlist.Has(plainKeys, last)
}

const (
	gitSections = "alias core credential diff difftool filter gpg hook http include includeif merge mergetool pager " +
		"protocol remote sendemail sequence submodule url"
	plainKeys = "user username name email branch project remote track scheme enabled default master main develop"
)

// disablesPager reports whether a value, given as a pager or an editor, only turns that off.
func disablesPager(value string) bool {
	return value == "" || wordlist.Has("cat true false : less", value)
}

// InertVariable reports whether an allow rule may look past an assignment to name.
func InertVariable(name string) bool { return wordlist.Has(inertVariables, name) }

// loadingOptions are the ones among an interpreter's options that load code, where a variable holds options.
var loadingOptions = []struct{ variables, options string }{
	{
		"NODE_OPTIONS BUN_OPTIONS npm_config_node_options",
		"-r --require --import --loader --experimental-loader --preload --inspect --inspect-brk",
	},
	{"GOFLAGS", "-toolexec --toolexec -exec --exec -vettool"},
	{"MAKEFLAGS GNUMAKEFLAGS", "--eval -E"},
	{"TAR_OPTIONS", "--to-command --checkpoint-action --use-compress-program -I"},
	{"JAVA_TOOL_OPTIONS _JAVA_OPTIONS JDK_JAVA_OPTIONS", "-javaagent -agentlib -agentpath -Xbootclasspath/a -XX"},
}

// PlaceVariables say where a program works or writes, as an option would.
const PlaceVariables = "GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE DESTDIR CARGO_TARGET_DIR"

// ordinaryPrograms are what people give as their shell, pager or editor.
const ordinaryPrograms = "sh bash zsh /bin/sh /bin/bash /bin/zsh /usr/bin/true /bin/true /bin/cat more vi vim nvim " +
	"nano emacs none sccache /dev/null"

// isOrdinaryCommand reports whether a pager, an editor or an ssh is given only options that run nothing.
func isOrdinaryCommand(value string) bool {
	name, rest, _ := strings.Cut(value, " ")
	words := strings.Fields(rest)
	switch {
	case name == "sed":
		return editsRebaseList(rest)
	case strings.ContainsAny(rest, "$`;&|<>()\\'\"\n") || paths.HasHole(rest):
		return false
	case name == "ssh":
		for i := 0; i < len(words); i++ {
			if wordlist.Has("-i -p -l -o", words[i]) && i+1 < len(words) {
				key, _, _ := strings.Cut(words[i+1], "=")
				if words[i] == "-o" && !wordlist.Has(plainSSHSettings, strings.ToLower(key)) {
					return false
				}
				i++
			} else if !wordlist.Has("-v -vv -vvv -q -4 -6 -T", words[i]) {
				return false
			}
		}
		return true
	}
	return wordlist.Has("less more code cursor subl zed", name) && !slices.ContainsFunc(words, func(word string) bool {
		return word != "--wait" && (word[0] != '-' || strings.Trim(word, "-wnFRSXKiMrs") != "")
	})
}

const plainSSHSettings = "batchmode connecttimeout identitiesonly stricthostkeychecking userknownhostsfile " +
	"serveraliveinterval loglevel"

// editsRebaseList is true of the arguments of `sed -i '2s/pick/edit/'`, by which a script steers git rebase -i.
func editsRebaseList(arguments string) bool {
	for _, option := range []string{"-i.bak ", "-i '' ", `-i "" `, "-i ", "-E ", "-e "} {
		arguments = strings.TrimPrefix(arguments, option)
	}
	script := strings.Trim(arguments, `'"`)
	if strings.ContainsAny(script, "`'\"[\\<>|\n") || strings.Contains(script, "$(") || paths.HasHole(script) ||
		script == arguments && strings.ContainsAny(script, ";& ") {
		return false
	}
	for command := range strings.SplitSeq(script, ";") {
		parts := strings.Split(strings.TrimLeft(command, " 0123456789,$"), "/")
		if len(parts) != 4 || parts[0] != "s" || !strings.Contains(parts[1], "pick") ||
			strings.Trim(parts[3], "g") != "" {
			return false
		}
	}
	return true
}

// systemLibraries are folders that only an installer writes to.
const systemLibraries = "/usr/* /opt/* /lib /lib/* /lib64 /nix/store/*"

// LoadsCodeWith reports whether this value of a variable makes programs run code of its choosing.
func LoadsCodeWith(name, value string) bool {
	switch {
	case !LoadsCode(name) || wordlist.Has("PATH NODE_PATH PS4", name) || disablesPager(value) ||
		wordlist.Has(ordinaryPrograms, value) || isOrdinaryCommand(value):
		return false
	case strings.HasSuffix(name, "_LIBRARY_PATH"): // an unknown part is most often the old value
		return slices.ContainsFunc(strings.Split(value, ":"), func(dir string) bool {
			isSystem := !paths.HasHole(dir) && matchesAny(systemLibraries, path.Clean(dir))
			return dir != "" && dir != paths.Hole && !isSystem
		})
	case name == "ENV": // more often a stage, as in ENV=prod
		return strings.ContainsAny(value, "/.")
	}
	for _, row := range loadingOptions {
		if wordlist.Has(row.variables, name) { // an unknown part is most often the old value, which is empty
			words := strings.Fields(strings.ReplaceAll(value, paths.Hole, " "))
			return slices.ContainsFunc(words, func(word string) bool {
				option, rest, _ := strings.Cut(strings.Replace(strings.Trim(word, `"'`), ":", "=", 1), "=")
				if len(option) > len("-r") && strings.HasPrefix(option, "-r") { // its value is attached
					option = "-r"
				}
				return wordlist.Has(row.options, option) && (option != "-XX" || strings.HasPrefix(rest, "On"))
			})
		}
	}
	return true
}

// IsDeclaration reports whether a builtin only sets variables.
func IsDeclaration(name string) bool {
	return wordlist.Has("export declare typeset local readonly", name)
}

// LoadsCode reports whether setting a variable can make an innocent command run other code.
func LoadsCode(name string) bool {
	return wordlist.Has(loadingVariables, name) || strings.HasPrefix(name, "LD_") || strings.HasPrefix(name, "DYLD_")
}
