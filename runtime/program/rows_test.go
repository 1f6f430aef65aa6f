package program

import (
	"slices"
	"strings"
	"testing"
)

var roleNames = []struct {
	role Role
	name string
}{
	{Read, "read"}, {Write, "write"}, {Append, "append"}, {Edit, "edit"}, {Delete, "delete"},
	{Move, "move"}, {Into, "into"}, {MakeDir, "mkdir"}, {Link, "link"}, {Runs, "runs"}, {Dir | Base, "in"},
	{Command | Exec | Joined, "command"}, {Script, "script"}, {Code, "code"}, {Variable, "sets"},
}

func parse(line string) Use {
	words := strings.Fields(line)
	return Parse(words[0], words)
}

// effects lists what a command line does with each argument that is a file, a directory or something to run.
func effects(line string) string {
	var all []string
	for _, arg := range parse(line).Args {
		var names []string
		for _, r := range roleNames {
			if arg.Role.Is(r.role) {
				names = append(names, r.name)
			}
		}
		text := arg.Text
		if arg.Role.Is(Command | Exec | Joined) {
			text = strings.Join(strings.Fields(line)[arg.Word:arg.End], "_")
		}
		if names != nil {
			all = append(all, strings.Join(names, "+")+":"+text)
		}
	}
	return strings.Join(all, " ")
}

