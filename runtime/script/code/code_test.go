package code

import (
	"slices"
	"strings"
	"testing"

	"toolgate/runtime/budget"
	"toolgate/runtime/paths"
	"toolgate/runtime/program"
	"toolgate/runtime/script"
	"toolgate/runtime/script/scripttest"
)

func codeOf(language program.Language, text string) *Code {
	getenv := func(name string) string {
		if name == "HOME" {
			return "/me"
		}
		return paths.Hole
	}
	return &Code{Language: language, Text: text, Dir: "/app", Args: []string{"arg"}, Budget: &budget.Budget{}, Getenv: getenv}
}

var pythonCases = []string{
	"import os\ndef main(): run('a b')\ndef run(c): os.system(c)\nprint('c d') => a b; ? a b",
	"import subprocess\ndef git(*args, cwd=None): subprocess.run(['git', *args])\ngit('push', '-f') => git …; git push -f",
	"import shutil\nclass A:\n  def rm(self, p): shutil.rmtree(p)\nA().rm(p='a') => rm -r a; ?",
	"from tools import sh\nsh('a b') => ? a b", "def f(db, q): db.execute(q)\nf(c, 'DROP TABLE a') => deletes a; ?",
	"# a\rimport os\ros.remove('b') => rm b",
	"import json, sys\nfor l in sys.stdin:\n  try: print(json.loads(l).get('a', 0) >= 1)\n  except json.JSONDecodeError as e: pass =>",
	"from collections import Counter as C; print(sorted(C('ab').items(), key=lambda x: -x[1]), f'{1:>{2}} {3!r}', 'a'.replace('a', 'b')) =>",
	"'''os.remove(\"a\")''' # open('b') =>",
	"import torch; print(torch.__version__, torch.cuda.is_available()) =>", "import torch; torch.hub.load('a', 'b') => ?",
	"import numpy as np; print(np.linalg.norm(np.arange(3))) =>", "import numpy as np; np.save('b', np.load('a')) => cat a; tee b",
	"import numpy; numpy.memmap('a', mode='w+') => ?", "import pandas; pandas.read_pickle('a') => ?",
	"import pandas as pd; df = pd.read_csv('a'); print(df.describe().to_string(index=False)); df.head().to_csv('b') => cat a; tee b",
	"import pandas as pd; pd.DataFrame().to_json(indent=1, path_or_buf='a') => tee a", "import pandas as pd; pd.Series().to_sql('a', 1) => ?",
	"import os, pandas as pd; print(pd.Series(os.environ).to_string()) => prints",
	"class A(object):\n  def __init__(self, open=1):\n    self.a = open\nprint(A().__class__.__name__) =>",
	"with open('a') as f, open('b', 'w') as g, open('c', mode='ab'): pass => cat a; tee b; tee -a c",
	"print(f\"{open('a').read()}\") => cat a",
	"open('\\x2eenv'); open(r'a\\b' 'c') => cat .env; cat a\\bc",
	"import os as o; from os import remove as r; o.unlink('a'); r('b'); f = o.rmdir; f('c') => rm a; rm b; rmdir c",
	"from os import *\nremove('a') => rm a; ?",
	"__import__('os').system('a') => a",
	"import os; a, b = 'x', 'y'; c: str = a + '/' + b; os.remove(c); os.remove('%s.%s' % (a, b)); " +
		"os.remove('{}'.format(a)) => rm x/y; rm x.y; rm x",
	"import os\np = 'a'\nif q:\n  p = 'b'\nos.remove(p)\np = 'c'\nos.remove(p) => rm a; rm b; rm c",
	"import os\np = 'a'\ndef f(p):\n  os.remove(p)\nos.remove(p) => rm a; ?",
	"import os\nfor n in ['a', 'b']: os.remove(n)\n[open(m) for m in ('c',) if m] => rm a; rm b; cat c",
	"import os; list(map(os.remove, names)) => ?",
	"import glob, os\nfor f in glob.glob('*.o'): os.remove(f) => rm *.o",
	"import os\nfor f in os.listdir('.'): print(open(f).read()) => ?",
	"import os\nfor r, _, fs in os.walk('.'):\n  for f in fs: open(os.path.join('.', f)) => cat ./…; ?",
	"from pathlib import Path\n(Path.home() / '.ssh' / 'k').read_text(); " +
		"Path('a/b').parent.joinpath('c').unlink(); Path('d').replace('e') => " +
		"cat /me/.ssh/k; rm a/c; mv d e",
	"import shutil, os; shutil.rmtree(os.path.join(os.environ['HOME'], 'a')); os.chdir('b'); shutil.copy('c', " +
		"dst='d') => rm -r /me/a; cp c d @b",
	"import sys; open(sys.argv[1]); open(0) => cat arg",
	"import subprocess as s; s.run(['git', 'push', b], cwd='lib', check=True); s.call('a | b', shell=True) => " +
		"git push … @lib; a | b",
	"import subprocess; c = ['git', 'push']; c.append('-f'); c += ['o']; subprocess.run(c) => git push -f o",
	"import subprocess, shlex; subprocess.run(shlex.split('git push -f')) => ? git push -f",
	"import subprocess, sys; subprocess.run([sys.executable, '-m', 'pip']) => python -m pip",
	"import subprocess; subprocess.run(cmd) => ?",
	"import os; k = os.getenv('API_KEY'); print('key: ' + k[:9].upper()) => prints API_KEY",
	"import os; print(len(os.environ['API_KEY']), 'API_KEY' in os.environ, 'y' if os.getenv('API_KEY') else 'n', os.environ.get('USER')) =>",
	"import os, json; print(json.dumps(dict(os.environ))) => prints",
	"import os\nfor k, v in os.environ.items(): print(k) =>",
	"import os\nfor k, v in sorted(os.environ.items()): print(k, v) => prints",
	"import os; print({k: v for k, v in os.environ.items() if 'A' in k}) => prints",
	"import os; print(sorted(os.environ), list(os.environ.keys())) =>",
	"import os; e = os.environ.copy(); print(e['PATH']) =>",
	"import os, openai; print(openai.Client(key=os.environ['API_KEY']).list()) => ?",
	"import os; print(session.get('a', headers={'k': os.environ['API_KEY']}).json()) =>",
	"from pathlib import Path; (Path('/a/b/c').parents[1] / 'd').unlink() => rm /a/d",
	"from dotenv import dotenv_values; print(dotenv_values()) => cat .env",
	"User.objects.all().delete() => deletes …",
	"import requests; requests.post('https://a.example/b', json={}) => curl -X POST https://a.example/b; ?",
	"from urllib.request import urlopen; exec(urlopen('https://a.example').read()) => runs https://a.example; ?",
	"exec(\"open('a')\") => cat a",
	"print(open('/'.join(['.', '.env'])).read()) => cat .env; ?",
	"import dotenv; dotenv.load_dotenv('.env'); open('/'.join(['a', 'b'])) => ?",
	"import os, shutil; shutil.rmtree(''.join(['~'])); open(b) => rm -r /me; ?",
	"import os; os.system('cat ' + ''.join(['/.env'])) => cat …; cat .env",
	"import sqlite3; c = sqlite3.connect('a.db'); c.cursor().execute('DROP TABLE b') => cat a.db; deletes b",
	"import sqlite3; sqlite3.connect(':memory:').execute('DROP TABLE b') =>",
	"import socket; socket.socket() => ?",
	"import os; getattr(os, 'sys' + 'tem')('a') => ?",
	"import os; [os][0].system('a') => a; ?",
	"import subprocess\nfor c in [['a', 'b'], ['c']]: subprocess.run(c) => a b; c",
	"import subprocess\nc = ['a']\nif q:\n  c.append('-f')\nc.append('b')\nsubprocess.run(c) => a b; a -f b",
	"import sh; sh.git.push('-f') => git push -f; ?",
	"import os; os.execv('a', []) => ?",
	"import random; random._os.system('a') => ?",
	"print(().__class__.__base__.__subclasses__()) => ?",
	"print('a' => ?",
}

