package compiler

import (
	"fmt"
	"strings"

	"github.com/tailscale/hujson"

	"toolgate/bundle"
	"toolgate/runtime/program"
)

// A word is how an entry of a program spells a value.
type word[T any] struct {
	name  string
	value T
}

var roleWords = []word[program.Role]{
	{"read", program.Read}, {"write", program.Write}, {"append", program.Append}, {"edit", program.Edit},
	{"delete", program.Delete}, {"move", program.Move}, {"into", program.Into}, {"mkdir", program.MakeDir},
	{"list", program.List}, {"link", program.Link}, {"runs", program.Runs}, {"loaded", program.Loaded},
	{"sent", program.Sent}, {"if_exists", program.IfExists}, {"at_file", program.AtFile},
	{"in_revision", program.InRevision}, {"or_remote", program.OrRemote}, {"saved", program.Saved},
	{"mount", program.Mount}, {"text", program.Text}, {"value", program.Value}, {"url", program.URL},
	{"dir", program.Dir}, {"base", program.Base}, {"command", program.Command}, {"exec", program.Exec},
	{"script", program.Script}, {"joined", program.Joined}, {"code", program.Code}, {"variable", program.Variable},
	{"placeholder", program.Placeholder}, {"method", program.Method}, {"setting", program.Setting},
	{"subject", program.Subject}, {"module", program.Module}, {"task", program.Task}, {"ref", program.Ref},
	{"target", program.Target}, {"host", program.Host}, {"context", program.Context},
	{"context_file", program.ContextFile}, {"within", program.Within}, {"switch", program.Switch},
	{"flag", program.Flag}, {"named", program.Named}, {"secret", program.Secret}, {"login", program.Login},
	{"lead", program.Lead}, {"last", program.Last}, {"many", program.Many}, {"attached", program.Attached},
	{"suffix", program.Suffix}, {"pair", program.Pair}, {"keyed", program.Keyed}, {"filter", program.Filter},
	{"harmless", program.Harmless}, {"pattern", program.Pattern}, {"any", 0},
}

var traitWords = []word[program.Trait]{
	{"here", program.Here}, {"recursive", program.Recursive}, {"exact_destination", program.ExactDestination},
	{"parents", program.Parents}, {"wipes", program.Wipes}, {"destructive", program.Destructive},
	{"stores", program.Stores}, {"formats", program.Formats}, {"reverts", program.Reverts},
	{"keeps_content", program.KeepsContent}, {"gate", program.Gate}, {"switches", program.Switches},
	{"secret_input", program.SecretInput}, {"fetches_template", program.FetchesTemplate},
	{"rerouted", program.Rerouted}, {"on_engine", program.OnEngine}, {"lists", program.Lists},
	{"acts_on_list", program.ActsOnList}, {"inert", program.Inert}, {"same_shell", program.SameShell},
	{"later", program.Later}, {"elsewhere", program.Elsewhere}, {"feeds", program.Feeds},
	{"loads_dotenv", program.LoadsDotenv}, {"shell", program.Shell}, {"interpreter", program.Interpreter},
	{"decodes", program.Decodes}, {"passes", program.Passes}, {"takes_message", program.TakesMessage},
	{"echoes", program.Echoes}, {"quiet", program.Quiet}, {"repeats", program.Repeats},
}

var syntaxWords = []word[program.Syntax]{
	{"words", program.Words}, {"bundled", program.Bundled}, {"options_first", program.OptionsFirst},
	{"grouped", program.Grouped}, {"shortened", program.Shortened}, {"help_last", program.HelpLast},
	{"remote", program.Remote}, {"verb_groups", program.VerbGroups}, {"any_case", program.AnyCase},
}

var languageWords = []word[program.Language]{
	{"python", program.Python}, {"javascript", program.JavaScript}, {"perl", program.Perl},
	{"other_code", program.OtherCode}, {"sed", program.Sed}, {"awk", program.Awk}, {"jq", program.Jq},
	{"postgres", program.Postgres}, {"mysql", program.MySQL}, {"sqlite", program.SQLite},
	{"other_sql", program.OtherSQL}, {"redis", program.Redis}, {"mongo", program.Mongo}, {"patch", program.Patch},
	{"git_patch", program.GitPatch}, {"agent_patch", program.AgentPatch}, {"package_scripts", program.PackageScripts},
	{"script_lists", program.ScriptLists}, {"commands", program.Commands}, {"every_package", program.EveryPackage},
	{"makefile", program.Makefile}, {"justfile", program.Justfile}, {"taskfile", program.Taskfile},
	{"toml_tasks", program.TOMLTasks},
}

