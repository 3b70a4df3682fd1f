import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";

// Generating needs no schema engine, but the CLI downloads one unless this variable names an executable.
const env = { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: "1" };
const cli = createRequire(import.meta.url).resolve("prisma/build/index.js");

execFileSync(process.execPath, [cli, "generate", "--no-hints"], {
  cwd: new URL("..", import.meta.url),
  env,
  stdio: ["ignore", "ignore", "inherit"],
});
