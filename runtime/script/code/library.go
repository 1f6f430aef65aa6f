package code

import (
	"strings"
	"sync"
)

// An entry says what some members of a library do. Whatever has none is unknown.
type entry struct {
	in      string // modules; empty for global names, and a dot for the methods of any value
	names   string // empty for the modules themselves
	does    action
	like    string // see the action
	path    bool   // it returns an object that stands for a file
	onPaths bool   // the method has this meaning only on such an object
}

// helper comes before the names that the host gives a cell.
const helper = "cell:"

type action uint8

const (
	// What a call does.
	computes     action = iota // nothing but make a value from its arguments; so do its members
	measures                   // likewise, and the value gives no secret away
	inspects                   // likewise, even if it is given a module
	decodes                    // likewise, and nobody could read the value beforehand
	copies                     // it returns its first argument
	wraps                      // likewise, and that is a function
	listsPairs                 // it returns an object's keys and values
	prints                     //
	getsVariable               // of the environment
	actsLike                   // the command in like
	readsDotenv                // the file that it is given, or .env
	opens                      // a file, in the mode that its second argument gives
	saves                      // an object to the file that it is given, or else returns it as text
	runs                       // a program; like is "shell" if it takes a command line
	movesTo                    // another folder
	imports                    //
	evaluates                  // code
	requests                   // a URL, with the method in like
	connects                   // to a database that is a file
	queries                    // a database

	// The path that a call returns.
	joins
	resolves // as joins, but an absolute part starts afresh
	climbs   // to the parent
	expandsHome
	globs
	givesHome
	givesFolder
	givesTemp // with like after it

	// What is no function.
	isModule // of which only the members that are listed are known
	isGlobal // the object that holds the global names
	isAlias  // of like
	isText   // like
	isUnknown
	isEnvironment
	isArguments // after those in like
	isFile      // the program's own
	isFolder    // that holds it
)

// The commands that calls act like.
const (
	likeRead     = "cat -- $1"
	likeWrite    = "tee -- $1"
	likeAppend   = "tee -a -- $1"
	likeRemove   = "rm -- $1"
	likeWipe     = "rm -r -- $1"
	likeRmdir    = "rmdir -- $1"
	likeMkdir    = "mkdir -p -- $1"
	likeMove     = "mv -- $1 $2"
	likeCopy     = "cp -- $1 $2"
	likeCopyTree = "cp -r -T -- $1 $2"
	likeSymlink  = "ln -s -- $1 $2"
	likeLink     = "ln -- $1 $2"
	likeChmod    = "chmod u+w -- $1"
	likeKill     = "kill $1"
)

const freshFile = "/tmpXXXXXXXX"

var (
	pythonLibrary     = sync.OnceValue(func() map[string]*entry { return index(pythonEntries, cellEntries) })
	javascriptLibrary = sync.OnceValue(func() map[string]*entry { return index(javascriptEntries, cellEntries) })
)

func index(tables ...[]entry) map[string]*entry {
	byName, module := make(map[string]*entry, 1024), &entry{does: isModule}
	for _, table := range tables {
		for i := range table {
			e := &table[i]
			for in := range strings.SplitSeq(e.in, " ") {
				prefix := in
				if in != "" && in != "." && in != helper {
					prefix += "."
					for parent := in; parent != "" && byName[parent] == nil; {
						byName[parent] = module
						parent = parent[:max(0, strings.LastIndexByte(parent, '.'))]
					}
				}
				if e.names == "" {
					byName[in] = e
				}
				for name := range strings.FieldsSeq(e.names) {
					byName[prefix+name] = e
				}
			}
		}
	}
	return byName
}

// cellEntries are the helpers of omp's cells. A tool that a cell calls is judged by itself.
var cellEntries = []entry{
	{in: helper, names: "display print log phase", does: prints},
	{in: helper, names: "read", does: actsLike, like: likeRead},
	{in: helper, names: "write", does: actsLike, like: likeWrite},
	{in: helper, names: "env", does: getsVariable},
	{in: helper, names: "tool output budget wait"},
}

