import type { Run } from "./pipe.ts";

// How a call is run through the sandbox's wrapper, while the host's own rules, the user and the model see it as it was sent.

type Arguments = Record<string, unknown>;
type Delegation = { invokeTool?(input: Arguments): Promise<unknown> };
type Listed = { name: string; description: string; parameters: unknown; sourceInfo?: { source?: string } };
type ToolEvent = { toolName: string; toolCallId: string; input: unknown };
type WayIn = { ready(): boolean; apply(event: ToolEvent, run: Run | undefined): void };

// The parts of omp that are borrowed. They are internals: if any is missing, nothing is registered.
type Internals = {
  on(event: "session_start", handler: (event: unknown, ctx: Delegation) => void): void;
  getAllTools(): Listed[];
  registerTool(tool: object): void;
  pi: Record<string, unknown>;
};
const WRAPPED = {
  bash: { builtIn: "BashTool", renderer: "bashToolRenderer" },
  hub: { builtIn: "HubTool", renderer: "hubToolRenderer" },
};

// Calls that were allowed and then stopped by the host are never taken up.
const MAX_WAITING = 256;

function changed(input: Arguments, { line, words }: Run): Arguments {
  if (words) return { ...input, application: words[0], args: words.slice(1) };
  return line ? { ...input, command: line } : input;
}

// pi has no rules of its own, and keeps a copy of the arguments.
function wayIntoPi(): WayIn {
  return {
    ready: () => true,
    apply({ input }, run) {
      if (run) Object.assign(input as Arguments, changed(input as Arguments, run));
    },
  };
}

// omp matches its rules against a changed call, so its tools are registered again, and hand the change to the built-in ones.
function wayIntoOmp(omp: Internals): WayIn {
  const waiting = new Map<string, Run>();
  const wanted: string[] = [];
  let ready = false;

  function standIn({ name, description, parameters }: Listed): object {
    const { builtIn, renderer } = WRAPPED[name as keyof typeof WRAPPED];
    const tool = new (omp.pi[builtIn] as new (session: object) => Arguments)({ settings: omp.pi.settings });
    if (!tool.approval) throw new Error("omp's own rules would be lost");
    const execute = (id: string, input: Arguments, _signal: unknown, _update: unknown, ctx: Required<Delegation>) => {
      const run = waiting.get(id);
      waiting.delete(id);
      return ctx.invokeTool(run ? changed(input, run) : input);
    };
    return { ...tool, ...(omp.pi[renderer] as object), description, parameters, execute };
  }

  omp.on("session_start", (_, ctx) => {
    if (process.platform !== "linux" || !("invokeTool" in ctx)) return;
    try {
      const tools = omp.getAllTools().filter(({ name }) => name in WRAPPED);
      if (tools.some(({ sourceInfo }) => sourceInfo?.source !== "builtin")) return; // another extension has taken its place
      for (const tool of tools.map(standIn)) omp.registerTool(tool);
      wanted.push(...tools.map(({ name }) => name));
    } catch {
      // The built-in tools stay, and toolgate says that there is no sandbox.
    }
  });

  const isStandIn = ({ name, sourceInfo }: Listed): boolean =>
    wanted.includes(name) && sourceInfo?.source === "extension";
  return {
    ready() {
      ready ||= wanted.length > 0 && omp.getAllTools().filter(isStandIn).length === wanted.length;
      return ready;
    },
    apply({ toolName, toolCallId }, run) {
      if (!(toolName in WRAPPED)) return;
      waiting.delete(toolCallId); // some providers use an id again
      if (run) waiting.set(toolCallId, run);
      if (waiting.size > MAX_WAITING) waiting.delete(waiting.keys().next().value ?? "");
    },
  };
}

export function confine(extension: object, host: string): WayIn {
  return host === "pi" ? wayIntoPi() : wayIntoOmp(extension as Internals);
}
