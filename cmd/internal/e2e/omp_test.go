package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// A session is a running omp that waits for the model's next call.
type session struct {
	*user
	turns   chan *turn
	turn    *turn
	calls   int
	frames  chan frame // closed when omp's output ends
	stdin   io.WriteCloser
	notices []string
	words   string        // what the user types when asked for some
	pause   time.Duration // before the user answers
	omp     *exec.Cmd
	errors  strings.Builder
}

// A frame is a line of omp's RPC mode. Dialogs are those whose method is select.
type frame struct {
	Type, ID, Method, Title, Error string
	Message                        any
	Options                        []string
}

// A call is a tool and its arguments.
type call struct {
	Tool  string `json:"toolName"`
	Input object `json:"input"`
}

func write(path, content string) call { return call{"write", object{"path": path, "content": content}} }

func bash(command string) call { return call{"bash", object{"command": command}} }

// An outcome is what the model and the user saw of a call.
type outcome struct {
	result  string
	dialogs []frame
}

// An answer is the start of a dialog's option, or dismiss.
const (
	once       = "Allow once"
	forSession = "Allow for this session"
	deny       = "Deny"
	dismiss    = "(escape)"
)

// startPrint starts omp without a UI.
func (u *user) startPrint(args ...string) *session {
	u.Helper()
	s := u.launch(append(args, "-p", "go"), nil)
	s.nextTurn(nil)
	return s
}

// startRPC starts omp with a UI, whose dialogs the test answers.
func (u *user) startRPC(args ...string) *session {
	u.Helper()
	s := u.launch(append(args, "--mode", "rpc"), (*exec.Cmd).StdinPipe)
	s.prompt("go")
	s.nextTurn(nil)
	return s
}

func (u *user) launch(args []string, pipe func(*exec.Cmd) (io.WriteCloser, error)) *session {
	u.Helper()
	s := &session{user: u, turns: make(chan *turn), frames: make(chan frame)}
	url := u.serveModel(s.turns)
	u.configure(url)
	words := slices.Concat(u.starter, []string{bun, "--no-install", modules + ompScript,
		"--model", "test/scripted", "--config", u.path("~/settings.yml"), "--no-title"}, args)
	cmd := u.command(words[0], words[1:]...)
	// As the proxy, the model's server hears of any request that would leave the machine, and fails the test.
	cmd.Env = append(cmd.Env, "OMP_SKIP_SETUP=1", "AWS_EC2_METADATA_DISABLED=true", "HTTP_PROXY="+url, "HTTPS_PROXY="+url)
	stdout, err := cmd.StdoutPipe()
	if u.must(err); pipe != nil {
		s.stdin, err = pipe(cmd)
		u.must(err)
	}
	s.omp, cmd.Stderr = cmd, io.MultiWriter(&s.errors, u.Output())
	u.start(cmd)
	go s.readFrames(stdout)
	return s
}

// start runs a command until the test ends.
func (u *user) start(cmd *exec.Cmd) {
	u.Helper()
	if cmd.Stderr == nil {
		cmd.Stderr = u.Output()
	}
	u.must(cmd.Start())
	u.Cleanup(func() { _ = cmd.Wait() }) // the end of the test's context has killed it
}

func (u *user) configure(url string) {
	u.Helper()
	models := u.encode(object{"providers": object{"test": object{
		"baseUrl": url + "/v1", "api": "openai-completions", "auth": "none",
		"models": []object{{"id": "scripted", "contextWindow": 1_000_000, "maxTokens": 4096}},
	}}})
	u.write(u.agentDir+"/models.yml", models)
	settings := object{
		"disabledProviders":               providers,
		"startup.checkUpdate":             false,
		"marketplace.autoUpdate":          "off",
		"dev.autoqa":                      false,
		"power.sleepPrevention":           "off",
		"model.toolCallLoopGuard.enabled": false,
		"async.enabled":                   false, // so that a subagent's turns come in order with its parent's
	}
	maps.Copy(settings, u.settings)
	u.write("~/settings.yml", u.encode(nest(settings)))
}

