//go:build programs

package program

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// These tests hold the table to the lists that real programs give of their commands and options.
// A program is asked only for its help, in an empty home folder.

// ask returns what a program prints, whatever its exit code. The test is skipped if the program is missing.
func ask(t *testing.T, words ...string) string {
	t.Helper()
	if _, err := exec.LookPath(words[0]); err != nil {
		missing(t, words[0])
	}
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir = t.TempDir()
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + cmd.Dir, "NO_COLOR=1", "PYTHONDONTWRITEBYTECODE=1",
		"GH_NO_UPDATE_NOTIFIER=1", "GH_TELEMETRY=0", "DO_NOT_TRACK=1", "CHECKPOINT_DISABLE=1",
		"NPM_CONFIG_UPDATE_NOTIFIER=false", "GIT_DIR=" + cmd.Dir,
	}
	if words[0] == "git" { // some of its commands list their options only in a repository
		create := exec.Command("git", "init", "--quiet")
		create.Env = append(slices.Clip(cmd.Env), "GIT_WORK_TREE="+cmd.Dir)
		_ = create.Run() // without one, the lists are shorter, and the counts fail
	}
	out, _ := cmd.Output()
	return string(out)
}

func missing(t *testing.T, what string) {
	t.Helper()
	if os.Getenv("TOOLGATE_REQUIRE_ALL") == "1" {
		t.Fatalf("%s is not installed", what)
	}
	t.Skipf("%s is not installed", what)
}

func matches(pattern, text string) (all []string) {
	for _, m := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		all = append(all, m[1])
	}
	return all
}

// asks reports whether the baseline asks about a command, which it does not for one that is only unknown.
func asks(line string) bool {
	use := parse(line)
	sure, possible := use.Effects()
	return (sure | possible).Is(Effects &^ RunUnknown)
}

// holdCommands fails for a command that is neither in the table nor asked about.
func holdCommands(t *testing.T, least int, lines []string) {
	t.Helper()
	if len(lines) < least {
		t.Fatalf("only %d commands were listed", len(lines))
	}
	for _, line := range lines {
		if use := parse(line); (use.UnknownSubcommand || use.Has(Task)) && !asks(line) {
			t.Errorf("no command: %s", line)
		}
	}
	t.Logf("%d commands", len(lines))
}

// holdOptions fails for an option whose value would be taken for an operand, unless the command asks anyway.
func holdOptions(t *testing.T, line string, options []string) {
	t.Helper()
	for _, option := range options {
		use := parse(line + " " + option + " VALUE")
		known := slices.ContainsFunc(use.Args, func(a Arg) bool { return a.Option == option && a.Role != 0 })
		if !known && !asks(line) && !asks(line+" "+option+" VALUE") {
			t.Errorf("no option: %s %s", line, option)
		}
	}
}

func prefixed(prefix string, names []string) (lines []string) {
	for _, name := range names {
		lines = append(lines, prefix+" "+name)
	}
	return lines
}

func TestRealGit(t *testing.T) {
	holdCommands(t, 100, prefixed("git", strings.Fields(ask(t, "git", "--list-cmds=main"))))
	count := 0
	var hold func(words ...string)
	hold = func(words ...string) {
		line := strings.Join(words, " ")
		for _, item := range strings.Fields(ask(t, append(words, "--git-completion-helper-all")...)) {
			option, takesValue := strings.CutSuffix(item, "=")
			switch {
			case takesValue:
				count++
				holdOptions(t, line, []string{option})
			case item[0] != '-' && len(words) == 2:
				holdCommands(t, 1, []string{line + " " + item})
				hold(append(words, item)...)
			case line+item == "git merge--file": // it takes one all the same
			case item != "--" && slices.ContainsFunc(parse(line+" "+item+" VALUE").Args, func(a Arg) bool {
				return a.Option == item && a.Text == "VALUE" && a.Role != 0
			}):
				t.Errorf("no value: %s %s", line, item)
			}
		}
	}
	for _, name := range strings.Fields(ask(t, "git", "--list-cmds=parseopt")) {
		if !strings.Contains(name, "--") { // a helper of git's own
			hold("git", name)
		}
	}
	if count < 200 {
		t.Errorf("only %d options were listed", count)
	}
}

