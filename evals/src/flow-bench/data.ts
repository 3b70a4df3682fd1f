import { readFileSync } from "node:fs";
import path from "node:path";
import { appFromSource, builtinCatalog } from "@heddle/connectors";
import type { Catalog } from "@heddle/language";

type FlowCase = { id: number; request: string; prior: string; expected: string };
export type FlowBench = { catalog: Catalog; stepOf(operation: string): string; cases: FlowCase[] };

type Operation = { id: string; description: string };
type RawCase = {
  _metadata: { uid: number };
  input: { utterance: string; prior_sequence: string | string[] };
  expected_output: { sequence: string[] };
};

/** The benchmark's own name for anything that a person does. */
const USER_TASK = {
  id: "user_task",
  description: "A task that a person does by hand, because no app has an operation for it.",
};

const LONGEST_APP_NAME = 40;

/** An id is APP_OBJECT__VERSION__VERB_OBJECT. */
function nameParts(id: string): { app: string; tool: string } {
  const [owner = id, , ...rest] = id.split("__");
  const all = owner.split("_").slice(0, -1);
  const end = all.findIndex((word, index) => index > 0 && /^(?!for$|and$)[a-z]/.test(word));
  const words = end < 0 ? all : all.slice(0, end);
  const app = words
    .map((word, index) => (index === 0 ? word.toLowerCase() : word))
    .join("")
    .slice(0, LONGEST_APP_NAME);
  return { app, tool: rest.join("_") || id };
}

/** Each app's operations become the tools of a source, as a connected MCP server's would. Their results can hold anything. */
export function readFlowBench(folder: string): FlowBench {
  const read = <Content>(name: string): Content => JSON.parse(readFileSync(path.join(folder, name), "utf8")) as Content;
  const operations = [
    ...new Map([...read<Operation[]>("ootb_catalog.json"), USER_TASK].map((each) => [each.id, each])).values(),
  ];
  const steps = new Map<string, string>();
  const apps = [...Map.groupBy(operations, ({ id }) => nameParts(id).app)].map(([name, own]) => {
    const tools = own.map(({ id, description }) => ({
      name: nameParts(id).tool,
      description,
      inputSchema: { type: "object" },
      outputSchema: {},
    }));
    const app = appFromSource(name, JSON.stringify({ tools }));
    if (app.steps.length !== own.length) throw new Error(`Some operations of ${name} were skipped.`);
    for (const [index, { id }] of own.entries()) steps.set(id, app.steps[index]?.name as string);
    return { ...app, connections: [name] };
  });
  const triggers = builtinCatalog().apps.filter((app) => app.triggers.some(({ name }) => name === "manual"));
  const cases = read<RawCase[]>("cases.json").map(({ _metadata, input, expected_output }) => ({
    id: _metadata.uid,
    request: input.utterance,
    prior: [input.prior_sequence].flat().join("\n"),
    expected: expected_output.sequence.join("\n"),
  }));
  return {
    catalog: { apps: [...triggers, ...apps] },
    stepOf: (operation) => steps.get(operation) ?? `unknown.${operation}`,
    cases,
  };
}
