import { CommanderError } from "commander";
import manifest from "../package.json" with { type: "json" };
import { Failure, progress } from "./failure.ts";
import { createProgram } from "./program.ts";

// Users can do nothing about a dependency's use of an old Node API.
process.noDeprecation = true;

// A reader such as `head` may stop early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

try {
  await createProgram(manifest.version).parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : 2;
  } else if (error instanceof Failure) {
    progress(error.message);
    if (process.argv.includes("--json")) console.log(JSON.stringify({ error: { message: error.message } }));
    process.exitCode = error.exitCode;
  } else throw error;
}
