import { confine } from "./confine.ts";
import { type Answer, type Call, type Command, converse, type Dialog, ignore, type Level, type Reply } from "./pipe.ts";

const HOST = "omp";

// The parts of omp's extension API that are used. pi's has the same shape.
type Cancel = { signal?: AbortSignal };
type UI = {
  select(title: string, options: string[], cancel?: Cancel): Promise<string | undefined>;
  input(title: string, placeholder?: string, cancel?: Cancel): Promise<string | undefined>;
  notify(text: string, level: Level): void;
};
type Context = {
  cwd: string;
  hasUI: boolean;
  mode?: string;
  ui: UI;
  agent?: { name?: string }; // from omp 18.3.2
  sessionManager?: {
    getSessionId(): string;
    getSessionFile(): string | undefined;
    getAdditionalDirectories?(): string[];
  };
  modelRegistry: { getApiKeyForProvider(provider: string): Promise<string | undefined> };
};
type ToolCall = { toolName: string; toolCallId: string; input: unknown };
type Content = { type: string; text?: string }[];
type ToolResult = { toolCallId: string; content: Content; isError: boolean };
type Block = { block: true; reason: string };
type Omp = {
  on(event: "tool_call", handler: (event: ToolCall, ctx: Context) => Promise<Block | undefined>): void;
  on(
    event: "tool_result",
    handler: (event: ToolResult, ctx: Context) => Promise<{ content: Content } | undefined> | undefined,
  ): void;
  on(
    event: "session_start" | "session_switch" | "session_shutdown",
    handler: (event: unknown, ctx: Context) => unknown,
  ): void;
  registerCommand(
    name: string,
    command: { description: string; handler(args: string, ctx: Context): Promise<void> },
  ): void;
};

// Subagents run in the process of the main session, each with an instance of the extension and without a UI.
type Main = { omp: Omp; ctx: Context; session: string | undefined; queue: Promise<void> };
const MAIN = Symbol.for("toolgate.omp.main");
const mains = globalThis as { [MAIN]?: Main };

// The main session is the one that has a UI, or else the first.
function mainOf(omp: Omp, ctx: Context): Main {
  if (!mains[MAIN] || (ctx.hasUI && mains[MAIN].omp !== omp)) {
    mains[MAIN] = { omp, ctx, session: ctx.sessionManager?.getSessionId(), queue: Promise.resolve() };
  }
  return mains[MAIN];
}

async function talk(omp: Omp, ctx: Context, what: Call | Command): Promise<Reply> {
  const main = mainOf(omp, ctx);
  const isMain = main.omp === omp;
  const shown = isMain ? ctx : main.ctx;
  let endTurn = ignore;
  const reply = await converse(
    {
      host: HOST,
      cwd: ctx.cwd,
      ui: shown.hasUI,
      session: main.session,
      subagent: isMain ? undefined : nameOf(ctx),
      dirs: shown.sessionManager?.getAdditionalDirectories?.(),
      ...what,
    },
    {
      notify: (text, level) => shown.ui.notify(text, level),
      storedKey: () => ctx.modelRegistry.getApiKeyForProvider("typesafe"),
      choose: (dialog) =>
        isMain ? choose(dialog, ctx) : offTheClock(ctx.ui, (cancel) => choose(dialog, shown, cancel)),
      awaitTurn() {
        const earlier = main.queue;
        const turn = new Promise<void>((resolve) => {
          endTurn = resolve;
        });
        main.queue = earlier.then(() => turn);
        return offTheClock(ctx.ui, () => earlier);
      },
    },
  );
  endTurn();
  return reply;
}

// A subagent's transcript is named for its task.
function nameOf(ctx: Context): string {
  const file = ctx.sessionManager?.getSessionFile();
  return file?.slice(file.lastIndexOf("/") + 1).replace(/\.jsonl$/, "") || ctx.agent?.name || "unnamed";
}

