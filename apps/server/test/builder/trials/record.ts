// Plays one trial with a model that answers through the relay's folder, and keeps the recording if the trial passes.
import { copyFileSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { folderResponder, recording, startRelay } from "@heddle/builder/relay/index";
import { trials } from "./index.ts";
import { recordingOf } from "./trial.ts";

const PATIENCE_MS = 25 * 60_000;

const [name = "", folder] = process.argv.slice(2);
const trial = trials[name];
if (!trial || !folder) throw new Error(`Usage: record.ts ${Object.keys(trials).join("|")} FOLDER`);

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
  await relay.close();
}