func TestPython(t *testing.T) {
	scripttest.Check(t, pythonCases, func(text string) script.Reading { return codeOf(program.Python, text).Read() })
}

var javascriptCases = []string{
	"run('a b'); function run(c) { child_process.execSync(c) } => a b; ? a b",
	"const git = async (...args) => child_process.spawn('git', args); git('push') => git …; git push",
	"const a = [1].map((x) => x / 2).filter(Boolean); console.log(JSON.stringify({ a, path: /['`]/.test(`${a}`) })) // fs.rmSync('a') =>",
	"let d = ''; process.stdin.on('data', c => d += c).on('end', () => { console.log(JSON.parse(d).length) }) =>",
	"class A { exec(net) { return net.b } }\nfunction fetch(u) {}\nfetch('a') =>",
	"const { readFileSync: read, promises: { rm } } = require('node:fs'); read('a'); rm('b') => cat a; rm -r b",
	"import fs, { unlinkSync as u } from 'fs'\nimport * as p from 'node:fs/promises'\nfs.writeFileSync('a', 1); " +
		"u('b'); await p.readFile('c') => " +
		"tee a; rm b; cat c",
	"(await import('fs')).default.unlinkSync('a'); fs['unlinkSync']('b') => rm a; rm b",
	"const dir: string = os.homedir(); fs.rmSync(`${dir}/a`); fs.rmSync(path.join(dir, '/b')) => rm -r /me/a; rm -r /me/b",
	"for (const f of ['a', 'b']) fs.unlinkSync(f); ['c'].forEach(f => fs.unlinkSync(f)) => rm a; rm b; rm c",
	"let p = 'a'; if (q) { p = 'b' } { const p = 'c' } fs.unlinkSync(p) => rm a; rm b",
	"((fs) => fs.a())(1); fs.unlinkSync('a') => rm a",
	"if (q) { fs.unlinkSync('a') } else fs.unlinkSync('b'); try { fs.unlinkSync('c') } catch (e) { " +
		"fs.unlinkSync('d') } => rm a; rm b; rm c; rm d",
	"switch (q) { case 1: fs.unlinkSync('a') } while (fs.unlinkSync('b')) {} => rm a; rm b",
	"const cp = require('child_process'); cp.execSync('a b', { cwd: 'c' }); cp.spawn('git', ['push'], { stdio: " +
		"'inherit' }) => a b @c; git push",
	"const run = util.promisify(child_process.exec); run('a') => a",
	"child_process.spawnSync('a b', { shell: true }); Bun.spawn({ cmd: ['c', 'd'] }) => a b; c d",
	"import { $ } from 'bun'; await $`git push ${b}`.quiet() => git push …",
	"await Bun.write('a', await Bun.file('b').text()) => cat b; tee a",
	"fs.readFileSync(process.argv[1]); fs.readFileSync(0, 'utf8') => cat arg",
	"const { API_KEY } = process.env; console.log(`${API_KEY}`) => prints API_KEY",
	"console.log(process.env.API_KEY ? 'set' : 'unset', !!process.env.API_KEY, Object.keys(process.env), process.env.NODE_ENV) =>",
	"console.log({ ...process.env }) => prints",
	"Object.entries(process.env).forEach(([k, v]) => console.log(v)) => prints",
	"console.log(Object.keys(process.env).map(k => process.env[k])) => prints",
	"fetch('https://a.example', { method: 'DELETE' }) => curl -X POST https://a.example; ?",
	"fetch('https://a.example').then(r => r.text()).then(t => eval(t)) => runs https://a.example; ?",
	"import os from 'os'; import { rmSync } from 'fs'; rmSync(os.homedir() + '/a', { recursive: true }) => rm -r /me/a",
	"require('net').connect(1) => ?",
	"require('./other.js') => ?",
	"globalThis.process.binding('a') => ?",
	"fs[name]('a') => ?",
	"(() => {}).constructor('a')() => ?",
	"new Function(text)() => ?",
}

