// A stand-in for omp that prints, in nanoseconds, what an extension's tool_call handler costs.
//
//   first  from importing the extension to its first verdict
//   hot    the mean of calls made one after another
//   paced  the mean of calls 10 ms apart, as a model makes them, so that caches go cold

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

function decide({ tool, input }: Call): unknown {
  return handlers.get("tool_call")?.({ type: "tool_call", toolName: tool, toolCallId: "call", input }, ctx);
}

async function mean(count: number, pause: number): Promise<number> {
  let sum = 0;
  for (let i = 0; i < count; i++) {
    if (pause) await Bun.sleep(pause);
    // A prime stride spreads a short run over the whole file.
    const call = calls[(pause ? i * 7919 : i) % calls.length] as Call;
    sum += await timed(() => decide(call));
  }
  return sum / count;
}

const first = await timed(async () => {
  const load: (host: object) => unknown = (await import(entry)).default;
  await load({ on: handlers.set.bind(handlers), registerCommand: nothing, setLabel: nothing });
  await handlers.get("session_start")?.({ type: "session_start" }, ctx);
  await decide({ tool: "bash", input: { command: "git status" } });
});
if (mode === "first") {
  console.log(Math.round(first));
} else {
  if (mode === "paced") await mean(Math.min(calls.length, 2000), 0);
  console.log(Math.round(mode === "hot" ? await mean(Math.max(calls.length, 20), 0) : await mean(150, 10)));
}
process.exit(0);

export {};
