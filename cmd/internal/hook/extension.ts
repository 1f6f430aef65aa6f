// toolgate's extension for omp. `toolgate install` writes this file, and replaces it.
// It is a pipe to one toolgate process, and holds no policy. Whatever goes wrong blocks the call.

const BINARY: string = "toolgate";
const PROTOCOL = 1;
// Under omp's own 30 s, so that the reason is ours and the next call starts afresh.
const PATIENCE_S = 20;

type Level = "info" | "warning" | "error";
type Choice = { label: string; code?: string; description?: string };
type Dialog = { title: string; choices: Choice[] };
type Reply = {
  id?: number;
  protocol?: number;
  block?: string;
  dialog?: Dialog;
  wantsKey?: boolean;
  notices?: { level: Level; text: string }[];
};

// The parts of omp's extension API that are used.
type Context = {
  cwd: string;
  hasUI: boolean;
  mode?: string;
  ui: {
    select(title: string, options: (string | { label: string; description: string })[]): Promise<string | undefined>;
    notify(text: string, level: Level): void;
  };
  modelRegistry: { getApiKeyForProvider(provider: string): Promise<string | undefined> };
};
type ToolCall = { toolName: string; toolCallId: string; input: unknown };
type Block = { block: true; reason: string };
type Host = {
  on(event: "tool_call", handler: (event: ToolCall, ctx: Context) => Promise<Block | undefined>): void;
  on(event: "session_start" | "session_switch", handler: (event: unknown, ctx: Context) => void): void;
  registerCommand(
    name: string,
    command: { description: string; handler(args: string, ctx: Context): Promise<void> },
  ): void;
};

class Gate {
  failure: string | undefined;
  lastId = 0;
  private greeted = false;
  private readonly child: Bun.Subprocess<"pipe", "pipe", "pipe">;
  private readonly waiting = new Map<number, { resolve(reply: Reply): void; seconds: number }>();
  private readonly watch = setInterval(() => this.checkPatience(), 1000);

  constructor() {
    this.watch.unref();
    try {
      this.child = Bun.spawn([findBinary(), "hook", `--protocol=${PROTOCOL}`], {
        stdio: ["pipe", "pipe", "pipe"],
        env: process.env, // Bun's default lacks what omp has read from dotenv files
      });
    } catch (error) {
      clearInterval(this.watch);
      throw new Error(`its process cannot start (${error}); reinstall toolgate, and run \`toolgate install\``);
    }
    this.listen().catch((error) => this.fail(`its process sent nonsense (${error})`));
  }

  send(message: { id: number; [field: string]: unknown }): Promise<Reply> {
    return new Promise((resolve) => {
      if (this.failure) return resolve(failed(this.failure));
      const line = `${JSON.stringify(message)}\n`;
      this.waiting.set(message.id, { resolve, seconds: 0 });
      // A process that cannot be written to ends or stays silent, and either gives the better reason.
      this.write(line).catch(ignore);
    });
  }

  private async write(line: string): Promise<void> {
    await Promise.all([this.child.stdin.write(line), this.child.stdin.flush()]);
  }

  private async listen(): Promise<void> {
    const decoder = new TextDecoder();
    let rest = "";
    const reader = this.child.stdout.getReader();
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const lines = (rest + decoder.decode(chunk.value, { stream: true })).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines) this.receive(JSON.parse(line));
    }
    const lastWords = (await new Response(this.child.stderr).text()).split("\n", 1)[0];
    this.fail(`its process has ended${lastWords ? ` (${lastWords})` : ""}`);
  }

  private receive(reply: Reply): void {
    if (reply.id !== undefined && this.greeted) {
      this.waiting.get(reply.id)?.resolve(reply);
      this.waiting.delete(reply.id);
    } else if (reply.protocol === PROTOCOL) {
      this.greeted = true;
    } else {
      this.fail("the extension and the binary are of different versions; run `toolgate install`, and restart omp");
    }
  }

  // Ticks are counted, not the clock read: time that omp spends suspended or busy is not our process's silence.
  private checkPatience(): void {
    for (const request of this.waiting.values()) {
      if (++request.seconds > PATIENCE_S) this.fail(`its process was silent for ${PATIENCE_S} s`);
    }
  }

  private fail(why: string): void {
    this.failure ??= why;
    clearInterval(this.watch);
    this.child.kill("SIGKILL");
    for (const { resolve } of this.waiting.values()) resolve(failed(this.failure));
    this.waiting.clear();
  }
}