// omp gives a handler 30 s, and stops that clock only while a dialog of the handler's own `ui` is open.
// A subagent's closes at once. So for the length of one synchronous call, `wait` stands in for it.
function offTheClock<T>(ui: UI, wait: (cancel?: Cancel) => Promise<T>): Promise<T> {
  const own = Object.getOwnPropertyDescriptor(ui, "select");
  if (!own?.configurable) return wait();
  Object.defineProperty(ui, "select", { ...own, value: (_: string, __: string[], cancel?: Cancel) => wait(cancel) });
  try {
    return ui.select("", []) as Promise<T>;
  } finally {
    Object.defineProperty(ui, "select", own);
  }
}

async function choose({ title, choices }: Dialog, ctx: Context, cancel?: Cancel): Promise<Answer> {
  // The terminal reads a label as Markdown, which would eat the stars and backslashes of a command.
  const verbatim = (code: string): string => (ctx.mode === "tui" ? `\`${code.replaceAll("`", "\\x60")}\`` : code);
  const labels = choices.map(({ label, code, rows }) => {
    const parts = (ctx.mode === "tui" && rows) || (code ? [code] : []);
    return `${label} ${parts.map(verbatim).join("\n     ")}`.trimEnd();
  });
  const index = labels.indexOf((await ctx.ui.select(title, labels, cancel)) ?? "");
  const question = choices[index]?.ask;
  return { answer: String(index), why: question && (await ctx.ui.input(question, undefined, cancel)) };
}

// A refused path is named near the end of what a command prints.
const OUTPUT_KEPT = 64 * 1024;

async function tellResult(omp: Omp, ctx: Context, result: ToolResult, confined: boolean): Promise<Content | undefined> {
  const { toolCallId: event, content, isError: failed } = result;
  const texts = confined ? content.map((part) => part.text) : [];
  const { note } = await talk(omp, ctx, { op: "after", event, failed, output: texts.join("\n").slice(-OUTPUT_KEPT) });
  return note ? [...content, { type: "text", text: note }] : undefined;
}

export default function toolgate(omp: Omp): void {
  const sandbox = confine(omp, HOST);
  // The calls whose end the gate is to hear of, and whether each is confined.
  const running = new Map<string, boolean>();
  omp.on("tool_call", async (event, ctx) => {
    const { toolCallId, toolName: tool, input } = event;
    const { block, after, run } = await talk(omp, ctx, { event: toolCallId, tool, input, sandbox: sandbox.ready() });
    if (block) return { block: true, reason: block };
    sandbox.apply(event, run);
    if (after) running.set(toolCallId, run !== undefined);
    return undefined;
  });
  omp.on("tool_result", (result, ctx) => {
    const confined = running.get(result.toolCallId);
    if (confined === undefined) return undefined;
    running.delete(result.toolCallId);
    return tellResult(omp, ctx, result, confined).then((content) => content && { content });
  });
  const tell = async (command: Command, ctx: Context): Promise<void> => {
    const { block } = await talk(omp, ctx, command);
    if (block) ctx.ui.notify(block.replace("blocked this call", "blocks every call"), "error");
  };
  // Neither is awaited: the first call queues behind it.
  omp.on("session_start", (_, ctx) => void tell({ op: "start" }, ctx).catch(ignore));
  omp.on("session_switch", (_, ctx) => {
    const main = mainOf(omp, ctx);
    if (main.omp !== omp) return;
    tell({ op: "switch" }, ctx).catch(ignore);
    main.session = ctx.sessionManager?.getSessionId();
  });
  omp.on("session_shutdown", async (_, ctx) => {
    if (mainOf(omp, ctx).omp !== omp) return;
    // What was allowed for an unattended session holds if it is resumed: `toolgate approve` comes between its runs.
    const { summary } = await talk(omp, ctx, { op: ctx.hasUI ? "switch" : "summary" });
    delete mains[MAIN];
    if (summary) process.stderr.write(`${summary}\n`);
  });
  omp.registerCommand("toolgate", {
    description: "Show the policy in force and the last verdicts; with `undo`, bring back what a call has changed",
    handler(line, ctx) {
      const [word, ...rest] = line.trim().split(/\s+/);
      return tell(word === "undo" ? { op: "undo", args: rest.join(" ") } : { op: "status" }, ctx);
    },
  });
}
