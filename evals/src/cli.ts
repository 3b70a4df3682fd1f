import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import { Failure } from "@heddle/cli/failure";
import { buildIfStale } from "../../apps/cli/bin/load.js";
import { cases } from "./cases/index.ts";
import type { Results, Trial } from "./report/results.ts";
import type { Bench } from "./suite.ts";

const USAGE = `Usage: npm run eval -- [COMMAND] [OPTIONS]

  (none)                run the cases
  gate COMMIT           run them here and at COMMIT, and fail if this is worse
  compare A.json B.json write a page that shows two runs side by side
  flow-bench FOLDER     run FLOW-BENCH from its cases.json and ootb_catalog.json

  --split NAME          tuning (default), kept-out or all
  --only ID,ID          just these cases
  --trials N            trials of each case (default 1)
  --concurrency N       trials at once (default 4)
  --out FILE            where the results or the page go
  --relay FOLDER        write requests there, and wait for reply files
  --lanes N             share the builder's requests among N folders
  --record FOLDER       keep the relay's replies
  --replay FOLDER       answer from kept replies`;

// Each of these says what is wrong by itself: an unknown option or commit, or a file that is not there.
process.on("uncaughtException", (error) => {
  console.error(error instanceof Failure || "code" in error || "status" in error ? error.message : error);
  process.exit(2);
});

const text = { type: "string" } as const;
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    split: text,
    only: text,
    trials: text,
    concurrency: text,
    out: text,
    relay: text,
    lanes: text,
    record: text,
    replay: text,
    help: { type: "boolean" },
  },
});
const [command, first, second] = positionals;
const split = values.split ?? "tuning";
const concurrency = Number(values.concurrency ?? 4);
const chosen = cases.filter((each) =>
  values.only ? values.only.split(",").includes(each.id) : split === "all" || each.split === split,
);

function save(content: string, ending: string): void {
  const file = values.out ?? `evals/results/${new Date().toISOString().replaceAll(":", "-")}.${ending}`;
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, content);
  console.log(`Saved ${file}.`);
}

function requireModel(): void {
  const settings = ["OPENAI_API_KEY", "ANTHROPIC_API_KEY", "HEDDLE_MODEL_URL"];
  if (values.relay || values.replay || settings.some((name) => process.env[name])) return;
  throw new Failure(`No model is configured. Set one of ${settings.join(", ")}, or pass --relay.`);
}

async function withBench<Result>(work: (bench: Bench) => Promise<Result>): Promise<Result> {
  requireModel();
  // The platform cannot be imported until its database client has been generated.
  await buildIfStale("main");
  const [{ openModels }, { startScratchServer }] = await Promise.all([
    import("./run/models.ts"),
    import("./run/server.ts"),
  ]);
  const models = await openModels({ ...values, lanes: Number(values.lanes ?? 1) });
  const server = await startScratchServer(models.allowHosts);
  return work({ platform: server.platform, models }).finally(() => Promise.all([server.stop(), models.close()]));
}

async function runCases(): Promise<Results> {
  const tell = ({ id, problems }: Trial): void =>
    console.error(`${problems.rightEffects?.length ? "wrong" : "right"}  ${id}`);
  const results = await withBench(async (bench) =>
    (await import("./suite.ts")).runSuite(
      { cases: chosen, trials: Number(values.trials ?? 1), concurrency },
      bench,
      tell,
    ),
  );
  console.log((await import("./report/summary.ts")).summarize(results));
  save(JSON.stringify(results), "json");
  if (results.errors.length > 0) process.exitCode = 1;
  return results;
}

if (values.help || chosen.length === 0) {
  console.log(USAGE);
  process.exitCode = values.help ? 0 : 2;
} else if (command === undefined) {
  await runCases();
} else if (command === "gate" && first) {
  requireModel();
  const { judgeChange, runBaseline } = await import("./gate.ts");
  const isPath = (name: string): boolean => name === "relay" || name === "replay";
  const shared = Object.entries(values).filter(([name]) => name !== "out" && name !== "record");
  const baseline = runBaseline(
    first,
    shared.map(([name, value]) => `--${name}=${isPath(name) ? path.resolve(String(value)) : value}`),
  );
  const { passed, message } = judgeChange(baseline, await runCases());
  console.log(message);
  if (!passed) process.exitCode = 1;
} else if (command === "compare" && first && second) {
  const read = (file: string): Results => JSON.parse(readFileSync(file, "utf8")) as Results;
  save(await (await import("./report/page.ts")).comparisonPage([read(first), read(second)]), "html");
} else if (command === "flow-bench" && first) {
  console.log(
    await withBench(async (bench) =>
      (await import("./flow-bench/run.ts")).runFlowBench(first, split, concurrency, bench),
    ),
  );
} else {
  console.error(USAGE);
  process.exitCode = 2;
}
