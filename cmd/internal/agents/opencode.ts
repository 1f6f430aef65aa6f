import { converse, findBinary, ignore, isProgram, type Level, type Run } from "../hook/pipe.ts";

// The parts of opencode's plugin API that are used.
type Client = {
  tui: { showToast(toast: { body: { message: string; variant: "info" | "warning" | "error" } }): Promise<unknown> };
  postSessionIdPermissionsPermissionId(answer: {
    path: { id: string; permissionID: string };
    body: { response: "once" };
  }): Promise<unknown>;
};
type Prompt = { id: string; sessionID: string; permission: string; tool?: { callID: string } };
type HostEvent =
  | { type: "session.created"; properties: { info: { id: string; parentID?: string; title?: string } } }
  | { type: "message.updated"; properties: { info: { sessionID: string; role: string; agent?: string } } }
  | { type: "permission.asked"; properties: Prompt }
  | { type: "session.idle"; properties: { sessionID: string } };
type Call = { tool: string; sessionID: string; callID: string };
type Hooks = {
  event(input: { event: HostEvent }): Promise<void>;
  config(settings: { shell?: string }): Promise<void>;
  "shell.env"(call: { callID?: string }, output: { env: Record<string, string> }): Promise<void>;
  "tool.execute.before"(call: Call, output: { args: unknown }): Promise<void>;
  "tool.execute.after"(call: Call, result?: { output?: unknown; metadata?: { exit?: number | null } }): Promise<void>;
};

const MAX_OUTPUT = 65536;

// The sandbox's wrapper takes the place of opencode's shell, and starts that in turn.
function findWrapper(): string | undefined {
  try {
    const binary = findBinary();
    return process.platform === "linux" ? [`${binary}-hook`, binary].find(isProgram) : undefined;
  } catch {
    return undefined; // each call is then blocked, with the reason
  }
}

export async function Toolgate({ directory, client }: { directory: string; client: Client }): Promise<Hooks> {
  const origin = { host: "opencode", cwd: directory, ui: false, prompts: true };
  // A subagent has a session of its own, and shares the answers of the one that began it.
  const subagents = new Map<string, { session: string; name: string }>();
  // By session, the calls of this turn whose prompt may be skipped.
  const vouchedFor = new Map<string, Set<string>>();
  // The sessions that only plan. There, no prompt is skipped.
  const planning = new Set<string>();
  // The calls whose end the gate wants to hear of.
  const running = new Map<string, Run | undefined>();
  // The user's own shell, once the wrapper has taken its place.
  let shell: string | undefined;

  const user = {
    notify: (message: string, variant: Level) =>
      void client.tui.showToast({ body: { message, variant } }).catch(ignore),
  };
  const sessionOf = (id: string) => subagents.get(id)?.session ?? id;

  // The prompt about a model that repeats itself is not about what the call does.
  async function skip({ id, sessionID, permission, tool }: Prompt): Promise<void> {
    if (!tool || permission === "doom_loop" || !vouchedFor.get(sessionID)?.has(tool.callID)) return;
    if (planning.has(sessionOf(sessionID))) return;
    const path = { id: sessionID, permissionID: id };
    await client.postSessionIdPermissionsPermissionId({ path, body: { response: "once" } }).catch(ignore);
  }

  return {
    async event({ event }) {
      if (event.type === "permission.asked") await skip(event.properties);
      if (event.type === "session.idle") vouchedFor.delete(event.properties.sessionID);
      if (event.type === "message.updated" && event.properties.info.role === "user") {
        const { sessionID, agent } = event.properties.info;
        if (agent === "plan") planning.add(sessionID);
        else planning.delete(sessionID);
      }
      if (event.type === "session.created") {
        const { id, parentID, title } = event.properties.info;
        if (!parentID) return;
        subagents.set(id, { session: sessionOf(parentID), name: title ?? "unnamed" });
      }
    },
    async config(settings) {
      const wrapper = findWrapper();
      if (!wrapper || settings.shell === wrapper) return;
      shell = settings.shell ?? process.env.SHELL ?? "sh";
      settings.shell = wrapper;
    },
    // Both are always set, so that a project's environment cannot supply them.
    async "shell.env"({ callID }, { env }) {
      if (shell === undefined) return;
      env.TOOLGATE_SHELL = shell;
      env.TOOLGATE_LINE = running.get(callID ?? "")?.line ?? "";
    },
    // A plugin cannot ask, so a call that needs approval is blocked with a code.
    async "tool.execute.before"({ tool, sessionID, callID }, { args }) {
      const from = { ...origin, session: sessionOf(sessionID), subagent: subagents.get(sessionID)?.name };
      const call = { tool, input: args, event: callID, sandbox: shell !== undefined };
      const { block, vouched, after, run } = await converse({ ...from, ...call }, user);
      running.delete(callID); // some providers use an id again
      if (block) throw new Error(block);
      const calls = vouchedFor.get(sessionID) ?? new Set();
      vouchedFor.set(sessionID, calls);
      if (vouched) calls.add(callID);
      else calls.delete(callID);
      if (after) running.set(callID, run);
    },
    async "tool.execute.after"({ sessionID, callID }, result) {
      const confined = running.get(callID) !== undefined;
      if (!running.delete(callID)) return;
      const text = typeof result?.output === "string" ? result.output : "";
      const exit = result?.metadata?.exit;
      const end = {
        event: callID,
        failed: exit !== undefined && exit !== 0,
        output: confined ? text.slice(-MAX_OUTPUT) : "",
      };
      const { note } = await converse({ ...origin, session: sessionOf(sessionID), op: "after", ...end }, user);
      if (note && result) result.output = `${text}\n\n${note}`;
    },
  };
}
