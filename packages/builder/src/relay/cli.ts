import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { folderResponder, recording, replaying, startRelay } from "./index.ts";

const USAGE = "Usage: npm run relay -w @heddle/builder -- (--folder DIR [--record FILE] | --replay FILE) [--port N]";

const text = { type: "string" } as const;
const { folder, record, replay, port } = parseArgs({
  options: { folder: text, record: text, replay: text, port: text },
}).values;
// npm runs a workspace's script in that workspace, but paths are meant from where it was typed.
process.chdir(process.env.INIT_CWD ?? ".");
if (replay !== undefined && !existsSync(replay)) {
  console.error(`There is no recording ${replay}. Make one with --folder and --record.`);
  process.exit(2);
}
const source = replay === undefined ? folder !== undefined && folderResponder(folder) : replaying(replay);
if (source) {
  const relay = await startRelay(record === undefined ? source : recording(source, record), Number(port ?? 0));
  console.log(`Start Heddle with HEDDLE_MODEL_URL=${relay.url} HEDDLE_MODEL=relay`);
} else {
  console.error(USAGE);
  process.exitCode = 2;
}
