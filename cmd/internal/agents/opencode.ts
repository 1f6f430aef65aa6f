import { converse, ignore } from "../hook/pipe.ts";

// The parts of opencode's plugin API that are used.
type Toast = { body: { message: string; variant: "info" | "warning" | "error" } };
type Context = { directory: string; client: { tui: { showToast(toast: Toast): Promise<unknown> } } };
type HostEvent = { type: string; properties: { info?: { id: string; parentID?: string; title?: string } } };
type Hooks = {
  event(input: { event: HostEvent }): Promise<void>;
  "tool.execute.before"(input: { tool: string; sessionID: string }, output: { args: unknown }): Promise<void>;
};

export async function Toolgate({ directory, client }: Context): Promise<Hooks> {
  // A subagent has a session of its own, and shares the answers of the one that began it.
  const subagents = new Map<string, { session: string; name: string }>();
  return {
    async event({ event }) {
      const info = event.type === "session.created" ? event.properties.info : undefined;
      if (!info?.parentID) return;
      const session = subagents.get(info.parentID)?.session ?? info.parentID;
      subagents.set(info.id, { session, name: info.title ?? "unnamed" });
    },
    // A plugin cannot ask, so a call that needs approval is blocked with a code.
    async "tool.execute.before"({ tool, sessionID }, { args }) {
      const subagent = subagents.get(sessionID);
      const session = subagent?.session ?? sessionID;
      const { block } = await converse(
        { host: "opencode", cwd: directory, ui: false, session, subagent: subagent?.name, tool, input: args },
        { notify: (message, variant) => void client.tui.showToast({ body: { message, variant } }).catch(ignore) },
      );
      if (block) throw new Error(block);
    },
  };
}
