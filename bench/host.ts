// A stand-in for omp that prints, in nanoseconds, the mean and the median of what an extension adds to a call.
//
//   first  from importing the extension to its first verdict
//   hot    calls made one after another
//   paced  calls 10 ms apart, as a model makes them, so that caches go cold

type Handler = (event: object, ctx: object) => unknown;
type Call = { tool: string; input: object };

const [entry = "", mode, file = ""] = Bun.argv.slice(2);
const calls = (await Bun.file(file).text())
  .trim()
  .split("\n")
  .map((line): Call => JSON.parse(line));

const handlers = new Map<string, Handler>();
const nothing = (): undefined => undefined;
const ctx = {
  cwd: process.cwd(),
  hasUI: true,
  ui: { select: async (): Promise<string> => "Allow once", notify: nothing },
  modelRegistry: { getApiKeyForProvider: async (): Promise<undefined> => undefined },
};

async function timed(work: () => unknown): Promise<number> {
  const start = Bun.nanoseconds();
  await work();
  return Bun.nanoseconds() - start;
}

let lastId = 0;

// A call costs both of its events.
function decide({ tool, input }: Call): unknown {
  const event = { type: "tool_call", toolName: tool, toolCallId: `call${++lastId}`, input };
  const decided = handlers.get("tool_call")?.(event, ctx);
  const after = handlers.get("tool_result");
  if (!after) return decided;
  return Promise.resolve(decided).then(() =>
    after({ ...event, type: "tool_result", content: [], isError: false }, ctx),
  );
}

async function times(count: number, pause: number): Promise<number[]> {
  const all: number[] = [];
  for (let i = 0; i < count; i++) {
    if (pause) await Bun.sleep(pause);
    // A prime stride spreads a short run over the whole file.
    const call = calls[(pause ? i * 7919 : i) % calls.length] as Call;
    all.push(await timed(() => decide(call)));
  }
  return all;
}

function print(all: number[]): void {
  const mean = Math.round(all.reduce((sum, time) => sum + time) / all.length);
  console.log(JSON.stringify({ mean, median: all.sort((a, b) => a - b)[all.length >> 1] }));
}

const first = await timed(async () => {
  const load: (host: object) => unknown = (await import(entry)).default;
  await load({ on: handlers.set.bind(handlers), registerCommand: nothing, setLabel: nothing });
  await handlers.get("session_start")?.({ type: "session_start" }, ctx);
  await decide({ tool: "bash", input: { command: "git status" } });
});
if (mode === "first") {
  print([first]);
} else {
  if (mode === "paced") await times(Math.min(calls.length, 300), 0);
  print(mode === "hot" ? await times(Math.max(calls.length, 20), 0) : await times(150, 10));
}
process.exit(0);

export {};