// rows hold the parser to the roles that it gives the arguments of common programs.
var rows = [][2]string{
	{"rm -rf a -- -b", "delete:a delete:-b"},
	{"rimraf a", "delete:a"},
	{"unlink a", "delete:a"},
	{"shred -n 3 a", "write+delete:a"},
	{"cp -r a b c", "read:a read:b into:c"},
	{"cp -t c a b", "into:c read:a read:b"},
	{"cp --target=c a", "into:c read:a"},
	{"mv a b", "move:a into:b"},
	{"ln -sf a b", "read+link:a into:b"},
	{"ln a b", "read+edit:a into:b"},
	{"install -m 755 a b", "read:a into:b"},
	{"install -d a b", "mkdir:a mkdir:b"},
	{"ditto a b", "read:a into:b"},
	{"mkdir -pm 700 a", "mkdir:a"},
	{"mkfifo a", "write:a"},
	{"touch -d yesterday a", "append:a"},
	{"truncate -s 0 a", "write:a"},
	{"fallocate -l 1M a", "write:a"},
	{"tee a -a b", "append:a append:b"},
	{"sponge a", "write:a"},
	{"dd if=a bs=1 of=b", "read:a write:b"},
	{"chmod -R 755 a", "edit:a"},
	{"chmod -x a", "edit:a"},
	{"chown me:us a", "edit:a"},
	{"chattr a", "edit:a"},
	{"setfacl -m u:me:r a", "edit:a"},
	{"rename s/x/y/ a", "move:a"},
	{"split -l 5 a b", "read:a write:b"},
	{"tree -L 2 -o a b", "write:a"},
	{"ls -l a", ""},
	{"find a -name x -delete", "delete:a"},
	{"find -exec rm {} ; -fprint b", "command:rm_{} write:b"},
	{"find -exec", ""},
	{"fd x -X rm", "command:rm"},

	{"tar czf a b", "write:a read:b"},
	{"tar -cf a -C d b", "write:a in:d read:b"},
	{"tar -xzf a -C d", "read:a into:d"},
	{"tar xf a", "read:a into:."},
	{"zip -r a b", "write:a read:b"},
	{"unzip a -d b", "read:a into:b"},
	{"unzip -l a", "read:a"},
	{"zipinfo a", "read:a"},
	{"7z x a -ob", "read:a into:b"},
	{"gzip a", "read+edit:a"},
	{"gzip -dc a", "read:a"},
	{"zstd a -o b", "read:a write:b"},
	{"zcat a", "read:a"},

	{"cat -n a b", "read:a read:b"},
	{"strings a", "read:a"},
	{"wc -l a", "read:a"},
	{"shasum -a 256 a", "read:a"},
	{"tac -s , a", "read:a"},
	{"head -n 3 a", "read:a"},
	{"tail -5 a", "read:a"},
	{"less -p x a", "read:a"},
	{"bat -l go a", "read:a"},
	{"file a", "read:a"},
	{"nl -b a b", "read:b"},
	{"cut -d , -f 1 a", "read:a"},
	{"paste -sd , a", "read:a"},
	{"join -t , a b", "read:a read:b"},
	{"fold -w 9 a", "read:a"},
	{"column -s , -t a", "read:a"},
	{"od -t x1 a", "read:a"},
	{"hexdump -n 9 a", "read:a"},
	{"xxd -r a b", "read:a write:b"},
	{"base64 -i a -o b", "read:a write:b"},
	{"iconv -f x -t y a -o b", "read:a write:b"},
	{"dos2unix a", "edit:a"},
	{"sort -k 2 -o b a", "write:b read:a"},
	{"shuf -e a b", ""},
	{"uniq -c a b", "read:a write:b"},
	{"comm -12 a b", "read:a read:b"},
	{"cmp a b 5", "read:a read:b"},
	{"diff -U 3 a b", "read:a read:b"},
	{"patch -p1 -i a b", "read:a edit:b"},
	{"grep -A 2 x a", "read:a"},
	{"grep -e x a -f b", "read:a read:b"},
	{"grep -rn x", "read:."},
	{"rg -g *.go --pre p x a", "script:p read:a"},
	{"ag -G x y a", "read:a"},
	{"sed -n p a", "code:p read:a"},
	{"sed -i.bak -e p a", "code:p read+edit:a"},
	{"sed -i .bak p a", "code:p read+edit:a"},
	{"sed -Ei p a", "code:p read+edit:a"},
	{"sd x y a", "read+edit:a"},
	{"awk -F : -v x=1 p a", "code:p read:a"},
	{"gawk -i inplace p a", "code:p read+edit:a"},
	{"jq --arg k v --rawfile n a . b", "read:a code:. read:b"},
	{"yq -i a", "read+edit:a"},
	{"xmllint --xpath x a", "read:a"},
	{"pdftotext a b", "read:a write:b"},
	{"vim a", "read+edit:a"},
	{"openssl rsa -in a -out b", "read:a write:b"},
	{"gpg -o b -d a", "write:b read:a"},
	{"sqlite3 a q", "read:a code:q"},

	{"curl -sSLo a -d @b -T c u", "write:a read:@b read:c"},
	{"curl -O u", "into:."},
	{"wget -qO a u", "write:a"},
	{"wget -P a u", "into:a"},
	{"xh -o a", "write:a"},
	{"ssh -p 22 host rm -r a", "command:rm_-r_a"},
	{"scp -P 22 a host:b", "read:a into:host:b"},
	{"sftp -b a host", "read:a"},
	{"rsync -a --exclude x --delete a b", "read:a delete+into:b"},
	{"ssh-keygen -t rsa -f a", "write:a"},
	{"nc -e sh host 1", "script:sh"},

	{"git -C d -c k=v add a", "in:d read:a"},
	{"git commit -m a -F b", "read:b"},
	{"git rm --cached a", ""},
	{"git mv a b", "move:a into:b"},
	{"git restore -s HEAD a", "edit:a"},
	{"git rebase -x s main", "script:s"},
	{"git worktree add -b x a main", "write:a"},
	{"gh -R o/r pr create --body-file a", "read:a"},

	{"timeout -s KILL 9 ls -l", "command:ls_-l"},
	{"nice -n 5 ls", "command:ls"},
	{"time -o a ls", "write:a command:ls"},
	{"stdbuf -oL ls", "command:ls"},
	{"ionice -c 3 ls", "command:ls"},
	{"env -u X -C d A=1 ls", "in:d command:A=1_ls"},
	{"env - ls", "command:ls"},
	{"command ls", "command:ls"},
	{"command -v ls", ""},
	{"builtin cd", "command:cd"},
	{"exec -a x ls", "command:ls"},
	{"nohup ls", "command:ls"},
	{"caffeinate -t 5 ls", "command:ls"},
	{"taskset 1 ls", "command:ls"},
	{"flock a ls", "append:a command:ls"},
	{"chroot d ls", "command:ls"},
	{"unshare -n ls", "command:ls"},
	{"strace -o a ls", "write:a command:ls"},
	{"xvfb-run -a ls", "command:ls"},
	{"sshpass -f a ssh h", "read:a command:ssh_h"},
	{"sudo -u me -E ls -l", "command:ls_-l"},
	{"sudoedit a", "read+edit:a"},
	{"su me -c s", "script:s"},
	{"script -c s a", "script:s write:a"},
	{"xargs -0 -n 1 -I {} rm {}", "command:rm_{}"},
	{"parallel -j 2 rm", "command:rm"},
	{"watch -n 1 ls -l", "command:ls_-l"},
	{"entr -r ls", "command:ls"},
	{"hyperfine -w 2 s", "script:s"},
	{"cross-env A=1 ls", "command:A=1_ls"},
	{"dotenv -e f ls", "command:ls"},
	{"direnv exec d ls", "command:ls"},
	{"nix-shell --run s", "script:s"},
	{"nix develop -c ls -l", "command:ls_-l"},
	{"tmux new -d -s x ls", "command:ls"},
	{"man -P s ls", "script:s"},

	{"bash -euo pipefail -c s a", "script:s"},
	{"bash +o posix -c s", "script:s"},
	{"sh a -c b", "read+runs:a"},
	{"eval ls a", "command:ls_a"},
	{". a b", "read+runs:a"},
	{"trap s EXIT", "script:s"},
	{"read -r -p x a", "sets:a"},
	{"mapfile -t a", "sets:a"},
	{"getopts x a", "sets:a"},
	{"printf -v a x", "sets:a"},
	{"wait -p a", "sets:a"},
	{"unset a", "sets:a"},
	{"python3.12 -u a -c b", "read+runs:a"},
	{"python -m pip install", "command:pip_install"},
	{"node -r a -e c", "runs:a code:c"},
	{"perl -pi -e c a", "code:c read+edit:a"},
	{"ruby -i -pe c a", "code:c read+edit:a"},
	{"php -r c", "code:c"},
	{"lua a", "read+runs:a"},
	{"pwsh -Command c", "code:c"},
	{"deno run -A a", "read+runs:a"},

	{"go -C d build -o a .", "in:d write:a"},
	{"gofmt -l -w a", "read+edit:a"},
	{"prettier --check a", "read:a"},
	{"gcc x.c -o a", "write:a"},
	{"cargo -C d build", "in:d"},
	{"rustup run nightly ls", "command:ls"},
	{"java -jar a", "read+runs:a"},
	{"venv a", "mkdir:a"},
	{"json.tool a", "read:a"},
	{"make -C d -f a all", "in:d read+runs:a"},
	{"cmake -B a", "mkdir:a"},
	{"mise exec node@20 -- ls -l", "command:ls_-l"},
	{"pyenv exec ls", "command:ls"},
	{"npx -y tsc -p x", "command:tsc_-p_x"},
	{"npm --prefix d exec ls", "in:d command:ls"},
	{"pnpm dlx ls", "command:ls"},
	{"yarn --cwd d exec ls", "in:d command:ls"},
	{"bun -e c", "code:c"},
	{"pip install -r a", "read:a"},
	{"uv run --with x ls", "command:ls"},
	{"uvx --from x ls", "command:ls"},
	{"poetry run ls", "command:ls"},
	{"conda run -n x ls", "command:ls"},

	{"docker run --rm -v a:b image rm c", "command:rm_c"},
	{"docker-compose -f x exec web ls", "command:ls"},
	{"kubectl -n x exec pod -- ls a", "command:ls_a"},
	{"helm template --post-renderer s x", "script:s"},
	{"terraform -chdir=d plan", "in:d"},
	{"aws --profile p s3 cp a s3://b", "read:a into:s3://b"},
	{"gsutil cp a gs://b", "read:a into:gs://b"},
	{"toolgate compile --out a", "write:a"},
}

