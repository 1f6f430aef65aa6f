package program

import (
	"strings"

	"toolgate/runtime/wordlist"
)

var walks = []walkRow{
	{"grep ggrep", WalkGrep, BasicRegex, grepMeanings},
	{"egrep", WalkGrep, ExtendedRegex, grepMeanings},
	{"fgrep", WalkGrep, FixedText, grepMeanings},
	{"zgrep zegrep bzgrep xzgrep ack", WalkGrep, Untried, grepMeanings},
	{"rg", WalkRipgrep, Descends | PerlRegex, []Meaning{
		{"-e --regexp", IsPattern}, {"-F --fixed-strings", FixedText}, {"-P --pcre2 --engine --auto-hybrid-regex", Neutral},
		{"-i --ignore-case", IgnoresCase}, {"-S --smart-case", SmartCase}, {"-s --case-sensitive", MatchesCase},
		{"-w --word-regexp", WholeWord}, {"-x --line-regexp", WholeLine}, {"-v --invert-match", Inverts}, {"-U --multiline", Multiline},
		{"-f --file -z --search-zip --pre --pre-glob -E --encoding --passthru --multiline-dotall --null-data", Untried},
		{"-l --files-with-matches", PrintsNames}, {"--files-without-match", PrintsNames | Untried}, {"--files", PrintsNames | ListsOnly},
		{"-c --count --count-matches -q --quiet", PrintsNoLine},
		{"-. --hidden", ShowsHidden}, {"-u --unrestricted", Unrestricts}, {"-L --follow", FollowsLinks},
		{"-d --max-depth --maxdepth", IsDepth},
		{"--no-ignore --no-ignore-vcs --no-ignore-dot --no-ignore-parent --no-ignore-global --no-ignore-exclude", NoIgnore},
		{"-g --glob", IsGlob}, {"--iglob", IsGlobAnyCase}, {"-t --type", IsFileType},
		{"-T --type-not --max-filesize -m --max-count --one-file-system --no-require-git", PrintsSome},
		{"-n --line-number -o --only-matching -r --replace -A -B -C --after-context --before-context --context -H --with-filename " +
			"--column --vimgrep -p --pretty --heading -b --byte-offset --trim --stats -M --max-columns --max-columns-preview", PrintsOther},
		{"-N --no-line-number -I --no-filename --no-heading --color --colors --sort --sortr --sort-files -j --threads -a --text --binary " +
			"-0 --null --no-messages --no-config --line-buffered --crlf --mmap --no-mmap --context-separator --no-hidden", Neutral},
		{"--json", PrintsOther | PrintsLines},
	}},
	// ag reads ignore files in a way of its own, so they are not counted on.
	{"ag", WalkRipgrep, Descends | PerlRegex | SmartCase | NoIgnore | Multiline, []Meaning{
		{"-Q --literal -F --fixed-strings", FixedText}, {"-i --ignore-case", IgnoresCase}, {"-S --smart-case", SmartCase},
		{"-s --case-sensitive", MatchesCase}, {"-v --invert-match", Inverts}, {"-z --search-zip --passthrough --passthru", Untried},
		{"-l --files-with-matches", PrintsNames}, {"-L --files-without-matches -g", PrintsNames | Untried}, {"-c --count", PrintsNoLine},
		{"--hidden -u --unrestricted", ShowsHidden}, {"-f --follow", FollowsLinks},
		{"-w --word-regexp -G --file-search-regex --ignore --ignore-dir --depth -m --max-count", PrintsSome},
		{"-A -B -C --after --before --context -o --only-matching --numbers --column --vimgrep -H --heading", PrintsOther},
		{"-a --all-types -t --all-text -U --skip-vcs-ignores -r -R -0 --null --nocolor --nogroup --noheading --nofilename", Neutral},
	}},
	{"git:grep", WalkGitGrep, Descends | BasicRegex | InTracked, []Meaning{
		{"-e", IsPattern}, {"-F --fixed-strings", FixedText}, {"-G --basic-regexp", BasicRegex}, {"-E --extended-regexp", ExtendedRegex},
		{"-P --perl-regexp", PerlRegex}, {"-i --ignore-case", IgnoresCase}, {"-w --word-regexp", WholeWord}, {"-v --invert-match", Inverts},
		{"-f --cached --not --textconv", Untried}, {"-c --count -q --quiet", PrintsNoLine},
		{"-l --files-with-matches --name-only", PrintsNames}, {"-L --files-without-match", PrintsNames | Untried},
		{"--untracked", InUntracked}, {"--no-index --no-exclude-standard", InUntracked | InIgnored}, {"--full-name", PrintsOther},
		{"-n --line-number -o --only-matching -A -B -C --context -p --show-function -W --function-context --heading --break", PrintsOther},
		{"-h -H -I -a --text -z --null -r --color --no-color --column --or --and --all-match -m --max-count", Neutral},
		{"--max-depth --threads --exclude-standard", Neutral},
	}},

	{Names: "find gfind", Kind: WalkFind, Always: Descends | PrintsNames},
	{"fd fdfind", WalkFd, Descends | PrintsNames | PerlRegex | SmartCase, []Meaning{
		{"-g --glob", GlobPattern}, {"-F --fixed-strings", FixedText}, {"-i --ignore-case", IgnoresCase},
		{"-s --case-sensitive", MatchesCase},
		{"-p --full-path", Untried}, {"-H --hidden", ShowsHidden}, {"-I --no-ignore --no-ignore-vcs --no-ignore-parent", NoIgnore},
		{"-u --unrestricted", ShowsHidden | NoIgnore}, {"-L --follow", FollowsLinks}, {"-d --max-depth", IsDepth},
		{"-e --extension", IsExtension}, {"-t --type", IsKind}, {"-E --exclude", IsExcludeRule},
		{"-l --list-details --format", PrintsOther},
		{"-S --size --changed-within --changed-before --newer --older -o --owner", PrintsSome},
		{"--min-depth --exact-depth --max-results -1 --prune --and", PrintsSome},
		{"-0 --print0 -a --absolute-path -c --color -j --threads -x --exec -X --exec-batch", Neutral},
		{"--search-path --base-directory --strip-cwd-prefix", Neutral},
	}},
	{"ls", WalkLs, PrintsNames, []Meaning{
		{"-a --all -A --almost-all -f", ShowsHidden}, {"-d --directory", StaysOut}, {"-I --ignore --hide -B", PrintsSome},
		{"-1 -t -r --reverse -S -U -v -X -c -u -h -p -L -H --sort --color --group-directories-first", Neutral},
		{"-l -g -o -n -i -s -F -m -Q -G", PrintsOther}, {"-R --recursive", Descends},
	}},
	{"git:ls-files", WalkGitFiles, Descends | PrintsNames, []Meaning{
		{"-c --cached", InTracked}, {"-m --modified -d --deleted -u --unmerged", InModified}, {"-o --others", InUntracked | InIgnored},
		{"-i --ignored", InIgnored | PrintsSome}, {"--exclude-standard", IsExcludeRule}, {"-x --exclude -X --exclude-from", PrintsSome},
		{"-z --deduplicate --error-unmatch", Neutral},
	}},
	{"git:diff", WalkGitDiff, Descends | FromTop, []Meaning{
		{"--name-only", PrintsNames}, {"--cached --staged --merge-base", InTracked}, {"--diff-filter -G -S", PrintsSome},
		{"-z --no-renames --no-color --no-ext-diff", Neutral},
	}},
	{"git:add git:stage", WalkGitAdd, Descends | InModified | InUntracked, []Meaning{
		{"-A --all --pathspec-from-file", FromTop}, {"-u --update -p --patch -i --interactive", FromTop | InTracked},
		{"-f --force", InIgnored}, {"-n --dry-run -N --intent-to-add", ListsOnly},
	}},
	{"git:commit", WalkGitAdd, InModified, []Meaning{{"-a --all", Descends | FromTop}, {"--dry-run", ListsOnly}}},

	{"tar gtar gnutar bsdtar", WalkCopy, InOrder, []Meaning{
		{"--exclude", IsExclude}, {"-h --dereference -L", FollowsLinks}, {"--no-recursion", StaysOut},
		{"--anchored --no-wildcards", Untried},
		{"-T --files-from", IsNameFile},
	}},
	{"rsync", WalkCopy, FromBase, []Meaning{
		{"--exclude", IsExcludeRule}, {"--include --include-from -f --filter -F", Untried},
		{"-L --copy-links -k --copy-dirlinks", FollowsLinks},
		{"-n --dry-run --list-only", ListsOnly}, {"--files-from", IsNameFile},
	}},
	{"zip", WalkCopy, FollowsLinks | TakesList, []Meaning{{"-x --exclude", IsExcludePath}, {"-@ --names-stdin", IsNameFile}}},
	{"aws", WalkCopy, FollowsLinks | FromTop, []Meaning{{"--exclude", IsExcludePath}, {"--include", Untried}, {"--dryrun", ListsOnly}}},
	{"diff colordiff", WalkCopy, FollowsLinks, []Meaning{{"-x --exclude", IsExclude}, {"-q --brief", ListsOnly}}},
	{"cp gcp", WalkCopy, 0, []Meaning{{"-L --dereference", FollowsLinks}}},
	{Names: "scp", Kind: WalkCopy, Always: FollowsLinks},

	{"echo", WalkEcho, 0, []Meaning{{"-n", Neutral}}},
	{"realpath grealpath", WalkRealpath, 0, []Meaning{{"-e -m -P -q -z --canonicalize-existing --canonicalize-missing", Neutral}}},
	{"readlink greadlink", WalkRealpath, PrintsOther, []Meaning{{"-f -e -m --canonicalize", FollowsLinks}, {"-n -z", Neutral}}},
	{Names: "dirname", Kind: WalkDirname},
	{Names: "basename", Kind: WalkBasename},
	{"cat tac tee", WalkFilter, 0, []Meaning{{"-a --append", Neutral}}},
	{"sort gsort", WalkFilter, 0, []Meaning{{"-u --unique -r --reverse -z -n -V -f -h -d -s -R -k --key -t", Neutral}}},
	{"uniq", WalkFilter, 0, []Meaning{{"-z", Neutral}, {"-d -u -i", PrintsSome}}},
	{"head tail ghead gtail shuf", WalkFilter, PrintsSome, []Meaning{{"-n --lines --head-count -z -r", Neutral}}},
	{Names: "tr sed gsed awk gawk cut", Kind: WalkFilter, Always: PrintsOther},
}