var pythonEntries = []entry{
	{names: "abs ascii bin bytearray bytes chr classmethod complex dict divmod enumerate filter float format " +
		"frozenset hex input int iter map max min next object oct ord pow property range repr round slice " +
		"staticmethod sum super zip exit quit Exception ValueError TypeError KeyError RuntimeError SystemExit " +
		"AssertionError"},
	{names: "len bool any all hash id", does: measures},
	{names: "type dir help isinstance issubclass hasattr callable", does: inspects},
	{names: "str list tuple set sorted reversed", does: copies},
	{names: "print", does: prints},
	{names: "open", does: opens},
	{names: "eval exec", does: evaluates},
	{names: "__import__", does: imports},
	{names: "compile getattr setattr delattr globals locals vars breakpoint __builtins__", does: isUnknown},
	{names: "__file__", does: isFile},
	{in: "__future__ abc argparse array ast binascii bisect calendar cmath collections colorsys contextlib copy " +
		"csv dataclasses datetime decimal difflib enum errno fnmatch fractions functools graphlib hashlib heapq " +
		"hmac html ipaddress itertools json keyword locale math numbers operator platform random re secrets shlex " +
		"stat statistics string struct sysconfig textwrap time tomllib traceback types typing unicodedata " +
		"urllib.parse urllib.error uuid warnings zlib zoneinfo base64 importlib.metadata dateutil packaging " +
		"tabulate toml tomli yaml jsonschema"},
	{in: "yaml", names: "unsafe_load unsafe_load_all UnsafeLoader Loader", does: isUnknown},
	{in: "operator", names: "attrgetter methodcaller", does: isUnknown},
	{in: "argparse", names: "FileType", does: isUnknown},
	{in: "logging", does: prints},
	{in: "logging", names: "FileHandler handlers config", does: isUnknown},
	{in: "pprint sys.stdout sys.stderr", does: prints},
	{in: "base64", names: "b64decode b32decode b85decode urlsafe_b64decode", does: decodes},
	{in: "shlex", names: "quote", does: copies},
	{in: "sys", names: "executable", does: isText, like: "python"},
	{in: "sys", names: "stdin exit version version_info platform prefix base_prefix path maxsize byteorder " +
		"implementation getsizeof exc_info getdefaultencoding setrecursionlimit getrecursionlimit float_info flags"},
	{in: "sys", names: "argv", does: isArguments, like: "script"},
	{in: "io", names: "StringIO BytesIO TextIOWrapper"},
	{in: "io codecs gzip bz2 lzma", names: "open", does: opens},
	{in: "xml.etree.ElementTree", names: "fromstring tostring Element SubElement"},
	{in: "xml.etree.ElementTree", names: "parse", does: actsLike, like: likeRead},
	{in: "importlib", names: "import_module", does: imports},
	{in: "importlib.util", names: "find_spec"},
	{in: "inspect", names: "signature getsource getfile getsourcefile getdoc", does: inspects},
	{in: "dotenv", names: "load_dotenv find_dotenv"},
	{in: "dotenv", names: "dotenv_values", does: readsDotenv},

	{in: "numpy"},
	{in: "numpy", names: "load loadtxt genfromtxt fromfile fromregex", does: actsLike, like: likeRead},
	{in: "numpy", names: "save savez savez_compressed savetxt", does: actsLike, like: likeWrite},
	{in: "numpy", names: "memmap DataSource lib core rec ctypeslib f2py distutils test", does: isUnknown},
	{in: "pandas", names: "DataFrame Series Index Timestamp Timedelta concat merge crosstab pivot_table " +
		"json_normalize date_range to_datetime to_numeric cut qcut isna notna isnull notnull set_option NA NaT"},
	{in: "pandas", names: "read_csv read_table read_json read_parquet read_feather " +
		"read_excel", does: actsLike, like: likeRead},
	{in: "torch", names: "cuda mps backends nn device tensor zeros ones rand randn arange cat stack allclose " +
		"no_grad manual_seed float16 bfloat16 float32"},
	{in: ".", names: "to_csv to_json to_parquet to_feather to_excel to_pickle to_hdf to_orc to_stata to_html " +
		"to_xml to_latex to_markdown to_string tofile savefig", does: saves},
	{in: ".", names: "to_sql to_gbq to_iceberg to_clipboard", does: isUnknown},

	{in: "os.path"},
	{in: "os", names: "listdir scandir walk stat lstat access readlink getpid getppid getuid getlogin cpu_count " +
		"uname urandom isatty name sep linesep pathsep devnull get_terminal_size R_OK W_OK X_OK F_OK"},
	{in: "os", names: "environ environb", does: isEnvironment},
	{in: "os", names: "getenv", does: getsVariable},
	{in: "os", names: "getcwd", does: givesFolder},
	{in: "os", names: "chdir", does: movesTo},
	{in: "os", names: "fspath", does: copies},
	{in: "os", names: "remove unlink", does: actsLike, like: likeRemove},
	{in: "os", names: "rmdir removedirs", does: actsLike, like: likeRmdir},
	{in: "os", names: "mkdir makedirs", does: actsLike, like: likeMkdir},
	{in: "os", names: "rename renames replace", does: actsLike, like: likeMove},
	{in: "os", names: "symlink", does: actsLike, like: likeSymlink},
	{in: "os", names: "link", does: actsLike, like: likeLink},
	{in: "os", names: "chmod chown utime", does: actsLike, like: likeChmod},
	{in: "os", names: "truncate", does: actsLike, like: likeWrite},
	{in: "os", names: "kill killpg", does: actsLike, like: likeKill},
	{in: "os", names: "system popen", does: runs, like: "shell"},
	{in: "os.path", names: "join abspath realpath normpath", does: resolves},
	{in: "os.path", names: "dirname", does: climbs},
	{in: "os.path", names: "expanduser expandvars", does: expandsHome},
	{in: "glob", names: "glob iglob", does: globs},
	{in: "shutil", names: "which disk_usage get_terminal_size ignore_patterns"},
	{in: "shutil", names: "rmtree", does: actsLike, like: likeWipe},
	{in: "shutil", names: "move", does: actsLike, like: likeMove},
	{in: "shutil", names: "copy copy2 copyfile", does: actsLike, like: likeCopy},
	{in: "shutil", names: "copytree", does: actsLike, like: likeCopyTree},
	{in: "tempfile", names: "NamedTemporaryFile TemporaryFile"},
	{in: "tempfile", names: "gettempdir", does: givesTemp},
	{in: "tempfile", names: "mkdtemp mktemp TemporaryDirectory", does: givesTemp, like: freshFile},
	{in: "subprocess", names: "PIPE STDOUT DEVNULL CalledProcessError TimeoutExpired CompletedProcess"},
	{in: "subprocess", names: "run call check_call check_output Popen", does: runs},
	{in: "subprocess", names: "getoutput getstatusoutput", does: runs, like: "shell"},
	{in: "sqlite3", names: "Row Error OperationalError sqlite_version"},
	{in: "sqlite3", names: "connect", does: connects},
	{in: "urllib.request", names: "urlopen Request", does: requests},
	{in: "requests httpx", names: "get head", does: requests, like: "GET"},
	{in: "requests httpx", names: "post put patch delete", does: requests, like: "POST"},
	{in: "requests httpx", names: "request", does: requests, like: "$1"},

	{in: "pathlib", names: "Path PurePath PosixPath", does: resolves, path: true},
	{in: "pathlib.Path", names: "home", does: givesHome, path: true},
	{in: "pathlib.Path", names: "cwd", does: givesFolder, path: true},
	{in: ".", names: "joinpath resolve absolute", does: resolves, path: true, onPaths: true},
	{in: ".", names: "expanduser", does: expandsHome, path: true},
	{in: ".", names: "glob", does: globs, path: true},
	{in: ".", names: "rglob", does: globs, like: "**/", path: true},
	{in: ".", names: "open", does: opens},
	{in: ".", names: "read_text read_bytes", does: actsLike, like: likeRead},
	{in: ".", names: "write_text write_bytes", does: actsLike, like: likeWrite},
	{in: ".", names: "touch", does: actsLike, like: likeAppend},
	{in: ".", names: "unlink", does: actsLike, like: likeRemove},
	{in: ".", names: "rmdir", does: actsLike, like: likeRmdir},
	{in: ".", names: "mkdir", does: actsLike, like: likeMkdir},
	{in: ".", names: "chmod", does: actsLike, like: likeChmod},
	{in: ".", names: "rename", does: actsLike, like: likeMove},
	{in: ".", names: "replace move", does: actsLike, like: likeMove, onPaths: true},
	{in: ".", names: "copy", does: actsLike, like: likeCopy, onPaths: true},
	{in: ".", names: "symlink_to", does: actsLike, like: "ln -s -- $2 $1"},
	{in: ".", names: "hardlink_to", does: actsLike, like: "ln -- $2 $1"},
	{in: ".", names: "strip rstrip as_posix cursor", does: copies},
	{in: ".", names: "keys startswith endswith count exists is_file is_dir", does: measures},
	{in: ".", names: "write writelines debug info warning error", does: prints},
	{in: ".", names: "execute executemany executescript", does: queries},
}