var outputWords = []word[program.Output]{
	{"temporary_path", program.TemporaryPath}, {"date", program.Date}, {"number", program.Number},
	{"repository_root", program.RepositoryRoot}, {"shell_setup", program.ShellSetup},
}

var walkWords = []word[program.WalkKind]{
	{"grep", program.WalkGrep}, {"ripgrep", program.WalkRipgrep}, {"git_grep", program.WalkGitGrep},
	{"find", program.WalkFind}, {"fd", program.WalkFd}, {"ls", program.WalkLs}, {"git_files", program.WalkGitFiles},
	{"git_diff", program.WalkGitDiff}, {"git_add", program.WalkGitAdd}, {"copy", program.WalkCopy},
	{"echo", program.WalkEcho}, {"realpath", program.WalkRealpath}, {"dirname", program.WalkDirname},
	{"basename", program.WalkBasename}, {"filter", program.WalkFilter},
}

var meaningWords = []word[program.Meaning]{
	{"neutral", program.Neutral}, {"prints_names", program.PrintsNames}, {"prints_no_line", program.PrintsNoLine},
	{"prints_lines", program.PrintsLines}, {"prints_other", program.PrintsOther},
	{"prints_context", program.PrintsContext}, {"prints_some", program.PrintsSome}, {"lists_only", program.ListsOnly},
	{"is_pattern", program.IsPattern}, {"untried", program.Untried}, {"fixed_text", program.FixedText},
	{"basic_regex", program.BasicRegex}, {"extended_regex", program.ExtendedRegex}, {"perl_regex", program.PerlRegex},
	{"glob_pattern", program.GlobPattern}, {"ignores_case", program.IgnoresCase}, {"smart_case", program.SmartCase},
	{"matches_case", program.MatchesCase}, {"whole_word", program.WholeWord}, {"whole_line", program.WholeLine},
	{"inverts", program.Inverts}, {"multiline", program.Multiline}, {"descends", program.Descends},
	{"shows_hidden", program.ShowsHidden}, {"no_ignore", program.NoIgnore}, {"unrestricts", program.Unrestricts},
	{"follows_links", program.FollowsLinks}, {"stays_out", program.StaysOut}, {"in_untracked", program.InUntracked},
	{"in_ignored", program.InIgnored}, {"in_modified", program.InModified}, {"in_tracked", program.InTracked},
	{"from_top", program.FromTop}, {"from_base", program.FromBase}, {"in_order", program.InOrder},
	{"takes_list", program.TakesList}, {"is_depth", program.IsDepth}, {"is_include", program.IsInclude},
	{"is_exclude", program.IsExclude}, {"is_exclude_dir", program.IsExcludeDir},
	{"is_exclude_path", program.IsExcludePath}, {"is_exclude_rule", program.IsExcludeRule}, {"is_glob", program.IsGlob},
	{"is_glob_any_case", program.IsGlobAnyCase}, {"is_file_type", program.IsFileType},
	{"is_name_file", program.IsNameFile},
}

func effectWords() []word[program.Behavior] {
	words := []word[program.Behavior]{
		{"none", program.Nothing}, {"build", program.Builds}, {"fetch", program.Fetches},
		{"instead", program.Instead}, {"dry_run", program.DryRun}, {bundle.ForcePush.String(), program.ForcePush},
	}
	for e := range bundle.EffectCount {
		if e != bundle.ForcePush {
			words = append(words, word[program.Behavior]{e.String(), 1 << e})
		}
	}
	return words
}

// combine returns what the words of a value stand for together.
func combine[T ~uint16 | ~uint64](r *programReader, v *hujson.Value, kind string, known []word[T]) (all T) {
	for _, name := range r.words(v) {
		all |= lookUp(r, v, kind, name, known)
	}
	return all
}

// one is combine for values of which there can be only one.
func one[T any](r *programReader, v *hujson.Value, kind string, known []word[T]) T {
	return lookUp(r, v, kind, strings.Join(r.words(v), " "), known)
}

func lookUp[T any](r *programReader, at *hujson.Value, kind, name string, known []word[T]) (none T) {
	for _, w := range known {
		if w.name == name {
			return w.value
		}
	}
	r.mistake(fault(r.at(at), fmt.Sprintf("unknown %s %s", kind, quote(name)), suggest(name, namesOf(known))))
	return none
}

func namesOf[T any](words []word[T]) (names []string) {
	for _, w := range words {
		names = append(names, w.name)
	}
	return names
}
