// Plays one trial with a model that answers through the relay's folder, and keeps the recording if the trial passes.
import { copyFileSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { folderResponder, recording, startRelay } from "@heddle/builder/relay/index";
import { buildIfStale } from "../../../../cli/bin/load.js";
import { startScratchStack } from "../../../../cli/src/stack/scratch.ts";

const PATIENCE_MS = 25 * 60_000;

// The platform cannot be imported until its database client has been generated.
await buildIfStale("main");
const [{ trials }, { recordingOf }] = await Promise.all([import("./index.ts"), import("./trial.ts")]);

const [name = "", folder] = process.argv.slice(2);
const trial = trials[name];
if (!trial || !folder) throw new Error(`Usage: record.ts ${Object.keys(trials).join("|")} FOLDER`);

const stack = await startScratchStack(["fsync=off"]);
Object.assign(process.env, stack.env);

// The model reads the folder, so nothing but its requests goes there.
const attempt = join(mkdtempSync(join(tmpdir(), "heddle-trial-")), `${name}.json`);
const relay = await startRelay(recording(folderResponder(folder), attempt));
console.log(`Requests go to ${folder}. This attempt is recorded in ${attempt}.`);
try {
  await trial({
    env: { HEDDLE_MODEL_URL: relay.url, HEDDLE_MODEL: "relay" },
    timeoutMs: PATIENCE_MS,
    log: console.log,
  });
  copyFileSync(attempt, recordingOf(name));
  console.log(`Passed. The recording is ${recordingOf(name)}.`);
} finally {
  writeFileSync(join(folder, "DONE"), "");
  await Promise.all([relay.close(), stack.stop()]);
}
