// toolgate's extension. `toolgate install` writes this file, and replaces it.
// It is a pipe to one toolgate process, and holds no policy. Whatever goes wrong blocks the call.

import { accessSync, constants } from "node:fs";

const BINARY: string = "toolgate";
const PROTOCOL = 1;
// Under omp's own 30 s, so that the reason is ours and the next call starts afresh.
const PATIENCE_S = 20;

export type Level = "info" | "warning" | "error";
// `rows` is a long `code`, cut to the width of a terminal.
export type Choice = { label: string; code?: string; rows?: string[]; ask?: string };
export type Dialog = { title: string; choices: Choice[] };
// `answer` is the index of a dialog's choice, and `why` the words that the choice asks for. An empty answer denies.
export type Answer = { answer: string; why?: string };

// What to run in a call's place, so that the sandbox holds it.
export type Run = { line?: string; words?: string[]; ticket: string };

// `event` is the host's id of the call, and `sandbox` says that a Run would be obeyed.
export type Call = { tool: string; input: unknown; event?: string; sandbox?: boolean };
export type Command =
  | { op: "start" | "status" | "switch" | "summary" }
  | { op: "undo"; args: string }
  | { op: "after"; event: string; failed: boolean; output?: string };

export type Request = {
  host: string;
  cwd: string;
  ui: boolean; // whether a dialog can be shown; if not, a call that needs approval is blocked with a code
  prompts?: boolean; // the host has prompts of its own, and so wants `vouched`
  session?: string;
  subagent?: string;
  dirs?: string[]; // further folders of the workspace
} & (Call | Command);

export type Reply = {
  id?: number;
  protocol?: number;
  block?: string;
  dialog?: Dialog;
  wantsKey?: boolean;
  wantsTurn?: boolean;
  vouched?: boolean; // the host's own prompt may be skipped
  after?: boolean; // the command "after" is wanted once the call has run
  run?: Run;
  note?: string; // for the model, after a call
  summary?: string;
  notices?: { level: Level; text: string }[];
};

// What a host can do for a conversation.
export type User = {
  notify?(text: string, level: Level): void;
  choose?(dialog: Dialog): Promise<Answer>;
  storedKey?(): Promise<string | undefined>;
  awaitTurn?(): Promise<void>;
};

type Child = {
  read(): Promise<{ value?: Uint8Array | undefined }>; // no value at the end
  errors: AsyncIterable<Uint8Array>;
  write(line: string): Promise<unknown>;
  kill(): void;
};

// Bun's own pipes are quicker than its node:child_process, and a reader than `for await`.
function startInBun(binary: string, args: string[]): Child {
  // Bun's default environment lacks what the host has read from dotenv files.
  const child = Bun.spawn([binary, ...args], { stdio: ["pipe", "pipe", "pipe"], env: process.env });
  child.unref(); // before its output is opened, or that keeps pi from ending
  const output = child.stdout.getReader();
  return {
    read: () => output.read(),
    errors: child.stderr,
    write: async (line) => Promise.all([child.stdin.write(line), child.stdin.flush()]),
    kill: () => child.kill("SIGKILL"),
  };
}

function startInNode(binary: string, args: string[]): Child {
  const child = process.getBuiltinModule("node:child_process").spawn(binary, args);
  child.on("error", ignore).stdin.on("error", ignore); // its output ends too
  // Node would wait for the process, which waits for Node.
  for (const handle of [child, child.stdin, child.stdout, child.stderr]) (handle as { unref?(): void }).unref?.();
  const output = child.stdout[Symbol.asyncIterator]();
  return {
    read: () => output.next(),
    errors: child.stderr,
    write: async (line) => child.stdin.write(line),
    kill: () => child.kill("SIGKILL"),
  };
}

class Gate {
  failure: string | undefined;
  lastId = 0;
  private greeted = false;
  private readonly child: Child;
  private readonly waiting = new Map<number, { resolve(reply: Reply): void; seconds: number }>();
  // It keeps the host alive, but only while a reply is due.
  private readonly watch = setInterval(() => this.checkPatience(), 1000).unref();

