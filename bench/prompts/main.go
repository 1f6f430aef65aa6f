// Command prompts measures how often toolgate asks about the shell commands in a file of calls.
//
// It plays each project's commands to `toolgate hook` in a scratch home, and answers the real dialogs. None is run.
// A line is {"source", "tool", "input"}, where the source names the project.
package main

import (
	"bufio"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"
)

var (
	binary     = flag.String("toolgate", "./toolgate", "the `BINARY` to measure")
	recordedIn = flag.String("recorded-in", "/home/dev/app",
		"the project `DIR` that calls name; its parent is the home")
	auto    = flag.Bool("auto", false, "start from `toolgate init --auto`; sealed code counts as not asked")
	verbose = flag.Bool("v", false, "print the dialogs that are left when each gets its widest answer")
)

func main() {
	flag.Parse()
	log.SetFlags(0)
	projects := read(flag.Args())
	out := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	must(fmt.Fprintln(out, "project\tcommands\tfirst day\tnarrowest answer\twidest answer\tno lasting answer\t"))
	for _, name := range slices.Sorted(maps.Keys(projects)) {
		commands := projects[name]
		first, narrow, wide := play(commands, once), play(commands, narrowest), play(commands, widest)
		if *verbose {
			log.Printf("%s:\n%s\n", name, strings.Join(wide.dialogs, "\n\n"))
		}
		share := func(r result) string { return percent(len(r.dialogs), len(commands)) }
		must(fmt.Fprintf(out, "%s\t%d\t%s\t%s\t%s\t%d (%s)\t\n",
			name, len(commands), share(first), share(narrow), share(wide), first.unanswerable,
			percent(first.unanswerable, len(first.dialogs))))
	}
	check(out.Flush())
}

func percent(part, whole int) string {
	return fmt.Sprintf("%.1f%%", 100*float64(part)/float64(max(whole, 1)))
}

// read returns each project's shell commands, in their order.
func read(files []string) map[string][]string {
	projects := map[string][]string{}
	for _, file := range files {
		for line := range strings.Lines(string(must(os.ReadFile(file)))) {
			var call struct {
				Source, Tool string
				Input        struct{ Command string }
			}
			if check(json.Unmarshal([]byte(line), &call)); call.Tool == "bash" {
				projects[call.Source] = append(projects[call.Source], call.Input.Command)
			}
		}
	}
	return projects
}

// A user picks among the numbers of a dialog's lasting choices for the project, which run from narrow to wide.
type user func(lasting []int) int

const allowOnce = 0

func once([]int) int              { return allowOnce }
func narrowest(lasting []int) int { return lasting[0] }
func widest(lasting []int) int    { return lasting[len(lasting)-1] }

type result struct {
	dialogs      []string
	unanswerable int
}

type reply struct {
	Dialog *struct {
		Title   string
		Choices []struct{ Label, Code string }
	}
	WantsKey bool
	Block    string
}

func play(commands []string, choose user) (r result) {
	home := must(filepath.EvalSymlinks(must(os.MkdirTemp(must(os.UserCacheDir()), "toolgate-prompts"))))
	defer func() { check(os.RemoveAll(home)) }()
	hook := setUp(home)
	in, out := must(hook.StdinPipe()), must(hook.StdoutPipe())
	check(hook.Start())
	requests, replies := json.NewEncoder(in), json.NewDecoder(bufio.NewReader(out))
	moved := strings.NewReplacer(*recordedIn, hook.Dir, filepath.Dir(*recordedIn), home)
	for id, command := range commands {
		check(requests.Encode(map[string]any{
			"id": id + 1, "cwd": hook.Dir, "ui": true, "sandbox": true, "tool": "bash",
			"input": map[string]string{"command": moved.Replace(command)},
		}))
		for answer, waits := "", true; waits; {
			var got reply
			check(replies.Decode(&got))
			if got.Dialog != nil {
				answer = fmt.Sprint(r.answer(got, choose))
			} else if answer != "" && got.Block != "" {
				log.Fatalf("an answer has not let its call through: %s", got.Block)
			}
			if waits = got.Dialog != nil || got.WantsKey; waits {
				check(requests.Encode(map[string]any{"id": id + 1, "op": "answer", "answer": answer}))
			}
		}
	}
	check(in.Close())
	must(io.Copy(io.Discard, out))
	check(hook.Wait())
	return r
}

func (r *result) answer(got reply, choose user) int {
	var lasting []int
	text := got.Dialog.Title
	for i, choice := range got.Dialog.Choices {
		if strings.HasPrefix(choice.Label, "Always allow (this project)") {
			lasting, text = append(lasting, i), text+"\n  > "+choice.Code
		}
	}
	if r.dialogs = append(r.dialogs, text); lasting == nil {
		r.unanswerable++
		return allowOnce
	}
	return choose(lasting)
}

// The projects' own files are not at hand, so each is an empty repository, on a branch for work, that declares the
// usual tools.
const manifest = `{"devDependencies": {
	"typescript": "*", "tsx": "*", "vitest": "*", "eslint": "*", "prettier": "*", "@biomejs/biome": "*"
}}`

// setUp makes a new user's home, and returns the hook for its project.
// Undo is off, or it would copy the real files that calls name.
func setUp(home string) *exec.Cmd {
	project := filepath.Join(home, "app")
	check(os.Mkdir(project, 0o700))
	check(os.WriteFile(filepath.Join(project, "package.json"), []byte(manifest), 0o600))
	command := func(name string, args ...string) *exec.Cmd {
		cmd := exec.Command(name, args...)
		cmd.Dir, cmd.Env = project, []string{"HOME=" + home, "PATH=/usr/bin:/bin"}
		return cmd
	}
	toolgate := must(filepath.Abs(*binary))
	check(command("git", "init", "--initial-branch=work").Run())
	check(command(toolgate, "init", fmt.Sprint("--auto=", *auto)).Run())
	local := filepath.Join(home, ".omp/agent/tool-permissions.local.json")
	check(os.WriteFile(local, []byte(`{"undo": false, "log": false}`), 0o600))
	return command(toolgate, "hook")
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
