import { setTimeout as sleep } from "node:timers/promises";
import { stringifyJson } from "@heddle/language/values/json";
import type { OperationInput, OperationOutput } from "@heddle/platform";
import { readJson } from "../files.ts";
import { type OutputOptions, printJson, printTable } from "../output.ts";
import { api, serverUrl } from "../remote/api.ts";
import { workflowIdOf } from "../remote/workflows.ts";

type Result = Pick<OperationOutput<"runs.start">, "status" | "output" | "error">;
type ListOptions = OutputOptions & { workflow?: string; status?: string; limit: number };

const UNDER_WAY = ["queued", "running", "waiting"];
const LOOK_AGAIN_MS = 1000;

function printResult(runId: string, { status, output, error }: Result): void {
  console.log(`${status}: ${serverUrl()}/run?id=${runId}`);
  if (error) console.log(error.message);
  if (output !== null) console.log(stringifyJson(output, 2));
}

export async function run(workflow: string, options: OutputOptions & { input?: string; wait: boolean }): Promise<void> {
  const input = options.input ? readJson(options.input) : undefined;
  const started = await api("runs.start", { workflowId: await workflowIdOf(workflow), input, wait: options.wait });
  const { runId } = started;
  let result: Result = started;
  while (options.wait && UNDER_WAY.includes(result.status)) {
    await sleep(LOOK_AGAIN_MS);
    result = await api("runs.get", { id: runId });
  }
  const { status, output, error } = result;
  process.exitCode = status === "succeeded" || UNDER_WAY.includes(status) ? 0 : 1;
  return options.json ? printJson({ runId, status, output, error }) : printResult(runId, result);
}

export async function runs(id: string | undefined, options: ListOptions): Promise<void> {
  if (id) {
    const one = await api("runs.get", { id });
    return options.json ? printJson(one) : printResult(id, one);
  }
  const workflowId = options.workflow && (await workflowIdOf(options.workflow));
  const status = options.status?.split(",") as OperationInput<"runs.list">["status"];
  const page = await api("runs.list", { workflowId, status, limit: options.limit });
  if (options.json) return printJson(page);
  if (page.runs.length === 0) return console.log("No runs match.");
  printTable(
    page.runs.map((row) => [
      row.id,
      row.createdAt,
      row.status,
      row.workflowName,
      row.error?.message.split("\n")[0] ?? "",
    ]),
  );
}