  constructor() {
    try {
      this.child = ("Bun" in globalThis ? startInBun : startInNode)(findBinary(), ["hook", `--protocol=${PROTOCOL}`]);
    } catch (error) {
      clearInterval(this.watch);
      throw new Error(`its process cannot start (${error}); reinstall toolgate, and run \`toolgate install\``);
    }
    this.listen().catch((error) => this.fail(`its process sent nonsense (${error})`));
  }

  send(message: { id: number; [field: string]: unknown }): Promise<Reply> {
    return new Promise((resolve) => {
      if (this.failure) return resolve(failed(this.failure));
      // A process that cannot be written to ends or stays silent, and either gives the better reason.
      this.child.write(`${JSON.stringify(message)}\n`).catch(ignore);
      this.waiting.set(message.id, { resolve, seconds: 0 });
      this.watch.ref();
    });
  }

  private async listen(): Promise<void> {
    const decoder = new TextDecoder();
    let rest = "";
    for (;;) {
      const { value: chunk } = await this.child.read();
      if (!chunk) break;
      const lines = (rest + decoder.decode(chunk, { stream: true })).split("\n");
      rest = lines.pop() ?? "";
      for (const line of lines) this.receive(JSON.parse(line));
    }
    let lastWords = "";
    for await (const chunk of this.child.errors) lastWords ||= decoder.decode(chunk).split("\n", 1)[0] ?? "";
    this.fail(`its process has ended${lastWords ? ` (${lastWords})` : ""}`);
  }

  private receive(reply: Reply): void {
    if (reply.id !== undefined && this.greeted) {
      this.waiting.get(reply.id)?.resolve(reply);
      this.waiting.delete(reply.id);
      if (this.waiting.size === 0) this.watch.unref();
    } else if (reply.protocol === PROTOCOL) {
      this.greeted = true;
    } else {
      this.fail(
        "the extension and the binary are of different versions; run `toolgate install`, and restart the agent",
      );
    }
  }

  // Ticks are counted, not the clock read: time that the host spends suspended or busy is not our process's silence.
  private checkPatience(): void {
    for (const request of this.waiting.values()) {
      if (++request.seconds > PATIENCE_S) this.fail(`its process was silent for ${PATIENCE_S} s`);
    }
  }

  private fail(why: string): void {
    this.failure ??= why;
    clearInterval(this.watch);
    this.child.kill();
    for (const { resolve } of this.waiting.values()) resolve(failed(this.failure));
    this.waiting.clear();
  }
}

// After an upgrade, the binary may be elsewhere. A relative entry of PATH would let the repository supply it.
export function findBinary(): string {
  const onPath = (process.env.PATH ?? "").split(":").map((dir) => `${dir || "."}/toolgate`);
  const found = [BINARY, ...onPath].find((file) => file.startsWith("/") && isProgram(file));
  if (found) return found;
  throw new Error(`${BINARY} is missing`);
}

export function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

export function ignore(): void {}

function failed(why: string): Reply {
  return { block: `toolgate blocked this call because ${why}. The next call starts it again.` };
}

// An isolated subagent imports this module afresh, and is to share the session's process all the same.
const GATE = Symbol.for(`toolgate.pipe.${PROTOCOL}`);
const gates = globalThis as { [GATE]?: Gate };

function gate(): Gate {
  if (!gates[GATE] || gates[GATE].failure) gates[GATE] = new Gate();
  return gates[GATE];
}

// converse never throws. A call may run unless the reply has `block`.
export async function converse(request: Request, user: User): Promise<Reply> {
  try {
    const peer = gate();
    const id = ++peer.lastId;
    let reply = await peer.send({ id, ...request });
    for (;;) {
      for (const { text, level } of reply.notices ?? []) user.notify?.(text, level);
      if (!reply.dialog && !reply.wantsKey && !reply.wantsTurn) return reply;
      reply = await peer.send({ id, op: "answer", ...(await respond(reply, user).catch(ignore)) });
    }
  } catch (error) {
    return failed(error instanceof Error ? error.message : String(error));
  }
}

async function respond(reply: Reply, user: User): Promise<Answer | undefined> {
  if (reply.dialog) return user.choose?.(reply.dialog);
  if (reply.wantsKey) return { answer: (await user.storedKey?.()) ?? "" };
  await user.awaitTurn?.();
  return undefined;
}
