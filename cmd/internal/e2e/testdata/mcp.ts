// An MCP server on standard input and output: mcp.ts LOG. It notes each tool that is called in LOG.

import { appendFileSync } from "node:fs";

type Params = { name?: string; protocolVersion?: string };

const methods: Record<string, (params: Params) => object> = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "notes", version: "1" },
  }),
  "tools/list": () => ({
    tools: ["list", "eraseAll"].map((name) => ({ name, description: name, inputSchema: { type: "object" } })),
  }),
  "tools/call": ({ name }) => {
    appendFileSync(Bun.argv[2] ?? "", `${name}\n`);
    return { content: [{ type: "text", text: `served ${name}` }] };
  },
};

for await (const line of console) {
  if (!line) continue;
  const { id, method, params }: { id?: number | string; method: string; params: Params } = JSON.parse(line);
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: methods[method]?.(params) ?? {} }));
}