func TestRealNpm(t *testing.T) {
	const script = `const root = require("path").resolve(require("fs").realpathSync(process.argv[1]), "../..");
		const { commands, aliases } = require(root + "/lib/utils/cmd-list.js");
		const { definitions } = require(root + "/node_modules/@npmcli/config/lib/definitions");
		const valued = Object.values(definitions).filter((d) => ![d.type].flat().includes(Boolean));
		console.log([...commands, ...Object.keys(aliases)].join(" "));
		console.log(valued.map((d) => "--" + d.key).join(" "));`
	npm, err := exec.LookPath("npm")
	if err != nil {
		missing(t, "npm")
	}
	commands, options, _ := strings.Cut(ask(t, "node", "-e", script, npm), "\n")
	holdCommands(t, 100, prefixed("npm", strings.Fields(commands)))
	holdOptions(t, "npm install", strings.Fields(options))
}

// helpCommands returns the commands in a help text's list, with their aliases.
func helpCommands(help string) (names []string) {
	for _, list := range matches(`(?s)(?:Commands|Subcommands|commands):\n(.*?)(?:\n\n|$)`, help) {
		names = append(names, matches(`(?m)^ {2,4}([a-z][\w-]*)\s`, list)...)
		for _, aliases := range matches(`\[alias(?:es)?: ([^\]]*)\]`, list) {
			names = append(names, strings.Split(aliases, ", ")...)
		}
	}
	return names
}

func TestRealPnpm(t *testing.T) {
	// A script of one of these names takes the command's place, or did in earlier versions.
	scripts := strings.Fields("clean purge deploy tasks pipeline change edit")
	names := helpCommands(ask(t, "pnpm", "--help"))
	if names == nil { // up to version 10
		names = matches(`(?m)^(?: {6}| {2,3}\w+, )([a-z][\w-]*)(?: \w+)?  `, ask(t, "pnpm", "help", "--all"))
	}
	names = slices.DeleteFunc(names, func(name string) bool { return slices.Contains(scripts, name) })
	holdCommands(t, 25, prefixed("pnpm", names))
}

// leaves returns the commands below one, by a function that lists the subcommands.
func leaves(below func(words []string) []string, words ...string) (lines []string) {
	for _, name := range below(words) {
		if name != "help" {
			lines = append(lines, leaves(below, append(slices.Clip(words), name)...)...)
		}
	}
	if lines == nil {
		return []string{strings.Join(words, " ")}
	}
	return lines
}

func TestRealHelpTexts(t *testing.T) {
	for _, name := range []string{"uv", "tofu"} {
		t.Run(name, func(t *testing.T) {
			below := func(words []string) []string {
				return helpCommands(ask(t, append(slices.Clip(words), "--help")...))
			}
			holdCommands(t, 25, leaves(below, name))
		})
	}
}

// Operands are never completed, since that would make kubectl call a cluster.
func TestRealCobraPrograms(t *testing.T) {
	for _, name := range []string{"kubectl", "helm", "gh", "rclone"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			help := func(words []string) string { return ask(t, append(slices.Clip(words), "--help")...) }
			lines := leaves(func(words []string) []string {
				if name == "rclone" { // its help is a command of its own
					list := matches(`(?s)Available commands:\n(.*?)\n\n`, help(words))
					return matches(`(?m)^  (\S+)`, strings.Join(list, ""))
				}
				question := slices.Concat([]string{name, "__complete", "help"}, words[1:], []string{""})
				return matches(`(?m)^([a-z][\w-]*)`, ask(t, question...))
			}, name)
			holdCommands(t, 40, lines)
			for _, line := range lines {
				text := help(strings.Fields(line))
				holdOptions(t, line, matches(`(?m)^ +(?:-\w, )?(--[\w-]+) [a-zA-Z]\S*  `, text))
				holdOptions(t, line, matches(`(?m)^ +(?:-\w, )?(--[\w-]+)=[^ft]`, text)) // kubectl shows the default
			}
		})
	}
}