// After an upgrade, the binary may be elsewhere. A relative entry of PATH would let the repository supply it.
function findBinary(): string {
  if (Bun.which(BINARY)) return BINARY;
  const absolute = (process.env.PATH ?? "").split(":").filter((dir) => dir.startsWith("/"));
  return Bun.which("toolgate", { PATH: absolute.join(":") }) ?? BINARY;
}

function ignore(): void {}

function failed(why: string): Reply {
  return { block: `toolgate blocked this call because ${why}. The next call starts it again.` };
}

// An isolated subagent imports this module afresh, and is to share the session's process all the same.
const SHARED = Symbol.for(`toolgate.gate.${PROTOCOL}`);
const shared = globalThis as { [SHARED]?: Gate };

function gate(): Gate {
  if (!shared[SHARED] || shared[SHARED].failure) shared[SHARED] = new Gate();
  return shared[SHARED];
}

async function converse(fields: object, ctx: Context): Promise<Reply> {
  try {
    const peer = gate();
    const id = ++peer.lastId;
    let reply = await peer.send({ id, cwd: ctx.cwd, ui: ctx.hasUI, ...fields });
    for (;;) {
      for (const { text, level } of reply.notices ?? []) ctx.ui.notify(text, level);
      if (!reply.dialog && !reply.wantsKey) return reply;
      const question = reply.dialog ? choose(reply.dialog, ctx) : storedKey(ctx);
      reply = await peer.send({ id, op: "answer", answer: await question.catch(() => "") });
    }
  } catch (error) {
    return failed(error instanceof Error ? error.message : String(error));
  }
}

async function choose({ title, choices }: Dialog, ctx: Context): Promise<string> {
  // The terminal reads a label as Markdown, which would eat a pattern's backslashes.
  const verbatim = (code: string): string => (ctx.mode === "tui" ? `\`${code.replaceAll("`", "\\x60")}\`` : code);
  const labels = choices.map(({ label, code }) => (code ? `${label} ${verbatim(code)}` : label));
  const options = labels.map((label, i) => {
    const description = choices[i]?.description;
    return description ? { label, description } : label;
  });
  const answer = await ctx.ui.select(title, options);
  return answer === undefined ? "" : String(labels.indexOf(answer));
}

async function storedKey(ctx: Context): Promise<string> {
  return (await ctx.modelRegistry.getApiKeyForProvider("typesafe")) ?? "";
}

export default function toolgate(omp: Host): void {
  omp.on("tool_call", async ({ toolName, toolCallId, input }, ctx) => {
    const { block } = await converse({ event: toolCallId, tool: toolName, input }, ctx);
    return block ? { block: true, reason: block } : undefined;
  });
  const tell = async (op: string, ctx: Context): Promise<void> => {
    const { block } = await converse({ op }, ctx);
    if (block) ctx.ui.notify(block.replace("blocked this call", "blocks every call"), "error");
  };
  // Neither is awaited: the first call queues behind it.
  omp.on("session_start", (_, ctx) => void tell("start", ctx).catch(ignore));
  omp.on("session_switch", (_, ctx) => void tell("switch", ctx).catch(ignore));
  omp.registerCommand("toolgate", {
    description: "Show the policy in force and the last verdicts",
    handler: (_, ctx) => tell("status", ctx),
  });
}