var grepMeanings = []Meaning{
	{"-e --regexp", IsPattern}, {"-F --fixed-strings", FixedText}, {"-G --basic-regexp", BasicRegex},
	{"-E --extended-regexp", ExtendedRegex},
	{"-P --perl-regexp", PerlRegex}, {"-i -y --ignore-case", IgnoresCase}, {"--no-ignore-case", MatchesCase},
	{"-w --word-regexp", WholeWord}, {"-x --line-regexp", WholeLine}, {"-v --invert-match", Inverts}, {"-f --file -z --null-data", Untried},
	{"-l --files-with-matches", PrintsNames}, {"-L --files-without-match", PrintsNames | Untried},
	{"-c --count -q --quiet --silent", PrintsNoLine},
	{"-r --recursive", Descends}, {"-R --dereference-recursive -S", Descends | FollowsLinks},
	{"--include", IsInclude}, {"--exclude", IsExclude}, {"--exclude-dir", IsExcludeDir}, {"--exclude-from -m --max-count", PrintsSome},
	{"-n --line-number -o --only-matching -A -B -C --after-context --before-context --context", PrintsOther},
	{"-H --with-filename -b --byte-offset -T", PrintsOther},
	{"-h --no-filename -s --no-messages -a --text -I --binary-files -U --binary -Z --null --color --colour --line-buffered -D --devices " +
		"-d --directories --label --no-group-separator --group-separator", Neutral},
}

