// toolgate's extension for omp. `toolgate install` writes this file, and replaces it.
// It is a pipe to one toolgate process, and holds no policy. Whatever goes wrong blocks the call.

const BINARY: string = "toolgate";
const PROTOCOL = 1;
// Under omp's own 30 s, so that the reason is ours and the next call starts afresh.
const PATIENCE_MS = 20_000;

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
  private readonly waiting = new Map<number, { resolve(reply: Reply): void; since: number }>();
  private readonly watch = setInterval(() => this.checkPatience(), 1000);

  constructor() {
    this.watch.unref();
    try {
      // After an upgrade, the binary may be elsewhere.
      const binary = Bun.which(BINARY) ?? Bun.which("toolgate") ?? BINARY;
      this.child = Bun.spawn([binary, "hook", `--protocol=${PROTOCOL}`], { stdio: ["pipe", "pipe", "pipe"] });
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
      this.waiting.set(message.id, { resolve, since: performance.now() });
      this.write(line).catch((error) => this.fail(`its process does not listen (${error})`));
    });
  }

  private async write(line: string): Promise<void> {
    const written = this.child.stdin.write(line);
    await this.child.stdin.flush();
    await written;
  }

  private async listen(): Promise<void> {
    const decoder = new TextDecoder();
    let rest = "";
    for await (const chunk of this.child.stdout) {
      const lines = (rest + decoder.decode(chunk, { stream: true })).split("\n");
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

  private checkPatience(): void {
    for (const { since } of this.waiting.values()) {
      if (performance.now() - since > PATIENCE_MS) this.fail(`its process was silent for ${PATIENCE_MS / 1000} s`);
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

function failed(why: string): Reply {
  return { block: `toolgate blocked this call because ${why}. The next call starts it again.` };
}

// An isolated subagent imports this module afresh, and is to share the session's process all the same.
const SHARED = Symbol.for("toolgate.gate");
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
  omp.on("session_start", (_, ctx) => void tell("start", ctx).catch(() => {}));
  omp.on("session_switch", (_, ctx) => void tell("switch", ctx).catch(() => {}));
  omp.registerCommand("toolgate", {
    description: "Show the policy in force and the last verdicts",
    handler: (_, ctx) => tell("status", ctx),
  });
}