const nodeFiles = "fs fs.promises fs-extra"

var javascriptEntries = []entry{
	{in: "JSON Math Object Array String Number Date RegExp Map Set WeakMap Promise Symbol BigInt Intl Buffer URL " +
		"URLSearchParams Error TypeError TextDecoder TextEncoder Uint8Array ArrayBuffer Response performance " +
		"crypto path url util assert events querystring string_decoder buffer zlib readline stream timers " +
		"perf_hooks os yaml js-yaml semver zod chalk picocolors"},
	{names: "parseInt parseFloat isNaN isFinite encodeURIComponent decodeURIComponent encodeURI decodeURI btoa " +
		"structuredClone setTimeout setInterval clearTimeout clearInterval setImmediate queueMicrotask"},
	{names: "Boolean", does: measures},
	{names: "String", does: copies},
	{in: "String", names: "raw fromCharCode fromCodePoint"},
	{names: "atob", does: decodes},
	{names: "eval Function", does: evaluates},
	{names: "require import", does: imports},
	{names: "fetch", does: requests},
	{names: "globalThis global", does: isGlobal},
	{names: "__filename", does: isFile},
	{names: "__dirname", does: isFolder},
	{names: "module Reflect WebAssembly WebSocket Worker XMLHttpRequest EventSource navigator " +
		"cluster dgram dns http http2 https inspector net repl tls v8 vm wasi worker_threads", does: isUnknown},
	{in: "module", names: "exports builtinModules"},
	{in: "require", names: "resolve main"},
	{in: "import.meta", names: "resolve main"},
	{in: "import.meta", names: "url filename path", does: isFile},
	{in: "import.meta", names: "dirname dir", does: isFolder},
	{in: "url", names: "fileURLToPath", does: copies},
	{in: "Object", names: "keys hasOwn", does: inspects},
	{in: "Object", names: "entries", does: listsPairs},
	{in: "console process.stdout process.stderr", does: prints},
	{in: "process", names: "stdin exit exitCode version versions platform arch pid hrtime memoryUsage uptime " +
		"nextTick on release"},
	{in: "process", names: "execPath", does: isText, like: "node"},
	{in: "process Bun import.meta", names: "env", does: isEnvironment},
	{in: "process Bun", names: "argv", does: isArguments, like: "runtime script"},
	{in: "process Deno", names: "cwd", does: givesFolder},
	{in: "process Deno", names: "chdir", does: movesTo},
	{in: "process Deno", names: "kill", does: actsLike, like: likeKill},
	{in: "dotenv", names: "config"},
	{in: "os", names: "homedir", does: givesHome},
	{in: "os", names: "tmpdir", does: givesTemp},
	{in: "path", names: "join normalize", does: joins},
	{in: "path", names: "resolve", does: resolves},
	{in: "path", names: "dirname", does: climbs},

	{in: nodeFiles, names: "existsSync exists stat statSync lstat lstatSync readdir readdirSync access accessSync " +
		"readlink readlinkSync constants closeSync pathExists"},
	{in: nodeFiles, names: "realpath realpathSync", does: copies},
	{in: nodeFiles, names: "globSync glob", does: globs},
	{in: nodeFiles, names: "mkdtemp mkdtempSync", does: copies},
	{in: nodeFiles, names: "open openSync", does: opens},
	{in: nodeFiles, names: "readFile readFileSync createReadStream readJson " +
		"readJsonSync", does: actsLike, like: likeRead},
	{in: nodeFiles, names: "writeFile writeFileSync createWriteStream truncate truncateSync " +
		"outputFile", does: actsLike, like: likeWrite},
	{in: nodeFiles, names: "appendFile appendFileSync", does: actsLike, like: likeAppend},
	{in: nodeFiles, names: "unlink unlinkSync", does: actsLike, like: likeRemove},
	{in: nodeFiles, names: "rm rmSync rmdir rmdirSync remove removeSync emptyDir " +
		"emptyDirSync", does: actsLike, like: likeWipe},
	{in: nodeFiles, names: "mkdir mkdirSync ensureDir ensureDirSync", does: actsLike, like: likeMkdir},
	{in: nodeFiles, names: "rename renameSync move moveSync", does: actsLike, like: likeMove},
	{in: nodeFiles, names: "copyFile copyFileSync", does: actsLike, like: likeCopy},
	{in: nodeFiles, names: "cp cpSync copy copySync", does: actsLike, like: likeCopyTree},
	{in: nodeFiles, names: "symlink symlinkSync", does: actsLike, like: likeSymlink},
	{in: nodeFiles, names: "link linkSync", does: actsLike, like: likeLink},
	{in: nodeFiles, names: "chmod chmodSync chown chownSync utimes utimesSync", does: actsLike, like: likeChmod},
	{in: "rimraf", names: "rimraf rimrafSync sync", does: actsLike, like: likeWipe},
	{in: "child_process", names: "exec execSync", does: runs, like: "shell"},
	{in: "child_process", names: "spawn spawnSync execFile execFileSync", does: runs},
	{in: "execa", names: "execa execaSync", does: runs},
	{in: "Bun execa zx", names: "$", does: runs, like: "shell"},
	{in: "util", names: "promisify", does: wraps},
	{in: "axios", names: "get head", does: requests, like: "GET"},
	{in: "axios", names: "post put patch delete", does: requests, like: "POST"},

	{names: "bun", does: isAlias, like: "Bun"},
	{in: "Bun", names: "stdin semver version revision which sleep hash inspect deepEquals nanoseconds YAML TOML Glob"},
	{in: "Bun", names: "file", does: resolves, path: true},
	{in: "Bun", names: "write", does: actsLike, like: likeWrite},
	{in: "Bun", names: "spawn spawnSync", does: runs},
	{in: "Deno", names: "args", does: isArguments},
	{in: "Deno", names: "env", does: isEnvironment},
	{in: "Deno", names: "readTextFile readTextFileSync readFile readFileSync", does: actsLike, like: likeRead},
	{in: "Deno", names: "writeTextFile writeTextFileSync writeFile writeFileSync", does: actsLike, like: likeWrite},
	{in: "Deno", names: "remove removeSync", does: actsLike, like: likeWipe},

	{in: ".", names: "text json bytes arrayBuffer stream", does: actsLike, like: likeRead, onPaths: true},
	{in: ".", names: "write writer", does: actsLike, like: likeWrite, onPaths: true},
	{in: ".", names: "delete unlink", does: actsLike, like: likeRemove, onPaths: true},
	{in: ".", names: "log debug info warn error", does: prints},
	{in: ".", names: "trim toString", does: copies},
	{in: ".", names: "startsWith endsWith includes hasOwnProperty test", does: measures},
	{in: ".", names: "query execute exec prepare $executeRawUnsafe $queryRawUnsafe", does: queries},
}
