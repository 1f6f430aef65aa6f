// Runs commands in omp's shell. Its argument is the entry of @oh-my-pi/pi-natives.
// Each line of input is a Run. It prints an empty line whenever it is ready for one.

interface Run {
  command: string;
  cwd: string;
  env: Record<string, string>;
}

interface Natives {
  Shell: new () => { run(options: Run): Promise<unknown> };
}

const { Shell }: Natives = await import(process.argv[2] ?? "");
console.log();
for await (const line of console) {
  const run: Run = JSON.parse(line);
  await new Shell().run(run).catch(() => "a syntax error is an outcome too");
  console.log();
}

export {};