// nest turns {"a.b": 1} into {"a": {"b": 1}}.
func nest(flat object) object {
	root := object{}
	for name, value := range flat {
		at, keys := root, strings.Split(name, ".")
		for _, key := range keys[:len(keys)-1] {
			if at[key] == nil {
				at[key] = object{}
			}
			at = at[key].(object)
		}
		at[keys[len(keys)-1]] = value
	}
	return root
}

func (s *session) readFrames(stdout io.Reader) {
	defer close(s.frames)
	for lines := json.NewDecoder(stdout); ; {
		var f frame
		if lines.Decode(&f) != nil {
			return
		}
		select {
		case s.frames <- f:
		case <-s.Context().Done():
			return
		}
	}
}

func (s *session) send(message object) {
	s.Helper()
	_, err := fmt.Fprintln(s.stdin, s.encode(message))
	s.must(err)
}

// prompt types a line as the user.
func (s *session) prompt(text string) {
	s.Helper()
	s.send(object{"type": "prompt", "message": text})
}

// do makes a call as the model, and fails unless it opens one dialog for each answer.
func (s *session) do(c call, answers ...string) outcome {
	s.Helper()
	s.calls++
	id := fmt.Sprint("call_", s.calls)
	s.turn.reply <- s.toolCall(id, c)
	dialogs := s.nextTurn(answers)
	result := s.turn.resultOf(id)
	s.Logf("%s %v: %s", c.Tool, c.Input, result)
	if len(dialogs) < len(answers) {
		s.Fatalf("%d dialogs opened, want %d", len(dialogs), len(answers))
	}
	return outcome{result, dialogs}
}

func (s *session) toolCall(id string, c call) object {
	return object{"tool_calls": []object{{
		"index": 0, "id": id, "type": "function", "function": object{"name": c.Tool, "arguments": s.encode(c.Input)},
	}}}
}

// finish lets omp end by itself, and returns its standard error.
func (s *session) finish() string {
	s.Helper()
	if s.turn.reply <- (object{"content": "done"}); s.stdin != nil {
		s.must(s.stdin.Close())
	}
	for range s.frames {
	}
	s.must(s.omp.Wait())
	return s.errors.String()
}

// nextTurn waits until omp turns to the model again. Dialogs are answered once all are open, and
// the last first, so that overlapping calls end in another order than they began.
func (s *session) nextTurn(answers []string) (dialogs []frame) {
	s.Helper()
	for s.turn = nil; s.turn == nil; {
		f := s.receive()
		if f.Method == "input" {
			s.send(object{"type": "extension_ui_response", "id": f.ID, "value": s.words})
		}
		if f.Method != "select" {
			continue
		}
		if dialogs = append(dialogs, f); len(dialogs) > len(answers) {
			s.Fatalf("a dialog too many:\n%s", f.Title)
		}
		if len(dialogs) == len(answers) {
			time.Sleep(s.pause)
			for i, dialog := range slices.Backward(dialogs) {
				s.answer(dialog, answers[i])
			}
		}
	}
	return dialogs
}

// receive waits for a frame, or for a turn, which it keeps.
func (s *session) receive() (f frame) {
	s.Helper()
	select {
	case s.turn = <-s.turns:
	case next, open := <-s.frames:
		if f = next; !open || f.Type == "extension_error" {
			s.Fatalf("omp has stopped or failed: %+v", f)
		} else if f.Method == "notify" {
			s.notices = append(s.notices, fmt.Sprint(f.Message))
		}
	case <-time.After(patience):
		s.Fatalf("omp is silent; its notices: %q", s.notices)
	}
	return f
}

func (s *session) answer(dialog frame, answer string) {
	s.Helper()
	response := object{"type": "extension_ui_response", "id": dialog.ID}
	if i := slices.IndexFunc(dialog.Options, func(option string) bool { return strings.HasPrefix(option, answer) }); i >= 0 {
		response["value"] = dialog.Options[i]
	} else if answer == dismiss {
		response["cancelled"] = true
	} else {
		s.Fatalf("no %q among %q in:\n%s", answer, dialog.Options, dialog.Title)
	}
	s.send(response)
}

// notice waits for the notice that holds a text.
func (s *session) notice(part string) string {
	s.Helper()
	for {
		if i := slices.IndexFunc(s.notices, func(text string) bool { return strings.Contains(text, part) }); i >= 0 {
			return s.notices[i]
		}
		s.receive()
	}
}