func TestPrograms(t *testing.T) {
	for _, row := range rows {
		if got := effects(row[0]); got != row[1] {
			t.Errorf("%s: got %q, want %q", row[0], got, row[1])
		}
	}
}

// acts reports whether an entry, or one below it, changes a file or runs a command.
func acts(p Program) bool {
	const shown = Changes | Command | Exec | Joined | Script
	return slices.ContainsFunc(p.Operands, func(r Role) bool { return r.Is(shown) }) ||
		slices.ContainsFunc(p.Options, func(o Option) bool { return o.Role.Is(shown) }) ||
		slices.ContainsFunc(slices.Concat(p.Modes, p.Subcommands()), acts)
}

func hasExample(p Program) bool {
	return p.Example != "" || slices.ContainsFunc(slices.Concat(p.Modes, p.Subcommands()), hasExample)
}

// A new entry needs only its own Example, which package effect runs.
// One with a Language is tested by that language's reader.
func TestEveryEntryThatActsIsTested(t *testing.T) {
	hasRow := map[string]bool{}
	for _, row := range rows {
		hasRow[Find(strings.Fields(row[0])[0]).Name] = true
	}
	for e := range All {
		if acts(*e) && !hasExample(*e) && !hasRow[e.Name] && e.Language == 0 {
			t.Errorf("%s changes files or runs commands, and has no Example", e.Name)
		}
	}
}