// fileTypes are the globs of rg's common types, over its recent versions.
var fileTypes = [...]struct{ names, globs string }{
	{"c", "*.[chH] *.[chH].in *.cats"},
	{"cpp", "*.[ChH] *.[ChH].in *.[ch]pp *.[ch]pp.in *.[ch]xx *.[ch]xx.in *.cc *.cc.in *.hh *.hh.in *.inl"},
	{"cs csharp", "*.cs"},
	{"css", "*.css *.scss"},
	{"docker", "*Dockerfile*"},
	{"go", "*.go"},
	{"html", "*.htm *.html *.ejs"},
	{"java", "*.java *.jsp *.jspx *.properties"},
	{"js", "*.js *.jsx *.vue *.cjs *.mjs"},
	{"json", "*.json *.sarif composer.lock"},
	{"kotlin", "*.kt *.kts"},
	{"md markdown", "*.md *.markdown *.mdown *.mdwn *.mkd *.mkdn *.mdx"},
	{"php", "*.php *.php[3-8] *.pht *.phtml"},
	{"py python", "*.py *.pyi"},
	{"ruby", "*.rb *.rbw *.rake *.gemspec .irbrc Gemfile Rakefile config.ru"},
	{"rust", "*.rs"},
	{"sql", "*.sql *.psql"},
	{"swift", "*.swift"},
	{"toml", "*.toml Cargo.lock"},
	{"ts typescript", "*.ts *.tsx *.cts *.mts"},
	{"txt", "*.txt"},
	{"yaml", "*.yaml *.yml"},
}

// TypeGlobs returns the globs of a type of rg. One that is not listed may take in any file.
func TypeGlobs(name string) []string {
	for _, t := range fileTypes {
		if wordlist.Has(t.names, name) {
			return strings.Fields(t.globs)
		}
	}
	return []string{"*"}
}
