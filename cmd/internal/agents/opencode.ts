import { converse, ignore } from "../hook/pipe.ts";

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
  | { type: "permission.asked"; properties: Prompt }
  | { type: "session.idle"; properties: { sessionID: string } };
type Call = { tool: string; sessionID: string; callID: string };
type Hooks = {
  event(input: { event: HostEvent }): Promise<void>;
  "tool.execute.before"(call: Call, output: { args: unknown }): Promise<void>;
};

export async function Toolgate({ directory, client }: { directory: string; client: Client }): Promise<Hooks> {
  const origin = { host: "opencode", cwd: directory, ui: false, prompts: true };
  // A subagent has a session of its own, and shares the answers of the one that began it.
  const subagents = new Map<string, { session: string; name: string }>();
  // By session, the calls of this turn that a rule, the judge or the user has allowed.
  const vouchedFor = new Map<string, Set<string>>();

  // The prompt about a model that repeats itself is not about what the call does.
  async function skip({ id, sessionID, permission, tool }: Prompt): Promise<void> {
    if (!tool || permission === "doom_loop" || !vouchedFor.get(sessionID)?.has(tool.callID)) return;
    const path = { id: sessionID, permissionID: id };
    await client.postSessionIdPermissionsPermissionId({ path, body: { response: "once" } }).catch(ignore);
  }

  return {
    async event({ event }) {
      if (event.type === "permission.asked") await skip(event.properties);
      if (event.type === "session.idle") vouchedFor.delete(event.properties.sessionID);
      if (event.type === "session.created") {
        const { id, parentID, title } = event.properties.info;
        if (!parentID) return;
        subagents.set(id, { session: subagents.get(parentID)?.session ?? parentID, name: title ?? "unnamed" });
      }
    },
    // A plugin cannot ask, so a call that needs approval is blocked with a code.
    async "tool.execute.before"({ tool, sessionID, callID }, { args }) {
      const subagent = subagents.get(sessionID);
      const session = subagent?.session ?? sessionID;
      const { block, vouched } = await converse(
        { ...origin, session, subagent: subagent?.name, tool, input: args },
        { notify: (message, variant) => void client.tui.showToast({ body: { message, variant } }).catch(ignore) },
      );
      if (block) throw new Error(block);
      const calls = vouchedFor.get(sessionID) ?? new Set();
      vouchedFor.set(sessionID, calls);
      if (vouched) calls.add(callID);
      else calls.delete(callID); // some providers use an id again
    },
  };
}