func TestRealGcloud(t *testing.T) {
	const script = `import os, runpy, sys
root = os.path.dirname(os.path.dirname(os.path.realpath(sys.argv[1])))
def show(node, line):
    for name, below in node["commands"].items():
        show(below, line + " " + name)
    if not node["commands"]:
        print(line)
show(runpy.run_path(root + "/data/cli/gcloud_completions.py")["STATIC_COMPLETION_CLI_TREE"], "gcloud")`
	gcloud, err := exec.LookPath("gcloud")
	if err != nil {
		t.Skip("gcloud is not installed") // it is too large to require
	}
	lines := strings.Split(strings.TrimSpace(ask(t, "python3", "-c", script, gcloud)), "\n")
	holdCommands(t, 5000, lines)
	reads := regexp.MustCompile(`^gcloud( alpha| beta| preview)? (topic|survey|feedback|cheat-sheet)|` +
		` (list|ls|describe|get|show|read|tail|wait|search|query|lookup|check|validate|verify|analyze|` +
		`fetch|print|inspect|explain|info|status|diff|help|version|cat|du|hash|log|cp|rsync|metrics|stream-logs|` +
		`find|is|evaluate|lint|detect|troubleshoot|monitor|watch)(-[\w-]+)?$| print-settings `)
	// These last words name groups elsewhere, or change nothing.
	mild := regexp.MustCompile(`^gcloud( alpha| beta)? (ml \S+ )?\S+$|` +
		` (download\S*|browse|open-console|proxy\S*|auth\S*|dev|render|group|iam|vet|compute|preview|survey|` +
		`backend|workload|service-agent|gen-config|mac-verify|calendar-mode|active-peering-zones)$`)
	for _, line := range lines {
		switch {
		case !asks(line) && !reads.MatchString(line):
			t.Errorf("harmless: %s", line)
		case asks(line) && !reads.MatchString(line) && !mild.MatchString(line) && !asks(line+" search"):
			t.Errorf("an operand is taken for the verb: %s search", line)
		case asks(line) && (strings.HasSuffix(line, " list") || strings.HasSuffix(line, " describe")):
			t.Logf("needless: %s", line)
		}
	}
}

func TestRealBotocore(t *testing.T) {
	const script = `import botocore.session
session = botocore.session.get_session()
def members(shape, depth):
    for name, member in getattr(shape, "members", {}).items():
        yield name.lower()
        if depth:
            yield from members(member, depth - 1)
for service in session.get_available_services():
    model = session.get_service_model(service)
    for name in model.operation_names:
        output = model.operation_model(name).output_shape
        print("aws", service, botocore.xform_name(name, "-"), ":", *members(output, 2))`
	listing := ask(t, "python3", "-c", script)
	if listing == "" {
		t.Skip("botocore is not installed")
	}
	// These have members of such names, which hold no secret.
	harmless := regexp.MustCompile(`get-saml-provider|get-application-grant`)
	credential := regexp.MustCompile(
		` (secretaccesskey|sessiontoken|refreshtoken|secretstring|privatekey\w*|dbpassword)\b`)
	var lines []string
	for row := range strings.Lines(listing) {
		line, members, _ := strings.Cut(strings.Replace(row, "aws s3 ", "aws s3api ", 1), " :")
		lines = append(lines, line)
		if credential.MatchString(members) && !harmless.MatchString(line) && !asks(line+" --with-secret") {
			t.Errorf("prints a credential: %s", line)
		}
	}
	holdCommands(t, 10_000, lines)
}
