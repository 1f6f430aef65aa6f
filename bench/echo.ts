// The least that an extension with a process can cost: each call goes through cat and comes back.

type Host = { on(event: "tool_call", handler: (event: object) => Promise<void>): void };

export default function echo(omp: Host): void {
  const child = Bun.spawn(["cat"], { stdin: "pipe", stdout: "pipe" });
  const reader = child.stdout.getReader();
  const newline = 10;
  omp.on("tool_call", async (event) => {
    child.stdin.write(`${JSON.stringify(event)}\n`);
    child.stdin.flush();
    while ((await reader.read()).value?.at(-1) !== newline);
  });
}