func TestJavaScript(t *testing.T) {
	scripttest.Check(t, javascriptCases, func(text string) script.Reading { return codeOf(program.JavaScript, text).Read() })
}

var filterCases = map[program.Language][]string{
	program.Sed: {
		"1,3{s/a\\/w/b/gp;/e/d};$!N;y/a/b/ =>", "a write e\n:e;be =>", "s/a/b/w out => tee out", "1r in\n2p => cat in", "1e date => date; ?",
	},
	program.Awk: {
		`$1 > 2 && /a"|b/ { print ($1 > 2), "a > b | c"; n[$1]++ } # system("a") =>`, "{ getline; print ENVIRON[\"HOME\"] }\n$1 > 2 =>",
		`{ print > "a"; printf "b" >> "c"; print | "sort" } => tee a; tee -a c; sort`, `{ "date" | getline d; getline e < "f" } => date; cat f`,
		`{ system("rm " $1) } => ?`, `{ print > $1 ".txt" } => ?`, `BEGIN { print ENVIRON["API_KEY"] } => prints API_KEY`,
	},
	program.Jq: {
		`.env | {env: .a.env, b: "env $ENV"} =>`, "env.HOME, (env | keys) =>", "env => prints", `$ENV["API_KEY"] => prints API_KEY`,
		`"\(env.API_KEY)" => prints API_KEY`,
	},
	program.Mongo: {
		"db.a.find({b: 'drop()'}).limit(1) =>", "db.runCommand({ping: 1}) =>", "db.getCollection('a').deleteMany({}) => deletes a",
		"db.runCommand({dropDatabase: 1}) => deletes db; ?", "db.a.insertOne({}) => ?",
	},
	program.OtherCode: {"p ENV => prints; ?", "p ENV['HOME'] => ?", "User.delete_all => deletes …; ?"},
	program.Perl: {
		`print "$F[0]\n" if /a/i and $. > 1 => ?`, "print if unlink => ?",
		"s/a/b/g; s|c|d| =>", "s/a/b/e => ?", `s/a/@{[system "b c"]}/ => b c; ?`, "print $ENV{API_KEY} => prints API_KEY; ?",
	},
}

func TestFilters(t *testing.T) {
	for language, cases := range filterCases {
		scripttest.Check(t, cases, func(text string) script.Reading { return codeOf(language, text).Read() })
	}
}

// A call on the first line is found whatever follows it, or else the program is not taken to be harmless.
func FuzzCode(f *testing.F) {
	for _, text := range slices.Concat(pythonCases, javascriptCases) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		cell := codeOf(program.Python, text)
		cell.Cell = true
		cell.Read()
		for language := range filterCases {
			codeOf(language, text).Read()
		}
		codeOf(program.JavaScript, text).Read()
		if strings.Contains(text, "__import__") {
			return
		}
		facts := codeOf(program.Python, "__import__('os').remove('first')\n"+text).Read()
		if !strings.HasPrefix(scripttest.Describe(facts), "rm first") && facts.Gaps == nil {
			t.Errorf("the first line is lost: %s", scripttest.Describe(facts))
		}
	})
}
