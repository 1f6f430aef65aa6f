// A stand-in for omp: host.ts EXTENSION. Each line in is a call, and how many seconds pass after
// it is made. Each line out is the reason for which that call was blocked, or "".

type Handler = (event: object, ctx: object) => Promise<{ reason: string } | undefined>;

const timers: (() => void)[] = [];
Object.assign(globalThis, {
  setInterval(tick: () => void) {
    timers.push(tick);
    return {
      ref() {},
      unref() {
        return this;
      },
    };
  },
  clearInterval() {},
});

// As in omp, this is fatal.
process.on("unhandledRejection", (error) => {
  console.error("unhandled rejection:", error);
  process.exit(1);
});
// A call that is never answered fails its test, and does not hang it.
setTimeout(() => process.exit(1), 60_000);

const handlers = new Map<string, Handler>();
const extension = await import(Bun.argv[2] ?? "");
extension.default({ on: handlers.set.bind(handlers), registerCommand() {} });

for await (const line of console) {
  if (!line) break;
  const { call, seconds }: { call: object; seconds: number } = JSON.parse(line);
  const verdict = handlers.get("tool_call")?.(call, { cwd: process.cwd(), hasUI: false });
  for (let second = 0; second < seconds; second++) for (const tick of timers) tick();
  console.log(JSON.stringify((await verdict)?.reason ?? ""));
}
