// Prints, in nanoseconds, the median time that @anthropic-ai/sandbox-runtime adds to a command when it is used as a library.

import { spawnSync } from "node:child_process";

const [folder = ""] = process.argv.slice(2);
const { SandboxManager } = await import(`${folder}/dist/index.js`);
await SandboxManager.initialize({
  network: { allowedDomains: [], deniedDomains: [] },
  filesystem: { denyRead: ["~/.ssh", "~/.aws", "~/.gnupg"], allowWrite: ["."], denyWrite: [] },
});

async function median(line) {
  const times = [];
  for (let i = 0; i < 31; i++) {
    const start = performance.now();
    const { status, stderr } = spawnSync("bash", ["-c", await line()]);
    if (status !== 0) throw new Error(String(stderr));
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[times.length >> 1];
}

const added = (await median(() => SandboxManager.wrapWithSandbox("./true"))) - (await median(async () => "./true"));
console.log(Math.round(added * 1e6));
await SandboxManager.reset();
process.exit(0);
